package org.stoneley.propagation.internal.averaging;

/**
 * One axis of a separable filter, which takes a property from quadrature nodes to a grid's points.
 * It sums whole lines that lie across its axis, so that the inner loops vectorise.
 *
 * <p>A plane of nodes is filtered by {@code y.alongY(x.alongX(nodes))}.
 */
@FunctionalInterface
public interface LineFilter {
  /** Takes a line for each node, and gives one for each point. */
  float[][] apply(float[][] lines);

  /** Takes values by x node and then y node, and gives them by y node and then x point. */
  default float[][] alongX(float[][] nodes) {
    float[][] columns = apply(nodes);
    float[][] rows = new float[columns[0].length][columns.length];
    for (int j = 0; j < rows.length; j++) {
      for (int i = 0; i < columns.length; i++) {
        rows[j][i] = columns[i][j];
      }
    }
    return rows;
  }

  /** Takes what {@link #alongX} gave, and gives a plane of points with x fastest. */
  default float[] alongY(float[][] rowsAtNodes) {
    float[][] rows = apply(rowsAtNodes);
    int nx = rows[0].length;
    float[] plane = new float[rows.length * nx];
    for (int j = 0; j < rows.length; j++) {
      System.arraycopy(rows[j], 0, plane, j * nx, nx);
    }
    return plane;
  }

  /** One point's line: the weighted sum of the lines from {@code first} on. */
  static float[] sum(float[] weights, float[][] lines, int first) {
    float[] sum = new float[lines[first].length];
    if (sum.length == 1) {
      // The lines of a section are single values, and a call for each would cost more than the sum.
      for (int t = 0; t < weights.length; t++) {
        sum[0] += weights[t] == 0 ? 0 : weights[t] * lines[first + t][0];
      }
      return sum;
    }
    for (int t = 0; t < weights.length; t++) {
      FilterWeights.accumulate(sum, weights[t], lines[first + t]);
    }
    return sum;
  }
}
