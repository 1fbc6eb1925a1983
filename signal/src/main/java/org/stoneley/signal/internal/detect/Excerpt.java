package org.stoneley.signal.internal.detect;

import java.io.Serializable;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.stoneley.formats.internal.trace.Trace;

/**
 * Samples of one miniSEED record or SAC file as they were read for template matching, before any
 * splicing or filtering.
 *
 * @param start seconds from an origin to the first sample
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Excerpt(double start, double interval, float[] samples) implements Serializable {
  /** What each channel has between two times, in seconds after an origin. */
  static Map<String, List<Excerpt>> byChannel(
      List<Trace> traces, Instant origin, double from, double to) {
    return traces.stream()
        .collect(
            Collectors.groupingBy(
                trace -> trace.header().column(),
                TreeMap::new,
                Collectors.mapping(trace -> of(trace, origin, from, to), Collectors.toList())));
  }

  private static Excerpt of(Trace trace, Instant origin, double from, double to) {
    double start = trace.header().countedFrom(origin).start();
    double interval = trace.header().interval();
    int count = trace.samples().length;
    int first = Math.clamp((long) Math.floor((from - start) / interval), 0, count);
    int end = Math.clamp((long) Math.ceil((to - start) / interval + 1), first, count);
    return new Excerpt(
        start + first * interval, interval, Arrays.copyOfRange(trace.samples(), first, end));
  }
}
