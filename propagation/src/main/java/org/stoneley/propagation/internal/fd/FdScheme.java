package org.stoneley.propagation.internal.fd;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.compute.internal.kernel.Shape;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.parallel.Communicator;
import org.stoneley.propagation.Shot;
import org.stoneley.propagation.internal.fd.grid.FdGrid;
import org.stoneley.propagation.internal.fd.grid.Slab;
import org.stoneley.propagation.internal.fd.grid.Stagger;
import org.stoneley.propagation.internal.fd.medium.Averager;
import org.stoneley.propagation.internal.fd.physics.Allocator;
import org.stoneley.propagation.internal.fd.physics.ConstantDensity;
import org.stoneley.propagation.internal.fd.physics.FdAbsorbingLayers;
import org.stoneley.propagation.internal.fd.physics.FdDiscretization;
import org.stoneley.propagation.internal.fd.physics.FdEquations;
import org.stoneley.propagation.internal.fd.physics.ImmersedSeabed;
import org.stoneley.propagation.internal.fd.physics.VelocityStress;
import org.stoneley.propagation.internal.fd.plan.FdDecisions;
import org.stoneley.propagation.internal.fd.plan.FdPlan;
import org.stoneley.propagation.internal.fd.plan.Form;
import org.stoneley.propagation.internal.fd.plan.ModelRefit;
import org.stoneley.propagation.internal.fd.points.FdGroundMotion;
import org.stoneley.propagation.internal.fd.points.FdReceivers;
import org.stoneley.propagation.internal.fd.points.FdSources;
import org.stoneley.propagation.internal.fd.points.PointInterpolation;
import org.stoneley.propagation.internal.fd.reach.ShotWindow;
import org.stoneley.propagation.internal.fd.reach.TravelTimeBounds;
import org.stoneley.propagation.internal.method.Fields;
import org.stoneley.propagation.internal.method.PlanSummary;
import org.stoneley.propagation.internal.method.Quantity;
import org.stoneley.propagation.internal.method.Restorable;
import org.stoneley.propagation.internal.method.Solver;
import org.stoneley.propagation.internal.method.Work;
import org.stoneley.propagation.internal.problem.Maps;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.propagation.internal.ranks.Collective;
import org.stoneley.propagation.internal.ranks.RankRegion;
import org.stoneley.propagation.internal.ranks.RankSubdomain;
import org.stoneley.propagation.internal.ranks.Subdomain;

/** The planned grid, time step and absorbing layers of a run, from which solvers are made. */
public final class FdScheme implements Collective, Restorable {

  private final FdPlan plan;
  private final FdDiscretization discretization;
  private final Problem problem;
  private final Form form;
  private final PointInterpolation interpolation;
  private final FdReceivers receivers;
  private final int groundChannels;
  private final PlanSummary summary;

  /** Shared by the schemes of one model, and found when first needed. */
  private final AtomicReference<@Nullable TravelTimeBounds> travelTimes;

  private @Nullable FdSources sources;
  private @Nullable FdGroundMotion ground;

  FdScheme(FdPlan plan) {
    this(plan, plan.analysis().problem().largestShot(), new AtomicReference<>());
  }

  private FdScheme(
      FdPlan plan, Problem problem, AtomicReference<@Nullable TravelTimeBounds> travelTimes) {
    this.travelTimes = travelTimes;
    this.plan = plan;
    discretization = plan.discretization();
    this.problem = problem;
    form = plan.analysis().form();
    interpolation = new PointInterpolation(discretization, plan.analysis().model(), problem);
    receivers = new FdReceivers(problem, interpolation);
    groundChannels =
        problem.maps().has(Maps.Kind.PGV)
            ? FdGroundMotion.channels(problem, plan.analysis().model(), interpolation)
            : 0;
    summary =
        new PlanSummary(
            discretization.grid().box().points(),
            discretization.grid().spacing(),
            2 * plan.stencil().radius(),
            plan.time().start(),
            plan.time().step(),
            plan.steps(),
            receivers.channels(),
            plan.errors(),
            plan.warnings());
  }

  @Override
  public FdScheme withShot(Shot shot) {
    return new FdScheme(plan, problem.withShot(shot), travelTimes).withinReach();
  }

  @Override
  public FdScheme withModel(EarthModel model, Shot shot) {
    return new FdScheme(
            ModelRefit.of(plan, model),
            problem.withModel(model).withShot(shot),
            new AtomicReference<>())
        .withinReach();
  }

  /**
   * In points: no receiver reads further from the middle of its weights. The widest are those of a
   * derivative of the sinc, beside a free surface.
   */
  private int receiverReach() {
    return grid().sinc().radius() + grid().stencil().radius();
  }

  /** A rank would read zeros beyond the part of the grid that it holds. */
  private FdScheme withinReach() {
    if (receivers.reach() > receiverReach()) {
      throw new IllegalStateException(
          "A receiver's weights reach " + receivers.reach() + " points");
    }
    return this;
  }

  @Override
  public boolean resolvesNearField(Problem shot, Problem planned) {
    return plan.resolvesNearField(shot);
  }

  @Override
  public FdDecisions decisions() {
    return plan.decisions();
  }

  /** The places of the points along each axis, and the kind of stiffness that they hold. */
  @Override
  public DoubleStream geometry() {
    DoubleStream.Builder values = DoubleStream.builder();
    for (int axis = 0; axis < 3; axis++) {
      for (int i = 0; i < grid().axis(axis).cells(); i++) {
        values.add(grid().place(Stagger.NORMAL, axis, i));
      }
    }
    return values.add(discretization.averager().symmetry().name().hashCode()).build();
  }

  public FdDiscretization discretization() {
    return discretization;
  }

  EarthModel model() {
    return problem.model();
  }

  Problem problem() {
    return problem;
  }

  /** Whether a shot updates only a window of the grid. */
  boolean hasWindow() {
    return ShotWindow.repays(grid(), steps());
  }

  ShotWindow window(boolean tracesOnly) {
    TravelTimeBounds times =
        travelTimes.updateAndGet(t -> t == null ? new TravelTimeBounds(plan) : t);
    return new ShotWindow(Objects.requireNonNull(times), problem, steps(), tracesOnly);
  }

  /** The map of peak ground velocity, if there is one. It too is made when first needed. */
  synchronized @Nullable FdGroundMotion ground() {
    if (ground == null && problem.maps().has(Maps.Kind.PGV)) {
      ground = new FdGroundMotion(problem, plan.analysis().model(), interpolation, channels());
    }
    return ground;
  }

  /** The channels of the receivers, and then those of the map of the ground. */
  Shape samplesShape() {
    FdGroundMotion map = ground();
    return Fields.samplesShape(channels() + (map == null ? 0 : map.receivers().channels()));
  }

  /** The kernels that record all those channels at the end of a step. */
  List<Kernel> recording(FdEquations equations, Field samples, int step) {
    return Stream.concat(
            Stream.of(receivers), Stream.ofNullable(ground()).map(FdGroundMotion::receivers))
        .flatMap(some -> some.kernels(equations, samples, step).stream())
        .toList();
  }

  /** Allocates the wavefield and the coefficients, and writes the kernels. */
  public FdEquations equations(Allocator memory) {
    if (discretization.seabed() != null) {
      return new ImmersedSeabed(discretization, discretization.seabed().fluid(), memory);
    }
    return form == Form.CONSTANT_DENSITY
        ? new ConstantDensity(
            discretization, plan.stencil(), plan.analysis().materialRange().lightest(), memory)
        : new VelocityStress(discretization, form == Form.ELASTIC, memory);
  }

  public FdGrid grid() {
    return discretization.grid();
  }

  /** Made when first needed, because a dry run can do without the wavelets' transforms. */
  synchronized FdSources sources() {
    if (sources == null) {
      sources =
          new FdSources(
              problem.sources(),
              interpolation,
              discretization.units(),
              plan.time(),
              plan.steps(),
              form == Form.CONSTANT_DENSITY);
    }
    return sources;
  }

  @Override
  public PlanSummary summary() {
    return summary;
  }

  @Override
  public List<Quantity> wavefield() {
    return form == Form.CONSTANT_DENSITY
        ? List.of(Quantity.PRESSURE)
        : Quantity.wavefield(discretization.motion());
  }

  /** A field that holds nothing, for counting. */
  private record Placeholder(String name, Shape shape) implements Field {
    @Override
    public void read(Box part, float[] values) {}

    @Override
    public void write(Box part, float[] values) {}
  }

  @Override
  public List<Integer> partition(int ranks) {
    return ranks == 1 ? List.of(1, 1, 1) : region(0, ranks).partition().counts();
  }

  /** A rank's box and halo among so many. Finding them allocates no field. */
  public RankRegion region(int rank, int ranks) {
    FdEquations equations = equations(Placeholder::new);
    Field samples = new Placeholder("samples", samplesShape());
    List<List<Kernel>> phases =
        IntStream.range(0, equations.phases())
            .mapToObj(step ->
                Stream.concat(
                        equations.kernels(step).stream(),
                        recording(equations, samples, step).stream())
                    .toList())
            .toList();
    Box grid = discretization.grid().box();
    RankRegion region = RankRegion.of(grid, rank, ranks, phases);
    return problem.envelope() == null
        ? region
        : region.forAnyReceiver(grid, phases, equations.state(), receiverReach());
  }

  @Override
  public long bytes(Backend backend, int rank, int ranks) {
    UnaryOperator<Shape> held = ranks == 1 ? shape -> shape : region(rank, ranks)::held;
    List<Shape> shapes = new ArrayList<>();
    shapes.add(FdSources.tableShape(problem.sources(), steps()));
    shapes.add(Fields.samplesShape(channels() + groundChannels));
    if (hasWindow()) {
      shapes.add(ShotWindow.tableShape(grid()));
    }
    problem.maps().ofPressure().forEach(_ -> shapes.add(held.apply(Shape.volume(grid().box(), 0))));
    equations((name, shape) -> {
      shapes.add(held.apply(shape));
      return new Placeholder(name, shape);
    });
    return shapes.stream().mapToLong(backend::bytes).sum();
  }

  @Override
  public Work work() {
    return work(1);
  }

  @Override
  public Work expectedWork(boolean tracesOnly) {
    return work(hasWindow() ? window(tracesOnly).share() : 1);
  }

  private Work work(double share) {
    double map = FdGroundMotion.SECONDS_A_CHANNEL * groundChannels;
    return new Work(
        1e-9 * share * plan.decisions().nanosecondsAStep() * steps() + map, points(), false);
  }

  @Override
  public SequencedMap<String, Object> choices() {
    FdGrid grid = discretization.grid();
    SequencedMap<String, Object> details = new LinkedHashMap<>();
    details.put(
        "equations",
        form.description()
            + (grid.is2D() ? ", 2D" : "")
            + (discretization.seabed() == null ? "" : ", with an immersed seabed")
            + (discretization.averager().symmetry() == Averager.Symmetry.TILTED
                ? ", with tilted cells"
                : ""));
    details.put("absorbing_layers", form == Form.CONSTANT_DENSITY ? "PML" : "supergrid");
    details.put("cells", grid.spanned().stream().map(axis -> grid.axis(axis).cells()).toList());
    details.put("vertical_spacing_m", grid.axis(2).slabs().stream().map(Slab::spacing).toList());
    details.put(
        "absorbing_points",
        discretization.absorbing().sides().stream()
            .filter(FdAbsorbingLayers.Side::high)
            .map(FdAbsorbingLayers.Side::cells)
            .toList());
    details.put("stability_limit_s", plan.decisions().stabilityLimit());
    details.put("relaxation_mechanisms", discretization.relaxation().mechanisms());

    return details;
  }

  @Override
  public float[][] seismograms(float[][] raw) {
    return receivers.seismograms(raw, discretization.units(), sources().stressUnit(), plan.time());
  }

  @Override
  public Solver start(Backend backend, Communicator ranks) {
    Subdomain subdomain =
        ranks.size() == 1
            ? new Subdomain.All(backend, discretization.grid().box())
            : new RankSubdomain(ranks, region(ranks.rank(), ranks.size()), backend);
    Allocator memory = ranks.size() == 1 ? backend::allocate : subdomain::allocate;
    return new FdSolver(backend, subdomain, equations(memory), this, true);
  }

  /**
   * Starts with equations that the caller keeps, as a benchmark does to time their parts. Each step
   * updates every point, so that rates count only work that was done.
   */
  public Solver startWithoutWindow(Backend backend, FdEquations equations) {
    return new FdSolver(
        backend, new Subdomain.All(backend, discretization.grid().box()), equations, this, false);
  }
}
