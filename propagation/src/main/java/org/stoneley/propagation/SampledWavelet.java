package org.stoneley.propagation;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.internal.Require;
import org.stoneley.formats.BadValueException;

/**
 * A wavelet through even samples: zero before the first, and held at the last after it.
 *
 * <p>Between samples it is a sinc under an exponential-of-semicircle window. Up to three quarters
 * of the Nyquist frequency the error is under 1e-4.
 *
 * {@snippet :
 * Wavelet signature = new SampledWavelet(samples, -0.02, 0.0005); // from 20 ms before time 0
 * }
 */
public final class SampledWavelet implements Wavelet {
  private static final int HALF_WIDTH = 16;
  private static final double WINDOW_SHAPE = 12;

  private final float[] samples;
  private final double start;
  private final double interval;
  private final double onset;
  private final double end;
  private final boolean distinct;

  /** Kept, since each point of a fault looks its wavelet up. */
  private final int hash;

  /** Copies the samples, of which the first is at time {@code start}. */
  public SampledWavelet(float[] samples, double start, double interval) {
    this(samples, start, interval, false);
  }

  private SampledWavelet(float[] samples, double start, double interval, boolean distinct) {
    Require.finite("delay", start);
    Require.positive("sample_interval", interval);
    this.samples = samples.clone();
    this.start = start;
    this.interval = interval;
    this.distinct = distinct;
    hash = Objects.hash(Arrays.hashCode(samples), start, interval);
    if (samples.length < 3 || !(peak() > 0 && Double.isFinite(peak()))) {
      throw new BadValueException(
          "samples", "a wavelet needs three or more samples, all finite and not all 0.");
    }
    double floor = 1e-7 * peak();
    int first = 0;
    int last = samples.length - 1;
    while (first < last && Math.abs(samples[first]) <= floor) {
      first++;
    }
    while (last > first && Math.abs(samples[last] - samples[samples.length - 1]) <= floor) {
      last--;
    }
    onset = start + (first - HALF_WIDTH) * interval;
    end = start + (last + HALF_WIDTH) * interval;
  }

  /**
   * A copy that equals only itself. Sources with equal wavelets share a signal, and those of two
   * tables of a case file must not: the digests and the bits of stored runs rest on that.
   */
  public SampledWavelet distinct() {
    return new SampledWavelet(samples, start, interval, true);
  }

  public float[] samples() {
    return samples.clone();
  }

  public double start() {
    return start;
  }

  public double interval() {
    return interval;
  }

  /** The largest magnitude of a sample. */
  public double peak() {
    double peak = 0;
    for (float sample : samples) {
      peak = Math.max(peak, Math.abs(sample));
    }
    return peak;
  }

  @Override
  public double at(double time) {
    double u = Math.clamp((time - start) / interval, -HALF_WIDTH, samples.length + HALF_WIDTH);
    int below = (int) Math.floor(u);
    double fraction = u - below;
    if (fraction < 1e-9 || fraction > 1 - 1e-9) {
      return sample((int) Math.round(u));
    }
    // The sinc's sine is the same at every tap but for its sign, and cancels in the normalising.
    double sum = 0;
    double weights = 0;
    for (int tap = 1 - HALF_WIDTH; tap <= HALF_WIDTH; tap++) {
      double distance = fraction - tap;
      double x = distance / HALF_WIDTH;
      double window = StrictMath.exp(WINDOW_SHAPE * (Math.sqrt(1 - x * x) - 1));
      double weight = (tap % 2 == 0 ? window : -window) / distance;
      sum += weight * sample(below + tap);
      weights += weight;
    }
    return sum / weights;
  }

  private double sample(int index) {
    return index < 0 ? 0 : samples[Math.min(index, samples.length - 1)];
  }

  @Override
  public double onset() {
    return onset;
  }

  @Override
  public double end() {
    return end;
  }

  @Override
  public double highestFrequency() {
    return 0.5 / interval;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof SampledWavelet that
            && !distinct
            && !that.distinct
            && Double.compare(start, that.start) == 0
            && Double.compare(interval, that.interval) == 0
            && Arrays.equals(samples, that.samples));
  }

  @Override
  public int hashCode() {
    return hash;
  }
}
