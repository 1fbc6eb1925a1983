package org.stoneley.tomography.internal.solve;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Some rows of the inversion's weighted least-squares matrix A, kept by one worker, which computes
 * their share of LSQR's two products.
 */
final class MatrixBlock implements Serializable {
  private static final long serialVersionUID = 1;

  /** The rows' part of u = A v - α u, and Aᵀ times that. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Products(double[] u, double[] back) implements Serializable {}

  final List<Equation> equations;
  private final @Nullable String backend;
  private transient @Nullable DeviceMatrix device;
  private transient @Nullable PackedRows packed;

  /** Without a back end, products are in double precision on the worker's own thread. */
  MatrixBlock(List<Equation> equations, @Nullable String backend) {
    this.equations = List.copyOf(equations);
    this.backend = backend;
  }

  synchronized Products multiply(double[] v, double alpha, double[] before) {
    double[] u = new double[before.length];
    if (backend != null) {
      device = device == null ? new DeviceMatrix(backend, equations, v.length) : device;
      double[] forward = device.times(v);
      Arrays.setAll(u, i -> forward[i] - alpha * before[i]);
      return new Products(u, device.transposedTimes(u));
    }
    packed = packed == null ? new PackedRows(equations) : packed;
    return new Products(u, packed.bothProducts(v, alpha, before, u));
  }

  /** Frees the device, and says whether one was in use. */
  synchronized boolean release() {
    DeviceMatrix used = device;
    device = null;
    if (used != null) {
      used.close();
    }
    return used != null;
  }
}
