package org.stoneley.cli;

import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.stoneley.imaging.ImagingCase;
import org.stoneley.imaging.WaveformInversion;
import org.stoneley.imaging.WaveformMisfit;
import org.stoneley.imaging.WaveformResult;
import org.stoneley.plot.Plot;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The command {@code stoneley fwi}: full-waveform inversion. */
@Command(
    name = "fwi",
    description =
        "Inverts recorded shots for vp, vs or density. Flags override the case's [inversion] table.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class FwiCommand implements Callable<Integer> {
  @Mixin ImagingFlags flags;

  @Option(
      names = "--bands",
      paramLabel = "HZ",
      split = "\\s*,\\s*",
      splitSynopsisLabel = ",",
      description = "The upper edge of each band. Default: from the data.")
  double @Nullable [] bands;

  @Option(
      names = "--iterations",
      paramLabel = "N",
      description = "The most in each band. Default: 40.")
  @Nullable Integer iterations;

  @Option(
      names = "--misfit",
      paramLabel = "NAME",
      description = "least_squares (default), robust or adaptive.")
  @Nullable String misfit;

  @Option(
      names = "--hold-back",
      paramLabel = "N",
      description = "Shots that only tell when to stop. Default: one in eight.")
  @Nullable Integer holdBack;

  @Override
  public Integer call() {
    ImagingCase subject = flags.read();
    WaveformInversion inversion = WaveformInversion.of(subject).illustrator(Plot::saveAll);
    inversion = bands == null ? inversion : inversion.bands(bands);
    inversion = iterations == null ? inversion : inversion.iterations(iterations);
    inversion = misfit == null ? inversion : inversion.misfit(WaveformMisfit.named(misfit));
    inversion = holdBack == null ? inversion : inversion.holdBack(holdBack);
    return flags.run(subject, inversion, WaveformResult::describe);
  }
}
