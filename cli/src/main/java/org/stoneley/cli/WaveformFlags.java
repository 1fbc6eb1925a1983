package org.stoneley.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Listener;
import org.stoneley.base.PhaseArrival;
import org.stoneley.base.internal.Targets;
import org.stoneley.formats.BadInputException;
import org.stoneley.tomography.Picks;
import picocli.CommandLine.Option;

/**
 * The flags that {@code detect} and {@code correlate} share: how waveforms are filtered and
 * matched.
 */
final class WaveformFlags {
  @Option(
      names = "--band",
      paramLabel = "LO,HI",
      split = ",",
      hideParamSyntax = true,
      description = "Filters all waveforms, in Hz.")
  double @Nullable [] band;

  @Option(
      names = "--stations",
      paramLabel = "FILE",
      description = "Coordinates for the picks' stations.")
  @Nullable Path stations;

  @Option(
      names = "--max-lag",
      paramLabel = "S",
      description =
          "The most by which one channel may match sooner or later than expected. Default: 0.2.")
  @Nullable Double maxLag;

  @Option(
      names = "--min-correlation",
      paramLabel = "C",
      description =
          "The correlation that one channel needs, to give a pick or a delay. Default: 0.6.")
  @Nullable Double minCorrelation;

  /** The two frequencies of the band, or none. */
  double[] corners() {
    if (band != null && band.length != 2) {
      throw new BadInputException("--band needs two frequencies, as in 0.5,2.");
    }
    return band == null ? new double[0] : band;
  }

  /** Reads picks, unless one of some outputs would replace them or the list of stations. */
  List<PhaseArrival> read(Path picks, Stream<@Nullable Path> outputs, Listener listener) {
    Targets.requireFree(
        outputs.filter(Objects::nonNull).toList(),
        Stream.of(picks, stations).filter(Objects::nonNull).toList(),
        true);
    return (stations == null ? Picks.in(picks) : Picks.in(picks).withStations(stations))
        .arrivals(listener);
  }
}
