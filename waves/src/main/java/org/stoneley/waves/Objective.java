package org.stoneley.waves;

/**
 * A function of one shot's traces that has a derivative, as a misfit does.
 *
 * {@snippet :
 * Objective energy =
 *     (traces, derivative) -> {
 *       double sum = 0;
 *       for (int row = 0; row < traces.length; row++) {
 *         for (int n = 0; n < traces[row].length; n++) {
 *           sum += traces[row][n] * traces[row][n] / 2;
 *           derivative[row][n] = traces[row][n];
 *         }
 *       }
 *       return sum;
 *     };
 * }
 */
@FunctionalInterface
public interface Objective {
  /**
   * Returns the function's value.
   *
   * @param traces a row for each, as {@link Seismograms#toArray} gives them
   * @param derivative of the same shape and all zero. It gets the derivative by each sample, which
   *     is also called the adjoint source
   */
  double evaluate(float[][] traces, float[][] derivative);

  /** Half the sum of the squared differences from some traces, in the order of the shot's own. */
  static Objective leastSquares(Seismograms recorded) {
    float[][] data = recorded.toArray();
    return (traces, derivative) -> {
      DifferentiablePropagator.requireShape("recorded", data, traces.length, traces[0].length);
      double sum = 0;
      for (int row = 0; row < traces.length; row++) {
        for (int n = 0; n < traces[row].length; n++) {
          derivative[row][n] = traces[row][n] - data[row][n];
          sum += (double) derivative[row][n] * derivative[row][n] / 2;
        }
      }
      return sum;
    };
  }
}
