package org.stoneley.tomography;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Listener;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.backends.Backends;
import org.stoneley.formats.BadInputException;
import org.stoneley.parallel.task.Tasks;
import org.stoneley.tomography.internal.grid.GridRequest;
import org.stoneley.tomography.internal.invert.Folder;
import org.stoneley.tomography.internal.invert.InversionRun;
import org.stoneley.tomography.internal.invert.InversionSettings;
import org.stoneley.tomography.internal.invert.Inverter;
import org.stoneley.tomography.internal.invert.Result;
import org.stoneley.tomography.internal.locate.Origins;
import org.stoneley.tomography.internal.picks.PickTable;
import org.stoneley.tomography.internal.picks.RequiredColumns;
import org.stoneley.tomography.internal.predict.Predictor;
import org.stoneley.tomography.internal.predict.Tracing;
import org.stoneley.tomography.internal.ray.RayStatus;
import org.stoneley.tomography.internal.relocate.LinkedEvents;
import org.stoneley.tomography.internal.report.StatusTally;

/**
 * An inversion of picks for a 3D model. What is not set here is chosen from the data. It is
 * immutable: each setter returns a new one, and {@link #run} checks the values.
 *
 * <pre>{@code
 * try (Tasks tasks = Tasks.concurrent()) {
 *   Model model =
 *       Inversion.of(Picks.in(path), Model.read("ak135"))
 *           .relocate(true)
 *           .checkerboard(true)
 *           .run(Path.of("out"), tasks);
 * }
 * }</pre>
 */
public final class Inversion {
  /** The most iterations, unless {@link #iterations} is set. */
  public static final int DEFAULT_ITERATIONS = 3;

  /** The same for a {@link #radial} model, which may start far off. */
  public static final int RADIAL_ITERATIONS = 10;

  /** Adds pictures to an inversion's directory, as {@code org.stoneley.plot.Plot::saveAll} does. */
  @FunctionalInterface
  public interface Drawing {
    /** Is called before the result's own files are written, since those mark it as whole. */
    void draw(InversionResult result, Path directory, Listener listener);
  }

  private static final class Chosen extends PickJobOptions<Chosen> {
    @Nullable Integer iterations;
    List<Double> region = List.of();
    List<Double> depths = List.of();
    boolean radial;
    boolean vpVs;
    double damping = Double.NaN;
    double smoothing = Double.NaN;
    double spacing = Double.NaN;
    double clusterKm = Double.NaN;
    boolean stationTerms = true;
    boolean eventTerms = true;
    boolean robust = true;
    boolean relocate;
    boolean covariance;

    /** In degrees: 0 for no test, and NaN for four cells. */
    double checkerSize;

    @Nullable String backend;
    Drawing illustrator = (_, _, _) -> {};

    Chosen(Picks picks, Model model) {
      super(picks, model, RequiredColumns.TRAVEL_TIMES);
    }
  }

  private final Chosen chosen;

  private Inversion(Chosen chosen) {
    this.chosen = chosen;
  }

  /** An inversion that starts from a model, and keeps its station terms. */
  public static Inversion of(Picks picks, Model start) {
    return new Inversion(new Chosen(picks, start));
  }

  /** The most times that rays are traced and the model is solved for. */
  public Inversion iterations(int most) {
    return with(copy -> copy.iterations = most);
  }

  /** The weight on a node's change, for each percent. NaN leaves it to the data. */
  public Inversion damping(double weight) {
    return with(copy -> copy.damping = weight);
  }

  /** The weight on a node's difference from a neighbour. NaN leaves it to the data. */
  public Inversion smoothing(double weight) {
    return with(copy -> copy.smoothing = weight);
  }

  /** The grid's shortest edges. The default, NaN, takes the stations' spacing. */
  public Inversion spacing(double degrees) {
    return with(copy -> copy.spacing = degrees);
  }

  /** The same as {@link #spacing}, in km. */
  public Inversion spacingKm(double km) {
    return spacing(Math.toDegrees(km / chosen.model.predictor.medium().ellipsoid().radius()));
  }

  /**
   * Makes the grid even within these bounds in degrees, and coarse outside. Maps then show them.
   */
  public Inversion region(double south, double north, double west, double east) {
    return with(copy -> copy.region = List.of(south, north, west, east));
  }

  /**
   * The depths of the grid's sheets, in km below sea level. By default they follow from the
   * spacing.
   */
  public Inversion depths(double... km) {
    return with(copy -> copy.depths = DoubleStream.of(km).boxed().toList());
  }

  /**
   * Whether to solve for the best model that varies only with depth, with its station corrections.
   * The events then move too, unless they have no terms.
   */
  public Inversion radial(boolean radial) {
    return with(copy -> copy.radial = radial);
  }

  /**
   * Whether to damp and smooth Vp/Vs in place of the S speed, so that S follows P where it has few
   * rays.
   */
  public Inversion vpVs(boolean solved) {
    return with(copy -> copy.vpVs = solved);
  }

  /**
   * Adds the correlation delays of hypoDD's {@code dt.cc} or of a table. The events then move too.
   */
  public Inversion delays(Path file) {
    return with(copy -> copy.delays = file);
  }

  /** Merges rays this close, or none at 0. The default, NaN, is a fifth of the spacing. */
  public Inversion clusterKm(double km) {
    return with(copy -> copy.clusterKm = km);
  }

  /** Whether to solve for a delay at each station, as by default. */
  public Inversion stationTerms(boolean solved) {
    return with(copy -> copy.stationTerms = solved);
  }

  /** Whether to solve for a shift of each origin time, as by default. Shots need none. */
  public Inversion eventTerms(boolean solved) {
    return with(copy -> copy.eventTerms = solved);
  }

  /** Whether outliers lose their weight, as by default. */
  public Inversion robust(boolean robust) {
    return with(copy -> copy.robust = robust);
  }

  /** Whether events move between iterations. */
  public Inversion relocate(boolean moved) {
    return with(copy -> copy.relocate = moved);
  }

  /** Whether the directory gets the covariance, and each node's error and resolution. */
  public Inversion covariance(boolean computed) {
    return with(copy -> copy.covariance = computed);
  }

  /** Whether to test what the data resolve, with squares of four cells. */
  public Inversion checkerboard(boolean tested) {
    return with(copy -> copy.checkerSize = tested ? Double.NaN : 0);
  }

  /** Runs that test with squares of this size. */
  public Inversion checkerSize(double degrees) {
    return with(copy -> copy.checkerSize = degrees);
  }

  /** Runs the large LSQR's products in single precision, on auto, cpu, opencl or cuda. */
  public Inversion backend(String name) {
    return with(copy -> copy.backend = name);
  }

  /** What adds pictures to the directory. By default nothing does. */
  public Inversion illustrator(Drawing illustrator) {
    return with(copy -> copy.illustrator = illustrator);
  }

  /** Whether earlier results may be replaced. They stay until all the new files are whole. */
  public Inversion force(boolean force) {
    return with(copy -> copy.force = force);
  }

  /** Whether to continue the same inversion, if it was interrupted in the directory. */
  public Inversion resume(boolean resume) {
    return with(copy -> copy.resume = resume);
  }

  /** Who hears of progress and warnings. By default warnings go to {@link Listener#LOG}. */
  public Inversion listener(Listener listener) {
    return with(copy -> copy.listener = listener);
  }

  /** As {@link #solve}, and returns the new model with its station terms. */
  public Model run(Path directory, Tasks tasks) {
    return solve(directory, tasks).model();
  }

  /**
   * Reads the inputs and lays out the grid, without touching any directory.
   *
   * @throws BadInputException if a setting or an input is refused
   */
  public InversionPlan plan(Tasks tasks) {
    return new InversionPlan(inverter(settings(), tasks).apply(new Folder(Path.of(""))).outline());
  }

  private InversionSettings settings() {
    boolean moved = chosen.eventTerms && (chosen.radial || chosen.delays != null);
    return new InversionSettings(
        Objects.requireNonNullElse(
            chosen.iterations, chosen.radial ? RADIAL_ITERATIONS : DEFAULT_ITERATIONS),
        chosen.damping,
        chosen.smoothing,
        chosen.spacing,
        chosen.clusterKm,
        chosen.stationTerms,
        chosen.eventTerms,
        chosen.robust,
        chosen.relocate || moved,
        chosen.covariance,
        chosen.checkerSize,
        openedBackend(),
        new GridRequest(chosen.region, chosen.depths, chosen.radial, chosen.vpVs),
        chosen.digestOfDelays());
  }

  /**
   * Reads the picks and the delays. If no event has an origin, as in NonLinLoc's files, all are
   * located.
   */
  private Function<Folder, Inverter> inverter(InversionSettings settings, Tasks tasks) {
    PickTable given = chosen.read();
    // A pool that cannot be reached fails here, before the directory is touched.
    tasks.expect(0);
    Predictor start = chosen.model.predictor;
    boolean unplaced =
        !given.relative() && given.events().stream().allMatch(event -> event.position() == null);
    PickTable table = unplaced ? Origins.completed(given, start, tasks, chosen.listener) : given;
    LinkedEvents linked =
        chosen.delays == null
            ? null
            : new LinkedEvents(given, table, chosen.sources(), start.medium().ellipsoid());
    return work ->
        new Inverter(table, start, settings, linked, work, new Tracing(tasks, chosen.listener));
  }

  /**
   * Runs into a directory, and saves a checkpoint there after each iteration.
   *
   * @throws BadInputException if a setting is out of range, or other results are there
   */
  public InversionResult solve(Path directory, Tasks tasks) {
    InversionSettings settings = settings();
    Listener listener = chosen.listener;
    InversionRun run =
        new InversionRun(new Folder(directory), chosen.force, chosen.resume, listener);
    run.requireFree(settings, chosen.inputs(), chosen.model.source);
    Optional<Result> computed =
        run.run(
            inverter(settings, tasks),
            (result, work) -> {
              chosen.illustrator.draw(
                  new InversionResult(work, Optional.of(result)), work.path(), listener);
              result.write(work);
              StatusTally.report(listener, "pick", result.statuses.stream().map(RayStatus::word));
            });
    return new InversionResult(new Folder(directory), computed);
  }

  /** The name of the back end that was asked for, once it has been seen to work. */
  private @Nullable String openedBackend() {
    if (chosen.backend == null) {
      return null;
    }
    try (Backend device = Backends.open(chosen.backend, 1)) {
      chosen.listener.notice("Sparse products run on " + device.description() + ".");
      return device.name();
    } catch (IllegalArgumentException e) {
      throw new BadInputException(e.getMessage() + ".", e);
    }
  }

  private Inversion with(Consumer<Chosen> change) {
    return new Inversion(chosen.with(change));
  }
}
