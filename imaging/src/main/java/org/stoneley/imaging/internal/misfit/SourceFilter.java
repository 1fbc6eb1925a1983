package org.stoneley.imaging.internal.misfit;

/**
 * A filter that a whole shot shares. It turns the traces of the simulated wavelet into those of the
 * true one.
 *
 * @param first the lag of the first tap, in samples
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record SourceFilter(int first, double[] taps) {
  public double[][] apply(double[][] traces) {
    return shifted(traces, 1);
  }

  public double[][] transposed(double[][] traces) {
    return shifted(traces, -1);
  }

  private double[][] shifted(double[][] traces, int way) {
    double[][] results = new double[traces.length][traces[0].length];
    for (int t = 0; t < traces.length; t++) {
      double[] in = traces[t];
      double[] out = results[t];
      for (int tap = 0; tap < taps.length; tap++) {
        int lag = way * (first + tap);
        double weight = taps[tap];
        for (int n = Math.max(0, lag); n < Math.min(in.length, in.length + lag); n++) {
          out[n] += weight * in[n - lag];
        }
      }
    }
    return results;
  }
}
