package org.stoneley.propagation.internal.sem.plan;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Bounds;
import org.stoneley.base.Plane;
import org.stoneley.base.Vec3;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.internal.method.Accuracy;
import org.stoneley.propagation.internal.method.ProblemScales;
import org.stoneley.propagation.internal.method.Refinement;
import org.stoneley.propagation.internal.method.WaveSpeeds;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.propagation.internal.sem.mesh.BoxMesh;
import org.stoneley.propagation.internal.sem.mesh.DoublingLayers;
import org.stoneley.propagation.internal.sem.mesh.SupergridLayer;

/**
 * Meshes a box. Element layers follow the surfaces, and are as thick as the ground's speed allows.
 * Where all that lies below is fast enough, an element layer for each level axis doubles the
 * elements' width.
 */
final class BoxMesher implements SemMesher {
  /** Past this degree the scratch of a batch of elements outgrows a core's cache. */
  private static final int HIGHEST_DEGREE = 8;

  /** Few, wide elements follow a peak well, but not the field inside it. */
  private static final int HIGHEST_UNDER_TOPOGRAPHY = 6;

  private static final int MOST_DOUBLINGS = 3;

  /** Elements may be this much narrower than needed, to let those below double or to fit a grid. */
  private static final double NARROWEST = 0.7;

  /**
   * A wave too slow for the ground at a source fades on the way, by this in width for each metre.
   */
  private static final double TUNNELLING = 0.5;

  /** The share of the tolerance for following curved surfaces. */
  private static final double RELIEF_SHARE = 1 / 3.0;

  /**
   * A jump of size J inside an element that is as thick as the speed allows costs this times J². It
   * falls as the thickness to the power {@link #JUMP_ORDER}.
   */
  static final double JUMP_MISFIT = 0.1;

  private static final double JUMP_ORDER = 1.5;

  /** The share of the tolerance for that. */
  private static final double JUMP_SHARE = 0.4;

  /** How far dipping surfaces run on outside the box, in radians of the slowest wave. */
  static final double REACH = 8;

  /** The factor by which elements narrow, in turn, until they follow the relief well enough. */
  private static final double NARROWING = 0.87;

  /** Under a profile, the top elements are this many times as thick as the narrowest are wide. */
  private static final double SKIN = 2;

  /**
   * What decides a mesh.
   *
   * @param width the most that elements measure along x and y at the top
   * @param breaks the places along x, and along y, where elements end
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Sizing(
      SemResolution resolution,
      double transit,
      double width,
      double[][] breaks,
      int doublings,
      SemNearField near,
      double refinement) {}

  private final ProblemScales scales;
  private final Accuracy accuracy;
  private final Domain domain;
  private final LayerStack strata;
  private final List<LayerStack.Stratum> layers;

  /** How many level axes the elements are laid along: x, and in 3D y. */
  private final int levelAxes;

  /** Null unless the case is 2D and has topography or a curved interface. */
  private final @Nullable SectionRelief profiles;

  BoxMesher(ProblemScales scales, LayerStack strata, Accuracy accuracy) {
    this.scales = scales;
    this.strata = strata;
    this.accuracy = accuracy;
    domain = scales.problem().domain();
    layers = strata.layers();
    levelAxes = domain.axes().size() - 1;
    profiles = SectionRelief.of(scales, strata).orElse(null);
  }

  LayerStack strata() {
    return strata;
  }

  @Override
  public double slowest() {
    return strata.speeds().slowest();
  }

  @Override
  public int highestDegree() {
    return domain.topography() == null ? HIGHEST_DEGREE : HIGHEST_UNDER_TOPOGRAPHY;
  }

  @Override
  public boolean isRough() {
    return layers.stream().anyMatch(layer -> !layer.isUniform() || !(layer.top() instanceof Plane));
  }

  @Override
  public List<Recipe> recipes(SemResolution resolution, double transit, double refinement) {
    boolean fixed = accuracy.spacing().isPresent();
    double width = fixed ? transit * slowest() : width(transit);
    double relief = RELIEF_SHARE * accuracy.with(new Refinement(refinement)).target();
    if (!fixed && profiles != null) {
      width *= profiles.shear(width);
    }
    while (!fixed
        && profiles == null
        && ReliefError.of(scales, strata, resolution.basis(), width) > relief) {
      width *= NARROWING;
    }
    double[][] breaks = {
      profiles == null ? strata.breaks(0) : profiles.breaks(resolution.basis(), width, relief),
      strata.breaks(1)
    };
    SemNearField near =
        fixed ? SemNearField.NONE : SemNearField.of(scales.problem(), width, Math.sqrt(refinement));
    List<Recipe> recipes = new ArrayList<>();
    double deepest = transit * speeds(1).slowest();
    for (int doublings = 0; doublings <= MOST_DOUBLINGS; doublings++) {
      double fitted = doublings == 0 ? width : Math.min(width, deepest / (1 << doublings));
      Sizing sizing = new Sizing(resolution, transit, fitted, breaks, doublings, near, refinement);
      // Doubling needs equal cells.
      boolean even =
          near.smallest() >= fitted * (1 << doublings) && breaks[0].length + breaks[1].length == 0;
      if (doublings == 0 || (even && fitted >= (fixed ? 1 : NARROWEST) * width)) {
        recipes.add(sides -> candidate(sizing, sides));
      }
    }
    return recipes;
  }

  /** A mesh, or nothing if it has no room for so many doublings. */
  private Optional<CandidateMesh> candidate(Sizing sizing, AbsorbingSides sides) {
    double transit = sizing.transit;
    BoxMesh.Span[] spans = {BoxMesh.Span.section(), BoxMesh.Span.section()};
    List<SupergridLayer> absorbing = new ArrayList<>();
    double widest = 0;
    double narrowest = Double.POSITIVE_INFINITY;
    for (int axis = 0; axis < levelAxes; axis++) {
      double[] edges = edges(axis, sizing);
      double seen = width(transit) / transit;
      absorbing.add(sides.layer(axis, strata.beside(axis), seen, sizing.width));
      spans[axis] = new BoxMesh.Span(edges, absorbing.getLast());
      for (int n = 1; n < edges.length; n++) {
        widest = Math.max(widest, edges[n] - edges[n - 1]);
        narrowest = Math.min(narrowest, edges[n] - edges[n - 1]);
      }
    }
    double reach = REACH * sizing.refinement * slowest() / scales.band().rms(w -> w);
    double[] ends = {transit * speeds(-1).slowest(), transit * speeds(1).slowest()};
    MeshHorizons levels = new MeshHorizons(domain, layers, spans, reach, ends);
    double skin = profiles == null ? sizing.width : Math.min(sizing.width, SKIN * narrowest);
    // A half-space may as well end on a whole element, which lengthens the step.
    ElementLayering fitted = rows(levels, sizing, skin);
    double[] moves = new double[2];
    if (!domain.freeTop() && layers.getFirst().isUniform()) {
      moves[0] = -fitted.spare(-1) / (layers.size() == 1 ? 2 : 1);
      levels.move(0, moves[0]);
    }
    if (layers.getLast().isUniform()) {
      moves[1] = rows(levels, sizing, skin).spare(1);
      levels.move(layers.size(), moves[1]);
    }
    List<BoxLayout.Row> tiers = new ArrayList<>();
    int halvings = 0;
    for (ElementLayering.Row row : rows(levels, sizing, skin).all()) {
      boolean halves =
          halvings < levelAxes * sizing.doublings
              && row.widest() >= widest * (2 << (halvings / levelAxes)) * 0.999;
      DoublingLayers.Kind kind =
          !halves
              ? DoublingLayers.Kind.PLAIN
              : halvings++ % levelAxes == 0
                  ? DoublingLayers.Kind.HALVE_X
                  : DoublingLayers.Kind.HALVE_Y;
      tiers.add(new BoxLayout.Row(row.layer(), row.from(), row.to(), kind));
    }
    if (halvings < levelAxes * sizing.doublings) {
      return Optional.empty();
    }
    if (!domain.freeTop()) {
      absorbing.add(sides.layer(2, strata.at(-1), 0, ends[0]));
    }
    absorbing.add(sides.layer(2, strata.at(1), 0, ends[1]));
    double[][] edges = {spans[0].edges(), spans[1].edges()};
    BoxLayout layout = new BoxLayout(edges, reach, ends, moves, tiers);
    BoxMesh mesh = layout.mesh(domain, layers, absorbing);
    return Optional.of(
        new CandidateMesh(
            mesh,
            mesh.count(),
            sizing.resolution,
            widest,
            transit * Math.max(1, widest / width(transit)),
            profiles == null
                ? ReliefError.of(scales, strata, sizing.resolution.basis(), widest)
                : profiles.misfit(sizing.resolution.basis(), edges[0]),
            averaging(sizing.refinement),
            accuracy.spacing().isPresent() ? widest : SemNearField.COINCIDENT * widest,
            layout));
  }

  /**
   * The edges of the cells along x or y. The mesh is widened to whole elements, unless a profile
   * ends there, or a grid does and the box is wide enough to hold them.
   */
  private double[] edges(int axis, Sizing sizing) {
    int coarse = 1 << sizing.doublings;
    DoubleUnaryOperator size =
        at ->
            Math.min(
                (profiles == null ? sizing.width : profiles.width(at, sizing.width)) * coarse,
                sizing.near.size(axis, at));
    double low = domain.low().get(axis);
    double high = domain.high().get(axis);
    double[] breaks = sizing.breaks[axis];
    if (breaks.length == 0 && profiles == null) {
      IntervalGrading exact = new IntervalGrading(low, high, size);
      if (!strata.endsAlong(axis) || exact.spare() > (1 - NARROWEST) * exact.count()) {
        double spare = exact.spare() / 2;
        low -= spare * size.applyAsDouble(low);
        high += spare * size.applyAsDouble(high);
      }
    }
    double[] stops =
        Stream.of(new double[] {low}, breaks, new double[] {high})
            .flatMapToDouble(Arrays::stream)
            .toArray();
    DoubleStream.Builder edges = DoubleStream.builder().add(low);
    for (int n = 1; n < stops.length; n++) {
      double[] part = new IntervalGrading(stops[n - 1], stops[n], size).edges();
      for (int fine = 1; fine <= (part.length - 1) * coarse; fine++) {
        int cell = (fine - 1) / coarse;
        edges.add(part[cell] + (part[cell + 1] - part[cell]) * (fine - cell * coarse) / coarse);
      }
    }
    return edges.build().toArray();
  }

  /**
   * The widest elements for a transit time. Level layers keep a wave's length along them, so waves
   * too short to exist at the sources, or at the receivers, are never recorded.
   */
  private double width(double transit) {
    if (!hasLevelLayers()) {
      return transit * slowest();
    }
    Problem problem = scales.problem();
    return Math.max(
        width(transit, problem.sources().stream().map(Source::position)),
        problem.pictured()
            ? 0
            : width(transit, problem.receivers().stream().map(Receiver::position)));
  }

  /** Whether other sources and receivers need no narrower elements than the planned ones. */
  boolean isFineFor(double transit, List<Vec3> sources, List<Vec3> receivers) {
    return !hasLevelLayers()
        || Math.max(width(transit, sources.stream()), width(transit, receivers.stream()))
            >= (1 - Bounds.ROUNDING) * width(transit);
  }

  private boolean hasLevelLayers() {
    return layers.stream().allMatch(layer -> layer.top().isHorizontal() && layer.isUniform());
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

  /**
   * The factor on the thickness of elements that hold a jump of some size. A strong one would need
   * far thinner elements than is worth the cost, so its size counts up to 1, and the plan expects
   * to miss.
   */
  private static double thinning(Accuracy accuracy, double jump, double refinement) {
    double counted = -StrictMath.expm1(-jump);
    double excess =
        JUMP_MISFIT
            * counted
            * counted
            / (JUMP_SHARE * accuracy.tolerance() * Math.max(1, 1 / refinement));
    return accuracy.spacing().isPresent()
        ? 1
        : StrictMath.pow(Math.max(1, excess), -1 / JUMP_ORDER);
  }

  private double averaging(double refinement) {
    double jump = layers.stream().flatMap(layer -> layer.jumps().stream()).reduce(0.0, Math::max);
    Accuracy refined = accuracy.with(new Refinement(refinement));
    return Math.max(averaging(refined, jump, jump), averaging(refined, strata.wall(), 0));
  }

  /** The misfit of a jump inside elements that were thinned for a planned one. */
  static double averaging(Accuracy accuracy, double jump, double planned) {
    double refinement = accuracy.refinement().factor();
    return JUMP_MISFIT
        * jump
        * jump
        * StrictMath.pow(
            thinning(accuracy, planned, refinement) / Math.max(refinement, Math.sqrt(refinement)),
            JUMP_ORDER);
  }

  /** The speeds at the top (-1) or at the bottom (1). */
  private WaveSpeeds speeds(int end) {
    return end < 0 ? layers.getFirst().profile().getFirst() : layers.getLast().profile().getLast();
  }

  /** Under topography, the top element layer is about as thick as {@code skin}. */
  private ElementLayering rows(MeshHorizons levels, Sizing sizing, double skin) {
    double[] thicknesses =
        IntStream.range(0, layers.size()).mapToDouble(levels::thickness).toArray();
    double[] sizes =
        layers.stream()
            .flatMapToDouble(layer ->
                IntStream.range(0, ElementLayering.DEPTHS)
                    .mapToDouble(n ->
                        sizing.transit
                            * layer.profile().get(n).slowest()
                            * thinning(accuracy, layer.jumps().get(n), sizing.refinement)))
            .toArray();
    return new ElementLayering(
        thicknesses,
        sizes,
        _ -> 1,
        layer ->
            fraction -> {
              // Ground that needs narrow elements shapes the field as finely with depth.
              double limit =
                  layer == 0 && domain.topography() != null
                      ? skin + TUNNELLING * fraction * thicknesses[0]
                      : Double.POSITIVE_INFINITY;
              for (SemNearField.Zone zone : sizing.near.zones()) {
                double top = levels.depth(layer, zone.source());
                double thickness = levels.depth(layer + 1, zone.source()) - top;
                limit =
                    Math.min(
                        limit,
                        zone.size(2, top + fraction * thickness) * thicknesses[layer] / thickness);
              }
              return limit;
            });
  }
}
