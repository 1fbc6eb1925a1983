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
  /** Calls with no rows raise a method's counters as real ones do, and cost almost nothing. */
  private static final int IDLE_CALLS = 100;

  private static final long CODELET_BYTES = 8192;

  private static final long PAUSE_NANOS = 500_000;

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
    calls.put(
        code,
        () -> {
          for (int i = 0; i < IDLE_CALLS; i++) {
            code.sum(zeros, 0, 0, weights, weights, columns, 0);
          }
        });
  }

  /** Adds a codelet that takes a stride of 0, and tables and weights that are all zeros. */
  public void add(Codelet code) {
    calls.computeIfAbsent(code, _ -> call(code));
  }

  /** Returns when all the methods are optimised, or when none has become so for a long while. */
  public void await() {
    List<Runnable> cold = new ArrayList<>(calls.values());
    long deadline = System.nanoTime() + PATIENCE_NANOS;
    while (!cold.isEmpty() && System.nanoTime() - deadline < 0) {
      long start = System.nanoTime();
      if (cold.removeIf(Warmup::isOptimised)) {
        deadline = System.nanoTime() + PATIENCE_NANOS;
      }
      // Leave the compilers at least half of this core.
      LockSupport.parkNanos(Math.max(PAUSE_NANOS, System.nanoTime() - start));
    }
  }

  /** Two rows of two vectors take every branch both ways, so that none is compiled as a trap. */
  private Runnable call(Loop loop, LoopCode code) {
    long rowBytes = 2L * loop.lanes() * Float.BYTES;
    long reach =
        loop.ops().stream()
            .filter(op -> op.code() == Loop.Code.LOAD || op.code() == Loop.Code.STORE)
            .mapToLong(Loop.Op::b)
            .max()
            .orElse(0);
    long zeros = arena.allocate(reach + rowBytes).address();
    long[] arguments = loop.arguments(rowBytes);
    for (int stream = 0; stream < loop.streams().size(); stream++) {
      arguments[loop.streamSlot(stream)] = zeros;
    }
    return () -> {
      for (int i = 0; i < IDLE_CALLS; i++) {
        code.run(arguments, 0, 0, 0, 0, 0, 0);
      }
      code.run(arguments, 0, 2, 0, 0, 0, 0);
    };
  }

  private Runnable call(Codelet code) {
    long zeros = arena.allocate(CODELET_BYTES).address();
    return () -> {
      for (int i = 0; i < IDLE_CALLS; i++) {
        code.run(zeros, zeros, 0, zeros, zeros, 0, 0);
      }
      code.run(zeros, zeros, 0, zeros, zeros, 2, 2);
    };
  }

  private static boolean isOptimised(Runnable call) {
    long before = THREADS.getCurrentThreadAllocatedBytes();
    call.run();
    return THREADS.getCurrentThreadAllocatedBytes() == before;
  }
}
