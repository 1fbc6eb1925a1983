package org.stoneley.propagation.internal.sem.mesh;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.Anisotropy;
import org.stoneley.earth.internal.Material;

/**
 * Projects onto the GLL nodes a material that varies inside spectral elements, perhaps faster than
 * the nodes could sample it.
 *
 * <p>A node takes the mean under its own polynomial, of density, compliances and their lossy parts.
 * So the nodes' quadrature integrates each of them, times any polynomial of the basis, as a fine
 * one would.
 *
 * @param detail the distance along x, y and z over which the material may change
 */
public record Projection(Function<Vec3, Material> material, Vec3 detail, Material typical)
    implements RegionMaterial {
  private static final int PROPERTIES = 5;

  /**
   * The most cells along an axis of an element, by how many of its axes the ground varies along.
   */
  private static final int[] MOST_CELLS = {1, 128, 40, 20};

  /** The polynomials swing negative, so a mean may fall this far under its samples, as a factor. */
  static final double UNDERSHOOT = 1.2;

  /** And rise this far over them, which costs no time step. */
  private static final double OVERSHOOT = 2;

  @Override
  public Material at(Vec3 position) {
    return material.apply(position);
  }

  @Override
  public Material[] nodes(HexMesh mesh, GllBasis basis, int element) {
    Jacobian jacobian = mesh.frame(element, new Vec3(0, 0, 0));
    // The ground does not change across an absorbing layer.
    double[] changes =
        IntStream.range(0, 3)
            .mapToDouble(a -> mesh.ring(element, a) == null ? changes(jacobian.tangent(a)) : 0)
            .toArray();
    int most = MOST_CELLS[(int) Arrays.stream(changes).filter(c -> c >= Rule.STEADY).count()];
    Rule[] rules =
        IntStream.range(0, 3)
            .mapToObj(a -> basis.varies(a) ? Rule.of(basis, changes[a], most) : Rule.steady(1))
            .toArray(Rule[]::new);
    int count = rules[0].size() * rules[1].size() * rules[2].size();
    double[][] samples = new double[PROPERTIES][count];
    int at = 0;
    double lowestQ = Double.POSITIVE_INFINITY;
    // Down a column first, which is how a grid lies in its file.
    for (double u : rules[0].points) {
      for (double v : rules[1].points) {
        for (double w : rules[2].points) {
          Material m = at(mesh.position(element, new Vec3(u, v, w)));
          samples[0][at] = m.density();
          samples[1][at] = 1 / (m.density() * m.vp() * m.vp());
          samples[2][at] = m.isFluid() ? 0 : 1 / (m.density() * m.vs() * m.vs());
          samples[3][at] = samples[1][at] / m.qp();
          samples[4][at] = m.isFluid() ? 0 : samples[2][at] / m.qs();
          lowestQ = Math.min(lowestQ, Math.min(m.qp(), m.isFluid() ? m.qp() : m.qs()));
          at++;
        }
      }
    }
    double[][] means = new double[PROPERTIES][];
    Arrays.setAll(means, p -> means(samples[p], rules, basis));
    ElementGeometry geometry =
        typical.anisotropy() == null ? null : new ElementGeometry(mesh, basis, element);
    Material[] nodes = new Material[basis.nodes()];
    for (int node = 0; node < nodes.length; node++) {
      double density = means[0][node];
      double vp = 1 / Math.sqrt(density * means[1][node]);
      double vs = isFluid() ? 0 : Math.min(0.85 * vp, 1 / Math.sqrt(density * means[2][node]));
      double qp = Math.max(lowestQ, means[1][node] / means[3][node]);
      double qs =
          isFluid() ? Double.POSITIVE_INFINITY : Math.max(lowestQ, means[2][node] / means[4][node]);
      Material mean = new Material(vp, vs, density, qp, qs);
      nodes[node] = geometry == null ? mean : withAnisotropy(mean, at(geometry.position(node)));
    }
    return nodes;
  }

  /** The stiffness at the node, scaled to the mean's rigidity. */
  private static Material withAnisotropy(Material mean, Material local) {
    Anisotropy anisotropy = local.anisotropy();
    if (anisotropy == null) {
      return mean;
    }
    double scale = mean.density() * mean.vs() * mean.vs() / anisotropy.shearModulus();
    Anisotropy scaled = Voigt.stiffness((i, j) -> scale * anisotropy.c(i, j));
    return Material.anisotropic(scaled, mean.density(), mean.qp(), mean.qs());
  }

  private double changes(Vec3 tangent) {
    return IntStream.range(0, 3)
        .mapToDouble(d -> 2 * Math.abs(tangent.get(d)) / detail.get(d))
        .sum();
  }

  private static double[] means(double[] samples, Rule[] rules, GllBasis basis) {
    int nodes = basis.nodes();
    DoubleSummaryStatistics range = Arrays.stream(samples).summaryStatistics();
    if (range.getMin() == range.getMax()) {
      double[] same = new double[nodes];
      Arrays.fill(same, range.getMin());
      return same;
    }
    double[] values = samples;
    for (int axis = 2; axis >= 0; axis--) {
      if (basis.varies(axis)) {
        values = rules[axis].apply(values, MomentLimiter.of(basis), range);
      }
    }

    double[] means = new double[nodes];
    for (int n = 0; n < nodes; n++) {
      means[n] =
          values[
              basis.index(n, 2)
                  + basis.size(2) * (basis.index(n, 1) + basis.size(1) * basis.index(n, 0))];
    }
    return means;
  }

  /** Places along an axis, and the weight of each in each node's mean. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Rule(double[] points, double[][] weights) {
    static final double STEADY = 1e-6;

    /** One place, which all of so many nodes take. */
    static Rule steady(int nodes) {
      double[][] ones = new double[nodes][];
      Arrays.setAll(ones, _ -> new double[] {1});
      return new Rule(new double[] {0}, ones);
    }

    /** Two Gauss points in each cell. The cells crowd towards the ends, as the nodes do. */
    static Rule of(GllBasis basis, double changes, int most) {
      int n = basis.size();
      if (changes < STEADY) {
        return steady(n);
      }
      int cells = Math.clamp((long) Math.ceil(1.5 * changes), n + 1, most);
      double[] points = new double[2 * cells];
      double[][] weights = new double[n][points.length];
      for (int q = 0; q < points.length; q++) {
        int cell = q / 2;
        double low = -StrictMath.cos(Math.PI * cell / cells);
        double half = (-StrictMath.cos(Math.PI * (cell + 1) / cells) - low) / 2;
        points[q] = low + half * (1 + (2 * (q % 2) - 1) / Math.sqrt(3));
        double[] values = basis.values(points[q]);
        for (int l = 0; l < n; l++) {
          weights[l][q] = half * values[l];
        }
      }
      for (double[] row : weights) {
        double total = Arrays.stream(row).sum();
        Arrays.setAll(row, q -> row[q] / total);
      }
      return new Rule(points, weights);
    }

    int size() {
      return points.length;
    }

    /** Averages along the fastest axis, and makes that the slowest. */
    double[] apply(double[] values, MomentLimiter limiter, DoubleSummaryStatistics range) {
      int lines = values.length / size();
      double[] means = new double[lines * weights.length];
      double[] own = new double[weights.length];
      for (int line = 0; line < lines; line++) {
        for (int l = 0; l < own.length; l++) {
          own[l] = 0;
          for (int q = 0; q < size(); q++) {
            own[l] += weights[l][q] * values[line * size() + q];
          }
        }
        limiter.limit(own, range.getMin() / UNDERSHOOT, range.getMax() * OVERSHOOT);
        for (int l = 0; l < own.length; l++) {
          means[l * lines + line] = own[l];
        }
      }
      return means;
    }
  }
}
