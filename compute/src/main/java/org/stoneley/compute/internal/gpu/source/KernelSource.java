package org.stoneley.compute.internal.gpu.source;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.stoneley.compute.internal.kernel.ActiveRegion;
import org.stoneley.compute.internal.kernel.ElementKernel;
import org.stoneley.compute.internal.kernel.Filter;
import org.stoneley.compute.internal.kernel.Gather;
import org.stoneley.compute.internal.kernel.GridKernel;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.compute.internal.kernel.RealTransform;
import org.stoneley.compute.internal.kernel.Scatter;

/**
 * The generated C source of a GPU kernel, and how to launch it. The text holds no extent or
 * coefficient, so that one compiled kernel serves many cases.
 *
 * @param arguments each an Integer, a Long, a Float, a field, a workspace, the step numbers, or an
 *     int, long or float array to be put on the device
 * @param stepped whether the first argument is to be the number of the step
 */
public record KernelSource(
    String text, List<Object> arguments, int blocks, int threads, boolean stepped) {
  /**
   * Stands for the table of step numbers. A launch in a graph cannot take a new argument at each
   * replay, so its first is the complement of a place in that table.
   */
  public record StepNumbers() {}

  /** Device memory with any contents. Launches that name the same one share it. */
  public static final class Workspace {
    private final long floats;

    Workspace(long floats) {
      this.floats = floats;
    }

    public long floats() {
      return floats;
    }
  }

  /** The launches of a kernel that has work to do. */
  public static List<KernelSource> of(
      Kernel kernel, GpuLimits limits, Function<GridKernel, Tiling> tiler) {
    return of(kernel, limits, tiler, null);
  }

  /** The same, in a program that may keep to a region. */
  public static List<KernelSource> of(
      Kernel kernel,
      GpuLimits limits,
      Function<GridKernel, Tiling> tiler,
      @Nullable ActiveRegion region) {
    return switch (kernel) {
      case GridKernel grid ->
          List.of(new GridPrinter(grid, tiler.apply(grid), region).print(limits));
      case ElementKernel elements -> new ElementPrinter(elements, limits).print();
      case RealTransform real -> List.of(SpectralPrinter.print(real, limits));
      case Filter filter -> SpectralPrinter.print(filter, limits);
      case Scatter scatter -> List.of(SparsePrinter.print(scatter, region));
      case Gather gather -> List.of(SparsePrinter.print(gather));
    };
  }
}
