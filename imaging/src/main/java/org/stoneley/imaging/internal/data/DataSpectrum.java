package org.stoneley.imaging.internal.data;

import static org.stoneley.base.internal.Numbers.show;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.BadValueException;
import org.stoneley.propagation.Wavelet;
import org.stoneley.propagation.internal.signal.Band;
import org.stoneley.propagation.internal.signal.Series;

/**
 * How the energy of the data's signal is spread over frequency. Each trace counts alike. White
 * noise is taken off, and so is the noise that traces show before the shot, if they start early
 * enough.
 */
public final class DataSpectrum {
  private static final int MOST_TRACES = 500;

  /** A wavelet needs this share of its energy in the data's band, and their median in its own. */
  private static final double LEAST_OVERLAP = 0.05;

  /** The noise before a shot counts if it lasts this share of the times that are used. */
  private static final double SHORTEST_NOISE = 0.1;

  /** Only the power past this many times the noise's is taken for signal. */
  private static final double NOISE_MARGIN = 3;

  /**
   * A band's filter lifts its median frequency to this share of its edge, if this much lift can.
   */
  private static final double BALANCED = 0.65;

  private static final double MOST_LIFT = 16;

  private final double[] power;

  /** In Hz. */
  private final double spacing;

  private DataSpectrum(double[] power, double spacing) {
    this.power = power;
    this.spacing = spacing;
  }

  public static DataSpectrum of(RecordedData data) {
    List<ShotRecord.Channel> all =
        data.shots().stream().flatMap(shot -> shot.channels().stream()).toList();
    int count = (int) ((data.to() - data.from()) / data.interval()) + 1;
    int length = Spectra.padded(count);
    double[] power = new double[length / 2];
    // A fixed stride could meet the same channel of every shot.
    Random random = new Random(1);
    for (int t = 0; t < Math.min(all.size(), MOST_TRACES); t++) {
      ShotRecord.Channel channel =
          all.get(all.size() > MOST_TRACES ? random.nextInt(all.size()) : t);
      int size = channel.samples().length;
      int first =
          Math.clamp(Math.round((data.from() - channel.start()) / data.interval()), 0, size);
      int end = Math.min(size, first + count);
      double[] own = powerOf(channel.samples(), first, end, length);
      int early =
          Math.clamp(Math.round(-channel.start() / data.interval()), 0, Math.min(size, count));
      double[] ambient =
          powerOf(channel.samples(), 0, early < SHORTEST_NOISE * count ? 0 : early, length);
      double total = Arrays.stream(own).sum();
      for (int k = 1; total > 0 && k < power.length; k++) {
        power[k] +=
            (own[k] - NOISE_MARGIN * ambient[k] * (end - first) / Math.max(1, early)) / total;
      }
    }
    double noise =
        Arrays.stream(power, power.length / 2, power.length)
            .sorted()
            .skip(power.length / 4)
            .findFirst()
            .orElse(0);
    Arrays.setAll(power, k -> Math.max(0, power[k] - NOISE_MARGIN * Math.max(0, noise)));
    if (Arrays.stream(power).sum() == 0) {
      throw new BadInputException(
          "The traces hold no signal above their noise in the times that are used.");
    }
    return new DataSpectrum(power, 1 / (length * data.interval()));
  }

  /** Without its mean, and faded over the last tenth. */
  private static double[] powerOf(float[] samples, int first, int end, int length) {
    double[] values = Series.doubles(Arrays.copyOfRange(samples, first, end), 1);
    double mean = Arrays.stream(values).average().orElse(0);
    Arrays.setAll(
        values,
        n -> (values[n] - mean) * LowPass.ramp(10.0 * (values.length - 1 - n) / values.length));
    return Spectra.power(Spectra.of(values, length));
  }

  /** The frequency in Hz below which a share of the energy lies. */
  public double quantile(double share) {
    double wanted = share * Arrays.stream(power).sum();
    int k = 0;
    for (double sum = 0; k < power.length - 1 && sum + power[k] < wanted; k++) {
      sum += power[k];
    }
    return Math.max(1, k) * spacing;
  }

  public double median() {
    return quantile(0.5);
  }

  /**
   * The filter of a band. Where the data fade towards its edge it lifts the higher frequencies,
   * which hold the detail, and which the lower ones would drown.
   */
  public LowPass filterUpTo(double edge) {
    var filter = new LowPass(edge);
    for (double lift = 0.25;
        lift <= MOST_LIFT && through(filter).median() < BALANCED * edge;
        lift *= 2) {
      filter = new LowPass(edge, lift);
    }
    return filter;
  }

  /** What a filter leaves of it. */
  public DataSpectrum through(LowPass filter) {
    double[] left = new double[power.length];
    Arrays.setAll(left, k -> power[k] * Math.pow(filter.gain(k * spacing), 2));
    return new DataSpectrum(left, spacing);
  }

  /**
   * Refuses a wavelet that could not have made these data. A path may take or add a derivative or
   * two, so the best of those counts.
   */
  public void requireMadeBy(Wavelet wavelet) {
    double low = quantile(0.02);
    double high = quantile(0.98);
    double best = 0;
    for (int derivatives = 0; derivatives <= 2; derivatives++) {
      Band band = Band.of(wavelet, derivatives);
      double overlap = 0;
      for (int bin = 0; bin < band.size(); bin++) {
        double hertz = band.frequency(bin) / (2 * Math.PI);
        overlap += hertz >= low && hertz <= high ? band.share(bin) : 0;
      }
      Band.Edges own = band.edges(0.1);
      best = Math.max(best, own.highest() < median() || own.lowest() > median() ? 0 : overlap);
    }
    if (best < LEAST_OVERLAP) {
      Band.Edges own = Band.of(wavelet, 0).edges(0.14);
      throw new BadValueException(
          "wavelet",
          "its band is %s to %s Hz, and the data's %s to %s Hz. Correct the wavelet or the data's sample interval, or have the wavelet estimated."
              .formatted(
                  show(own.lowest(), 3), show(own.highest(), 3), show(low, 3), show(high, 3)));
    }
  }
}
