package org.stoneley.propagation.internal.sem.mesh;

import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.LUDecomposition;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;

/**
 * Limits a material's {@link Projection} on a line of GLL nodes: brings the values within bounds,
 * and changes their low moments least.
 *
 * <p>The projection of a strong jump swings past its bounds, and a compliance may turn negative. To
 * cut the swings off would add compliance, which moves the jump by a share of the nodes' spacing.
 * Here the other nodes make up for what is cut, so that a smooth stress sees the same mean and the
 * same place of the jump.
 *
 * <p>The top Legendre mode is removed, and kept small. A strain has one degree less than the nodes
 * could hold, so it cannot follow that mode of a compliance, and the element would be too stiff by
 * a share of the nodes' spacing too.
 */
final class MomentLimiter {
  /** A change in each Legendre moment counts this much less than one in the moment before. */
  private static final double FALL = 3;

  /** Moments past this one count alike, which keeps the fit well conditioned. */
  private static final int FAINTEST = 6;

  /** The weight of the top mode, where that of the mean is 1. */
  private static final double TOP = 0.3;

  private static final Map<Integer, MomentLimiter> BY_DEGREE = new ConcurrentHashMap<>();

  /** The quadratic form of a change in the values. */
  private final RealMatrix cost;

  /** The top Legendre polynomial at each node. */
  private final double[] top;

  /**
   * For each set of held nodes, as bits: the best change of every node for a unit change of each.
   */
  private final Map<Integer, double[][]> responses = new ConcurrentHashMap<>();

  private MomentLimiter(GllBasis basis) {
    int n = basis.size();
    RealMatrix moments = MatrixUtils.createRealMatrix(n, n);
    for (int m = 0; m < n; m++) {
      double scale =
          m == n - 1 ? TOP : Math.sqrt(2 * m + 1) / StrictMath.pow(FALL, Math.min(m, FAINTEST));
      for (int i = 0; i < n; i++) {
        moments.setEntry(m, i, scale * basis.weight(i) * GllBasis.legendre(m, basis.point(i)));
      }
    }
    top =
        IntStream.range(0, n).mapToDouble(i -> GllBasis.legendre(n - 1, basis.point(i))).toArray();
    cost = moments.transpose().multiply(moments);
  }

  static MomentLimiter of(GllBasis basis) {
    return BY_DEGREE.computeIfAbsent(basis.degree(), _ -> new MomentLimiter(basis));
  }

  /** Holds the worst node at its bound and refits the rest, until none is outside. */
  void limit(double[] values, double low, double high) {
    int n = values.length;
    // A node's weight is inverse to the square of the top polynomial there.
    double mode = 0;
    for (int i = 0; i < n; i++) {
      mode += values[i] / (top[i] * n);
    }
    for (int i = 0; i < n; i++) {
      values[i] -= mode * top[i];
    }
    double[] given = values.clone();
    double[] forced = new double[n];
    for (int held = 0; ; ) {
      int worst = -1;
      double excess = 0;
      for (int i = 0; i < n; i++) {
        double own = (held >> i & 1) == 1 ? 0 : Math.max(low - values[i], values[i] - high);
        if (own > excess) {
          excess = own;
          worst = i;
        }
      }
      if (worst < 0) {
        Arrays.setAll(values, i -> Math.clamp(values[i], low, high));
        return;
      }
      held |= 1 << worst;
      forced[worst] = Math.clamp(values[worst], low, high) - given[worst];
      double[][] response = responses.computeIfAbsent(held, this::response);
      for (int i = 0; i < n; i++) {
        values[i] = given[i];
        for (int l = 0; l < n; l++) {
          values[i] += response[i][l] * forced[l];
        }
      }
    }
  }

  private double[][] response(int held) {
    int n = cost.getRowDimension();
    RealMatrix system = cost.copy();
    double[] unit = new double[n];
    IntStream.range(0, n)
        .filter(i -> (held >> i & 1) == 1)
        .forEach(i -> {
          Arrays.setAll(unit, l -> l == i ? 1 : 0);
          system.setRow(i, unit);
        });
    return new LUDecomposition(system, 0).getSolver().getInverse().getData();
  }
}
