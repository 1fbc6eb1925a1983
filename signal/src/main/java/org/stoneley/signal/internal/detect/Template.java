package org.stoneley.signal.internal.detect;

import java.io.Serializable;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.bulletin.Times;
import org.stoneley.formats.internal.trace.Trace;
import org.stoneley.formats.internal.trace.TraceHeader;

/** Filtered waveforms of one event, each with no mean and of unit length. */
public record Template(String name, double interval, List<Channel> channels)
    implements Serializable {
  private static final int SHORTEST = 8;
  private static final int LONGEST = 1 << 17;

  /**
   * One channel's waveform.
   *
   * @param lag the samples by which it starts after the template's earliest
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Channel(String id, int lag, float[] samples) implements Serializable {}

  /**
   * Filters the traces of a file, then cuts them.
   *
   * @param start where to cut, or null for each trace's own start
   * @param seconds how much to keep, or NaN for all that follows
   */
  public static Template cut(
      String name,
      Path file,
      List<Trace> traces,
      @Nullable Instant start,
      double seconds,
      @Nullable BandPass band,
      Consumer<String> warnings) {
    double interval = traces.getFirst().header().interval();
    Map<String, Trace> cuts = new LinkedHashMap<>();
    for (Trace trace : traces) {
      TraceHeader header = trace.header();
      if (!sameRate(header.interval(), interval)) {
        throw new BadInputException(
            file
                + ": its channels have different sampling rates. Resample them, or make a template of each rate.");
      }
      double first =
          start == null ? 0 : Math.rint(Times.seconds(header.instant(0), start) / interval);
      double count =
          Double.isNaN(seconds) ? header.count() - first : Math.rint(seconds / interval) + 1;
      if (first < 0 || first + count > header.count() || count < SHORTEST) {
        continue;
      }
      int lead = (int) Math.min(first, band == null ? 0 : band.settling() / interval);
      float[] samples =
          Arrays.copyOfRange(trace.samples(), (int) first - lead, (int) (first + count));
      boolean flat =
          IntStream.range(lead, samples.length).allMatch(i -> samples[i] == samples[lead]);
      if (band != null) {
        band.apply(samples, 0, samples.length, interval);
      }
      float[] cut = Arrays.copyOfRange(samples, lead, samples.length);
      TraceHeader kept =
          new TraceHeader(
              header.name(),
              header.component(),
              header.instant((int) first),
              0,
              interval,
              cut.length,
              null,
              null);
      if (!flat && normalise(cut) && cuts.put(header.column(), new Trace(kept, cut)) != null) {
        throw new BadInputException(
            "%s: %s has a gap. Choose a part without one, with --template-start and --template-length."
                .formatted(file, header.column()));
      }
    }
    if (cuts.isEmpty()) {
      throw new BadInputException(
          "%s: no live channel covers the template's window with %s samples or more. The first runs from %s to %s."
              .formatted(
                  file,
                  SHORTEST,
                  traces.getFirst().header().instant(0),
                  traces.getFirst().header().instant(traces.getFirst().header().count() - 1)));
    }
    traces.stream()
        .map(trace -> trace.header().column())
        .distinct()
        .filter(id -> !cuts.containsKey(id))
        .forEach(id ->
            warnings.accept(
                "%s: %s is dead or does not cover the window, and is left out."
                    .formatted(file, id)));
    Instant earliest =
        cuts.values().stream()
            .map(cut -> cut.header().origin())
            .min(Comparator.naturalOrder())
            .orElseThrow();
    List<Channel> channels = new ArrayList<>();
    for (Trace cut : cuts.values()) {
      double lag = Math.rint(Times.seconds(earliest, cut.header().origin()) / interval);
      if (lag + cut.samples().length > LONGEST) {
        throw new BadInputException(
            "%s: a template may span %s samples. Cut it with --template-start and --template-length."
                .formatted(file, LONGEST));
      }
      channels.add(new Channel(cut.header().column(), (int) lag, cut.samples()));
    }
    return new Template(name, interval, channels);
  }

  static boolean sameRate(double interval, double other) {
    return Math.abs(interval / other - 1) < 1e-4;
  }

  /** The samples from its earliest to its latest. */
  int span() {
    return channels.stream()
        .mapToInt(channel -> channel.lag() + channel.samples().length)
        .max()
        .orElseThrow();
  }

  private static boolean normalise(float[] samples) {
    double mean =
        IntStream.range(0, samples.length).mapToDouble(i -> samples[i]).average().orElseThrow();
    double length =
        Math.sqrt(
            IntStream.range(0, samples.length)
                .mapToDouble(i -> (samples[i] - mean) * (samples[i] - mean))
                .sum());
    for (int i = 0; i < samples.length; i++) {
      samples[i] = (float) ((samples[i] - mean) / length);
    }
    return length > 0;
  }
}
