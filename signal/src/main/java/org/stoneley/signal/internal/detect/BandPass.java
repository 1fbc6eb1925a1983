package org.stoneley.signal.internal.detect;

import java.io.Serializable;
import org.stoneley.formats.BadInputException;

/** A causal Butterworth band-pass with four poles at each corner, by the bilinear transform. */
public record BandPass(double low, double high) implements Serializable {
  private static final int ORDER = 4;

  /** The upper corner, in cycles a sample, of a channel too slow for the whole band. */
  private static final double TOP_CORNER = 0.45;

  /** Such a channel is of use if the lower corner is under this. */
  private static final double USEFUL_CORNER = 0.4;

  public BandPass {
    if (!(low > 0 && high > low)) {
      throw new BadInputException(
          "The band is %s to %s Hz. Give two rising frequencies above 0.".formatted(low, high));
    }
  }

  /** Seconds after which its start is forgotten, to a part in a million. */
  double settling() {
    return 6 / low + 12 / (high - low);
  }

  /** Whether the whole band is under the Nyquist frequency. */
  boolean fits(double interval) {
    return high * interval < 0.5;
  }

  /** Whether samples so far apart hold some of the band. */
  boolean reaches(double interval) {
    return fits(interval) || low * interval < USEFUL_CORNER;
  }

  /** Filters a run of samples in place. Any gain will do, since correlations are normalised. */
  void apply(double[] samples, int from, int to, double interval) {
    if (from == to) {
      return;
    }
    double lower = Math.tan(Math.PI * low * interval);
    double upper = Math.tan(Math.PI * (fits(interval) ? high * interval : TOP_CORNER));
    double half = (upper - lower) / 2;
    double[] gain = new double[ORDER];
    double[] first = new double[ORDER];
    double[] second = new double[ORDER];
    for (int k = 0; k < ORDER; k++) {
      // Each pole q of the low-pass gives the two poles q ± √(q² - lower × upper).
      double angle = Math.PI * (2 * Math.floorDiv(k, 2) + 1 + ORDER) / (2 * ORDER);
      double re = half * half * Math.cos(2 * angle) - lower * upper;
      double im = half * half * Math.sin(2 * angle);
      double root = Math.sqrt(Math.hypot(re, im)) * (k % 2 == 0 ? 1 : -1);
      double x = half * Math.cos(angle) + root * Math.cos(Math.atan2(im, re) / 2);
      double y = half * Math.sin(angle) + root * Math.sin(Math.atan2(im, re) / 2);
      double size = x * x + y * y;
      double scale = 1 - 2 * x + size;
      gain[k] = 2 * half / scale;
      first[k] = 2 * (size - 1) / scale;
      second[k] = (1 + 2 * x + size) / scale;
    }
    double[] near = new double[ORDER];
    double[] far = new double[ORDER];
    // An offset would be a step at the start, and ring.
    double offset = Glitches.baseline(samples, from, to).orElse(samples[from]);
    for (int i = from; i < to; i++) {
      double value = samples[i] - offset;
      for (int k = 0; k < ORDER; k++) {
        double in = gain[k] * value;
        value = in + near[k];
        near[k] = far[k] - first[k] * value;
        far[k] = -in - second[k] * value;
      }
      samples[i] = value;
    }
  }
}
