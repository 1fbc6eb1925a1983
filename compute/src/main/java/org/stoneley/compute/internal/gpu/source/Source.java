package org.stoneley.compute.internal.gpu.source;

import java.util.List;
import org.stoneley.compute.internal.kernel.ElementKernel;
import org.stoneley.compute.internal.kernel.Filter;
import org.stoneley.compute.internal.kernel.Gather;
import org.stoneley.compute.internal.kernel.GridKernel;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.compute.internal.kernel.RealTransform;
import org.stoneley.compute.internal.kernel.Scatter;

/**
 * A printed kernel, and how to launch it. The text holds no extent or coefficient, so that one
 * compiled kernel serves many cases.
 *
 * @param arguments each an Integer, a Long, a Float, a field, or an int, long or float array to be
 *     put on the device
 * @param stepped whether the first argument is to be the number of the step
 */
public record Source(
    String text, List<Object> arguments, int blocks, int threads, boolean stepped) {
  /** The launches of a kernel that has work to do. */
  public static List<Source> of(Kernel kernel, Tiling tiling) {
    return switch (kernel) {
      case GridKernel grid -> List.of(new GridPrinter(grid, tiling.fitted(grid.box())).print());
      case ElementKernel elements -> new ElementPrinter(elements).print();
      case RealTransform real -> List.of(SpectralPrinter.print(real));
      case Filter filter -> SpectralPrinter.print(filter);
      case Scatter scatter -> List.of(SparsePrinter.print(scatter));
      case Gather gather -> List.of(SparsePrinter.print(gather));
    };
  }
}
