package org.stoneley.waves.internal.sem.plan;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.apache.commons.math3.linear.EigenDecomposition;
import org.stoneley.earth.internal.Anisotropy;
import org.stoneley.earth.internal.Material;
import org.stoneley.earth.internal.Vec3;
import org.stoneley.waves.internal.sem.mesh.Frame;
import org.stoneley.waves.internal.sem.mesh.Geometry;
import org.stoneley.waves.internal.sem.mesh.HexMesh;
import org.stoneley.waves.internal.sem.mesh.Lobatto;
import org.stoneley.waves.internal.sem.mesh.Quality;
import org.stoneley.waves.internal.sem.mesh.Voigt;

/**
 * The highest free vibration of one element, by Lanczos's iteration. No mesh of them rings faster.
 */
final class Vibration {
  private static final int ITERATIONS = 14;

  private final Lobatto basis;
  private final Material[] materials;
  private final int components;

  /** For each node, the gradients of the reference coordinates, and its volume. */
  private final Vec3[][] gradients;

  private final double[] volumes;

  Vibration(HexMesh mesh, Lobatto basis, int element) {
    this.basis = basis;
    materials = mesh.filling(element).nodes(mesh, basis, element);
    components = mesh.filling(element).isFluid() ? 1 : 3;
    Geometry geometry = new Geometry(mesh, basis, element);
    gradients = new Vec3[basis.nodes()][];
    volumes = new double[basis.nodes()];
    for (int node = 0; node < volumes.length; node++) {
      Frame frame = geometry.frame(node);
      if (!(frame.jacobian() > 0)) {
        throw Quality.refusal(mesh, element, geometry.position(node), true);
      }
      gradients[node] = new Vec3[] {frame.gradient(0), frame.gradient(1), frame.gradient(2)};
      volumes[node] = frame.jacobian() * basis.volume(node);
    }
  }

  /** What multiplies the acceleration: a solid's density, or a fluid's compressibility. */
  static double inertia(Material m) {
    return m.isFluid() ? 1 / (m.density() * m.vp() * m.vp()) : m.density();
  }

  /** The square of the angular frequency. */
  double highest() {
    int nodes = volumes.length;
    double[] roots = new double[components * nodes];
    Arrays.setAll(roots, n -> 1 / Math.sqrt(inertia(materials[n % nodes]) * volumes[n % nodes]));
    SplittableRandom random = new SplittableRandom(1);
    // The lightest nodes ring fastest, so the start favours them.
    double[] current =
        Arrays.stream(roots).map(root -> root * (random.nextDouble() - 0.5)).toArray();
    double[] previous = new double[roots.length];
    double[] diagonal = new double[ITERATIONS];
    double[] beside = new double[ITERATIONS];
    for (int step = 0; step < ITERATIONS; step++) {
      beside[step] = Math.sqrt(dot(current, current));
      double[] scaled = new double[roots.length];
      for (int n = 0; n < roots.length; n++) {
        current[n] /= beside[step];
        scaled[n] = current[n] * roots[n];
      }
      double[] next = forces(scaled);
      for (int n = 0; n < roots.length; n++) {
        next[n] = next[n] * roots[n] - beside[step] * previous[n];
      }
      diagonal[step] = dot(next, current);
      for (int n = 0; n < roots.length; n++) {
        next[n] -= diagonal[step] * current[n];
      }
      previous = current;
      current = next;
    }
    return new EigenDecomposition(diagonal, Arrays.copyOfRange(beside, 1, ITERATIONS))
        .getRealEigenvalue(0);
  }

  private double[] forces(double[] u) {
    int nodes = volumes.length;
    double[] forces = new double[u.length];
    double[][] gradient = new double[components][3];
    for (int node = 0; node < nodes; node++) {
      for (int c = 0; c < components; c++) {
        Arrays.fill(gradient[c], 0);
        for (int a = 0; a < 3; a++) {
          int i = basis.index(node, a);
          int stride = basis.stride(a);
          double slope = 0;
          for (int l = 0; l < basis.size(); l++) {
            slope += basis.derivative(i, l) * u[c * nodes + node + (l - i) * stride];
          }
          for (int d = 0; d < 3; d++) {
            gradient[c][d] += slope * gradients[node][a].get(d);
          }
        }
      }
      for (int c = 0; c < components; c++) {
        Vec3 traction = traction(materials[node], gradient, c);
        for (int a = 0; a < 3; a++) {
          int i = basis.index(node, a);
          int stride = basis.stride(a);
          double flux = volumes[node] * traction.dot(gradients[node][a]);
          for (int l = 0; l < basis.size(); l++) {
            forces[c * nodes + node + (l - i) * stride] += basis.derivative(i, l) * flux;
          }
        }
      }
    }
    return forces;
  }

  private static Vec3 traction(Material m, double[][] g, int c) {
    if (m.isFluid()) {
      return Vec3.of(g[0]).times(1 / m.density());
    }
    Anisotropy fabric = m.anisotropy();
    double mu = m.density() * m.vs() * m.vs();
    double squeeze = (m.density() * m.vp() * m.vp() - 2 * mu) * (g[0][0] + g[1][1] + g[2][2]);
    double[] stress = new double[3];
    for (int d = 0; d < 3; d++) {
      stress[d] = fabric != null ? 0 : mu * (g[c][d] + g[d][c]) + (c == d ? squeeze : 0);
      for (int n = 0; n < 9 && fabric != null; n++) {
        stress[d] += fabric.c(Voigt.index(c, d), Voigt.index(n / 3, n % 3)) * g[n / 3][n % 3];
      }
    }
    return Vec3.of(stress);
  }

  private static double dot(double[] a, double[] b) {
    double sum = 0;
    for (int n = 0; n < a.length; n++) {
      sum += a[n] * b[n];
    }
    return sum;
  }
}
