package org.stoneley.compute.internal.gpu.source;

import java.util.List;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Shape;

/**
 * The source of the GPU kernels that serve any field: packing, unpacking and finding the peak. They
 * walk a box in packed order, x fastest, and share their first parameters: the field, then those
 * that {@link #walk} lists.
 */
public final class FieldKernels {
  public static final int THREADS = 256;

  private static final String HEAD =
      "KERNEL("
          + THREADS
          + ") "
          + Preludes.ENTRY
          + "(BUFFER(float) field, const i64 corner, const i64 yStride, const i64 zStride, const int width, const int rows,\n";

  private static final String COPY =
      HEAD
          + """
              BUFFER(float) packed, const int first, const int count, const int place) {
            const int n = BLOCK * 256 + THREAD;
            if (n < count) {
              const int row = (first + n) / width;
              const i64 at = corner + (first + n) % width + row % rows * yStride + row / rows * zStride;
              COPY;
            }
          }
          """;

  /** Copies {@code count} values, from number {@code first} on, to a place in the packed buffer. */
  public static final String PACK = COPY.replace("COPY", "packed[place + n] = field[at]");

  /** The reverse of {@link #PACK}. */
  public static final String UNPACK = COPY.replace("COPY", "field[at] = packed[place + n]");

  /**
   * Each block scans every so many rows, and writes the bits of its largest magnitude and the
   * number of the first value that has it. Magnitudes sort as their bits do, with NaN on top.
   */
  public static final String PEAK =
      HEAD
          + """
              BUFFER(i64) peaks, const int blocks, const int planes) {
            SHARED int largest[256];
            SHARED i64 places[256];
            int best = -1;
            i64 place = 0;
            for (int row = BLOCK * 8 + THREAD / 32; row < rows * planes; row += blocks * 8) {
              const i64 at = corner + row % rows * yStride + row / rows * zStride;
              for (int x = THREAD % 32; x < width; x += 32) {
                const int bits = BITS(field[at + x]) & 0x7fffffff;
                const int magnitude = bits > 0x7f800000 ? 0x7fc00000 : bits;
                if (magnitude > best) {
                  best = magnitude;
                  place = (i64) row * width + x;
                }
              }
            }
            largest[THREAD] = best;
            places[THREAD] = place;
            BARRIER;
            if (THREAD == 0) {
              for (int n = 1; n < 256; n++) {
                if (largest[n] > best || (largest[n] == best && places[n] < place)) {
                  best = largest[n];
                  place = places[n];
                }
              }
              peaks[2 * BLOCK] = best;
              peaks[2 * BLOCK + 1] = place;
            }
          }
          """;

  private FieldKernels() {}

  /** The arguments that describe a part of a field. */
  public static List<Number> walk(Shape shape, Box part) {
    Strides strides = Strides.of(shape);
    return List.of(
        strides.offset(part.x0(), part.y0(), part.z0()),
        strides.y(),
        strides.z(),
        part.size(Axis.X),
        part.size(Axis.Y));
  }
}
