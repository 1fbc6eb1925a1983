package org.stoneley.compute.internal.backends;

import java.util.List;
import java.util.stream.Stream;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.Program;
import org.stoneley.compute.internal.analysis.Access;
import org.stoneley.compute.internal.kernel.ElementKernel;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.compute.internal.kernel.Shape;

/**
 * The measured time and memory traffic of one kernel run alone, for benchmarks.
 *
 * @param bytes the least traffic with memory: each value that it reads or writes, once
 */
public record Timing(String kernel, long bytes, double seconds) {
  private static final int REPEATS = 5;
  private static final long PATIENCE_NANOS = 20_000_000;

  /**
   * The best of several runs of one step each, so that no blocking in time can help. The kernel
   * changes its fields as usual.
   */
  public static Timing of(Backend backend, String name, Kernel kernel) {
    Program program = backend.compile(List.of(List.of(kernel)));
    long best = Long.MAX_VALUE;
    long began = System.nanoTime();
    for (int run = 0; run < REPEATS || System.nanoTime() - began < PATIENCE_NANOS; run++) {
      long start = System.nanoTime();
      program.run(0, 1);
      backend.finish();
      best = Math.min(best, System.nanoTime() - start);
    }
    long values = 0;
    for (Access access : Access.of(kernel)) {
      values += new Shape(access.points(), 0, access.field().shape().varies()).box().points();
    }
    if (kernel instanceof ElementKernel elements) {
      values +=
          Stream.concat(elements.gathers().stream(), elements.scatters().stream())
              .map(ElementKernel.Link::numbering)
              .distinct()
              .mapToLong(numbering -> numbering.points().length)
              .sum();
    }
    return new Timing(name, values * Float.BYTES, best * 1e-9);
  }

  public double bytesPerSecond() {
    return bytes / seconds;
  }
}
