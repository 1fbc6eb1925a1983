package org.stoneley.propagation.internal.sem.plan;

import java.util.Arrays;
import org.apache.commons.math3.complex.Complex;
import org.stoneley.propagation.internal.method.Planning;
import org.stoneley.propagation.internal.method.ProblemScales;
import org.stoneley.propagation.internal.sem.mesh.GllBasis;

/**
 * Estimates the errors of spectral elements of one polynomial degree, as a function of the time
 * that the slowest body wave takes to cross an element.
 *
 * <p>Dispersion is that of a Bloch wave on a row of elements. The error at points is that of
 * interpolating a wave, or its slope, between the nodes.
 */
final class SemResolution {
  private static final int ROWS = 80;

  /** The errors are those along an axis, where they peak. This is their mean over directions. */
  static final double OBLIQUE = 0.5;

  /** The error in a guided wave's gradient, over that in a body wave's. */
  private static final double GUIDED_GRADIENT = 1.5;

  private final ProblemScales scales;
  private final GllBasis basis;
  private final boolean gradients;

  /** For evenly spaced radians across half an element, the logarithms of each error. */
  private final double[] phases = new double[ROWS + 1];

  private final double[] values = new double[ROWS + 1];

  SemResolution(ProblemScales scales, GllBasis basis) {
    this.scales = scales;
    this.basis = basis;
    gradients = SemNearField.takesGradients(scales.problem());
    double[][] weights = new double[2 * basis.size()][];
    Arrays.setAll(
        weights,
        q ->
            gradients
                ? basis.slopes(place(q, weights.length))
                : basis.values(place(q, weights.length)));
    for (int row = 1; row <= ROWS; row++) {
      double k = row * limit() / ROWS;
      // The phase error has zeros between the stop bands, which oblique waves fill.
      phases[row] =
          Math.max(row > 1 ? phases[row - 1] : -40, StrictMath.log(phaseError(k) + 1e-17));
      values[row] = StrictMath.log(interpolationError(k, weights) + 1e-17);
    }
    phases[0] = phases[1];
    values[0] = values[1];
  }

  GllBasis basis() {
    return basis;
  }

  double dispersion(double transit) {
    // A direct wave may run along an axis, but reflections and guided waves zigzag.
    double share = scales.medium().uniform() ? 1 : OBLIQUE;
    double elements = 1 + scales.travelTime() / (transit * scales.medium().slowing());
    return scales
        .band()
        .rms(w -> Math.min(Planning.OUT_OF_PHASE, share * elements * lookUp(phases, w, transit)));
  }

  /**
   * At a source and at a receiver together. A slope errs far more than a value, so it counts alone.
   */
  double interpolation(double transit) {
    double share = !gradients ? Math.sqrt(2) : scales.medium().guided() ? GUIDED_GRADIENT : 1;
    return scales
        .band()
        .rms(w -> Math.min(1, share * lookUp(values, w, transit / scales.medium().slowing())));
  }

  double error(double transit) {
    return StrictMath.hypot(dispersion(transit), interpolation(transit));
  }

  /** The longest time to cross an element that costs no more than a misfit. */
  double transitFor(double misfit) {
    double low = 0;
    double high = 2 * limit() / scales.band().median();
    for (int n = 0; n < 24; n++) {
      double middle = (low + high) / 2;
      if (error(middle) > misfit) {
        high = middle;
      } else {
        low = middle;
      }
    }
    return Math.max(low, high / 2);
  }

  /** Radians across half an element at two nodes a wavelength. */
  private double limit() {
    return Math.PI * basis.degree() / 2;
  }

  private double lookUp(double[] logs, double w, double transit) {
    double at = w * transit * scales.medium().slowing() / 2 / limit() * ROWS;
    int row = (int) Math.min(at, ROWS);
    return row == ROWS ? 1 : StrictMath.exp(logs[row] + (at - row) * (logs[row + 1] - logs[row]));
  }

  /** The radians that a wave gains or loses, or the nepers that it decays, across an element. */
  private double phaseError(double k) {
    int last = basis.degree();
    double[][] matrix = new double[last + 1][last + 1];
    for (int i = 0; i <= last; i++) {
      matrix[i][i] = -k * k * basis.weight(i);
      for (int l = 0; l <= last; l++) {
        for (int q = 0; q <= last; q++) {
          matrix[i][l] += basis.weight(q) * basis.derivative(q, i) * basis.derivative(q, l);
        }
      }
    }
    // Eliminating the inner nodes leaves a recurrence between the elements' ends.
    for (int pivot = last - 1; pivot > 0; pivot--) {
      for (int i = 0; i < pivot; i++) {
        double factor = matrix[i][pivot] / matrix[pivot][pivot];
        for (int l = 0; l <= last; l++) {
          matrix[i][l] -= factor * matrix[pivot][l];
        }
      }
    }
    Complex phase = new Complex(-matrix[0][0] / matrix[0][last]).acos();
    double exact = StrictMath.acos(StrictMath.cos(2 * k));
    return StrictMath.hypot(phase.getReal() - exact, phase.getImaginary());
  }

  private double interpolationError(double k, double[][] weights) {
    double squares = 0;
    for (int q = 0; q < weights.length; q++) {
      double re = gradients ? 0 : -1;
      double im = gradients ? -1 : 0;
      for (int l = 0; l < basis.size(); l++) {
        double angle = k * (basis.point(l) - place(q, weights.length));
        double weight = weights[q][l] / (gradients ? k : 1);
        re += weight * StrictMath.cos(angle);
        im += weight * StrictMath.sin(angle);
      }
      squares += re * re + im * im;
    }
    return Math.sqrt(squares / weights.length);
  }

  private static double place(int q, int count) {
    return 2.0 * q / (count - 1) - 1;
  }
}
