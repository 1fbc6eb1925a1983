package org.stoneley.propagation.internal.sem.supergrid;

import java.util.Arrays;
import org.apache.commons.math3.linear.EigenDecomposition;
import org.apache.commons.math3.linear.MatrixUtils;
import org.stoneley.propagation.internal.sem.mesh.GllBasis;

/**
 * A 1D model of one element (a ring) of a supergrid absorbing layer, along its normal, as a
 * function of the parameters that {@link SupergridTuner} tunes.
 *
 * <p>Three parameters give the stretch dx/dξ. It is a Bernstein polynomial whose coefficients have
 * a quadratic logarithm, so it is positive. The others are a triangle L, and the damping is {@code
 * L Lᵀ} on the Legendre modes of the slope. So every choice of them is passive.
 */
final class RingModel {
  static final int STRETCHES = 3;

  /** A real motion of the nodes, with what the derivatives of its energies need. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Motion(double[] values, double[] slopes, double[] modes, double[] damped) {}

  private final GllBasis basis;
  private final int degree;
  private final double[][] triangle;

  /** From the values at the nodes to the slope's modes, over the root of the element's scale. */
  private final double[][] modes;

  /** dx/dξ at each node, and its derivatives by the second and the third parameter. */
  private final double[][] stretch;

  private final double[] distances;
  final double[][] stiffness;
  final double[][] damping;

  RingModel(GllBasis basis, double[] parameters, int first) {
    this.basis = basis;
    degree = basis.degree();
    int n = basis.size();
    stretch = new double[STRETCHES][n];
    distances = new double[n];
    for (int k = 0; k < degree; k++) {
      double x = 2.0 * k / (degree - 1) - 1;
      double coefficient =
          StrictMath.exp(
              parameters[first] + x * (parameters[first + 1] + x * parameters[first + 2]));
      for (int i = 0; i < n; i++) {
        double term = coefficient * bernstein(degree - 1, k, basis.point(i));
        stretch[0][i] += term;
        stretch[1][i] += term * x;
        stretch[2][i] += term * x * x;
        for (int above = k + 1; above <= degree; above++) {
          distances[i] += 2 * coefficient / degree * bernstein(degree, above, basis.point(i));
        }
      }
    }
    triangle = new double[degree][];
    modes = new double[degree][n];
    double scale = StrictMath.exp(-parameters[first] / 2);
    for (int m = 0, at = first + STRETCHES; m < degree; at += ++m) {
      triangle[m] = Arrays.copyOfRange(parameters, at, at + m + 1);
      for (int i = 0; i < n; i++) {
        double weight = scale * Math.sqrt(m + 0.5) * GllBasis.legendre(m, basis.point(i));
        for (int l = 0; l < n; l++) {
          modes[m][l] += weight * basis.weight(i) * basis.derivative(i, l);
        }
      }
    }
    stiffness = new double[n][n];
    damping = new double[n][n];
    Motion[] units = new Motion[n];
    for (int l = 0; l < n; l++) {
      double[] unit = new double[n];
      unit[l] = 1;
      units[l] = motion(unit);
    }
    for (int i = 0; i < n; i++) {
      for (int l = 0; l < n; l++) {
        for (int q = 0; q < n; q++) {
          stiffness[i][l] +=
              basis.weight(q) / stretch[0][q] * basis.derivative(q, i) * basis.derivative(q, l);
        }
        damping[i][l] = dot(units[i].damped, units[l].damped);
      }
    }
  }

  static int parameters(GllBasis basis) {
    return STRETCHES + basis.degree() * basis.size() / 2;
  }

  double mass(int node) {
    return basis.weight(node) * stretch[0][node];
  }

  /** The distance of a node from the first. */
  double distance(int node) {
    return distances[node];
  }

  Motion motion(double[] values) {
    double[] slopes = new double[values.length];
    for (int i = 0; i < values.length; i++) {
      for (int l = 0; l < values.length; l++) {
        slopes[i] += basis.derivative(i, l) * values[l];
      }
    }
    double[] amplitudes = new double[degree];
    double[] damped = new double[degree];
    for (int m = 0; m < degree; m++) {
      amplitudes[m] = dot(modes[m], values);
      for (int k = 0; k <= m; k++) {
        damped[k] += triangle[m][k] * amplitudes[m];
      }
    }
    return new Motion(values, slopes, amplitudes, damped);
  }

  /** Adds the derivative of {@code vᵀ (k K + m M + c C) u} by each parameter. */
  void addGradient(Motion v, Motion u, double k, double m, double c, double[] into, int first) {
    for (int i = 0; i <= degree && (k != 0 || m != 0); i++) {
      double j = stretch[0][i];
      double change =
          basis.weight(i)
              * (m * v.values[i] * u.values[i] - k * v.slopes[i] * u.slopes[i] / (j * j));
      for (int p = 0; p < STRETCHES; p++) {
        into[first + p] += change * stretch[p][i];
      }
    }
    into[first] -= c * dot(v.damped, u.damped);
    int at = first + STRETCHES;
    for (int mode = 0; mode < degree; mode++) {
      double a = c * v.modes[mode];
      double b = c * u.modes[mode];
      for (int l = 0; l <= mode; l++) {
        into[at++] += a * u.damped[l] + b * v.damped[l];
      }
    }
  }

  /**
   * The logarithm of the highest eigenvalue of {@code K + c C} over M, whose gradient it adds to an
   * array.
   */
  double logEigenvalue(double c, double[] gradient, int first) {
    int n = basis.size();
    double[][] scaled = new double[n][n];
    for (int i = 0; i < n; i++) {
      for (int l = 0; l <= i; l++) {
        scaled[i][l] = (stiffness[i][l] + c * damping[i][l]) / Math.sqrt(mass(i) * mass(l));
        scaled[l][i] = scaled[i][l];
      }
    }
    EigenDecomposition eigen = new EigenDecomposition(MatrixUtils.createRealMatrix(scaled));
    double highest = eigen.getRealEigenvalue(0);
    double[] shape = eigen.getEigenvector(0).toArray();
    Arrays.setAll(shape, i -> shape[i] / Math.sqrt(mass(i)));
    Motion mode = motion(shape);
    addGradient(mode, mode, 1 / highest, -1, c / highest, gradient, first);
    return StrictMath.log(highest);
  }

  private static double bernstein(int degree, int k, double x) {
    double value = 1;
    for (int n = 0; n < degree; n++) {
      value *= n < k ? (1 + x) / 2 * (degree - n) / (n + 1) : (1 - x) / 2;
    }
    return value;
  }

  private static double dot(double[] a, double[] b) {
    double sum = 0;
    for (int n = 0; n < a.length; n++) {
      sum += a[n] * b[n];
    }
    return sum;
  }
}
