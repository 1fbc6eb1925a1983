package org.stoneley.earth.internal;

import java.io.Serializable;

/** An isotropic material. A fluid has a {@code vs} of 0, and an infinite Q means no loss. */
public record Material(double vp, double vs, double density, double qp, double qs)
    implements Serializable {
  public static Material lossless(double vp, double vs, double density) {
    return new Material(vp, vs, density, Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY);
  }

  public boolean isFluid() {
    return vs == 0;
  }
}
