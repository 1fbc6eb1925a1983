package org.stoneley.cli;

import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.stoneley.parallel.task.Tasks;
import org.stoneley.tomography.Locator;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The command {@code stoneley locate}, which locates events from their arrival times. */
@Command(
    name = "locate",
    description = "Locates each event from its arrival times, with no starting guess.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class LocateCommand implements Callable<Integer> {
  @Spec CommandSpec spec;
  @Mixin PickOptions input;

  @Option(
      names = "--out",
      required = true,
      paramLabel = "CSV",
      description = "One row an event. A name that ends in .xml or .quakeml gets QuakeML.")
  Path out;

  @Option(
      names = {"--depth", "--fix-depth"},
      paramLabel = "KM",
      description = "Holds every event at this depth.")
  @Nullable Double depth;

  @Option(names = "--quakeml", paramLabel = "XML", description = "Also writes QuakeML.")
  @Nullable Path quakeMl;

  @Option(
      names = "--residuals",
      paramLabel = "CSV",
      description = "Also writes each pick's residual, weight and status.")
  @Nullable Path residuals;

  @Mixin JobFlags job;

  @Override
  public Integer call() {
    Locator locator = Locator.of(input.picks(), input.model());
    locator = depth == null ? locator : locator.depth(depth);
    locator = quakeMl == null ? locator : locator.quakeMl(quakeMl);
    locator = residuals == null ? locator : locator.residuals(residuals);
    try (Tasks tasks = job.mode.open()) {
      var _ =
          locator
              .output(out)
              .force(job.force)
              .resume(job.resume)
              .listener(new ConsoleListener(spec.commandLine().getErr()))
              .run(tasks);
    }
    return Main.DONE;
  }
}
