package org.stoneley.imaging.internal.data;

import java.io.Serializable;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stoneley.propagation.Shot;
import org.stoneley.propagation.internal.signal.Series;

/**
 * One shot in one band, as it is compared with its prediction. Each sample has a weight, which is
 * that of its trace times that of its time. The weighted data have a sum of squares of 1.
 *
 * @param shot whose wavelets have been filtered as the data have
 * @param rows the place of each trace among those that a propagator gives
 * @param period that of the middle of the band, in samples
 * @param lags those of the filter that turns the shot's wavelet into the true one
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record BandShot(
    int number,
    Shot shot,
    int[] rows,
    double[] offsets,
    float[][] data,
    double[] traceWeights,
    double[] timeWeights,
    double period,
    Lags lags)
    implements Serializable {
  /** Consecutive lags, in samples. */
  public record Lags(int first, int count) implements Serializable {
    /** Those of a wavelet that is known but for its scale. */
    public static final Lags NONE = new Lags(0, 1);
  }

  public int samples() {
    return timeWeights.length;
  }

  /** The recorded traces, not weighted. */
  public double[][] recorded() {
    return Stream.of(data).map(trace -> Series.doubles(trace, 1)).toArray(double[][]::new);
  }

  /** The recorded ones among a propagator's traces. */
  public double[][] select(float[][] traces) {
    return IntStream.of(rows)
        .mapToObj(row -> Series.doubles(traces[row], 1))
        .toArray(double[][]::new);
  }

  /** The transpose of {@link #select}, which adds to a propagator's traces. */
  public void spread(double[][] values, float[][] traces) {
    for (int t = 0; t < rows.length; t++) {
      for (int n = 0; n < samples(); n++) {
        traces[rows[t]][n] += (float) values[t][n];
      }
    }
  }

  public double[][] weighted(double[][] traces) {
    double[][] weighted = new double[traces.length][samples()];
    for (int t = 0; t < traces.length; t++) {
      for (int n = 0; n < timeWeights.length; n++) {
        weighted[t][n] = traceWeights[t] * timeWeights[n] * traces[t][n];
      }
    }
    return weighted;
  }
}
