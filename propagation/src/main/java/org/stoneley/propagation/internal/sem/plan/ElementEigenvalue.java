package org.stoneley.propagation.internal.sem.plan;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.apache.commons.math3.linear.EigenDecomposition;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.Anisotropy;
import org.stoneley.earth.internal.Material;
import org.stoneley.propagation.internal.sem.mesh.ElementGeometry;
import org.stoneley.propagation.internal.sem.mesh.GllBasis;
import org.stoneley.propagation.internal.sem.mesh.HexMesh;
import org.stoneley.propagation.internal.sem.mesh.Jacobian;
import org.stoneley.propagation.internal.sem.mesh.Quality;
import org.stoneley.propagation.internal.sem.mesh.SupergridLayer;
import org.stoneley.propagation.internal.sem.mesh.Voigt;
import org.stoneley.propagation.internal.sem.physics.SupergridDamping;

/**
 * The highest eigenvalue of one free element, by Lanczos's iteration. That of a mesh is at most the
 * highest of its elements'. The damping of an absorbing layer counts as the stiffness that it is at
 * the highest frequencies.
 */
final class ElementEigenvalue {
  private static final int LEAST_ITERATIONS = 4;
  private static final int MOST_ITERATIONS = 30;

  /** The relative rise in an iteration at which the value has converged. */
  private static final double CONVERGED = 2e-4;

  /** An element is left once this many iterations like the last could not make it the highest. */
  private static final int HEADROOM = 10;

  private final GllBasis basis;
  private final int nodes;
  private final Material[] materials;
  private final int components;

  /** For each node, ∂ξa/∂xd at 3 a + d. */
  private final double[] metric;

  private final double[] volumes;
  private final double[] derivatives;

  /** For each axis across an absorbing layer: its matrix, and the tensor of each line. */
  private final double[][] damping = new double[3][0];

  private final double[][][] tensors = new double[3][0][];

  ElementEigenvalue(HexMesh mesh, GllBasis basis, int element) {
    this.basis = basis;
    nodes = basis.nodes();
    materials = mesh.filling(element).nodes(mesh, basis, element);
    components = mesh.filling(element).isFluid() ? 1 : 3;
    ElementGeometry geometry = new ElementGeometry(mesh, basis, element);
    metric = new double[9 * nodes];
    volumes = new double[nodes];
    for (int node = 0; node < nodes; node++) {
      Jacobian frame = geometry.frame(node);
      double jacobian = frame.jacobian();
      if (!(jacobian > 0)) {
        throw Quality.refusal(mesh, element, geometry.position(node), true);
      }
      for (int a = 0; a < 3; a++) {
        Vec3 area = frame.area(a);
        for (int d = 0; d < 3; d++) {
          metric[9 * node + 3 * a + d] = area.get(d) / jacobian;
        }
      }
      volumes[node] = jacobian * basis.volume(node);
    }
    int n = basis.size();
    derivatives = new double[n * n];
    Arrays.setAll(derivatives, at -> basis.derivative(at / n, at % n));
    for (int a = 0; a < 3; a++) {
      int axis = a;
      SupergridLayer.Ring ring = mesh.ring(element, axis);
      if (ring != null) {
        damping[axis] = new double[n * n];
        Arrays.setAll(damping[axis], at -> ring.damping(at / n, at % n));
        tensors[axis] =
            Arrays.stream(SupergridDamping.lines(basis, axis))
                .mapToObj(line -> SupergridDamping.tensor(basis, geometry, materials, axis, line))
                .toArray(double[][]::new);
      }
    }
  }

  /** What multiplies the acceleration: a solid's density, or a fluid's compressibility. */
  static double inertia(Material m) {
    return m.isFluid() ? 1 / (m.density() * m.vp() * m.vp()) : m.density();
  }

  /** The square of the angular frequency. It may be rough if it is plainly under a rival's. */
  double highest(double rival) {
    int size = components * nodes;
    double[] roots = new double[size];
    double[] current = new double[size];
    SplittableRandom random = new SplittableRandom(1);
    for (int n = 0; n < size; n++) {
      roots[n] = 1 / Math.sqrt(inertia(materials[n % nodes]) * volumes[n % nodes]);
      // The lightest nodes ring fastest, so the start favours them.
      current[n] = roots[n] * (random.nextDouble() - 0.5);
    }
    double[] previous = new double[size];
    double[] scaled = new double[size];
    double[] diagonal = new double[MOST_ITERATIONS];
    double[] beside = new double[MOST_ITERATIONS];
    double value = 0;
    for (int step = 0; step < MOST_ITERATIONS; step++) {
      beside[step] = Math.sqrt(dot(current, current));
      for (int n = 0; n < size; n++) {
        current[n] /= beside[step];
        scaled[n] = current[n] * roots[n];
      }
      double[] next = forces(scaled);
      for (int n = 0; n < size; n++) {
        next[n] = next[n] * roots[n] - beside[step] * previous[n];
      }
      diagonal[step] = dot(next, current);
      for (int n = 0; n < size; n++) {
        next[n] -= diagonal[step] * current[n];
      }
      previous = current;
      current = next;
      if (step + 2 >= LEAST_ITERATIONS) {
        double before = value;
        value =
            new EigenDecomposition(
                    Arrays.copyOf(diagonal, step + 1), Arrays.copyOfRange(beside, 1, step + 1))
                .getRealEigenvalue(0);
        double rise = value - before;
        boolean converged = rise < CONVERGED * value && step >= 2 * LEAST_ITERATIONS;
        if (converged || value + HEADROOM * rise < rival) {
          break;
        }
      }
    }
    return value;
  }

  private double[] forces(double[] u) {
    double[][] slopes = new double[3][u.length];
    for (int a : basis.axes()) {
      addProducts(derivatives, false, a, u, slopes[a]);
    }
    double[] gradient = new double[9];
    double[] stress = new double[9];
    for (int node = 0; node < nodes; node++) {
      int m = 9 * node;
      for (int at = 0; at < 3 * components; at++) {
        int n = at / 3 * nodes + node;
        int d = m + at % 3;
        gradient[at] =
            slopes[0][n] * metric[d] + slopes[1][n] * metric[d + 3] + slopes[2][n] * metric[d + 6];
      }
      stress(materials[node], gradient, stress);
      for (int at = 0; at < 3 * components; at++) {
        int c = at / 3 * 3;
        int a = m + at % 3 * 3;
        slopes[at % 3][at / 3 * nodes + node] =
            volumes[node]
                * (stress[c] * metric[a]
                    + stress[c + 1] * metric[a + 1]
                    + stress[c + 2] * metric[a + 2]);
      }
    }
    double[] forces = new double[u.length];
    for (int a : basis.axes()) {
      addProducts(derivatives, true, a, slopes[a], forces);
      if (damping[a].length > 0) {
        addDamping(a, u, forces);
      }
    }
    return forces;
  }

  private void addDamping(int axis, double[] u, double[] forces) {
    double[] products = new double[u.length];
    addProducts(damping[axis], false, axis, u, products);
    int[] lines = SupergridDamping.lines(basis, axis);
    for (int line = 0; line < lines.length; line++) {
      for (int pair = 0; pair < components * components; pair++) {
        int c = pair / components;
        int d = pair % components;
        double modulus = tensors[axis][line][Voigt.index(c, d)];
        for (int i = 0, node = lines[line]; i < basis.size(); i++, node += basis.stride(axis)) {
          forces[c * nodes + node] += modulus * products[d * nodes + node];
        }
      }
    }
  }

  /** Adds a matrix, or its transpose, times every line of values along an axis. */
  private void addProducts(
      double[] matrix, boolean transposed, int axis, double[] values, double[] sums) {
    int n = basis.size();
    int stride = basis.stride(axis);
    int down = transposed ? 1 : n;
    int across = transposed ? n : 1;
    for (int block = 0; block < values.length; block += n * stride) {
      for (int first = block; first < block + stride; first++) {
        for (int i = 0; i < n; i++) {
          double sum = 0;
          for (int l = 0; l < n; l++) {
            sum += matrix[i * down + l * across] * values[first + l * stride];
          }
          sums[first + i * stride] += sum;
        }
      }
    }
  }

  /** Both are by component, then by axis. */
  private static void stress(Material m, double[] g, double[] stress) {
    if (m.isFluid()) {
      for (int d = 0; d < 3; d++) {
        stress[d] = g[d] / m.density();
      }
      return;
    }
    Anisotropy anisotropy = m.anisotropy();
    double mu = m.density() * m.vs() * m.vs();
    double isotropic = (m.density() * m.vp() * m.vp() - 2 * mu) * (g[0] + g[4] + g[8]);
    for (int c = 0; c < 3; c++) {
      for (int d = c; d < 3; d++) {
        double sum =
            anisotropy != null ? 0 : mu * (g[3 * c + d] + g[3 * d + c]) + (c == d ? isotropic : 0);
        for (int n = 0; n < 9 && anisotropy != null; n++) {
          sum += anisotropy.c(Voigt.index(c, d), Voigt.index(n / 3, n % 3)) * g[n];
        }
        stress[3 * c + d] = sum;
        stress[3 * d + c] = sum;
      }
    }
  }

  private static double dot(double[] a, double[] b) {
    double sum = 0;
    for (int n = 0; n < a.length; n++) {
      sum += a[n] * b[n];
    }
    return sum;
  }
}
