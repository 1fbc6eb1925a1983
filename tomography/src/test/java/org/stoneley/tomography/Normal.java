package org.stoneley.tomography;

import dev.ludovic.netlib.blas.BLAS;
import java.util.Arrays;
import java.util.List;
import org.stoneley.tomography.internal.solve.Equation;
import org.stoneley.tomography.internal.solve.TileFile;

/** The normal equations' right side, and their solution from a factor on disk. */
final class Normal {
  private Normal() {}

  static double[] rightSide(List<Equation> equations, int unknowns) {
    double[] right = new double[unknowns];
    for (Equation e : equations) {
      for (int k = 0; k < e.row().size(); k++) {
        right[e.row().columns()[k]] += e.weight() * e.weight() * e.value() * e.row().values()[k];
      }
    }
    return right;
  }

  /** Solves L Lᵀ x = b, from a file that holds L. */
  static double[] solve(TileFile lower, double[] b) {
    BLAS blas = BLAS.getInstance();
    int n = lower.width();
    double[] x = Arrays.copyOf(b, lower.tiles() * n);
    double[] tile = new double[n * n];
    for (int i = 0; i < lower.tiles(); i++) {
      for (int k = 0; k < i; k++) {
        blas.dgemv("N", n, n, -1, lower.read(i, k, tile), 0, n, x, k * n, 1, 1, x, i * n, 1);
      }
      blas.dtrsv("L", "N", "N", n, lower.read(i, i, tile), 0, n, x, i * n, 1);
    }
    for (int i = lower.tiles() - 1; i >= 0; i--) {
      for (int k = i + 1; k < lower.tiles(); k++) {
        blas.dgemv("T", n, n, -1, lower.read(k, i, tile), 0, n, x, k * n, 1, 1, x, i * n, 1);
      }
      blas.dtrsv("L", "T", "N", n, lower.read(i, i, tile), 0, n, x, i * n, 1);
    }
    return Arrays.copyOf(x, b.length);
  }
}
