package org.stoneley.propagation.internal.sem.mesh;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.Anisotropy;
import org.stoneley.earth.internal.Material;
import org.stoneley.earth.internal.globe.Sphere;
import org.stoneley.earth.internal.planet.Planet;
import org.stoneley.earth.internal.planet.Shell;

/**
 * The material of one region of a global spectral-element mesh, from some consecutive shells of a
 * planet.
 *
 * <p>Near the surface an element may hold several, as where it holds the crust. Each of its columns
 * is then averaged as fine layers (Backus 1962) under each node's polynomial. That keeps the
 * moments of the layers' mass and stiffness, which set the speed of long surface waves.
 */
public final class ShellMaterial implements RegionMaterial {
  private static final int PROPERTIES = 9;
  private static final int SLICES = 24;

  /**
   * The polynomials swing negative, so a mean may pass the samples' range: by this much at most.
   */
  private static final double OVERSHOOT = 1.6;

  /** Shells that start above this depth have kinks, and jumps in Q, that nodes would miss. */
  private static final double KINKED = 500e3;

  private final Planet planet;
  private final int lowest;
  private final int highest;
  private final boolean averaged;
  private final double dispersion;
  private final Material typical;
  private final Map<List<Long>, Column> radial = new ConcurrentHashMap<>();

  /** For each node: density, 1/C, 1/L, F/C, A - F²/C, N, P = λ + 2μ, P/Qp and N/Qs. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Column(double[][] means) {}

  /**
   * Takes the shells from {@code first} out to {@code last}.
   *
   * @param averaged whether to average columns, which only plain element layers have
   * @param frequency the one to give the speeds at, over the one that the planet has them at
   */
  public ShellMaterial(Planet planet, int first, int last, boolean averaged, double frequency) {
    this.planet = planet;
    // A 3D model's discontinuities wander into the element layers beside those that follow them.
    int[] reach =
        IntStream.iterate(planet.shells().size() - 1, n -> n > 0 && isKinked(planet, n), n -> n - 1)
            .toArray();
    boolean wanders =
        averaged && !planet.isRadial() && reach.length > 0 && last >= reach[reach.length - 1];
    lowest = wanders ? Math.min(first, reach[reach.length - 1]) : first;
    highest = wanders ? reach[0] : last;
    this.averaged = averaged;
    dispersion = 2 / Math.PI * StrictMath.log(frequency);
    List<Material> ends =
        IntStream.rangeClosed(first, last)
            .boxed()
            .flatMap(n ->
                planet.shells().get(n).knots().stream()
                    .map(knot -> planet.radial(n, 1000 * knot.radius())))
            .toList();
    Material some = ends.getFirst();
    double q = ends.stream().mapToDouble(m -> Math.min(m.qp(), m.qs())).min().orElseThrow();
    boolean layered =
        (averaged && last > first) || ends.stream().anyMatch(m -> m.anisotropy() != null);
    typical =
        new Material(
            some.vp(), some.vs(), some.density(), q, q, layered ? stiffness(some) : null, 0, 0);
  }

  /** Whether a shell is a solid near the surface, whose columns need averaging. */
  public static boolean isKinked(Planet planet, int shell) {
    Shell one = planet.shells().get(shell);
    return !one.isFluid() && planet.radius() - one.top() < KINKED;
  }

  @Override
  public Material typical() {
    return typical;
  }

  /** Speeds fall with the logarithm of the period, as Earth models mean them to. */
  @Override
  public Material at(Vec3 position) {
    Material m = planet.in(Math.clamp(planet.shellAt(position), lowest, highest), position);
    double p = 1 + dispersion / m.qp();
    double s = 1 + dispersion / m.qs();
    Anisotropy anisotropy = m.anisotropy();
    if (anisotropy == null) {
      return new Material(
          m.vp() * Math.sqrt(p), m.vs() * Math.sqrt(s), m.density(), m.qp(), m.qs());
    }
    double mu = m.density() * m.vs() * m.vs() * (s - 1);
    double lambda = m.density() * m.vp() * m.vp() * (p - 1) - 2 * mu;
    Anisotropy softened =
        Voigt.stiffness((i, j) -> anisotropy.c(i, j) + Voigt.isotropic(i, j, lambda, mu));
    return Material.anisotropic(softened, m.density(), m.qp(), m.qs());
  }

  @Override
  public Material[] nodes(HexMesh mesh, GllBasis basis, int element) {
    Vec3[] places = mesh.unbent().nodes(element, basis);
    Material[] nodes = new Material[basis.nodes()];
    int plane = basis.stride(2);
    for (int first = 0; first < plane; first++) {
      Vec3 top = places[first];
      Column column = averaged ? column(basis, top, places[first + basis.degree() * plane]) : null;
      for (int k = 0, node = first; k < basis.size(); k++, node += plane) {
        nodes[node] = column == null ? at(places[node]) : material(column.means[k], top.unit());
      }
    }
    return nodes;
  }

  private Column column(GllBasis basis, Vec3 upper, Vec3 lower) {
    double top = upper.length();
    double bottom = lower.length();
    return planet.isRadial()
        ? radial.computeIfAbsent(
            List.of(Math.round(top), Math.round(bottom), (long) basis.degree()),
            _ -> column(basis, new Vec3(0, 0, 1), Math.rint(top), Math.rint(bottom)))
        : column(basis, upper.unit(), top, bottom);
  }

  private Column column(GllBasis basis, Vec3 up, double top, double bottom) {
    int slices = planet.isRadial() ? 10 * SLICES : SLICES;
    double[] cuts =
        DoubleStream.concat(
                IntStream.rangeClosed(0, slices)
                    .mapToDouble(n -> bottom + (top - bottom) * n / slices),
                IntStream.range(lowest, highest)
                    .mapToDouble(n -> Math.clamp(planet.top(n, up.times(top)), bottom, top)))
            .sorted()
            .distinct()
            .toArray();
    double[][] means = new double[basis.size()][PROPERTIES];
    double[] totals = new double[basis.size()];
    DoubleSummaryStatistics[] ranges = new DoubleSummaryStatistics[PROPERTIES];
    Arrays.setAll(ranges, _ -> new DoubleSummaryStatistics());
    for (int q = 0; q < 2 * (cuts.length - 1); q++) {
      double half = (cuts[q / 2 + 1] - cuts[q / 2]) / 2;
      double radius = cuts[q / 2] + half * (1 + (2 * (q % 2) - 1) / Math.sqrt(3));
      double[] sample = properties(at(up.times(radius)), up);
      double[] weights = basis.values(2 * (top - radius) / (top - bottom) - 1);
      for (int k = 0; k < weights.length; k++) {
        double weight = weights[k] * half * radius * radius;
        totals[k] += weight;
        for (int p = 0; p < PROPERTIES; p++) {
          means[k][p] += weight * sample[p];
          ranges[p].accept(sample[p]);
        }
      }
    }
    for (int n = 0; n < means.length * PROPERTIES; n++) {
      int p = n % PROPERTIES;
      // Losses may differ by much more than the other properties do, and need only stay positive.
      double least = p > 6 ? 0 : Math.min(ranges[p].getMin(), ranges[p].getMin() / OVERSHOOT);
      double most = Math.max(ranges[p].getMax(), ranges[p].getMax() * OVERSHOOT);
      means[n / PROPERTIES][p] =
          Math.clamp(means[n / PROPERTIES][p] / totals[n / PROPERTIES], least, most);
    }
    return new Column(means);
  }

  /** What averages linearly across fine layers. */
  private static double[] properties(Material m, Vec3 up) {
    Anisotropy c = stiffness(m);
    if (m.anisotropy() != null) {
      Vec3 east = Sphere.east(up);
      Vec3 north = Sphere.north(up);
      IntFunction<Vec3> row = d -> new Vec3(east.get(d), north.get(d), up.get(d));
      c = c.turned(row.apply(0), row.apply(1), row.apply(2));
    }
    double p = m.density() * m.vp() * m.vp();
    double ratio = c.c(0, 2) / c.c(2, 2);
    return new double[] {
      m.density(),
      1 / c.c(2, 2),
      1 / c.c(3, 3),
      ratio,
      c.c(0, 0) - ratio * c.c(0, 2),
      c.c(5, 5),
      p,
      p / m.qp(),
      c.c(5, 5) / m.qs()
    };
  }

  private Material material(double[] mean, Vec3 up) {
    double c = 1 / mean[1];
    double f = mean[3] * c;
    double qp = mean[6] / mean[7];
    double qs = mean[5] / mean[8];
    if (typical.anisotropy() == null) {
      return new Material(
          Math.sqrt(mean[6] / mean[0]), Math.sqrt(mean[5] / mean[0]), mean[0], qp, qs);
    }
    Anisotropy upright = Anisotropy.love(mean[4] + mean[3] * f, c, f, 1 / mean[2], mean[5]);
    return Material.anisotropic(
        upright.turned(Sphere.east(up), Sphere.north(up), up), mean[0], qp, qs);
  }

  private static Anisotropy stiffness(Material m) {
    double mu = m.density() * m.vs() * m.vs();
    double lambda = m.density() * m.vp() * m.vp() - 2 * mu;
    return Objects.requireNonNullElseGet(
        m.anisotropy(), () -> Voigt.stiffness((i, j) -> Voigt.isotropic(i, j, lambda, mu)));
  }
}
