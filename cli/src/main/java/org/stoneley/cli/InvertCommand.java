package org.stoneley.cli;

import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.stoneley.formats.BadInputException;
import org.stoneley.parallel.task.Tasks;
import org.stoneley.plot.Plot;
import org.stoneley.tomography.Inversion;
import org.stoneley.tomography.InversionResult;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The command {@code stoneley invert}: travel-time tomography. */
@Command(
    name = "invert",
    description = "Inverts travel times for a 3D model. What is not given is chosen from the data.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class InvertCommand implements Callable<Integer> {
  @Spec CommandSpec spec;
  @Mixin PickOptions input;

  @Option(names = "--out", paramLabel = "DIR", description = "Gets the model, tables and plots.")
  @Nullable Path out;

  @Option(names = "--dry-run", description = "Shows the grid and the unknowns, and writes nothing.")
  boolean dryRun;

  @Mixin LocalGridFlags local;

  @Option(
      names = "--iterations",
      paramLabel = "N",
      description =
          "The most times to trace and solve. Default: "
              + Inversion.DEFAULT_ITERATIONS
              + ", or "
              + Inversion.RADIAL_ITERATIONS
              + " with --radial.")
  @Nullable Integer iterations;

  @Option(
      names = "--damping",
      paramLabel = "D",
      description = "The weight on a node's change, for each percent.")
  double damping = Double.NaN;

  @Option(
      names = "--smoothing",
      paramLabel = "S",
      description = "The weight on its difference from a neighbour.")
  double smoothing = Double.NaN;

  @Option(
      names = "--spacing",
      paramLabel = "DEG",
      description = "The grid's shortest edges. Default: the stations' spacing.")
  double spacing = Double.NaN;

  @Option(
      names = "--cluster-km",
      paramLabel = "KM",
      description = "Merges rays this close, or none at 0. Default: a fifth of the spacing.")
  double clusterKm = Double.NaN;

  @Option(names = "--no-station-terms", description = "Solves for no delay at each station.")
  boolean noStationTerms;

  @Option(
      names = "--no-event-terms",
      description = "Takes origin times as exact, as those of shots are.")
  boolean noEventTerms;

  @Option(names = "--no-robust", description = "Gives outliers their full weight.")
  boolean noRobust;

  @Option(names = "--relocate", description = "Moves the events between iterations.")
  boolean relocate;

  @Option(names = "--checkerboard", description = "Shows what the data resolve.")
  boolean checkerboard;

  @Option(
      names = "--checker-size",
      paramLabel = "DEG",
      description = "The checkerboard's squares. Default: four cells.")
  double checkerSize = Double.NaN;

  @Option(
      names = "--covariance",
      description = "Computes errors and resolution, and lets traveltime give each path's error.")
  boolean covariance;

  @Option(
      names = "--backend",
      paramLabel = "NAME",
      description =
          "Runs the large LSQR's products on auto, cpu, opencl or cuda, in single precision.")
  @Nullable String backend;

  @Option(names = "--resume", description = "Continues an inversion that was interrupted.")
  boolean resume;

  @Option(names = "--force", description = "Replaces earlier results.")
  boolean force;

  @Mixin TaskOptions mode;

  @Override
  public Integer call() {
    if (out == null && !dryRun) {
      throw new BadInputException("Give --out, the directory for the results, or --dry-run.");
    }
    Inversion inversion =
        Inversion.of(input.picks(), input.model())
            .damping(damping)
            .smoothing(smoothing)
            .spacing(spacing)
            .clusterKm(clusterKm)
            .stationTerms(!noStationTerms)
            .eventTerms(!noEventTerms)
            .robust(!noRobust)
            .relocate(relocate)
            .covariance(covariance)
            .checkerboard(checkerboard)
            .force(force)
            .resume(resume)
            .illustrator(Plot::saveAll)
            .listener(new ConsoleListener(spec.commandLine().getErr()));
    inversion = Double.isNaN(checkerSize) ? inversion : inversion.checkerSize(checkerSize);
    inversion = iterations == null ? inversion : inversion.iterations(iterations);
    inversion = local.applyTo(inversion, !Double.isNaN(spacing));
    inversion = backend == null ? inversion : inversion.backend(backend);
    try (Tasks tasks = mode.open()) {
      if (dryRun) {
        Show.facts(spec.commandLine().getOut(), inversion.plan(tasks).describe());
        return Main.DONE;
      }
      InversionResult result = inversion.solve(Objects.requireNonNull(out), tasks);
      if (result.isComputed()) {
        Show.facts(spec.commandLine().getOut(), result.describe());
      }
    }
    return Main.DONE;
  }
}
