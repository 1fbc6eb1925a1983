package org.stoneley.imaging.internal.misfit;

import java.util.stream.IntStream;
import org.stoneley.imaging.internal.data.Spectra;

/** Sums and products over all the samples of a shot's traces. */
public final class TraceAlgebra {
  private TraceAlgebra() {}

  public static double dot(double[][] a, double[][] b) {
    return IntStream.range(0, a.length).mapToDouble(t -> Spectra.dot(a[t], b[t])).sum();
  }

  /** {@code a + factor b}. */
  public static double[][] plus(double[][] a, double factor, double[][] b) {
    double[][] sum = new double[a.length][a[0].length];
    for (int t = 0; t < a.length; t++) {
      for (int n = 0; n < a[t].length; n++) {
        sum[t][n] = a[t][n] + factor * b[t][n];
      }
    }
    return sum;
  }
}
