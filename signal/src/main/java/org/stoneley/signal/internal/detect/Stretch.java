package org.stoneley.signal.internal.detect;

import java.io.Serializable;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.stoneley.formats.internal.bulletin.Times;
import org.stoneley.formats.internal.trace.Trace;

/**
 * One channel's samples over a task's time, on the search's own clock. A gap is NaN.
 *
 * @param delays by how many seconds the true times follow the clock's, from each sample on
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Stretch(float[] samples, NavigableMap<Integer, Double> delays) implements Serializable {
  /** So many equal samples are a gap that was filled, or a dead sensor. */
  private static final int DEAD = 40;

  /** Each run of so many samples is laid by its own time, as a trace's rate may be a little off. */
  private static final int RUN = 2048;

  /**
   * Lays traces on {@code count} samples, the first of which is {@code first} samples after zero.
   */
  static Stretch of(List<Trace> traces, Instant zero, long first, int count, double interval) {
    float[] samples = new float[count];
    Arrays.fill(samples, Float.NaN);
    NavigableMap<Integer, Double> delays = new TreeMap<>();
    for (Trace trace : traces) {
      double start = Times.seconds(zero, trace.header().instant(0)) / interval - (double) first;
      for (int run = 0; run < trace.samples().length; run += RUN) {
        double exact = start + run * (trace.header().interval() / interval);
        long at = Math.round(exact);
        int from = Math.clamp(at, 0, count);
        int to = Math.clamp(at + Math.min(RUN, trace.samples().length - run), 0, count);
        if (from < to) {
          System.arraycopy(trace.samples(), run + (int) (from - at), samples, from, to - from);
          delays.put(from, (exact - (double) at) * interval);
          // A drifting clock skips a sample now and then.
          if (from > 1 && Float.isNaN(samples[from - 1]) && !Float.isNaN(samples[from - 2])) {
            samples[from - 1] = (samples[from - 2] + samples[from]) / 2;
          }
        }
      }
    }
    return new Stretch(samples, delays);
  }

  /** A copy in which dead runs are gaps, and each live run is filtered or has lost its mean. */
  float[] prepared(@Nullable BandPass band, double interval) {
    float[] live = samples.clone();
    for (int from = 0, to; from < live.length; from = to) {
      to = from + 1;
      while (to < live.length && live[to] == live[from]) {
        to++;
      }
      if (to - from >= DEAD || Float.isInfinite(live[from])) {
        Arrays.fill(live, from, to, Float.NaN);
      }
    }
    for (int from = 0, to; from < live.length; from = to + 1) {
      double sum = 0;
      for (to = from; to < live.length && !Float.isNaN(live[to]); to++) {
        sum += live[to];
      }
      if (band != null && to > from) {
        band.apply(live, from, to, interval);
      }
      for (int i = from; band == null && i < to; i++) {
        live[i] = (float) (live[i] - sum / (to - from));
      }
    }
    return live;
  }

  double delay(int sample) {
    Map.Entry<Integer, Double> entry = delays.floorEntry(sample);
    return entry == null ? 0 : entry.getValue();
  }
}
