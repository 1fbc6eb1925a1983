package org.stoneley.propagation;

import java.io.Serializable;
import java.util.Objects;
import org.stoneley.base.Vec3;
import org.stoneley.base.internal.Require;

/**
 * A point source. Its wavelet multiplies its strength, not the rate of it.
 *
 * {@snippet :
 * Source airGun = Source.pressure(new Vec3(500, 250, 10), Wavelet.ricker(12));
 * Source hammer = new Source.Force(new Vec3(20, 5, 0), Wavelet.ricker(40), new Vec3(0, 0, 1e4));
 * }
 */
public sealed interface Source extends Serializable {
  Vec3 position();

  Wavelet wavelet();

  /** The size of the amplitude, the force or the scalar moment. */
  double strength();

  /** The same source at another position. */
  Source at(Vec3 other);

  /** A pressure source whose amplitude is 1 Pa at 1 m. */
  static Source pressure(Vec3 position, Wavelet wavelet) {
    return new Pressure(position, wavelet, 1);
  }

  /** Gives {@code p = amplitude * w(t - r/c) / r} in a uniform fluid. It lies in a fluid. */
  record Pressure(Vec3 position, Wavelet wavelet, double amplitude) implements Source {
    public Pressure {
      Require.finite("position", position);
      Objects.requireNonNull(wavelet, "wavelet");
      Require.finite("amplitude", amplitude);
    }

    @Override
    public double strength() {
      return Math.abs(amplitude);
    }

    @Override
    public Pressure at(Vec3 other) {
      return new Pressure(other, wavelet, amplitude);
    }
  }

  /** A force in newtons, in a solid or a fluid. */
  record Force(Vec3 position, Wavelet wavelet, Vec3 force) implements Source {
    public Force {
      Require.finite("position", position);
      Objects.requireNonNull(wavelet, "wavelet");
      Require.finite("force", force);
    }

    @Override
    public double strength() {
      return force.length();
    }

    @Override
    public Force at(Vec3 other) {
      return new Force(other, wavelet, force);
    }
  }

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
      implements Source {
    public Moment {
      Require.finite("position", position);
      Objects.requireNonNull(wavelet, "wavelet");
      Require.finite("moment", xx + yy + zz + xy + xz + yz);
    }

    @Override
    public double strength() {
      return Math.sqrt((xx * xx + yy * yy + zz * zz) / 2 + xy * xy + xz * xz + yz * yz);
    }

    @Override
    public Moment at(Vec3 other) {
      return new Moment(other, wavelet, xx, yy, zz, xy, xz, yz);
    }
  }
}
