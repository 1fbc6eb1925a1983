package org.stoneley.compute.internal.kernel;

import java.util.List;

/**
 * A part of a convolution by Fourier transforms, of any lengths.
 *
 * <p>A {@link RealTransform} along y leaves the real and imaginary parts of frequency k in rows 2k
 * and 2k + 1 of each plane, and a {@link Filter} does the rest. The first works in planes of one z,
 * and the second in slabs of one k, so ranks can transpose between them. No transform is scaled,
 * and none flushes. Their fields are volumes with no halo, exactly as long along x as the box.
 */
public sealed interface Spectral extends Kernel permits RealTransform, Filter {
  /** The points that are read, of {@link #source}. */
  Box read();

  /** The points that are written, of each of the {@link #targets}. */
  Box written();

  Field source();

  List<Field> targets();

  /** The box that holds the transform along y of some real points. */
  static Box spectrum(Box points) {
    return points.with(Axis.Y, 0, 2 * (points.size(Axis.Y) / 2 + 1));
  }
}
