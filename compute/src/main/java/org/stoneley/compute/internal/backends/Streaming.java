package org.stoneley.compute.internal.backends;

import java.util.List;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.Program;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Expr;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.GridKernel;
import org.stoneley.compute.internal.kernel.Shape;

/** The rate at which a back end moves data through memory: the ceiling of an unblocked stencil. */
public final class Streaming {
  private static final Box BOX = Box.of(512, 256, 256);
  private static final int REPEATS = 12;

  private Streaming() {}

  /**
   * Times {@code a += b * c} on three fields of 128 MiB, and keeps the best pass. A point counts 16
   * bytes: three reads and one write. The fields stay allocated until the back end is closed.
   */
  public static double bytesPerSecond(Backend backend) {
    Shape shape = Shape.volume(BOX, 0);
    Field a = backend.allocate("a", shape);
    Expr product = backend.allocate("b", shape).times(backend.allocate("c", shape));
    Program triad =
        backend.compile(List.of(List.of(GridKernel.over("triad", BOX).add(a, product).build())));
    long best = Long.MAX_VALUE;
    for (int step = 0; step < REPEATS; step++) {
      long start = System.nanoTime();
      triad.run(step, 1); // One step at a time, so that no blocking in time can help.
      best = Math.min(best, System.nanoTime() - start);
    }
    return 4.0 * Float.BYTES * BOX.points() / (best * 1e-9);
  }
}
