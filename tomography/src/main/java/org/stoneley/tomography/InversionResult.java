package org.stoneley.tomography;

import java.nio.file.Path;
import java.util.Optional;
import java.util.SequencedMap;
import org.stoneley.earth.internal.globe.ReferenceEllipsoid;
import org.stoneley.formats.BadInputException;
import org.stoneley.tomography.internal.invert.Folder;
import org.stoneley.tomography.internal.invert.Result;
import org.stoneley.tomography.internal.report.InversionFacts;

/**
 * A finished inversion: its directory and, if it was computed just now, what it held in memory.
 *
 * <pre>{@code
 * InversionResult result = Inversion.of(picks, start).solve(Path.of("out"), tasks);
 * System.out.println(result.varianceReduction());
 * Plot.of(result).get("slices").save(Path.of("slices.png"));
 * }</pre>
 */
public final class InversionResult {
  private final Folder folder;
  private final Optional<Result> computed;

  InversionResult(Folder folder, Optional<Result> computed) {
    this.folder = folder;
    this.computed = computed;
  }

  /**
   * The inversion that has finished in a directory.
   *
   * @throws BadInputException if none has
   */
  public static InversionResult in(Path directory) {
    Folder folder = new Folder(directory);
    if (!folder.isFinished()) {
      throw new BadInputException(directory + " holds no finished inversion.");
    }
    return new InversionResult(folder, Optional.empty());
  }

  /** Holds the model, the tables of nodes, stations, events and residuals, and the report. */
  public Path directory() {
    return folder.path();
  }

  /** Reads the new model, with its station terms and any covariance. */
  public Model model() {
    // A stored model has its own figure. An absolute path is never a standard model's name.
    String name = folder.path().toAbsolutePath().toString();
    return folder.report().path("figure").asString("").equals(ReferenceEllipsoid.SPHERE.name())
        ? Model.readSpherical(name)
        : Model.read(name);
  }

  /** The part of the starting model's variance of residuals that the new one explains. */
  public double varianceReduction() {
    return computed
        .map(Result::varianceReduction)
        .orElseGet(() -> folder.report().path("variance_reduction").asDouble(Double.NaN));
  }

  /** The report as facts for people to read, by label. Their wording may change. */
  public SequencedMap<String, String> describe() {
    return InversionFacts.of(folder);
  }

  /** Whether this process computed it. One that was read, or had finished already, was not. */
  public boolean isComputed() {
    return computed.isPresent();
  }

  /**
   * What it held in memory, if it {@link #isComputed} and that has this type. Stoneley's plots draw
   * from it. The type is internal, and carries no promise.
   */
  public <T> Optional<T> unwrap(Class<T> type) {
    return computed.filter(type::isInstance).map(type::cast);
  }
}
