package org.stoneley.propagation.internal.fd.grid;

/**
 * Where a velocity or a stress lives in a cell of the staggered grid: on a face or at the centre,
 * along each axis.
 */
public enum Stagger {
  NORMAL(false, false, false),
  VX(true, false, false),
  VY(false, true, false),
  VZ(false, false, true),
  YZ(false, true, true),
  XZ(true, false, true),
  XY(true, true, false);

  private final boolean x;
  private final boolean y;
  private final boolean z;

  Stagger(boolean x, boolean y, boolean z) {
    this.x = x;
    this.y = y;
    this.z = z;
  }

  /** Where the shear stress between the other two axes lives. */
  public static Stagger shear(int axis) {
    return axis == 0 ? YZ : axis == 1 ? XZ : XY;
  }

  public boolean onFace(int axis) {
    return axis == 0 ? x : axis == 1 ? y : z;
  }
}
