package org.stoneley.earth.internal;

import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Vec3;

/**
 * An elastic stiffness in pascals, as Voigt's 6 by 6 matrix: xx, yy, zz, yz, xz, xy, with shear
 * strains doubled.
 */
public final class Anisotropy implements Serializable {
  private static final int[][] VOIGT = {{0, 5, 4}, {5, 1, 3}, {4, 3, 2}};
  private static final int[][] PAIRS = {{0, 0}, {1, 1}, {2, 2}, {1, 2}, {0, 2}, {0, 1}};

  /** Constants that are typed to six digits differ by this share. */
  private static final double ROUNDING = 1e-5;

  private final double[] c;

  private Anisotropy(double[] c) {
    this.c = c;
  }

  /** From the 21 constants of the upper triangle, row by row. */
  public static Anisotropy of(double... upper) {
    double[] c = new double[36];
    int n = 0;
    for (int i = 0; i < 6; i++) {
      for (int j = i; j < 6; j++) {
        c[6 * i + j] = upper[n];
        c[6 * j + i] = upper[n++];
      }
    }
    return new Anisotropy(c);
  }

  /** Transverse isotropy about z, from Love's A, C, F, L and N. */
  public static Anisotropy love(double a, double c, double f, double l, double n) {
    return of(a, a - 2 * n, f, 0, 0, 0, a, f, 0, 0, 0, c, 0, 0, 0, l, 0, 0, l, 0, n);
  }

  /** Transverse isotropy about z, from the speeds across (h) and along (v) that axis. */
  public static Anisotropy ofSpeeds(
      double density, double vph, double vpv, double vsh, double vsv, double eta) {
    double a = density * vph * vph;
    double l = density * vsv * vsv;
    return love(a, density * vpv * vpv, eta * (a - 2 * l), l, density * vsh * vsh);
  }

  /**
   * Transverse isotropy about z, from the speeds along it and Thomsen's (1986) exact parameters. A
   * delta that no solid can have gives NaN, which is not positive definite.
   */
  public static Anisotropy thomsen(
      double density, double vp, double vs, double epsilon, double delta, double gamma) {
    double c = density * vp * vp;
    double l = density * vs * vs;
    double f = Math.sqrt((c - l) * (c * (1 + 2 * delta) - l)) - l;
    return love(c * (1 + 2 * epsilon), c, f, l, l * (1 + 2 * gamma));
  }

  /** A constant, with indices from 0. */
  public double c(int i, int j) {
    return c[6 * i + j];
  }

  /**
   * The same solid turned so that its z axis is tilted from the vertical, with the lower end toward
   * an azimuth clockwise from north. Both are in degrees.
   */
  public Anisotropy tilted(double tilt, double azimuth) {
    if (tilt == 0 && azimuth == 0) {
      return this;
    }
    double sin = StrictMath.sin(Math.toRadians(tilt));
    double cos = StrictMath.cos(Math.toRadians(tilt));
    double east = StrictMath.sin(Math.toRadians(azimuth));
    double north = StrictMath.cos(Math.toRadians(azimuth));
    return turned(
        new Vec3(cos * north, cos * east, -sin),
        new Vec3(-east, north, 0),
        new Vec3(sin * north, sin * east, cos));
  }

  /** The same solid with its x, y and z along three orthonormal vectors (Bond's matrix). */
  public Anisotropy turned(Vec3 x, Vec3 y, Vec3 z) {
    Vec3[] axes = {x, y, z};
    double[] bond = new double[36];
    for (int i = 0; i < 6; i++) {
      for (int p = 0; p < 3; p++) {
        for (int q = 0; q < 3; q++) {
          bond[6 * i + VOIGT[p][q]] += axes[p].get(PAIRS[i][0]) * axes[q].get(PAIRS[i][1]);
        }
      }
    }
    double[] upper = new double[21];
    int n = 0;
    for (int i = 0; i < 6; i++) {
      double[] row = new double[6];
      for (int k = 0; k < 36; k++) {
        row[k % 6] += bond[6 * i + k / 6] * c[k];
      }
      for (int j = i; j < 6; j++, n++) {
        for (int k = 0; k < 6; k++) {
          upper[n] += row[k] * bond[6 * j + k];
        }
      }
    }
    return of(upper);
  }

  /**
   * Whether it is transversely isotropic about z (VTI), but for rounding, and Thomsen's parameters
   * can describe it.
   */
  public boolean isVti() {
    Anisotropy upright = love(c(0, 0), c(2, 2), c(0, 2), c(3, 3), c(5, 5));
    return c(2, 2) > c(3, 3)
        && c(0, 2) > -c(3, 3)
        && IntStream.range(0, c.length)
            .allMatch(n -> Math.abs(c[n] - upright.c[n]) <= ROUNDING * c(2, 2));
  }

  /** Thomsen's ε, of a VTI solid. */
  public double epsilon() {
    return (c(0, 0) / c(2, 2) - 1) / 2;
  }

  /** Thomsen's δ, of a VTI solid. */
  public double delta() {
    double coupling = c(0, 2) + c(3, 3);
    double gap = c(2, 2) - c(3, 3);
    return (coupling * coupling - gap * gap) / (2 * c(2, 2) * gap);
  }

  /** Thomsen's γ, of a VTI solid. */
  public double gamma() {
    return (c(5, 5) / c(3, 3) - 1) / 2;
  }

  /** Voigt's average. */
  public double bulkModulus() {
    return (c(0, 0) + c(1, 1) + c(2, 2) + 2 * (c(0, 1) + c(0, 2) + c(1, 2))) / 9;
  }

  /** Voigt's average. */
  public double shearModulus() {
    double normal = c(0, 0) + c(1, 1) + c(2, 2) - c(0, 1) - c(0, 2) - c(1, 2);
    return (normal + 3 * (c(3, 3) + c(4, 4) + c(5, 5))) / 15;
  }

  /** Whether every strain stores energy: all the pivots of elimination are positive. */
  boolean isPositiveDefinite() {
    double[] a = c.clone();
    for (int k = 0; k < 6; k++) {
      if (!(a[7 * k] > 1e-12 * c[7 * k] && Double.isFinite(a[7 * k]))) {
        return false;
      }
      for (int i = k + 1; i < 6; i++) {
        for (int j = k + 1; j < 6; j++) {
          a[6 * i + j] -= a[6 * i + k] * a[6 * k + j] / a[7 * k];
        }
      }
    }
    return true;
  }

  /** The three phase speeds along a unit vector, slowest first, from Christoffel's matrix. */
  public double[] speeds(Vec3 direction, double density) {
    double[] g = new double[6];
    for (int n = 0; n < 6; n++) {
      for (int j = 0; j < 3; j++) {
        for (int l = 0; l < 3; l++) {
          g[n] +=
              c(VOIGT[PAIRS[n][0]][j], VOIGT[PAIRS[n][1]][l]) * direction.get(j) * direction.get(l);
        }
      }
    }
    double mean = (g[0] + g[1] + g[2]) / 3;
    Vec3 x = new Vec3(g[0] - mean, g[5], g[4]);
    Vec3 y = new Vec3(g[5], g[1] - mean, g[3]);
    Vec3 z = new Vec3(g[4], g[3], g[2] - mean);
    double size = Math.sqrt((x.dot(x) + y.dot(y) + z.dot(z)) / 6);
    double cosine = size == 0 ? 0 : x.dot(y.cross(z)) / (2 * size * size * size);
    double angle = StrictMath.acos(Math.clamp(cosine, -1, 1));
    return IntStream.of(1, 2, 0)
        .mapToDouble(k -> mean + 2 * size * StrictMath.cos((angle + 2 * Math.PI * k) / 3))
        .map(modulus -> Math.sqrt(modulus / density))
        .toArray();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Anisotropy same && Arrays.equals(c, same.c);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(c);
  }
}
