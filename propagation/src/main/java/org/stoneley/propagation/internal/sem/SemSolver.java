package org.stoneley.propagation.internal.sem;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Vec3;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.Program;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.GridKernel;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.earth.internal.planet.Planet;
import org.stoneley.parallel.Communicator;
import org.stoneley.parallel.Ranks;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.internal.method.Accumulator;
import org.stoneley.propagation.internal.method.Accumulators;
import org.stoneley.propagation.internal.method.Fields;
import org.stoneley.propagation.internal.method.Lattice;
import org.stoneley.propagation.internal.method.MappedSteps;
import org.stoneley.propagation.internal.method.MeshCells;
import org.stoneley.propagation.internal.method.PressureAccumulator;
import org.stoneley.propagation.internal.method.Quantity;
import org.stoneley.propagation.internal.method.Scheme;
import org.stoneley.propagation.internal.method.Solver;
import org.stoneley.propagation.internal.method.Statistic;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.propagation.internal.ranks.MpiProgressThread;
import org.stoneley.propagation.internal.sem.part.FluidSolidInterface;
import org.stoneley.propagation.internal.sem.part.HaloAssembly;
import org.stoneley.propagation.internal.sem.part.MeshPartition;
import org.stoneley.propagation.internal.sem.part.SemRegion;
import org.stoneley.propagation.internal.sem.points.CoordinateSystem;
import org.stoneley.propagation.internal.sem.points.SemFieldSampler;
import org.stoneley.propagation.internal.sem.points.SemSources;

/**
 * Steps one rank's part of a spectral-element wavefield. Each step sums the elements' stiffness
 * forces and the sources at the mesh's points, and then takes a leapfrog step of {@code M ü = f - K
 * u}, where the mass matrix M is diagonal.
 *
 * <p>The fluid goes first and then the solid, which needs the fluid's new pressure. In each, the
 * elements that touch another rank come first, and their forces are exchanged while the inner ones
 * run.
 */
final class SemSolver implements Solver {
  /** Below this the time loop has no use for a peak's place, which is slow to find. */
  private static final double ALARMING = 1e7;

  /** What runs before a medium's forces are sent, and while they travel. */
  private record Stage(SemRegion region, Program before, Program meanwhile) {}

  private final Problem problem;
  private final MeshPartition partition;
  private final Backend backend;
  private final Communicator ranks;
  private final Map<Boolean, SemRegion> regions = new LinkedHashMap<>();
  private final @Nullable FluidSolidInterface fluidSolid;

  /** Each medium's leapfrog step, by whether it is fluid. */
  private final Map<Boolean, Kernel> leapfrog = new HashMap<>();

  private final Accumulators accumulators = new Accumulators(this::gauge, GroundSpeed::new);
  private final List<Stage> stages = new ArrayList<>();
  private final MpiProgressThread progressThread = new MpiProgressThread();

  // These belong to one shot. The scope holds its fields and programs.
  private SemScheme scheme;
  private Backend scope;
  private Field samples;
  private SemFieldSampler sampler;
  private Program last;

  private long waited;

  SemSolver(SemScheme scheme, MeshPartition partition, Backend backend, Communicator ranks) {

    this.partition = partition;
    this.backend = backend;
    this.ranks = ranks;
    problem = scheme.problem();
    for (boolean fluid : List.of(true, false)) {
      if (partition.has(fluid)) {
        regions.put(
            fluid,
            new SemRegion(
                partition, scheme.discretization(), fluid, scheme.tracksPeaks(), backend, ranks));
      }
    }
    SemRegion rock = regions.get(false);
    SemRegion water = regions.get(true);
    fluidSolid =
        rock == null || water == null
            ? null
            : new FluidSolidInterface(partition, rock, water, backend, ranks.rank());
    regions.forEach((fluid, region) -> leapfrog.put(fluid, region.medium().step()));

    bind(scheme);
  }

  /** A fluid's pressure is minus the rate of its potential. */
  private PressureAccumulator.Gauge gauge(String name, Statistic statistic) {
    SemRegion water = Objects.requireNonNull(regions.get(true));
    Field rate = water.medium().rate();
    Field held = backend.allocate(name, rate.shape());
    Kernel update =
        GridKernel.over(name, rate.shape().box()).set(held, statistic.updated(held, rate)).build();
    Program program = backend.compile(List.of(List.of(update)));
    return new PressureAccumulator.Gauge(
        _ -> program.run(0, 1),
        () -> backend.zero(held),
        water.global(held),
        () -> Lattice.filling(problem.domain(), scheme.spacing()),
        lattice -> Fields.summed(sampler.inFluid(held, lattice), ranks),
        () -> sampler.pressureUnit());
  }

  @Override
  public void load(Scheme next) {
    scope.close();
    List<Kernel> all = new ArrayList<>(leapfrog.values());
    for (SemRegion region : regions.values()) {
      all.addAll(region.outer());
      all.addAll(region.inner());
    }
    Fields.writtenBy(all).forEach(backend::zero);
    accumulators.clear();
    SemScheme shot = (SemScheme) next;
    regions.values().forEach(region -> region.fill(shot.discretization()));
    bind(shot);
  }

  private void bind(SemScheme shot) {
    scheme = shot;
    scope = backend.scope();
    stages.clear();
    IntPredicate owned = element -> partition.owner(element) == ranks.rank();
    SemSources.Signals signals = scheme.signals();
    Field table = signals.table().field(scope::allocate);
    samples = scope.allocate("samples", Fields.samplesShape(scheme.channels()));
    sampler =
        new SemFieldSampler(
            scheme.discretization(),
            scheme.places(),
            CoordinateSystem.of(problem.model()),
            regions,
            owned,
            signals.unit());

    List<Kernel> kernels = new ArrayList<>();
    regions.forEach((fluid, region) -> {
      kernels.addAll(scheme.receivers().kernels(samples, fluid, region, owned, scope));
      kernels.addAll(scheme.sources().kernels(signals, table, fluid, region, owned));
      kernels.addAll(fluidSolid == null ? List.of() : fluidSolid.onto(fluid));
      kernels.addAll(region.outer());
      if (region.points().shared() > 0) {
        stages.add(new Stage(region, compile(kernels), compile(region.inner())));
        kernels.clear();
      } else {
        kernels.addAll(region.inner());
      }
      kernels.add(Objects.requireNonNull(leapfrog.get(fluid)));
    });
    last = compile(kernels);
  }

  private Program compile(List<Kernel> kernels) {
    return kernels.isEmpty() ? (_, _) -> {} : scope.compile(List.of(List.copyOf(kernels)));
  }

  @Override
  public void advance(int firstStep, int steps, float[][] raw) {
    accumulators.advance(firstStep, steps, this::run);
    Fields.unpack(Fields.summed(Fields.read(samples), ranks), firstStep, steps, raw);
  }

  private void run(int firstStep, int steps) {
    if (stages.isEmpty()) {
      last.run(firstStep, steps);
      return;
    }
    for (int step = firstStep; step < firstStep + steps; step++) {
      int now = step;
      for (Stage stage : stages) {
        HaloAssembly assembly = stage.region.assembly();
        stage.before.run(now, 1);
        assembly.start(stage.region.medium().force());
        if (Ranks.underMpi()) {
          progressThread.during(assembly::isDone, () -> stage.meanwhile.run(now, 1));
        } else {
          stage.meanwhile.run(now, 1);
        }
        waited += assembly.finish(stage.region.medium().force());
      }
      last.run(now, 1);
    }
  }

  @Override
  public List<Field> state() {
    return accumulators.stateAfter(
        regions.values().stream().flatMap(region -> region.state().stream()).toList());
  }

  @Override
  public double energy() {
    double own = regions.values().stream().mapToDouble(region -> region.energy(backend)).sum();
    return ranks.reduceObjects(own, Double::sum);
  }

  @Override
  public Peak peak() {
    return peak(ALARMING);
  }

  @Override
  public Vec3 peakPlace() {
    return peak(0).position();
  }

  private Peak peak(double alarming) {
    Peak own =
        regions.values().stream()
            .map(region -> region.peak(backend, alarming))
            .max(Comparator.comparingDouble(Peak::magnitude))
            .orElseThrow();
    Vec3 at = own.position();
    double[] worst =
        ranks.reduceObjects(
            new double[] {own.magnitude(), at.x(), at.y(), at.z()},
            (a, b) -> Double.compare(a[0], b[0]) < 0 ? b : a);
    return new Peak(worst[0], new Vec3(worst[1], worst[2], worst[3]));
  }

  @Override
  public float[] sample(Quantity quantity, Lattice lattice, int steps) {
    return Fields.summed(sampler.sample(quantity, lattice), ranks);
  }

  @Override
  public void accumulate(Accumulator.Request request) {
    accumulators.start(request);
  }

  @Override
  public Accumulator.Values accumulated(String name) {
    return accumulators.read(name);
  }

  /** The solid's own step tracks its peak speed, in a field that is part of the solid's state. */
  private final class GroundSpeed implements Accumulator {
    private final int first;

    GroundSpeed(MappedSteps window) {
      first = window.first();
    }

    /** What came before the window is dropped. */
    @Override
    public Program around(Program stepper) {
      return (firstStep, steps) -> {
        int end = firstStep + steps;
        for (int step = firstStep; step < end; ) {
          if (step == first && step > 0) {
            backend.zero(Objects.requireNonNull(regions.get(false)).medium().peak());
          }
          int stop = step < first ? Math.min(first, end) : end;
          stepper.run(step, stop - step);
          step = stop;
        }
      };
    }

    @Override
    public List<Field> state() {
      return List.of();
    }

    @Override
    public Values read() {
      Domain domain = problem.domain();
      Lattice lattice =
          problem.model() instanceof Planet planet
              ? Lattice.ofGlobe(Math.toDegrees(scheme.spacing() / planet.radius()), 0)
              : Lattice.ofGround(domain, scheme.spacing());
      return new Values(lattice, Fields.summed(sampler.peakSpeeds(lattice, domain), ranks));
    }
  }

  @Override
  public Optional<MeshCells> cells() {
    return ranks.rank() == 0
        ? Optional.of(MeshView.of(partition, scheme.discretization().mesh()))
        : Optional.empty();
  }

  @Override
  public double waitedSeconds() {
    return waited * 1e-9;
  }

  @Override
  public void close() {
    progressThread.close();
    regions.values().forEach(SemRegion::close);
  }
}
