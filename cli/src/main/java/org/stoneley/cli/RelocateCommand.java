package org.stoneley.cli;

import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.stoneley.plot.Plot;
import org.stoneley.tomography.Relocator;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The command {@code stoneley relocate}: double-difference relocation. */
@Command(
    name = "relocate",
    description = "Sharpens a catalogue by double differences, from picks and correlation delays.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class RelocateCommand implements Callable<Integer> {
  @Spec CommandSpec spec;
  @Mixin PickOptions input;

  @Option(
      names = "--delays",
      paramLabel = "FILE",
      description = "Correlation delays: hypoDD's dt.cc, or a table.")
  @Nullable Path delays;

  @Mixin CatalogueFlags files;
  @Mixin JobFlags job;

  @Override
  public Integer call() {
    Relocator relocator = Relocator.of(input.picks(), input.model());
    relocator = delays == null ? relocator : relocator.delays(delays);
    relocator = files.quakeMl == null ? relocator : relocator.quakeMl(files.quakeMl);
    relocator = files.residuals == null ? relocator : relocator.residuals(files.residuals);
    relocator = relocator.output(files.out).force(job.force).resume(job.resume);
    return files.run(
        job, relocator.listener(new ConsoleListener(spec.commandLine().getErr()))::run, Plot::of);
  }
}
