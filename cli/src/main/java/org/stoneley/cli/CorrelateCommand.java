package org.stoneley.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.stoneley.base.Listener;
import org.stoneley.parallel.task.Tasks;
import org.stoneley.signal.DelayMeter;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/**
 * The command {@code stoneley correlate}: delays between a catalogue's events, from their
 * waveforms.
 */
@Command(
    name = "correlate",
    description = "Measures delays between a catalogue's events, for relocate and invert.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class CorrelateCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Parameters(
      index = "0",
      paramLabel = "PICKS",
      description = "The events' picks, in any form that locate reads.")
  Path picks;

  @Parameters(
      index = "1..*",
      arity = "1..*",
      paramLabel = "DATA",
      description = "miniSEED or SAC files, or folders of them.")
  List<Path> data;

  @Option(names = "--out", required = true, paramLabel = "CSV", description = "One row a delay.")
  Path out;

  @Option(
      names = "--length",
      paramLabel = "S",
      description =
          "The window at each pick. Default: three of the band's longest periods, and at least 1.")
  double length = Double.NaN;

  @Mixin WaveformFlags matching;
  @Mixin JobFlags job;

  @Override
  public Integer call() {
    Listener listener = new ConsoleListener(spec.commandLine().getErr());
    double[] band = matching.corners();
    DelayMeter meter = DelayMeter.of(matching.read(picks, Stream.of(out), listener)).length(length);
    meter = band.length == 0 ? meter : meter.band(band[0], band[1]);
    meter = matching.maxLag == null ? meter : meter.maxLag(matching.maxLag);
    meter = matching.minCorrelation == null ? meter : meter.minCorrelation(matching.minCorrelation);
    try (Tasks tasks = job.mode.open()) {
      var _ = meter.force(job.force).resume(job.resume).listener(listener).run(data, out, tasks);
    }
    return Main.DONE;
  }
}
