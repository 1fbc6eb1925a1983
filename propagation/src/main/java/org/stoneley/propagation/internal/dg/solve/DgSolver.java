package org.stoneley.propagation.internal.dg.solve;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.stoneley.base.Vec3;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.Program;
import org.stoneley.compute.internal.kernel.ElementArray.Stored;
import org.stoneley.compute.internal.kernel.ElementKernel;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.compute.internal.kernel.Phase;
import org.stoneley.compute.internal.kernel.Shape;
import org.stoneley.earth.internal.Material;
import org.stoneley.parallel.Communicator;
import org.stoneley.parallel.Reduction;
import org.stoneley.propagation.internal.method.Accumulator;
import org.stoneley.propagation.internal.method.Accumulators;
import org.stoneley.propagation.internal.method.Fields;
import org.stoneley.propagation.internal.method.Lattice;
import org.stoneley.propagation.internal.method.MeshCells;
import org.stoneley.propagation.internal.method.PressureAccumulator;
import org.stoneley.propagation.internal.method.Quantity;
import org.stoneley.propagation.internal.method.Scheme;
import org.stoneley.propagation.internal.method.Solver;
import org.stoneley.propagation.internal.method.Statistic;
import org.stoneley.propagation.internal.problem.InitialPressure;

/**
 * Steps one rank's part of a discontinuous Galerkin wavefield. With more than one rank, each method
 * is collective.
 */
public final class DgSolver implements Solver {
  /** What a scheme that this solver loads must give. */
  public interface ShotSource {
    Stations stations();
  }

  private record Worst(float magnitude, int cell) implements Serializable {}

  private final Backend backend;
  private final Communicator ranks;
  private final LocalElementLayout layout;
  private final LocalTimeStepper stepper;
  private final Accumulators accumulators = new Accumulators(this::gauge);
  private final List<Field> state = new ArrayList<>();

  /** Its materials are those that the factors were last made from. */
  private DgDiscretization discretization;

  // These belong to one shot. The scope holds its fields and programs.
  private Backend scope;
  private PointKernels pointKernels;
  private LocalTimeStepper.Drive drive;
  private DgFieldSampler sampler;

  public DgSolver(
      Backend backend, Communicator ranks, DgDiscretization discretization, Stations stations) {
    this.backend = backend;
    this.ranks = ranks;
    this.discretization = discretization;
    layout = arrange(discretization, stations, ranks.rank(), ranks.size());
    stepper = new LocalTimeStepper(backend, ranks, discretization, layout);
    for (int stretches = 0; stretches <= 3; stretches++) {
      addState(stretches);
    }
    bind(stations);
  }

  /** All levels have reached the same time at the end of a step of the last. */
  private PressureAccumulator.Gauge gauge(String name, Statistic statistic) {
    int size = discretization.basis().size();
    Phase nodes = Phase.over(size, 1, 1);
    List<Field> held = new ArrayList<>();
    List<Kernel> updates = new ArrayList<>();
    for (int b = 0; b < layout.blocks.size(); b++) {
      int rows = layout.blocks.get(b).rows();
      Stored own = new Stored(backend.allocate(name, Shape.perElement(size, rows)));
      Stored pressure = stepper.fields.get(b).unknowns().getFirst().value();
      Phase update = nodes.set(own, statistic.updated(nodes.at(own), nodes.at(pressure)));
      held.add(own.field());
      updates.add(
          new ElementKernel("map", List.of(0, rows), List.of(), List.of(update), List.of()));
    }
    Program program = backend.compile(List.of(updates), 1);
    int[] cells = IntStream.range(0, discretization.mesh().cells()).toArray();
    Field whole = new DgGlobalField(name, size, cells, layout, held::get, ranks);
    return new PressureAccumulator.Gauge(
        _ -> program.run(0, 1),
        () -> held.forEach(backend::zero),
        whole,
        () -> sampler.mapLattice(),
        lattice -> sampler.sample(whole, _ -> 1, lattice),
        () -> sampler.pressureUnit());
  }

  @Override
  public void load(Scheme next) {
    scope.close();
    // The traces on faces need no clearing, since each step makes them anew.
    for (Acoustics.Fields block : stepper.fields) {
      for (AdamsBashforthState unknown : block.unknowns()) {
        for (int part = 0; part < AdamsBashforthState.PARTS.size(); part++) {
          backend.zero(unknown.field(part));
        }
      }
    }
    accumulators.clear();
    Stations stations = ((ShotSource) next).stations();
    if (!stations.discretization.equals(discretization)) {
      discretization = stations.discretization;
      for (int b = 0; b < layout.blocks.size(); b++) {
        Factors.fill(stepper.fields.get(b).factors().field(), layout.blocks.get(b), discretization);
      }
    }
    bind(stations);
  }

  private void bind(Stations stations) {
    scope = backend.scope();
    pointKernels = new PointKernels(scope, discretization, stations, layout, stepper.fields);
    drive = pointKernels::drive;
    sampler = new DgFieldSampler(discretization, stations);
    InitialPressure initial = stations.problem.initialPressure();
    if (initial != null) {
      startFrom(point -> initial.at(point) / stations.unit);
    }
  }

  /** The memory of a rank's fields, and of the two numberings of its traces. */
  public static long bytes(
      Backend backend, DgDiscretization discretization, Stations stations, int rank, int ranks) {
    LocalElementLayout layout = arrange(discretization, stations, rank, ranks);
    long bytes =
        backend.bytes(layout.traces()) + PointKernels.bytes(backend, discretization, stations);
    for (ElementBlock block : layout.blocks) {
      long field = backend.bytes(Shape.perElement(discretization.basis().size(), block.rows()));
      bytes += field * block.kind().unknowns() * AdamsBashforthState.PARTS.size();
      bytes += field * stations.problem.maps().ofPressure().size();
      bytes += backend.bytes(Factors.shape(block));
      bytes += 2L * Integer.BYTES * discretization.traceSize() * block.rows();
    }
    return bytes;
  }

  /** Puts the fluid at rest under a pressure, in the solver's units. */
  public void startFrom(ToDoubleFunction<Vec3> pressure) {
    AdamsBashforthStart.from(pressure, discretization, layout.blocks, stepper);
  }

  @Override
  public void advance(int firstStep, int steps, float[][] raw) {
    accumulators.advance(firstStep, steps, this::run);
    Fields.unpack(Fields.summed(pointKernels.samples(), ranks), firstStep, steps, raw);
  }

  private void run(int firstStep, int steps) {
    int[] step = {firstStep};
    Runnable runs =
        () -> {
          pointKernels.record(step[0]);
          stepper.step(step[0], drive);
        };
    for (; step[0] < firstStep + steps; step[0]++) {
      // Among ranks, inner cells must start while the traces travel.
      if (ranks.size() == 1) {
        backend.together(runs);
      } else {
        runs.run();
      }
    }
  }

  @Override
  public List<Field> state() {
    return accumulators.stateAfter(state);
  }

  @Override
  public Peak peak() {
    Worst worst = new Worst(0, 0);
    for (int b = 0; b < layout.blocks.size(); b++) {
      Backend.Peak peak = backend.peak(stepper.fields.get(b).unknowns().getFirst().field(0));
      int[] cells = layout.blocks.get(b).cells();
      worst =
          worse(worst, new Worst(peak.magnitude(), cells[Math.min(peak.y(), cells.length - 1)]));
    }
    worst = ranks.reduceObjects(worst, DgSolver::worse);
    return new Peak(worst.magnitude, discretization.mesh().shape(worst.cell).centre());
  }

  /** That of compression, from each cell's mean square at its nodes. It takes one field of four. */
  @Override
  public double energy() {
    int nodes = discretization.basis().size();
    double sum = 0;
    for (int b = 0; b < layout.blocks.size(); b++) {
      float[] pressures = Fields.read(stepper.fields.get(b).unknowns().getFirst().field(0));
      int[] cells = layout.blocks.get(b).cells();
      for (int row = 0; row < cells.length; row++) {
        double squares = 0;
        for (int n = row * nodes; n < (row + 1) * nodes; n++) {
          squares += (double) pressures[n] * pressures[n];
        }
        Material fluid = discretization.mesh().material(cells[row]);
        sum +=
            squares
                / nodes
                * discretization.mesh().shape(cells[row]).volume()
                / (2 * fluid.density() * fluid.vp() * fluid.vp());
      }
    }
    return ranks.reduce(sum, Reduction.SUM);
  }

  @Override
  public float[] sample(Quantity quantity, Lattice lattice, int steps) {
    return sampler.sample(quantity, lattice, state);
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
  public Optional<MeshCells> cells() {
    return Optional.of(sampler.cells());
  }

  @Override
  public double waitedSeconds() {
    return stepper.waitedSeconds();
  }

  /** The unknowns that only cells with so many stretches or more have. */
  private void addState(int stretches) {
    int[] cells =
        IntStream.range(0, discretization.mesh().cells())
            .filter(cell -> discretization.stretches(cell) >= stretches)
            .toArray();
    int parts = AdamsBashforthState.PARTS.size();
    for (int n = 0; cells.length > 0 && n < DgDiscretization.COMPONENTS * parts; n++) {
      int number = stretches * DgDiscretization.COMPONENTS + n / parts;
      int part = n % parts;
      IntFunction<Field> ofBlock = b -> stepper.fields.get(b).unknowns().get(number).field(part);
      state.add(
          new DgGlobalField(
              AdamsBashforthState.name(number, part),
              discretization.basis().size(),
              cells,
              layout,
              ofBlock,
              ranks));
    }
  }

  private static LocalElementLayout arrange(
      DgDiscretization discretization, Stations stations, int rank, int ranks) {
    return new LocalElementLayout(
        discretization, stations.cells(), LocalElementLayout.owners(discretization, ranks), rank);
  }

  private static Worst worse(Worst a, Worst b) {
    return Float.compare(b.magnitude, a.magnitude) > 0 ? b : a;
  }
}
