package org.stoneley.waves.internal.dg.solve;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Shape;
import org.stoneley.earth.internal.Material;
import org.stoneley.earth.internal.Vec3;
import org.stoneley.parallel.Communicator;
import org.stoneley.parallel.Reduction;
import org.stoneley.waves.internal.method.Cells;
import org.stoneley.waves.internal.method.Fields;
import org.stoneley.waves.internal.method.Lattice;
import org.stoneley.waves.internal.method.Quantity;
import org.stoneley.waves.internal.method.Solver;
import org.stoneley.waves.internal.problem.InitialPressure;

/** One rank's part of a run. With more than one, each method is collective. */
public final class DgSolver implements Solver {
  private record Worst(float magnitude, int cell) implements Serializable {}

  private final Backend backend;
  private final Communicator ranks;
  private final Setup setup;
  private final Arrangement arrangement;
  private final Stepper stepper;
  private final Taps taps;
  private final Stepper.Drive drive;
  private final Pictures pictures;
  private final List<Field> state = new ArrayList<>();

  public DgSolver(Backend backend, Communicator ranks, Setup setup, Stations stations) {
    this.backend = backend;
    this.ranks = ranks;
    this.setup = setup;
    arrangement = arrange(setup, stations, ranks.rank(), ranks.size());
    stepper = new Stepper(backend, ranks, setup, arrangement);
    taps = new Taps(backend, setup, stations, arrangement, stepper.fields);
    drive = taps::drive;
    pictures = new Pictures(setup, stations);
    for (int stretches = 0; stretches <= 3; stretches++) {
      addState(stretches);
    }
    InitialPressure initial = stations.problem.initialPressure();
    if (initial != null) {
      startFrom(point -> initial.at(point) / stations.unit);
    }
  }

  /** The memory of a rank's fields, and of the two numberings of its traces. */
  public static long bytes(Backend backend, Setup setup, Stations stations, int rank, int ranks) {
    Arrangement arrangement = arrange(setup, stations, rank, ranks);
    long bytes = backend.bytes(arrangement.traces()) + Taps.bytes(backend, setup, stations);
    for (Block block : arrangement.blocks) {
      long field = backend.bytes(Shape.perElement(setup.basis().size(), block.rows()));
      bytes += field * block.kind().unknowns() * Unknown.PARTS.size();
      bytes += backend.bytes(Factors.shape(block));
      bytes += 2L * Integer.BYTES * setup.traceSize() * block.rows();
    }
    return bytes;
  }

  /** Puts the fluid at rest under a pressure, in the solver's units. */
  public void startFrom(ToDoubleFunction<Vec3> pressure) {
    Start.from(pressure, setup, arrangement.blocks, stepper);
  }

  @Override
  public void advance(int firstStep, int steps, float[][] raw) {
    for (int step = firstStep; step < firstStep + steps; step++) {
      taps.record(step);
      stepper.step(step, drive);
    }
    Fields.unpack(Fields.summed(taps.samples(), ranks), firstStep, steps, raw);
  }

  @Override
  public List<Field> state() {
    return List.copyOf(state);
  }

  @Override
  public Peak peak() {
    Worst worst = new Worst(0, 0);
    for (int b = 0; b < arrangement.blocks.size(); b++) {
      Backend.Peak peak = backend.peak(stepper.fields.get(b).unknowns().getFirst().field(0));
      int[] cells = arrangement.blocks.get(b).cells();
      worst =
          worse(worst, new Worst(peak.magnitude(), cells[Math.min(peak.y(), cells.length - 1)]));
    }
    worst = ranks.reduceObjects(worst, DgSolver::worse);
    return new Peak(worst.magnitude, setup.mesh().shape(worst.cell).centre());
  }

  /** That of compression, from each cell's mean square at its nodes. It takes one field of four. */
  @Override
  public double energy() {
    int nodes = setup.basis().size();
    double sum = 0;
    for (int b = 0; b < arrangement.blocks.size(); b++) {
      float[] pressures = Fields.read(stepper.fields.get(b).unknowns().getFirst().field(0));
      int[] cells = arrangement.blocks.get(b).cells();
      for (int row = 0; row < cells.length; row++) {
        double squares = 0;
        for (int n = row * nodes; n < (row + 1) * nodes; n++) {
          squares += (double) pressures[n] * pressures[n];
        }
        Material fluid = setup.mesh().material(cells[row]);
        sum +=
            squares
                / nodes
                * setup.mesh().shape(cells[row]).volume()
                / (2 * fluid.density() * fluid.vp() * fluid.vp());
      }
    }
    return ranks.reduce(sum, Reduction.SUM);
  }

  @Override
  public float[] sample(Quantity quantity, Lattice lattice, int steps) {
    return pictures.sample(quantity, lattice, state);
  }

  @Override
  public Optional<Cells> cells() {
    return Optional.of(pictures.cells());
  }

  @Override
  public double waitedSeconds() {
    return stepper.waitedSeconds();
  }

  /** The unknowns that only cells with so many stretches or more have. */
  private void addState(int stretches) {
    int[] cells =
        IntStream.range(0, setup.mesh().cells())
            .filter(cell -> setup.stretches(cell) >= stretches)
            .toArray();
    int parts = Unknown.PARTS.size();
    for (int n = 0; cells.length > 0 && n < Setup.COMPONENTS * parts; n++) {
      int number = stretches * Setup.COMPONENTS + n / parts;
      int part = n % parts;
      IntFunction<Field> ofBlock = b -> stepper.fields.get(b).unknowns().get(number).field(part);
      state.add(
          new WholeField(
              Unknown.name(number, part),
              setup.basis().size(),
              cells,
              arrangement,
              ofBlock,
              ranks));
    }
  }

  private static Arrangement arrange(Setup setup, Stations stations, int rank, int ranks) {
    return new Arrangement(setup, stations.cells(), Arrangement.owners(setup, ranks), rank);
  }

  private static Worst worse(Worst a, Worst b) {
    return Float.compare(b.magnitude, a.magnitude) > 0 ? b : a;
  }
}
