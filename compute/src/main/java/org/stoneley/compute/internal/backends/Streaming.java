package org.stoneley.compute.internal.backends;

import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.gpu.GpuBackend;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Expr;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.GridKernel;
import org.stoneley.compute.internal.kernel.Shape;

/** The rate at which a back end moves data through memory: the ceiling of an unblocked stencil. */
public final class Streaming {
  private static final Box BOX = Box.of(512, 256, 256);

  private Streaming() {}

  /**
   * Times {@code a += b * c} on three fields of 128 MiB, and keeps the best pass. A point counts 16
   * bytes: three reads and one write. The fields stay allocated until the back end is closed.
   */
  private static double bytesPerSecond(Backend backend) {
    Shape shape = Shape.volume(BOX, 0);
    Field a = backend.allocate("a", shape);
    Expr product = backend.allocate("b", shape).times(backend.allocate("c", shape));
    return Timing.of(backend, "triad", GridKernel.over("triad", BOX).add(a, product).build())
        .bytesPerSecond();
  }

  /**
   * The copy bandwidth, counting reads and writes. A GPU's is that of its driver's own copy, which
   * owes nothing to our kernels. A CPU's is {@link #bytesPerSecond}, since its caches read every
   * line that a plain copy writes.
   */
  public static double copyBytesPerSecond(Backend backend) {
    return backend instanceof GpuBackend gpu ? gpu.copyBytesPerSecond() : bytesPerSecond(backend);
  }
}
