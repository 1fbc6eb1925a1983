package org.stoneley.cli;

import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.stoneley.plot.Plot;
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

  @Mixin CatalogueFlags files;

  @Option(
      names = {"--depth", "--fix-depth"},
      paramLabel = "KM",
      description = "Holds every event at this depth.")
  @Nullable Double depth;

  @Mixin JobFlags job;

  @Override
  public Integer call() {
    Locator locator = Locator.of(input.picks(), input.model());
    locator = depth == null ? locator : locator.depth(depth);
    locator = files.quakeMl == null ? locator : locator.quakeMl(files.quakeMl);
    locator = files.residuals == null ? locator : locator.residuals(files.residuals);
    locator = locator.output(files.out).force(job.force).resume(job.resume);
    return files.run(
        job, locator.listener(new ConsoleListener(spec.commandLine().getErr()))::run, Plot::of);
  }
}
