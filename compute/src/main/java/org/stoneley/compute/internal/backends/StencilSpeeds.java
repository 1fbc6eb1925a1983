package org.stoneley.compute.internal.backends;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.Program;
import org.stoneley.compute.internal.cpu.CpuBackend;
import org.stoneley.compute.internal.gpu.DiskCache;
import org.stoneley.compute.internal.gpu.Gpu;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Expr;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.GridKernel;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.compute.internal.kernel.Shape;

/**
 * Measures points per second on a stencil of order 8, like that of the acoustic wave equation.
 *
 * <p>Each model of GPU is timed once in a process, so that a card that was busy is not shunned
 * afterwards. The CPU takes a second or two to warm up, so its rate is kept on disk.
 */
final class StencilSpeeds implements BackendSpeeds {
  /** Two fields of 64 MiB, which overflow most caches. */
  static final Box BOX = Box.of(512, 256, 128);

  private static final int RADIUS = 4;

  /** As many as the cpu back end takes in one pass through memory. */
  private static final int STEPS = 8;

  private static final int REPEATS = 3;

  /** A run that takes longer is not repeated. */
  private static final long PATIENCE_NANOS = 500_000_000;

  private final DiskCache cache;
  private final Box box;
  private final Map<String, Double> models = new HashMap<>();

  StencilSpeeds(DiskCache cache, Box box) {
    this.cache = cache;
    this.box = box;
  }

  @Override
  public double of(Gpu gpu) {
    return models.computeIfAbsent(gpu.device().traits().name(), _ -> measure(gpu.open()));
  }

  @Override
  public double ofCpuBeside(Gpu gpu) {
    if (!Backends.hasVectorApi()) {
      return 0;
    }
    int threads = Runtime.getRuntime().availableProcessors();
    // Machines may share a cache, and the GPU tells their kinds apart.
    String key =
        "speed of %s threads on %s beside %s".formatted(threads, box, gpu.device().traits());
    byte[] stored =
        cache.get(
            key,
            () ->
                ByteBuffer.allocate(Double.BYTES)
                    .putDouble(measure(new CpuBackend(threads)))
                    .array());
    return ByteBuffer.wrap(stored).getDouble();
  }

  private double measure(Backend backend) {
    try (backend) {
      Field now = backend.allocate("now", Shape.volume(box, RADIUS));
      Field before = backend.allocate("before", now.shape());
      Program steps = backend.compile(List.of(step(now, before), step(before, now)));
      long best = Long.MAX_VALUE;
      // A driver may compile and allocate at the first launch.
      steps.run(0, 2);
      backend.finish();
      for (int run = 0; run < REPEATS && (run == 0 || best < PATIENCE_NANOS); run++) {
        long start = System.nanoTime();
        steps.run(0, STEPS);
        backend.finish();
        best = Math.min(best, System.nanoTime() - start);
      }
      return 1e9 * STEPS * box.points() / best;
    }
  }

  private List<Kernel> step(Field from, Field to) {
    Expr star = from;
    for (Axis axis : Axis.values()) {
      for (int tap = 1; tap <= RADIUS; tap++) {
        star = star.plus(from.shifted(axis, tap).plus(from.shifted(axis, -tap)).times(0.1 / tap));
      }
    }
    return List.of(GridKernel.over("stencil", box).add(to, star).build());
  }
}
