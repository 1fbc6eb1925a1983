package org.stoneley.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Listener;
import org.stoneley.base.internal.ResultFolder;
import org.stoneley.base.internal.Shutdown;
import org.stoneley.base.internal.Targets;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.backends.Backends;
import org.stoneley.formats.BadInputException;
import org.stoneley.parallel.task.Tasks;
import org.stoneley.plot.internal.InversionPlots;
import org.stoneley.plot.internal.PlotSaver;
import org.stoneley.tomography.internal.invert.Folder;
import org.stoneley.tomography.internal.invert.InversionSettings;
import org.stoneley.tomography.internal.invert.Inverter;
import org.stoneley.tomography.internal.invert.Result;
import org.stoneley.tomography.internal.picks.PickTable;
import org.stoneley.tomography.internal.picks.RequiredColumns;
import org.stoneley.tomography.internal.predict.Predictor;
import org.stoneley.tomography.internal.predict.Tracing;
import org.stoneley.tomography.internal.ray.RayStatus;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "invert",
    description = "Inverts travel times for a 3D model. What is not given is chosen from the data.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class InvertCommand implements Callable<Integer> {
  @Spec CommandSpec spec;
  @Mixin PickOptions input;

  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description = "Gets the model, tables and plots.")
  Path out;

  @Option(
      names = "--iterations",
      paramLabel = "N",
      description =
          "The most times to trace and solve. Default: "
              + InversionSettings.DEFAULT_ITERATIONS
              + ".")
  int iterations = InversionSettings.DEFAULT_ITERATIONS;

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
    ConsoleListener report = new ConsoleListener(spec.commandLine().getErr());
    double squares = checkerboard || !Double.isNaN(checkerSize) ? checkerSize : 0;
    InversionSettings settings =
        new InversionSettings(
            iterations,
            damping,
            smoothing,
            spacing,
            clusterKm,
            !noStationTerms,
            !noEventTerms,
            !noRobust,
            relocate,
            covariance,
            squares,
            backend(report));
    Folder folder = new Folder(out);
    Folder next = folder.successor();
    ResultFolder.recover(out);
    requireFree(folder, squares != 0);
    PickTable table = input.table(RequiredColumns.TRAVEL_TIMES, report);
    Predictor start = input.model(report).predictor();
    boolean fresh = !Files.exists(out);
    try (Tasks tasks = mode.open();
        ResultFolder claim = ResultFolder.claim(out);
        Shutdown.Registration _ =
            Shutdown.atExit(() -> report.notice("Stopped. Give --resume to go on."))) {
      Function<Folder, Inverter> in =
          work -> new Inverter(table, start, settings, work, new Tracing(tasks, report));
      Predicate<Folder> isDone =
          work -> resume && work.isFinished() && in.apply(work).hasWritten(work);
      if (!Files.isDirectory(next.path()) && isDone.test(folder)) {
        folder.tidy();
        claim.finish();
        report.notice(out + " is finished already.");
        return Main.DONE;
      }
      if (!Files.isDirectory(next.path())
          && (folder.contents().isEmpty() || (resume && folder.isInterrupted()))) {
        write(in.apply(folder).run(resume), folder, report);
      } else if (force || Files.isDirectory(next.path())) {
        if (!isDone.test(next)) {
          // The folder tells --resume what is meant, before there is any checkpoint.
          next.create();
          write(in.apply(next).run(resume), next, report);
        }
        folder.succeed(claim);
      } else {
        throw new BadInputException(
            out
                + " holds a finished inversion of other picks, another model or other settings. Choose another directory, or replace it with --force.");
      }
    } catch (BadInputException e) {
      // These go only if they are empty.
      next.path().toFile().delete();
      if (fresh) {
        out.toFile().delete();
      }
      throw e;
    }
    Show.facts(spec.commandLine().getOut(), InversionFacts.of(folder));
    return Main.DONE;
  }

  private static void write(Result result, Folder folder, ConsoleListener report) {
    PlotSaver pictures = new PlotSaver(report::warning);
    InversionPlots.of(result)
        .forEach((name, plot) -> pictures.save(folder.file(name + ".png"), plot));
    result.write(folder);
    report.tally("picks", result.statuses.stream().map(RayStatus::word));
  }

  private @Nullable String backend(Listener report) {
    if (backend == null) {
      return null;
    }
    try (Backend device = Backends.open(backend, 1)) {
      report.notice("Sparse products run on " + device.description() + ".");
      return device.name();
    } catch (IllegalArgumentException e) {
      throw new BadInputException(e.getMessage() + ".", e);
    }
  }

  private void requireFree(Folder folder, boolean checkered) {
    if (Files.isDirectory(folder.successor().path())) {
      if (!force && !resume) {
        throw new BadInputException(
            "%s holds results, and in %s an unfinished inversion that was to replace them. Continue it with --resume, or start again with --force."
                .formatted(out, folder.successor().path()));
      }
    } else {
      folder.requireOwn(covariance, checkered);
    }
    if (!force && !resume && !folder.contents().isEmpty()) {
      String cure =
          folder.isInterrupted() ? "Continue it with --resume" : "Choose another directory";
      throw new BadInputException(
          "%s holds results already, such as %s. %s, or replace them with --force."
              .formatted(out, folder.contents().getFirst().getFileName(), cure));
    }
    Targets.requireFree(
        Stream.concat(Stream.of(folder.file("report.json")), folder.contents().stream())
            .distinct()
            .toList(),
        input.inputs(),
        true);
    if (Targets.isSame(out, Path.of(input.model))) {
      throw new BadInputException(out + " is the starting model. Choose another directory.");
    }
  }
}
