package org.stoneley.waves.internal.dg.solve;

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
import org.stoneley.waves.internal.dg.mesh.TetMesh;

/** One rank's blocks on a back end, and the order in which their levels step. */
final class Stepper {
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

  private final Setup setup;
  private final Arrangement arrangement;
  private final Halo halo;
  private final Program program;

  /** The program's phase for each task and level. */
  private final Map<Task, Integer> firstPhases = new EnumMap<>(Task.class);

  Stepper(Backend backend, Communicator ranks, Setup setup, Arrangement arrangement) {
    this.setup = setup;
    this.arrangement = arrangement;
    Field traces = backend.allocate("traces", arrangement.traces());
    halo = new Halo(ranks, arrangement, traces, setup.basis().faceSize());
    List<List<Kernel>> phases = new ArrayList<>();
    for (Task task : Task.values()) {
      firstPhases.put(task, phases.size());
      IntStream.rangeClosed(0, setup.levels().last()).forEach(_ -> phases.add(new ArrayList<>()));
    }
    Acoustics acoustics = new Acoustics(setup.basis());
    for (Block block : arrangement.blocks) {
      Acoustics.Fields own = Acoustics.Fields.allocate(backend, block, setup);
      fields.add(own);
      int level = block.kind().level();
      Numbering outward = outward(block);
      for (Task task : List.of(Task.TRACES, Task.HALFWAY_TRACES)) {
        boolean halfway = task == Task.HALFWAY_TRACES;
        int rows = !halfway ? block.rows() : level == 0 ? 0 : Block.padded(block.seam());
        if (rows > 0) {
          List<Kernel> phase = phases.get(phase(task, level));
          phase.addAll(Rows.clear(traces, block.firstPoint(), (long) rows * setup.traceSize()));
          phase.add(acoustics.traces(own, rows, halfway, traces, outward));
        }
      }
      phases
          .get(phase(block.kind().rim() ? Task.RIM_STEP : Task.INNER_STEP, level))
          .add(acoustics.step(own, block.rows(), traces, inward(block)));
    }
    for (int level = 0; level <= setup.levels().last(); level++) {
      List<Kernel> packing = halo.packing(backend, level);
      phases.get(phase(Task.TRACES, level)).addAll(packing);
      phases.get(phase(Task.HALFWAY_TRACES, level)).addAll(packing);
    }
    program = backend.compile(phases, 1);
  }

  /** Takes one step of the last level. */
  void step(int step, Drive drive) {
    int last = setup.levels().last();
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
    int shown = Math.min(due + 1, setup.levels().last());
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

  private Numbering outward(Block block) {
    int[] points = new int[block.rows() * setup.traceSize()];
    Arrays.setAll(points, n -> block.firstPoint() + n);
    return new Numbering(setup.traceSize(), points);
  }

  /** Nothing comes in through an absorbing face, which is the condition {@code p = Z n·v}. */
  private Numbering inward(Block block) {
    int faceSize = setup.basis().faceSize();
    int[] points = new int[block.rows() * setup.traceSize()];
    Arrays.fill(points, Numbering.NONE);
    for (int n = 0; n < 4 * block.cells().length; n++) {
      int cell = block.cells()[n / 4];
      int across = setup.mesh().across(cell, n % 4);
      if (across != TetMesh.ABSORBING) {
        int first = arrangement.point(across == TetMesh.FREE ? 4 * cell + n % 4 : across);
        for (int node = 0; node < faceSize; node++) {
          points[n * faceSize + node] = first + node;
        }
      }
    }
    return new Numbering(setup.traceSize(), points);
  }
}
