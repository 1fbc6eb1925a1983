package org.stoneley.tomography;

import java.nio.file.Path;
import java.util.List;
import org.stoneley.base.Listener;
import org.stoneley.formats.BadInputException;
import org.stoneley.parallel.task.Tasks;
import org.stoneley.tomography.internal.invert.Folder;
import org.stoneley.tomography.internal.invert.InversionSettings;
import org.stoneley.tomography.internal.invert.Inverter;
import org.stoneley.tomography.internal.invert.StoredModel;
import org.stoneley.tomography.internal.picks.RequiredColumns;
import org.stoneley.tomography.internal.predict.Tracing;

/** An inversion of picks for a 3D model. What is not set here is chosen from the data. */
public final class Inversion {
  private final Picks picks;
  private final Model start;
  private int iterations = InversionSettings.DEFAULT_ITERATIONS;
  private double damping = Double.NaN;
  private double smoothing = Double.NaN;
  private double spacing = Double.NaN;
  private boolean stationTerms = true;
  private boolean relocate;
  private boolean covariance;

  private Inversion(Picks picks, Model start) {
    this.picks = picks;
    this.start = start;
  }

  public static Inversion of(Picks picks, Model start) {
    return new Inversion(picks, start);
  }

  /** The most times that rays are traced and the model is solved for. */
  public Inversion iterations(int most) {
    iterations = most;
    return this;
  }

  /** The weights, for each percent, on a node's change and on its differences from neighbours. */
  public Inversion regularisation(double ofSize, double ofRoughness) {
    damping = ofSize;
    smoothing = ofRoughness;
    return this;
  }

  /** The grid's shortest edges. */
  public Inversion spacing(double degrees) {
    spacing = degrees;
    return this;
  }

  public Inversion stationTerms(boolean solved) {
    stationTerms = solved;
    return this;
  }

  /** Whether events move between iterations. */
  public Inversion relocate(boolean moved) {
    relocate = moved;
    return this;
  }

  /** Whether the directory gets the covariance, and each node's error and resolution. */
  public Inversion covariance(boolean computed) {
    covariance = computed;
    return this;
  }

  /**
   * Runs into a directory, or continues the same inversion if it was interrupted there.
   *
   * @return the new model, with its station terms
   * @throws BadInputException if a setting is out of range, or another inversion is there
   */
  public Model run(Path directory, Tasks tasks) {
    InversionSettings settings =
        new InversionSettings(
            iterations,
            damping,
            smoothing,
            spacing,
            Double.NaN,
            stationTerms,
            true,
            true,
            relocate,
            covariance,
            0,
            null);
    Folder folder = new Folder(directory);
    if (!folder.isInterrupted() && !folder.contents().isEmpty()) {
      throw new BadInputException(directory + " holds results already. Choose another directory.");
    }
    new Inverter(
            picks.read(RequiredColumns.TRAVEL_TIMES),
            start.predictor,
            settings,
            folder,
            new Tracing(tasks, Listener.SILENT))
        .run(true)
        .write(folder);
    return new Model(
        StoredModel.read(directory.toString(), start.predictor.medium().ellipsoid(), null, _ -> {})
            .predictor(),
        List.of());
  }
}
