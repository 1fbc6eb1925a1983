package org.stoneley.compute.internal.kernel;

import java.util.List;

/**
 * Transforms real values along y, with exp(-2πi jk/n), or back. The two fields may be one. The
 * inverse ignores the imaginary parts at 0 and at Nyquist.
 *
 * @param box the real points, which start at 0 along x and y
 */
public record RealTransform(Field source, Field target, Box box, boolean inverse)
    implements Spectral {
  @Override
  public Box read() {
    return inverse ? Spectral.spectrum(box) : box;
  }

  @Override
  public Box written() {
    return inverse ? box : Spectral.spectrum(box);
  }

  @Override
  public List<Field> targets() {
    return List.of(target);
  }
}
