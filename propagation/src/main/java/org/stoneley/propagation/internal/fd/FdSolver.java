package org.stoneley.propagation.internal.fd;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Vec3;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.Program;
import org.stoneley.compute.internal.kernel.ActiveRegion;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Expr;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.GridKernel;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.compute.internal.kernel.Shape;
import org.stoneley.propagation.internal.fd.grid.FdGrid;
import org.stoneley.propagation.internal.fd.grid.Stagger;
import org.stoneley.propagation.internal.fd.physics.FdDiscretization;
import org.stoneley.propagation.internal.fd.physics.FdEquations;
import org.stoneley.propagation.internal.fd.physics.FieldComponent;
import org.stoneley.propagation.internal.fd.points.FdFieldSampler;
import org.stoneley.propagation.internal.fd.points.FdGroundMotion;
import org.stoneley.propagation.internal.fd.points.FdMapSampler;
import org.stoneley.propagation.internal.fd.points.FdSources;
import org.stoneley.propagation.internal.fd.reach.ShotWindow;
import org.stoneley.propagation.internal.method.Accumulator;
import org.stoneley.propagation.internal.method.Accumulators;
import org.stoneley.propagation.internal.method.Fields;
import org.stoneley.propagation.internal.method.Lattice;
import org.stoneley.propagation.internal.method.MappedSteps;
import org.stoneley.propagation.internal.method.PressureAccumulator;
import org.stoneley.propagation.internal.method.Quantity;
import org.stoneley.propagation.internal.method.Scheme;
import org.stoneley.propagation.internal.method.Solver;
import org.stoneley.propagation.internal.method.Statistic;
import org.stoneley.propagation.internal.ranks.Subdomain;

/**
 * The wavefield of an fd run on one rank, with its coefficients. They outlast a shot, whose sources
 * and receivers are compiled into one program with the equations.
 */
final class FdSolver implements Solver {
  /** What belongs to one shot. Its scope holds the fields and the tables. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Loaded(
      Backend scope,
      FdScheme scheme,
      Field samples,
      float[] batch,
      Program program,
      @Nullable ActiveRegion active) {}

  private final Backend backend;
  private final Subdomain subdomain;
  private final FdDiscretization discretization;
  private final FdEquations equations;
  private final List<Field> written;
  private final Accumulators accumulators = new Accumulators(this::gauge, this::onGround);
  private final boolean windowed;
  private Loaded shot;
  private boolean windowIsSet;
  private FdGroundMotion.@Nullable Peaks ground;

  /**
   * @param windowed whether shots keep to their windows, where those repay
   */
  FdSolver(
      Backend backend,
      Subdomain subdomain,
      FdEquations equations,
      FdScheme scheme,
      boolean windowed) {
    this.windowed = windowed;
    this.backend = backend;
    this.subdomain = subdomain;
    this.equations = equations;
    discretization = scheme.discretization();
    written =
        Fields.writtenBy(
            IntStream.range(0, equations.phases())
                .boxed()
                .flatMap(step -> equations.kernels(step).stream())
                .toList());
    equations.sampleModel(discretization, subdomain.window(), backend.hostThreads());
    shot = bind(scheme);
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // Schemes of one model share its discretization.
  public void load(Scheme next) {
    FdScheme scheme = (FdScheme) next;
    shot.scope.close();
    written.forEach(backend::zero);
    accumulators.clear();
    ground = null;
    windowIsSet = false;
    if (scheme.discretization() != shot.scheme.discretization()) {
      equations.sampleModel(scheme.discretization(), subdomain.window(), backend.hostThreads());
    }
    shot = bind(scheme);
  }

  /** The sources' weights hold the coefficients at their points, so the model comes first. */
  private Loaded bind(FdScheme scheme) {
    Backend scope = backend.scope();
    FdSources sources = scheme.sources();
    Field signals = sources.table(scope::allocate);
    Field samples = scope.allocate("samples", scheme.samplesShape());
    List<List<Kernel>> phases = new ArrayList<>();
    for (int step = 0; step < equations.phases(); step++) {
      phases.add(
          Stream.of(
                  sources.kernels(equations, signals, step, true, subdomain.window()),
                  equations.kernels(step),
                  sources.kernels(equations, signals, step, false, subdomain.window()),
                  scheme.recording(equations, samples, step))
              .flatMap(List::stream)
              .toList());
    }
    ActiveRegion active =
        windowed && scheme.hasWindow()
            ? new ActiveRegion(
                scope.allocate("window", ShotWindow.tableShape(scheme.grid())),
                ShotWindow.intervalSteps(scheme.steps()))
            : null;
    return new Loaded(
        scope,
        scheme,
        samples,
        new float[Math.toIntExact(samples.shape().box().points())],
        subdomain.compile(scope, phases, equations.state(), samples, active),
        active);
  }

  private Accumulator onGround(MappedSteps window) {
    ground =
        Objects.requireNonNull(shot.scheme.ground(), "The plan has no receivers on the ground")
            .peaks(window, discretization.units(), shot.scheme.sources().stressUnit());
    return ground;
  }

  /** In a fluid every normal stress is minus the pressure. */
  private PressureAccumulator.Gauge gauge(String name, Statistic statistic) {
    FdGrid grid = discretization.grid();
    Field held = subdomain.allocate(name, Shape.volume(grid.box(), 0));
    FieldComponent stress =
        discretization.seabed() == null ? FieldComponent.ZZ : FieldComponent.FLUID_STRESS;
    List<List<Kernel>> phases = new ArrayList<>();
    for (int steps = 0; steps < equations.phases(); steps++) {
      Expr updated = statistic.updated(held, equations.field(stress, steps));
      phases.add(List.of(GridKernel.over(name, subdomain.window()).set(held, updated).build()));
    }
    Program program = backend.compile(phases, 1);
    return new PressureAccumulator.Gauge(
        steps -> program.run(steps, 1),
        () -> backend.zero(held),
        subdomain.whole(held),
        () -> mapSampler().lattice(),
        lattice -> mapSampler().sample(subdomain.whole(held), lattice, shot.scheme.model()),
        () -> shot.scheme.sources().stressUnit());
  }

  private FdMapSampler mapSampler() {
    return new FdMapSampler(discretization.grid(), shot.scheme.problem().domain());
  }

  @Override
  public void accumulate(Accumulator.Request request) {
    accumulators.start(request);
  }

  @Override
  public Accumulator.Values accumulated(String name) {
    return accumulators.read(name);
  }

  @Override
  public boolean keepTracesOnly() {
    setWindow(true);
    return shot.active != null;
  }

  private void setWindow(boolean tracesOnly) {
    if (shot.active != null) {
      // No kernel reads scratch further away than a stencil does.
      shot.active.set(shot.scheme.window(tracesOnly), discretization.grid().stencil().radius());
    }
    windowIsSet = true;
  }

  @Override
  public void advance(int firstStep, int steps, float[][] raw) {
    if (!windowIsSet) {
      setWindow(false);
    }
    accumulators.advance(firstStep, steps, shot.program);
    subdomain.whole(shot.samples).read(shot.samples.shape().box(), shot.batch);
    Fields.unpack(shot.batch, firstStep, steps, raw);
    if (ground != null) {
      ground.takeIn(shot.batch, firstStep, steps);
    }
  }

  @Override
  public List<Field> state() {
    return accumulators.stateAfter(equations.state().stream().map(subdomain::whole).toList());
  }

  @Override
  public Peak peak() {
    FdGrid grid = discretization.grid();
    // Any growth reaches these within a few steps, even that of a pure shear wave.
    Backend.Peak peak =
        Stream.of(
                FieldComponent.ZZ,
                FieldComponent.VX,
                grid.is2D() && discretization.motion().contains(1)
                    ? FieldComponent.VY
                    : FieldComponent.VX,
                discretization.seabed() == null ? FieldComponent.ZZ : FieldComponent.FLUID_STRESS)
            .map(component -> equations.field(component, 0))
            .distinct()
            .map(subdomain::peak)
            .max((a, b) -> Float.compare(a.magnitude(), b.magnitude()))
            .orElseThrow();
    return new Peak(
        peak.magnitude(),
        new Vec3(
            grid.place(Stagger.NORMAL, 0, peak.x()),
            grid.place(Stagger.NORMAL, 1, peak.y()),
            grid.place(Stagger.NORMAL, 2, peak.z())));
  }

  @Override
  public double energy() {
    return subdomain.sum(this::energyIn);
  }

  @Override
  public double waitedSeconds() {
    return subdomain.waitedSeconds();
  }

  @Override
  public void close() {
    subdomain.close();
  }

  /** Stretched cells count as unstretched ones. */
  private double energyIn(Box part) {
    // A buoyancy may be the mean with the cell before, which the grid's first cells lack.
    Box all = discretization.grid().box();
    int firstRow = discretization.grid().is2D() ? 0 : 1;
    Box box = part.overlap(all.with(Axis.X, 1, all.x1()).with(Axis.Y, firstRow, all.y1()));
    double sum = 0;
    for (FdEquations.Store store :
        box.points() == 0 ? List.<FdEquations.Store>of() : equations.energy()) {
      double[] planes = backend.squareSums(store.field(), store.coefficient(), box);
      for (int k = 0; k < planes.length; k++) {
        sum += planes[k] * discretization.grid().axis(2).weight(false, box.z0() + k);
      }
    }
    return sum;
  }

  @Override
  public float[] sample(Quantity quantity, Lattice lattice, int steps) {
    var sampler = new FdFieldSampler(discretization.grid(), lattice, subdomain::whole);
    if (!Quantity.WAVEFIELD.contains(quantity)) {
      return equations
          .material()
          .map(view -> sampler.material(view, quantity))
          .orElseGet(() -> sampler.material(shot.scheme.model(), quantity));
    }
    int axis = Quantity.VELOCITIES.indexOf(quantity);
    float[] values = new float[Math.toIntExact(lattice.points())];
    sampler.add(
        equations.picture(quantity, steps),
        axis < 0 ? Stagger.NORMAL : FieldComponent.velocity(axis).stagger(),
        shot.scheme.sources().stressUnit() / (axis < 0 ? 1 : discretization.units().impedance()),
        values);
    return values;
  }
}
