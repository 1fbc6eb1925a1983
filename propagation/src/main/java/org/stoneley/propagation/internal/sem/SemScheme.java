package org.stoneley.propagation.internal.sem;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.compute.internal.Backend;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.earth.internal.planet.Planet;
import org.stoneley.parallel.Communicator;
import org.stoneley.propagation.Shot;
import org.stoneley.propagation.internal.method.Fields;
import org.stoneley.propagation.internal.method.PlanSummary;
import org.stoneley.propagation.internal.method.Quantity;
import org.stoneley.propagation.internal.method.Restorable;
import org.stoneley.propagation.internal.method.Scheme;
import org.stoneley.propagation.internal.method.Solver;
import org.stoneley.propagation.internal.method.TraceBuilder;
import org.stoneley.propagation.internal.method.Work;
import org.stoneley.propagation.internal.problem.Maps;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.propagation.internal.ranks.Collective;
import org.stoneley.propagation.internal.sem.mesh.Topology;
import org.stoneley.propagation.internal.sem.part.MeshPartition;
import org.stoneley.propagation.internal.sem.part.SemRegion;
import org.stoneley.propagation.internal.sem.physics.SemDiscretization;
import org.stoneley.propagation.internal.sem.plan.SemDecisions;
import org.stoneley.propagation.internal.sem.plan.SemPlan;
import org.stoneley.propagation.internal.sem.points.CoordinateSystem;
import org.stoneley.propagation.internal.sem.points.Places;
import org.stoneley.propagation.internal.sem.points.SemReceivers;
import org.stoneley.propagation.internal.sem.points.SemSources;
import org.stoneley.propagation.internal.sem.points.SemTraces;

/** The planned mesh and time step of a spectral-element run, with one shot placed in them. */
final class SemScheme implements Collective, Restorable {
  private final SemPlan plan;
  private final SemDiscretization discretization;
  private final Topology topology;
  private final Places places;
  private final SemSources sources;
  private final SemReceivers receivers;
  private final PlanSummary summary;
  private final Map<Integer, MeshPartition> cuts;
  private final Problem problem;
  private SemSources.@Nullable Signals signals;

  SemScheme(SemPlan plan) {
    this(
        plan,
        new Topology(plan.discretization().mesh()),
        new Places(plan.discretization().mesh().unbent(), plan.problem().model()),
        new ConcurrentHashMap<>(),
        plan.problem().largestShot());
  }

  private SemScheme(
      SemPlan plan,
      Topology topology,
      Places places,
      Map<Integer, MeshPartition> cuts,
      Problem problem) {
    this.plan = plan;
    this.topology = topology;
    this.places = places;
    this.cuts = cuts;
    this.problem = problem;
    discretization = plan.discretization();
    sources =
        new SemSources(problem().sources(), discretization, places, plan.time(), plan.steps());
    receivers = new SemReceivers(problem().receivers(), discretization, places);
    int degree = discretization.basis().degree();
    summary =
        new PlanSummary(
            discretization.mesh().elements(),
            2 * discretization.length() / degree,
            degree,
            plan.time().start(),
            discretization.step(),
            plan.steps(),
            receivers.channels(),
            plan.errors(),
            plan.warnings());
  }

  @Override
  public Scheme withShot(Shot shot) {
    return new SemScheme(plan, topology, places, cuts, problem.withShot(shot));
  }

  @Override
  public Scheme withModel(EarthModel model, Shot shot) {
    return new SemScheme(
        plan.withModel(model),
        topology,
        places.withModel(model),
        cuts,
        problem.withModel(model).withShot(shot));
  }

  @Override
  public Optional<String> meshObstacle(Problem shot) {
    return Objects.requireNonNull(plan.coverage()).obstacle(shot, places::elementSize);
  }

  SemDiscretization discretization() {
    return discretization;
  }

  @Override
  public SemDecisions decisions() {
    return plan.decisions();
  }

  @Override
  public DoubleStream geometry() {
    return Restorable.centres(discretization.mesh().elements(), discretization.mesh()::centre);
  }

  Problem problem() {
    return problem;
  }

  Places places() {
    return places;
  }

  SemSources sources() {
    return sources;
  }

  SemReceivers receivers() {
    return receivers;
  }

  boolean tracksPeaks() {
    return problem().maps().has(Maps.Kind.PGV);
  }

  synchronized SemSources.Signals signals() {
    if (signals == null) {
      signals = sources.signals();
    }
    return signals;
  }

  /** All the models of a plan share it, so its materials may be another's. */
  private MeshPartition cut(int ranks) {
    return cuts.computeIfAbsent(ranks, _ -> new MeshPartition(discretization, topology, ranks));
  }

  @Override
  public PlanSummary summary() {
    return summary;
  }

  @Override
  public List<Quantity> wavefield() {
    boolean pressure = !(problem().model() instanceof Planet) && cut(1).has(true);
    return Quantity.wavefield(discretization.motion()).stream()
        .filter(quantity -> pressure || quantity != Quantity.PRESSURE)
        .toList();
  }

  @Override
  public long bytes(Backend backend, int rank, int ranks) {
    MeshPartition partition = cut(ranks);
    return backend.bytes(sources.tableShape())
        + backend.bytes(Fields.samplesShape(channels()))
        + Stream.of(true, false)
            .filter(partition::has)
            .mapToLong(fluid -> SemRegion.bytes(partition, fluid, problem.maps(), backend, rank))
            .sum();
  }

  @Override
  public Work work() {
    int mechanisms = discretization.relaxation().mechanisms();
    double step =
        cut(1).kinds().entrySet().stream()
            .mapToDouble(entry ->
                entry.getKey().cost(discretization.basis(), mechanisms) * entry.getValue().length)
            .sum();
    return new Work(1e-9 * step * steps(), points() * discretization.basis().nodes(), true);
  }

  @Override
  public SequencedMap<String, Object> choices() {
    return plan.choices();
  }

  @Override
  public float[][] seismograms(float[][] raw) {
    CoordinateSystem coordinates = CoordinateSystem.of(problem().model());
    return TraceBuilder.build(
        problem(),
        new SemTraces(receivers, discretization, coordinates, raw, signals().unit()),
        plan.time().resampler(raw[0].length, problem().sampling()));
  }

  @Override
  public Solver start(Backend backend, Communicator ranks) {
    return new SemSolver(this, cut(ranks.size()), backend, ranks);
  }
}
