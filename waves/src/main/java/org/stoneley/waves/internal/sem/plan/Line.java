package org.stoneley.waves.internal.sem.plan;

import java.util.function.DoubleFunction;
import org.apache.commons.math3.complex.Complex;
import org.stoneley.waves.internal.sem.mesh.Lobatto;

/** A row of elements of length 2 in one dimension, solved exactly at one frequency. */
final class Line {
  private final Lobatto basis;
  private final int size;
  private final double[][] re;
  private final double[][] im;

  /**
   * Assembles {@code K / s - k² s M}.
   *
   * @param stretch s at each distance from the start
   */
  Line(Lobatto basis, int elements, double wavenumber, DoubleFunction<Complex> stretch) {
    this.basis = basis;
    int degree = basis.degree();
    size = elements * degree + 1;
    re = new double[size][size];
    im = new double[size][size];
    for (int element = 0; element < elements; element++) {
      int first = element * degree;
      for (int l = 0; l <= degree; l++) {
        Complex s = stretch.apply(2 * element + 1 + basis.point(l));
        Complex stiffness = s.reciprocal().multiply(basis.weight(l));
        re[first + l][first + l] -= wavenumber * wavenumber * basis.weight(l) * s.getReal();
        im[first + l][first + l] -= wavenumber * wavenumber * basis.weight(l) * s.getImaginary();
        for (int i = 0; i <= degree; i++) {
          for (int j = 0; j <= degree; j++) {
            double product = basis.derivative(l, i) * basis.derivative(l, j);
            re[first + i][first + j] += product * stiffness.getReal();
            im[first + i][first + j] += product * stiffness.getImaginary();
          }
        }
      }
    }
  }

  /** The forces on the first node for a unit value there, and for one at the last node. */
  Complex[] condensed() {
    int last = size - 1;
    for (int pivot = last - 1; pivot > 0; pivot--) {
      double norm = re[pivot][pivot] * re[pivot][pivot] + im[pivot][pivot] * im[pivot][pivot];
      int from = Math.max(0, pivot - basis.degree());
      for (int i = from; i < pivot; i++) {
        double fr = (re[i][pivot] * re[pivot][pivot] + im[i][pivot] * im[pivot][pivot]) / norm;
        double fi = (im[i][pivot] * re[pivot][pivot] - re[i][pivot] * im[pivot][pivot]) / norm;
        for (int n = from; n <= pivot; n++) {
          int j = n == pivot ? last : n;
          re[i][j] -= fr * re[pivot][j] - fi * im[pivot][j];
          im[i][j] -= fr * im[pivot][j] + fi * re[pivot][j];
        }
      }
    }
    return new Complex[] {new Complex(re[0][0], im[0][0]), new Complex(re[0][last], im[0][last])};
  }
}
