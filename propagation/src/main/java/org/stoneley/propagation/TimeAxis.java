package org.stoneley.propagation;

import static org.stoneley.base.internal.Numbers.show;

import java.io.Serializable;
import org.stoneley.base.internal.Require;
import org.stoneley.formats.BadValueException;

/**
 * The times of a trace: {@code count} samples from time 0, {@code interval} seconds apart. It has
 * no bearing on the solver's own step.
 *
 * {@snippet :
 * TimeAxis time = TimeAxis.of(2, 0.004); // 501 samples
 * }
 */
public record TimeAxis(double interval, int count) implements Serializable {
  private static final int MOST_SAMPLES = 10_000_000;

  public TimeAxis {
    Require.positive("sample_interval", interval);
    Require.between("count", count, 2, MOST_SAMPLES);
  }

  /** Samples from 0 to a duration, both in seconds. */
  public static TimeAxis of(double duration, double interval) {
    Require.positive("duration", duration);
    Require.positive("sample_interval", interval);
    double count = Math.rint(duration / interval) + 1;
    if (count < 2 || count > MOST_SAMPLES) {
      throw new BadValueException(
          "sample_interval",
          "%s s over a duration of %s s gives %s samples. Choose both, in seconds, for 2 to %s."
              .formatted(show(interval), show(duration), show(count), MOST_SAMPLES));
    }
    return new TimeAxis(interval, (int) count);
  }

  /** Refuses traces that end before the first wave starts. */
  public void requireAfter(double onset) {
    if (!(onset < end())) {
      throw new BadValueException(
          "wavelet",
          "no source starts before the traces end at %s s. Shorten the delay or lengthen the duration; both are in seconds."
              .formatted(show(end())));
    }
  }

  /** The time of the last sample. */
  public double end() {
    return interval * (count - 1);
  }

  /** How many samples lie at or before a time. */
  public int countTo(double time) {
    return Math.clamp((long) Math.floor(time / interval) + 1, 0, count);
  }
}
