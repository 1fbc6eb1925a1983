package org.stoneley.propagation.internal.sem.supergrid;

import org.apache.commons.math3.complex.Complex;
import org.stoneley.propagation.internal.sem.mesh.GllBasis;

/**
 * The reflection of one plane wave from a spectral-element supergrid layer, which {@link
 * SupergridTuner} minimises. It comes from the layer's row of elements, solved exactly. The matrix
 * is symmetric, so the fields of unit forces on the first node also give the gradient.
 */
final class Reflection {
  private final GllBasis basis;
  private final RingModel[] rings;
  private final PlaneWave wave;
  private final int width;

  /** The factor of the damping at the wave's frequency. */
  private final Complex rate;

  /** The field of a unit force on each component of the first node: real, then imaginary. */
  private final double[][][] green;

  /** The field that the wave makes, in the same two parts. */
  private final double[][] field;

  Reflection(GllBasis basis, RingModel[] rings, PlaneWave wave) {
    this.basis = basis;
    this.rings = rings;
    this.wave = wave;
    width = wave.components();
    double w = wave.frequency();
    rate = new Complex(0, w).divide(new Complex(1, w * SupergridTuner.RELAXATION_TIME));
    int size = width * (rings.length * basis.degree() + 1);
    double[][] re = new double[size][size];
    double[][] im = new double[size][size];
    assemble(re, im);
    // The last node is held still.
    eliminate(re, im, size - width);
    green = new double[width][][];
    field = new double[2][size];
    for (int c = 0; c < width; c++) {
      green[c] = solve(re, im, size - width, c);
      Complex load = wave.load(c);
      for (int n = 0; n < size; n++) {
        field[0][n] += load.getReal() * green[c][0][n] - load.getImaginary() * green[c][1][n];
        field[1][n] += load.getReal() * green[c][1][n] + load.getImaginary() * green[c][0][n];
      }
    }
  }

  /** The weighted motion of the reflected waves: each component's real and imaginary part. */
  double[] residuals() {
    double[] residuals = new double[2 * width];
    for (int c = 0; c < width; c++) {
      residuals[2 * c] = wave.weight() * (field[0][c] - wave.motion()[c].getReal());
      residuals[2 * c + 1] = wave.weight() * (field[1][c] - wave.motion()[c].getImaginary());
    }
    return residuals;
  }

  /** The gradient of each residual by the parameters of all rings. */
  double[][] gradients() {
    int each = RingModel.parameters(basis);
    double[][] rows = new double[2 * width][each * rings.length];
    for (int e = 0; e < rings.length; e++) {
      for (int d = 0; d < width; d++) {
        RingModel.Motion[] u = parts(field, e, d);
        for (int c = 0; c < width; c++) {
          RingModel.Motion[] v = parts(green[c], e, d);
          for (int pair = 0; pair < 4; pair++) {
            // The product of these two parts is imaginary if just one is, and negative if both are.
            int part = (pair ^ pair >> 1) & 1;
            double scale = (pair == 3 ? 1 : -1) * wave.weight();
            double k = scale * wave.stiffness()[d];
            double m = scale * wave.mass()[d];
            double across = (1 - 2 * part) * k * rate.getImaginary();
            RingModel.Motion a = v[pair & 1];
            RingModel.Motion b = u[pair >> 1];
            rings[e].addGradient(a, b, k, m, k * rate.getReal(), rows[2 * c + part], e * each);
            rings[e].addGradient(a, b, 0, 0, across, rows[2 * c + 1 - part], e * each);
          }
        }
      }
    }
    return rows;
  }

  private RingModel.Motion[] parts(double[][] values, int ring, int component) {
    RingModel.Motion[] parts = new RingModel.Motion[2];
    for (int part = 0; part < 2; part++) {
      double[] line = new double[basis.size()];
      for (int i = 0; i < line.length; i++) {
        line[i] = values[part][width * (ring * basis.degree() + i) + component];
      }
      parts[part] = rings[ring].motion(line);
    }
    return parts;
  }

  /** Only the lower triangle is used. */
  private void assemble(double[][] re, double[][] im) {
    for (int e = 0; e < rings.length; e++) {
      RingModel ring = rings[e];
      for (int i = 0; i < basis.size(); i++) {
        int row = width * (e * basis.degree() + i);
        for (int l = 0; l < basis.size(); l++) {
          int column = width * (e * basis.degree() + l);
          for (int c = 0; c < width; c++) {
            double modulus = wave.stiffness()[c];
            re[row + c][column + c] +=
                modulus * (ring.stiffness[i][l] + rate.getReal() * ring.damping[i][l])
                    + (i == l ? wave.mass()[c] * ring.mass(i) : 0);
            im[row + c][column + c] += modulus * rate.getImaginary() * ring.damping[i][l];
          }
          if (width == 2) {
            double mixed =
                wave.lambda() * basis.weight(l) * basis.derivative(l, i)
                    - wave.shear() * basis.weight(i) * basis.derivative(i, l);
            re[row][column + 1] += mixed;
            re[column + 1][row] += mixed;
          }
        }
      }
    }
    for (int c = 0; c < width; c++) {
      for (int d = 0; d < width; d++) {
        re[c][d] += wave.behind(c, d).getReal();
        im[c][d] += wave.behind(c, d).getImaginary();
      }
    }
  }

  /** From the far end inward. Each row is left over its pivot, and the pivot as its reciprocal. */
  private void eliminate(double[][] re, double[][] im, int size) {
    for (int p = size - 1; p >= 0; p--) {
      double norm = re[p][p] * re[p][p] + im[p][p] * im[p][p];
      re[p][p] /= norm;
      im[p][p] /= -norm;
      int from = firstNeighbour(p);
      for (int i = p - 1; i >= from; i--) {
        double fr = re[p][i] * re[p][p] - im[p][i] * im[p][p];
        double fi = re[p][i] * im[p][p] + im[p][i] * re[p][p];
        for (int j = from; j <= i; j++) {
          re[i][j] -= fr * re[p][j] - fi * im[p][j];
          im[i][j] -= fr * im[p][j] + fi * re[p][j];
        }
        re[p][i] = fr;
        im[p][i] = fi;
      }
    }
  }

  private double[][] solve(double[][] re, double[][] im, int size, int forced) {
    double[][] x = new double[2][re.length];
    for (int p = 0; p < size; p++) {
      double fr = p == forced ? 1 : p < forced ? -re[forced][p] : 0;
      double fi = p < forced ? -im[forced][p] : 0;
      x[0][p] = fr * re[p][p] - fi * im[p][p];
      x[1][p] = fr * im[p][p] + fi * re[p][p];
      for (int i = firstNeighbour(p); i < p; i++) {
        x[0][p] -= re[p][i] * x[0][i] - im[p][i] * x[1][i];
        x[1][p] -= re[p][i] * x[1][i] + im[p][i] * x[0][i];
      }
    }
    return x;
  }

  private int firstNeighbour(int unknown) {
    return Math.max(0, unknown / width - 1) / basis.degree() * basis.degree() * width;
  }
}
