package org.stoneley.waves.internal.sem.plan;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleBinaryOperator;
import java.util.stream.Stream;
import org.stoneley.earth.internal.Relief;
import org.stoneley.earth.internal.Surface;
import org.stoneley.earth.internal.Vec3;
import org.stoneley.waves.internal.problem.Domain;
import org.stoneley.waves.internal.problem.Problem;
import org.stoneley.waves.internal.problem.Receiver;
import org.stoneley.waves.internal.problem.Source;
import org.stoneley.waves.internal.sem.mesh.BoxMesh;
import org.stoneley.waves.internal.sem.mesh.Courses;
import org.stoneley.waves.internal.sem.mesh.Filling;
import org.stoneley.waves.internal.sem.mesh.Lobatto;
import org.stoneley.waves.internal.sem.physics.Layers;

/**
 * Meshes a box for one degree. Courses follow the surfaces, and are as thick as the ground's speed
 * allows. Where all that lies below is fast enough, two courses double the elements' width.
 */
final class BoxMesher {
  /** Beyond the box, a layer keeps this share of its thickness, where its surfaces would cross. */
  private static final double KEPT = 0.5;

  private static final int PROBES = 24;

  /**
   * A wave too slow for the ground at a source fades on the way, by this in width for each metre.
   */
  private static final double TUNNELLING = 0.5;

  private final Survey survey;
  private final Domain domain;
  private final Strata strata;
  private final List<Strata.Stratum> layers;
  private final Resolution resolution;
  private final Absorption absorption;

  BoxMesher(Survey survey, Strata strata, Resolution resolution, Absorption absorption) {
    this.survey = survey;
    this.strata = strata;
    this.resolution = resolution;
    this.absorption = absorption;
    domain = survey.problem().domain();
    layers = strata.layers();
  }

  /**
   * A mesh, or nothing if it has no room for so many doublings.
   *
   * @param transit the longest that the slowest wave may take to cross an element
   * @param width the most that elements measure along x and y at the top
   * @param largest and anywhere
   */
  Optional<Draft> draft(double transit, double width, double largest, int doublings) {
    int coarse = 1 << doublings;
    Speeds all = strata.speeds();
    BoxMesh.Span[] spans = new BoxMesh.Span[2];
    List<Layers.Side> sides = new ArrayList<>();
    double echo = 0;
    for (int axis = 0; axis < 2; axis++) {
      int cells = (int) Math.min(1e6, Math.ceil(domain.size(axis) / (width * coarse) - 1e-9));
      double size = domain.size(axis) / cells;
      // Slow waves live among the narrow elements, so they meet more of them.
      Speeds seen =
          new Speeds(
              Math.min(width(transit) / transit * coarse, all.fastest()),
              all.fastest(),
              0,
              false,
              false);
      Absorption.Lining lining = absorption.lining(axis, resolution.basis(), size, seen);
      sides.add(lining.side(axis, domain.low().get(axis), -1));
      sides.add(lining.side(axis, domain.high().get(axis), 1));
      echo = Math.max(echo, lining.echo());
      spans[axis] =
          new BoxMesh.Span(
              domain.low().get(axis) - lining.thickness(),
              size / coarse,
              (cells + 2 * lining.elements()) * coarse);
    }
    List<BoxMesh.Level> levels = levels(spans, transit, largest);
    List<Rows.Row> rows = rows(levels, spans, transit, largest);
    List<BoxMesh.Tier> tiers = new ArrayList<>();
    if (!domain.freeTop()) {
      echo =
          Math.max(
              echo,
              line(
                  levels.getFirst(),
                  -1,
                  Math.min(largest, transit * speeds(-1).slowest()),
                  tiers,
                  sides));
    }
    double finest = Math.max(spans[0].size(), spans[1].size());
    int halvings = 0;
    for (Rows.Row row : rows) {
      boolean halves =
          halvings < 2 * doublings && row.widest() >= finest * (2 << (halvings / 2)) * 0.999;
      Courses.Course course =
          !halves
              ? Courses.Course.PLAIN
              : halvings++ % 2 == 0 ? Courses.Course.HALVE_X : Courses.Course.HALVE_Y;
      tiers.add(
          new BoxMesh.Tier(
              levels.get(row.layer()),
              levels.get(row.layer() + 1),
              row.from(),
              row.to(),
              course,
              layers.get(row.layer()).filling()));
    }
    if (halvings < 2 * doublings) {
      return Optional.empty();
    }
    echo =
        Math.max(
            echo,
            line(
                levels.getLast(),
                1,
                Math.min(largest, transit * speeds(1).slowest()),
                tiers,
                sides));
    BoxMesh mesh = new BoxMesh(spans[0], spans[1], tiers);
    double crossing =
        Math.max(Math.min(transit, largest / all.slowest()), transit * finest / width(transit));
    return Optional.of(
        new Draft(mesh, mesh.count(), resolution, sides, finest, crossing, echo, relief(finest)));
  }

  /**
   * The widest elements for a transit time. Level layers keep a wave's length along them, so waves
   * too short to exist at the sources, or at the receivers, are never recorded.
   */
  double width(double transit) {
    if (!layers.stream()
        .allMatch(l -> l.top().isHorizontal() && l.filling() instanceof Filling.Uniform)) {
      return transit * strata.speeds().slowest();
    }
    Problem problem = survey.problem();
    return Math.max(
        width(transit, problem.sources().stream().map(Source::position)),
        problem.pictured()
            ? 0
            : width(transit, problem.receivers().stream().map(Receiver::position)));
  }

  private double width(double transit, Stream<Vec3> positions) {
    List<Vec3> all = positions.toList();
    double width = Double.POSITIVE_INFINITY;
    for (int n = 0; n < layers.size(); n++) {
      double top = layers.get(n).top().depthAt(domain.low());
      double bottom =
          n + 1 < layers.size() ? layers.get(n + 1).top().depthAt(domain.low()) : domain.high().z();
      double away =
          all.stream()
              .mapToDouble(at -> Math.abs(Math.clamp(at.z(), top, bottom) - at.z()))
              .min()
              .orElse(0);
      width =
          Math.min(
              width, transit * layers.get(n).profile().getFirst().slowest() + TUNNELLING * away);
    }
    return width;
  }

  /** The misfit of following the curved surfaces by polynomials this wide: a reflection's phase. */
  double relief(double width) {
    Lobatto basis = resolution.basis();
    double squares = 0;
    for (Strata.Stratum layer : layers) {
      double worst = 0;
      for (int n = 0; n < PROBES * PROBES && layer.top() instanceof Relief; n++) {
        int row = n / PROBES;
        Vec3 centre =
            domain
                .low()
                .plus(
                    new Vec3(
                        (n % PROBES + 0.5) * domain.size(0) / PROBES,
                        (row + 0.5) * domain.size(1) / PROBES,
                        0));
        Vec3 arm = (n + row) % 2 == 0 ? new Vec3(width / 2, 0, 0) : new Vec3(0, width / 2, 0);
        int gap = n % basis.degree();
        double between = (basis.point(gap) + basis.point(gap + 1)) / 2;
        double[] weights = basis.values(between);
        double miss = layer.top().depthAt(centre.plus(arm.times(between)));
        for (int l = 0; l < weights.length; l++) {
          miss -= weights[l] * layer.top().depthAt(centre.plus(arm.times(basis.point(l))));
        }
        worst += miss * miss / (PROBES * PROBES);
      }
      squares += worst;
    }
    return 2 * Math.sqrt(squares) * survey.band().rms(w -> w) / strata.speeds().slowest();
  }

  /** The speeds at the top (-1) or at the bottom (1). */
  private Speeds speeds(int end) {
    return end < 0 ? layers.getFirst().profile().getFirst() : layers.getLast().profile().getLast();
  }

  /** Adds the absorbing courses over the top or under the bottom, and returns their echo. */
  private double line(
      BoxMesh.Level level,
      int end,
      double size,
      List<BoxMesh.Tier> tiers,
      List<Layers.Side> sides) {
    Absorption.Lining lining = absorption.lining(2, resolution.basis(), size, speeds(end));
    double start = level.depth().applyAsDouble(0, 0);
    sides.add(lining.side(2, start, end));
    BoxMesh.Level far = BoxMesh.Level.flat(start + end * lining.thickness());
    Filling filling = (end < 0 ? layers.getFirst() : layers.getLast()).filling();
    double count = lining.elements();
    for (int n = 0; n < count; n++) {
      tiers.add(
          new BoxMesh.Tier(
              end < 0 ? far : level,
              end < 0 ? level : far,
              n / count,
              (n + 1) / count,
              Courses.Course.PLAIN,
              filling));
    }
    return lining.echo();
  }

  /** The top of each layer, and the bottom. An absorbing end moves out to clear the interfaces. */
  private List<BoxMesh.Level> levels(BoxMesh.Span[] spans, double transit, double largest) {
    List<BoxMesh.Level> levels = new ArrayList<>();
    for (Strata.Stratum layer : layers) {
      Surface top = layer.top();
      BoxMesh.Level own =
          new BoxMesh.Level((x, y) -> top.depthAt(new Vec3(x, y, 0)), top.isHorizontal());
      if (levels.size() == 1 && !domain.freeTop()) {
        double room = KEPT * Math.min(largest, transit * speeds(-1).slowest());
        levels.set(
            0, BoxMesh.Level.flat(Math.min(domain.low().z(), depths(own, spans).getMin() - room)));
      }
      levels.add(levels.isEmpty() ? own : under(levels.getLast(), own, spans));
    }
    double room = KEPT * Math.min(largest, transit * speeds(1).slowest());
    levels.add(
        BoxMesh.Level.flat(
            Math.max(domain.high().z(), depths(levels.getLast(), spans).getMax() + room)));
    return levels;
  }

  private BoxMesh.Level under(BoxMesh.Level above, BoxMesh.Level own, BoxMesh.Span[] spans) {
    DoubleBinaryOperator least =
        (x, y) -> {
          Vec3 near = domain.bounds().nearest(new Vec3(x, y, 0));
          double gap =
              own.depth().applyAsDouble(near.x(), near.y())
                  - above.depth().applyAsDouble(near.x(), near.y());
          return above.depth().applyAsDouble(x, y) + KEPT * gap;
        };
    if (over(spans, (x, y) -> own.depth().applyAsDouble(x, y) - least.applyAsDouble(x, y)).getMin()
        >= 0) {
      return own;
    }
    return new BoxMesh.Level(
        (x, y) -> Math.max(own.depth().applyAsDouble(x, y), least.applyAsDouble(x, y)), false);
  }

  private List<Rows.Row> rows(
      List<BoxMesh.Level> levels, BoxMesh.Span[] spans, double transit, double largest) {
    int depths = Rows.DEPTHS;
    double[] sizes = new double[layers.size() * depths];
    double[] thicknesses = new double[layers.size()];
    for (int layer = 0; layer < layers.size(); layer++) {
      DoubleBinaryOperator top = levels.get(layer).depth();
      DoubleBinaryOperator bottom = levels.get(layer + 1).depth();
      thicknesses[layer] =
          over(spans, (x, y) -> bottom.applyAsDouble(x, y) - top.applyAsDouble(x, y)).getMax();
      for (int k = 0; k < depths; k++) {
        sizes[layer * depths + k] =
            Math.min(largest, transit * layers.get(layer).profile().get(k).slowest());
      }
    }
    return Rows.of(thicknesses, sizes, _ -> 1);
  }

  private static DoubleSummaryStatistics depths(BoxMesh.Level level, BoxMesh.Span[] spans) {
    return over(spans, level.depth());
  }

  /** A function's values over the whole mesh, absorbing layers included. */
  private static DoubleSummaryStatistics over(BoxMesh.Span[] spans, DoubleBinaryOperator function) {
    DoubleSummaryStatistics values = new DoubleSummaryStatistics();
    int[] gaps = {Math.min(2 * spans[0].count(), 100), Math.min(2 * spans[1].count(), 100)};
    for (int i = 0; i <= gaps[0]; i++) {
      for (int j = 0; j <= gaps[1]; j++) {
        values.accept(
            function.applyAsDouble(
                spans[0].start() + spans[0].size() * spans[0].count() * i / gaps[0],
                spans[1].start() + spans[1].size() * spans[1].count() * j / gaps[1]));
      }
    }
    return values;
  }
}
