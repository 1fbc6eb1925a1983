package org.stoneley.waves;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;
import org.stoneley.compute.internal.Backend;
import org.stoneley.formats.BadInputException;
import org.stoneley.parallel.task.Task;
import org.stoneley.parallel.task.Tasks;
import org.stoneley.propagation.internal.run.Devices;

/** How many of a survey's shots run at once, and how they are handed out as tasks. */
final class ShotScheduling {
  private static final long POLL_NANOS = 1_000_000;

  private ShotScheduling() {}

  static void requireFitForPool(RunSetup setup) {
    if (setup.solver().containsKey("checkpoint_every")) {
      throw new BadInputException(
          "A pool keeps no checkpoints: a lost shot starts again. Leave `checkpoint_every` out.");
    }
    if (setup.solver().containsKey("threads") || setup.solver().containsKey("ranks")) {
      throw new BadInputException(
          "A node runs a shot on its one processor. Leave `threads` and `ranks` out.");
    }
  }

  /** A plan's back end with so many threads, which the caller closes. */
  static Backend backend(RunSetup setup, Plan plan, int threads) {
    OptionalInt device = setup.subject().file().options().overriddenBy(setup.solver()).device();
    return Devices.open(plan.backend(), threads, device);
  }

  /** As many of so many shots as there are threads for, and memory, if each takes these bytes. */
  static int mostAtOnce(RunSetup setup, Plan plan, long bytes, int shots) {
    try (Backend backend = backend(setup, plan, 1)) {
      return Math.clamp(
          backend.availableBytes() * 3 / 4 / bytes, 1, Math.clamp(plan.threads(), 1, shots));
    }
  }

  /**
   * Submits shots a few at a time, and hands each on as it ends. That is not in order, or one slow
   * node would keep the others idle.
   *
   * @param meanwhile is called often, while no shot has ended
   */
  static <R> void run(
      Tasks tasks,
      List<Integer> shots,
      IntFunction<Task<R>> task,
      ObjIntConsumer<Future<R>> ended,
      Runnable meanwhile) {
    Map<Integer, Future<R>> running = new LinkedHashMap<>();
    for (int made = 0; made < shots.size() || !running.isEmpty(); ) {
      int window = tasks.workers() <= 1 ? 1 : 2 * tasks.workers();
      for (; made < shots.size() && running.size() < window; made++) {
        running.put(shots.get(made), tasks.submit(task.apply(shots.get(made))));
      }
      int shot = firstToEnd(running, meanwhile);
      ended.accept(Objects.requireNonNull(running.remove(shot)), shot);
    }
  }

  static void pause() {
    LockSupport.parkNanos(POLL_NANOS);
  }

  private static <R> int firstToEnd(Map<Integer, Future<R>> running, Runnable meanwhile) {
    while (true) {
      for (Map.Entry<Integer, Future<R>> shot : running.entrySet()) {
        if (shot.getValue().isDone()) {
          return shot.getKey();
        }
      }
      meanwhile.run();
      pause();
    }
  }
}
