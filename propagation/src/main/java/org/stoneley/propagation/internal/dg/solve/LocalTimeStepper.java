package org.stoneley.propagation.internal.dg.solve;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.Program;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.compute.internal.kernel.Numbering;
import org.stoneley.parallel.Communicator;
import org.stoneley.propagation.internal.dg.mesh.TetMesh;

/**
 * Local time stepping on one rank: holds the fields and kernels of its blocks of elements, and
 * steps each time-step level when it is due.
 */
final class LocalTimeStepper {
  /** What the cells of a level do together. */
  private enum Task {
    TRACES,
    HALFWAY_TRACES,
    INNER_STEP,
    RIM_STEP
  }

  /** What follows the step of a level that has this number. */
  interface Drive {
    void after(int level, int step);
  }

  final List<Acoustics.Fields> fields = new ArrayList<>();

  private final DgDiscretization discretization;
  private final LocalElementLayout layout;
  private final Halo halo;
  private final Program program;

  /** The program's phase for each task and level. */
  private final Map<Task, Integer> firstPhases = new EnumMap<>(Task.class);

  LocalTimeStepper(
      Backend backend,
      Communicator ranks,
      DgDiscretization discretization,
      LocalElementLayout layout) {
    this.discretization = discretization;
    this.layout = layout;
    Field traces = backend.allocate("traces", layout.traces());
    halo = new Halo(ranks, layout, traces, discretization.basis().faceSize());
    List<List<Kernel>> phases = new ArrayList<>();
    for (Task task : Task.values()) {
      firstPhases.put(task, phases.size());
      IntStream.rangeClosed(0, discretization.levels().last())
          .forEach(_ -> phases.add(new ArrayList<>()));
    }
    Acoustics acoustics = new Acoustics(discretization.basis());
    for (ElementBlock block : layout.blocks) {
      Acoustics.Fields own = Acoustics.Fields.allocate(backend, block, discretization);
      fields.add(own);
      int level = block.kind().level();
      Numbering outward = outward(block);
      for (Task task : List.of(Task.TRACES, Task.HALFWAY_TRACES)) {
        boolean halfway = task == Task.HALFWAY_TRACES;
        int rows = !halfway ? block.rows() : level == 0 ? 0 : ElementBlock.padded(block.seam());
        if (rows > 0) {
          List<Kernel> phase = phases.get(phase(task, level));
          phase.addAll(
              RowRuns.clear(traces, block.firstPoint(), (long) rows * discretization.traceSize()));
          phase.add(acoustics.traces(own, rows, halfway, traces, outward));
        }
      }
      phases
          .get(phase(block.kind().rim() ? Task.RIM_STEP : Task.INNER_STEP, level))
          .add(acoustics.step(own, block.rows(), traces, inward(block)));
    }
    for (int level = 0; level <= discretization.levels().last(); level++) {
      List<Kernel> packing = halo.packing(backend, level);
      phases.get(phase(Task.TRACES, level)).addAll(packing);
      phases.get(phase(Task.HALFWAY_TRACES, level)).addAll(packing);
    }
    program = backend.compile(phases, 1);
  }

  /** Takes one step of the last level. */
  void step(int step, Drive drive) {
    int last = discretization.levels().last();
    for (int tick = 0; tick < 1 << last; tick++) {
      int due = Math.min(last, Integer.numberOfTrailingZeros(tick));
      tick(due);
      for (int level = 0; level <= due; level++) {
        drive.after(level, ((step << last) + tick) >> level);
      }
    }
  }

  /** Steps the levels up to this one. The next is then halfway through a step of its own. */
  void tick(int due) {
    int shown = Math.min(due + 1, discretization.levels().last());
    for (int level = 0; level <= shown; level++) {
      run(level <= due ? Task.TRACES : Task.HALFWAY_TRACES, level);
    }
    halo.start(shown);
    for (int level = 0; level <= due; level++) {
      run(Task.INNER_STEP, level);
    }
    halo.finish(shown);
    for (int level = 0; level <= due; level++) {
      run(Task.RIM_STEP, level);
    }
  }

  double waitedSeconds() {
    return halo.waitedSeconds();
  }

  private void run(Task task, int level) {
    program.run(phase(task, level), 1);
  }

  private int phase(Task task, int level) {
    return firstPhases.getOrDefault(task, 0) + level;
  }

  private Numbering outward(ElementBlock block) {
    int[] points = new int[block.rows() * discretization.traceSize()];
    Arrays.setAll(points, n -> block.firstPoint() + n);
    return new Numbering(discretization.traceSize(), points);
  }

  /** Nothing comes in through an absorbing face, which is the condition {@code p = Z n·v}. */
  private Numbering inward(ElementBlock block) {
    int faceSize = discretization.basis().faceSize();
    int[] points = new int[block.rows() * discretization.traceSize()];
    Arrays.fill(points, Numbering.NONE);
    for (int n = 0; n < 4 * block.cells().length; n++) {
      int cell = block.cells()[n / 4];
      int across = discretization.mesh().across(cell, n % 4);
      if (across != TetMesh.ABSORBING) {
        int first = layout.point(across == TetMesh.FREE ? 4 * cell + n % 4 : across);
        for (int node = 0; node < faceSize; node++) {
          points[n * faceSize + node] = first + node;
        }
      }
    }
    return new Numbering(discretization.traceSize(), points);
  }
}
