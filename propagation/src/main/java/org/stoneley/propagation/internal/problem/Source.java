package org.stoneley.propagation.internal.problem;

import java.io.Serializable;
import org.stoneley.base.Vec3;

/** A point source. Its wavelet multiplies its strength, not the rate of it. */
public sealed interface Source extends Serializable {
  Vec3 position();

  Wavelet wavelet();

  /** Gives {@code p = amplitude * w(t - r/c) / r} in a uniform fluid. It lies in a fluid. */
  record Pressure(Vec3 position, Wavelet wavelet, double amplitude) implements Source {}

  /** A force in newtons, in a solid or a fluid. */
  record Force(Vec3 position, Wavelet wavelet, Vec3 force) implements Source {}

  /** A moment tensor in newton metres. It lies in a solid. */
  record Moment(
      Vec3 position,
      Wavelet wavelet,
      double xx,
      double yy,
      double zz,
      double xy,
      double xz,
      double yz)
      implements Source {}
}
