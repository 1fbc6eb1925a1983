package org.stoneley.compute.internal.cpu.code;

import com.sun.management.ThreadMXBean;
import java.lang.foreign.Arena;
import java.lang.foreign.ValueLayout;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;

/**
 * Calls generated methods on dummy data until HotSpot has optimised them. Before that they box
 * every vector and run about a hundred times slower, so the end of allocation shows that they are
 * ready.
 */
public final class Warmup {
  private static final int CALLS_PER_ROUND = 100;

  /** After this many calls a method is in the optimiser's queue, and more only take its core. */
  private static final int EAGER_CALLS = 3000;

  private static final long PAUSE_NANOS = 4_000_000;

  /** Giving up costs only speed, and some JVMs never optimise. */
  private static final long PATIENCE_NANOS = 20_000_000_000L;

  private static final ThreadMXBean THREADS =
      ManagementFactory.getPlatformMXBean(ThreadMXBean.class);

  private final Arena arena;
  private final Map<Object, Runnable> calls = new LinkedHashMap<>();

  /** Dummy data will live in the arena. */
  public Warmup(Arena arena) {
    this.arena = arena;
  }

  public void add(Loop loop, LoopCode code) {
    calls.computeIfAbsent(code, _ -> call(loop, code));
  }

  public void add(PatchCode code, int lanes) {
    long zeros = arena.allocate(ValueLayout.JAVA_FLOAT, lanes).address();
    float[] weights = new float[2];
    float[] columns = new float[lanes];
    calls.put(code, () -> code.sum(zeros, 0, 0, weights, weights, columns));
  }

  /** Returns when all the methods are optimised, or when none has become so for a long while. */
  public void await() {
    List<Runnable> cold = new ArrayList<>(calls.values());
    long deadline = System.nanoTime() + PATIENCE_NANOS;
    for (int round = 0; !cold.isEmpty() && System.nanoTime() - deadline < 0; round++) {
      boolean eager = round * CALLS_PER_ROUND < EAGER_CALLS;
      if (cold.removeIf(
          call -> isOptimised(call, eager ? CALLS_PER_ROUND : CALLS_PER_ROUND / 20))) {
        deadline = System.nanoTime() + PATIENCE_NANOS;
      } else if (!eager) {
        LockSupport.parkNanos(PAUSE_NANOS);
      }
    }
  }

  /** Two rows of two vectors take every branch both ways, so that none is compiled as a trap. */
  private Runnable call(Loop loop, LoopCode code) {
    long rowBytes = 2L * loop.lanes() * Float.BYTES;
    long reach =
        loop.ops().stream()
            .filter(op -> op.code() == Loop.Code.LOAD)
            .mapToLong(Loop.Op::b)
            .max()
            .orElse(0);
    long zeros = arena.allocate(reach + rowBytes).address();
    long[] arguments = loop.arguments(rowBytes);
    for (int stream = 0; stream < loop.streams().size(); stream++) {
      arguments[Loop.streamSlot(stream)] = zeros;
    }
    return () -> code.run(arguments, 0, 2, 0, 0);
  }

  private static boolean isOptimised(Runnable call, int times) {
    long before = THREADS.getCurrentThreadAllocatedBytes();
    for (int i = 0; i < times; i++) {
      call.run();
    }
    return THREADS.getCurrentThreadAllocatedBytes() == before;
  }
}
