package org.stoneley.signal.internal.detect;

import java.io.Serializable;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.stoneley.formats.internal.bulletin.Times;

/**
 * A filtered window of one channel, with some samples on either side, in which another window can
 * be sought.
 *
 * @param start the time of the window's own first sample
 * @param margin the samples before it, and after the window's last
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Snippet(Instant start, double interval, float[] samples, int margin)
    implements Serializable {
  /** Coefficients beyond the greatest lag, from which a peak there is interpolated. */
  private static final int SPARE = 8;

  /** A peak is found to this part of a sample. */
  private static final double FINEST_STEP = 1.0 / 256;

  /** Windows at intervals that differ by a greater part are not compared. */
  private static final double SAME_RATE = 1e-3;

  /**
   * Where one window fits another best.
   *
   * @param shift seconds from the first window to the same motion in the second
   * @param ratio the second's amplitude over the first's, by least squares
   */
  record Match(double shift, double correlation, double ratio) implements Serializable {}

  /**
   * Reads a window, unless the data have a gap there.
   *
   * @param interval at which it is wanted, if the data are no slower, or 0 for their own
   */
  static Optional<Snippet> cut(
      Archive archive,
      String channel,
      Instant start,
      double seconds,
      double interval,
      Windowing how) {
    double reach =
        how.maxLag() + (SPARE + Template.CONTEXT) * Math.max(interval, archive.interval(channel));
    BandPass band = how.band();
    double lead = reach + (band == null ? 0 : band.settling());
    for (Segment segment : archive.segments(channel, start, -lead, seconds + reach)) {
      double common =
          segment.interval() * SegmentResampler.NEARLY_EQUAL < interval
              ? interval
              : segment.interval();
      int margin = (int) Math.ceil(how.maxLag() / common) + SPARE;
      int count = (int) Math.round(seconds / common) + 1;
      for (Segment live :
          band == null || band.reaches(common) ? segment.live(count - 1) : List.<Segment>of()) {
        Optional<Snippet> found = of(live.conditioned(common, 0, band), start, 0, count, margin);
        if (found.isPresent()) {
          return found;
        }
      }
    }
    return Optional.empty();
  }

  /**
   * The window that starts at a time in a conditioned segment, whose clock counts from an instant.
   */
  static Optional<Snippet> of(Segment ready, Instant zero, double time, int count, int margin) {
    long first = Math.round(ready.clock().position(time));
    if (first < margin || first + count + margin > ready.count() || count < Template.SHORTEST) {
      return Optional.empty();
    }
    float[] samples = new float[count + 2 * margin];
    // An offset in counts would cost the floats their precision.
    double offset = ready.samples()[(int) first];
    for (int i = 0; i < samples.length; i++) {
      samples[i] = (float) (ready.samples()[(int) first - margin + i] - offset);
    }
    return Optional.of(
        new Snippet(
            Times.after(zero, ready.clock().time((int) first)), ready.interval(), samples, margin));
  }

  /**
   * Seeks this window in another. A best fit at the end of the lags is no peak, and so no match.
   */
  Optional<Match> in(Snippet other) {
    int count = Math.min(samples.length - 2 * margin, other.samples.length - 2 * other.margin);
    if (Math.abs(other.interval / interval - 1) > SAME_RATE) {
      return Optional.empty();
    }
    float[] own = Arrays.copyOfRange(samples, margin, margin + count);
    double sum = 0;
    for (float value : own) {
      sum += value;
    }
    for (int i = 0; i < count; i++) {
      own[i] -= (float) (sum / count);
    }
    double energy = product(own, own, 0);
    float[] products = new float[2 * other.margin + 1];
    float[] coefficients = new float[products.length];
    int best = SPARE - 1;
    for (int lag = 0; lag < products.length; lag++) {
      double product = product(own, other.samples, lag);
      double scale = Math.sqrt(energy * variation(other.samples, lag, count));
      products[lag] = (float) (product / energy);
      coefficients[lag] = scale > 0 ? (float) (product / scale) : 0;
      best =
          lag >= SPARE && lag <= products.length - SPARE && coefficients[lag] > coefficients[best]
              ? lag
              : best;
    }
    if (best < SPARE || best == products.length - SPARE) {
      return Optional.empty();
    }
    Timeline.Curve curve = new Timeline.Curve(coefficients, 0, coefficients.length);
    double peak = best;
    for (double step = 0.5; step >= FINEST_STEP; step /= 2) {
      float earlier = curve.at(peak - step);
      float later = curve.at(peak + step);
      peak += Math.max(earlier, later) > curve.at(peak) ? (earlier > later ? -step : step) : 0;
    }
    return Optional.of(
        new Match(
            Times.seconds(start, other.start) + (peak - other.margin) * interval,
            Math.min(1, curve.at(peak)),
            new Timeline.Curve(products, 0, products.length).at(peak)));
  }

  private static double product(float[] window, float[] data, int from) {
    double sum = 0;
    for (int i = 0; i < window.length; i++) {
      sum += (double) window[i] * data[from + i];
    }
    return sum;
  }

  /** The sum of the squares of some samples, less their mean. */
  private static double variation(float[] data, int from, int count) {
    double sum = 0;
    double squares = 0;
    for (int i = from; i < from + count; i++) {
      sum += data[i];
      squares += (double) data[i] * data[i];
    }
    return squares - sum * sum / count;
  }
}
