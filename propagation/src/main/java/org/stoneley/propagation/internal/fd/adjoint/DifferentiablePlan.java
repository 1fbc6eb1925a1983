package org.stoneley.propagation.internal.fd.adjoint;

import java.util.DoubleSummaryStatistics;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.stoneley.earth.ModelBounds;
import org.stoneley.earth.Property;
import org.stoneley.earth.VelocityModel;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.BadValueException;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.Shot;
import org.stoneley.propagation.internal.fd.FdScheme;
import org.stoneley.propagation.internal.fd.FiniteDifferences;
import org.stoneley.propagation.internal.fd.grid.Stagger;
import org.stoneley.propagation.internal.fd.medium.Averager;
import org.stoneley.propagation.internal.fd.medium.CellAverages;
import org.stoneley.propagation.internal.fd.medium.FdMaterialRange;
import org.stoneley.propagation.internal.fd.medium.Layering;
import org.stoneley.propagation.internal.fd.medium.PlainCells;
import org.stoneley.propagation.internal.fd.medium.PlainCells.Averaged;
import org.stoneley.propagation.internal.fd.physics.FdDiscretization;
import org.stoneley.propagation.internal.fd.physics.FdUnits;
import org.stoneley.propagation.internal.fd.plan.FdPlan;
import org.stoneley.propagation.internal.fd.plan.FdPlanner;
import org.stoneley.propagation.internal.fd.plan.Form;
import org.stoneley.propagation.internal.fd.points.FdSources;
import org.stoneley.propagation.internal.fd.points.PointInterpolation;
import org.stoneley.propagation.internal.method.Accuracy;
import org.stoneley.propagation.internal.problem.Envelope;
import org.stoneley.propagation.internal.problem.MaterialBounds;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.propagation.internal.problem.Siting;
import org.stoneley.propagation.internal.run.Admission;
import org.stoneley.propagation.internal.signal.Band;
import org.stoneley.propagation.internal.signal.BandLimitedTraces;
import org.stoneley.propagation.internal.signal.TimeDispersion;

/**
 * A plan of {@code fd} whose traces are a smooth function of a gridded model. The usual planner
 * chooses its grid for the bounds, but the model reaches the cells by {@link PlainCells}, and the
 * traces are {@link BandLimitedTraces}.
 *
 * <p>Three things stay as they are in the first model, so that they need no derivative: the
 * absorbing layers' viscosity, the weights of sources and receivers, and the density that turns a
 * pressure source's amplitude into a rate of volume. Any number of solvers may share a plan.
 */
public final class DifferentiablePlan {
  private static final Set<Property> DIFFERENTIABLE = EnumSet.range(Property.VP, Property.DENSITY);

  /** The band's edge lies where losing all above it would cost this misfit. */
  private static final double BEYOND_BAND = 1e-3;

  /** How much faster than its formula a VTI solid's fastest wave may be. */
  private static final double VTI_MARGIN = 1.01;

  private final Problem problem;
  private final ModelBounds bounds;
  private final ModelSamples first;
  private final FdPlan plan;
  private final FdScheme scheme;
  private final Admission admission;
  private final CellAverages averages;
  private final TimeDispersion time;
  private final BandLimitedTraces traces;

  /** Beside a seabed that slopes, the solid's nearest sample to each. Otherwise none. */
  private final int[] donors;

  /**
   * @param given has the domain, the time axis and the first model
   * @param shots those to plan for, placed in that model
   * @param model the same model, whose grid the gradients lie on
   */
  public DifferentiablePlan(
      Problem given, List<Shot> shots, VelocityModel model, ModelBounds bounds, Accuracy accuracy) {
    this.bounds = bounds;
    first = new ModelSamples(model);
    requireAble(given.serving(new Envelope(shots, null)));
    first.requireServes(first, bounds);
    problem = given.serving(new Envelope(shots, materialBounds(given.model())));
    FdPlan usual = FdPlanner.plan(problem, accuracy);
    FdDiscretization kept = usual.discretization();
    Band band = usual.analysis().scales().band();
    time = new TimeDispersion(usual.time().start(), step(usual, accuracy));
    traces = new BandLimitedTraces(time, problem.sampling(), band.upperEdge(BEYOND_BAND));
    averages =
        new CellAverages(
            first.grid(), kept.grid(), problem.domain(), usual.resolution().layering());
    donors = kept.seabed() == null ? new int[0] : first.nearest(false);
    plan =
        new FdPlan(
            usual.decisions(),
            usual.analysis(),
            usual.resolution(),
            usual.tolerance(),
            plain(kept),
            usual.errors(),
            usual.warnings());
    scheme = FiniteDifferences.of(plan);
    admission = new Admission(problem, "fd", scheme, accuracy);
  }

  private void requireAble(Problem fixed) {
    Optional<String> obstacle = FiniteDifferences.obstacle(fixed);
    if (obstacle.isPresent()) {
      throw new BadInputException(
          "Only the method fd has adjoints, and it cannot run this case: " + obstacle.get() + ".");
    }
    requirePoints(fixed.receivers());
    for (Property property : bounds.ranges().keySet()) {
      if (!DIFFERENTIABLE.contains(property)) {
        throw new BadValueException(
            property.toString(), "only vp, vs and density have gradients. Leave its bounds out.");
      }
    }
    if (bounds.ranges().isEmpty()) {
      throw new BadValueException(
          "bounds", "there are none. Give those of each property that is to have a gradient.");
    }
    if (bounds.ranges().containsKey(Property.VS) && !first.hasSolid()) {
      throw new BadValueException(
          "vs", "it has bounds, but the model is all fluid. Start from a solid model.");
    }
  }

  private static void requirePoints(List<Receiver> receivers) {
    if (receivers.stream().anyMatch(receiver -> !receiver.gauge().isEmpty())) {
      throw new BadValueException(
          "receivers", "a fibre's channels have no adjoint. Record at points.");
    }
  }

  /** The bounds on vertical speeds, widened to those of every direction. */
  private MaterialBounds materialBounds(EarthModel model) {
    MaterialBounds own = MaterialBounds.of(model, new ModelBounds(Map.of()));
    Map<Property, ModelBounds.Interval> ranges =
        new EnumMap<>(own.solid().isEmpty() ? own.fluid() : own.solid());
    ranges.putAll(bounds.ranges());
    if (first.isAnisotropic()) {
      double strongest =
          Math.max(first.range(Property.EPSILON).getMax(), first.range(Property.DELTA).getMax());
      double faster = VTI_MARGIN * Math.sqrt(1 + 2 * Math.max(0, strongest));
      double slower =
          Math.min(1, FdMaterialRange.of(model).slowest() / first.range(Property.VS).getMin());
      ranges.put(Property.VP, widened(Property.VP, 1, faster));
      ranges.put(Property.VS, widened(Property.VS, slower, 1));
    }
    if (own.solid().isEmpty() && first.hasSolid()) {
      throw new BadValueException(
          "model", "its solid lies wholly outside the domain. Deepen the domain, or set vs to 0.");
    }
    return first.hasSolid()
        ? new MaterialBounds(own.fluid(), ranges)
        : new MaterialBounds(ranges, own.solid());
  }

  private ModelBounds.Interval widened(Property property, double low, double high) {
    DoubleSummaryStatistics own = first.range(property);
    ModelBounds.Interval range =
        bounds
            .ranges()
            .getOrDefault(property, new ModelBounds.Interval(own.getMin(), own.getMax()));
    return new ModelBounds.Interval(low * range.low(), high * range.high());
  }

  /**
   * The planner allows for averages that overshoot. At one density nothing else needs that margin.
   */
  private static double step(FdPlan usual, Accuracy accuracy) {
    Layering.Reserve reserve = usual.resolution().layering().reserve();
    double step = usual.time().step();
    if (usual.analysis().form() != Form.CONSTANT_DENSITY
        || accuracy.timeStep().isPresent()
        || reserve == null) {
      return step;
    }
    double accurate =
        TimeDispersion.longestStep(usual.analysis().scales().band(), accuracy.tolerance());
    return Math.max(step, Math.min(accurate, step * reserve.speedUp()));
  }

  /**
   * The discretization that a solver starts from. It has the least density that the bounds allow,
   * so that the absorbing layers' filter is stable in every later model.
   */
  private FdDiscretization plain(FdDiscretization kept) {
    ModelBounds.Interval density = bounds.ranges().get(Property.DENSITY);
    double lightest = density == null ? Double.POSITIVE_INFINITY : density.low();
    Averager main =
        averager(
            kept,
            stagger ->
                Optional.of(
                    cells(first, stagger).with(Averaged.DENSITY, own -> Math.min(own, lightest))));
    FdDiscretization.Seabed seabed = kept.seabed();
    if (seabed != null) {
      int[] water = first.nearest(true);
      Averager fluid =
          PlainCells.averager(
              kept.grid(),
              Averager.Symmetry.ISOTROPIC,
              stagger ->
                  Optional.of(
                      first.cells(values -> averages.toPoints(taken(values, water), stagger))));
      seabed = new FdDiscretization.Seabed(seabed.distance(), seabed.distance().marking(fluid));
    }
    return new FdDiscretization(
        kept.grid(),
        kept.motion(),
        new FdUnits(kept.units().spacing(), time.step(), kept.units().impedance()),
        main,
        seabed,
        kept.absorbing(),
        kept.relaxation());
  }

  /** An averager of the model, or of its solid beside a seabed that slopes. */
  Averager averager(Function<Stagger, Optional<PlainCells>> cells) {
    return averager(discretization(), cells);
  }

  private Averager averager(FdDiscretization on, Function<Stagger, Optional<PlainCells>> cells) {
    Averager plain =
        PlainCells.averager(
            on.grid(),
            first.isAnisotropic() ? Averager.Symmetry.LEVEL_LAYERS : Averager.Symmetry.ISOTROPIC,
            cells);
    return on.seabed() == null ? plain : on.seabed().distance().marking(plain);
  }

  PlainCells cells(ModelSamples model, Stagger stagger) {
    return model.cells(values -> toPoints(values, stagger));
  }

  /** The linear map from the model's samples to the points of a stagger. */
  float[] toPoints(float[] samples, Stagger stagger) {
    return averages.toPoints(donors.length == 0 ? samples : taken(samples, donors), stagger);
  }

  /** Its transpose. */
  float[] toSamples(float[] points, Stagger stagger) {
    float[] spread = averages.toSamples(points, stagger);
    for (int n = 0; n < donors.length; n++) {
      if (donors[n] != n) {
        spread[donors[n]] += spread[n];
        spread[n] = 0;
      }
    }
    return spread;
  }

  private static float[] taken(float[] values, int[] from) {
    float[] taken = new float[values.length];
    for (int n = 0; n < taken.length; n++) {
      taken[n] = values[from[n]];
    }
    return taken;
  }

  /**
   * A shot in the first model, with its points placed. The caller vouches that the plan serves it.
   */
  public Problem place(Shot shot) {
    requirePoints(shot.receivers());
    return problem.withShot(new Siting(problem.domain(), problem.model()).place(shot));
  }

  /** Refuses a shot that the plan does not serve. */
  public synchronized void requireServed(Problem shot) {
    problem.sampling().requireAfter(shot.onset());
    admission.requireShot(new Shot(shot.sources(), shot.receivers()), problem.model(), scheme);
  }

  /** Refuses a model that the plan does not serve. */
  ModelSamples admit(VelocityModel model) {
    var samples = new ModelSamples(model);
    first.requireServes(samples, bounds);
    return samples;
  }

  /** The properties that have gradients, in their order. */
  public List<Property> parameters() {
    return DIFFERENTIABLE.stream().filter(bounds.ranges()::containsKey).toList();
  }

  /** For its grid, its equations and its expected error. Its step is {@link #timeStep}. */
  public FdScheme scheme() {
    return scheme;
  }

  public double timeStep() {
    return time.step();
  }

  public int steps() {
    return traces.steps();
  }

  /** One step in so many counts in a gradient. */
  public int stride() {
    return traces.stride();
  }

  ModelSamples first() {
    return first;
  }

  FdDiscretization discretization() {
    return plan.discretization();
  }

  BandLimitedTraces traces() {
    return traces;
  }

  PointInterpolation interpolation(Problem shot) {
    return new PointInterpolation(discretization(), plan.analysis().model(), shot);
  }

  FdSources sources(Problem shot, PointInterpolation interpolation) {
    return new FdSources(
        shot.sources(),
        interpolation,
        discretization().units(),
        time,
        steps(),
        plan.analysis().form() == Form.CONSTANT_DENSITY);
  }
}
