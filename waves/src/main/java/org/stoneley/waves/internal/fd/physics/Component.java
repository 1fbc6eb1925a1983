package org.stoneley.waves.internal.fd.physics;

import org.stoneley.waves.internal.fd.grid.Site;

/** A velocity or a stress. In a fluid the three normal stresses are all minus the pressure. */
public enum Component {
  VX(Site.VX),
  VY(Site.VY),
  VZ(Site.VZ),
  XX(Site.NORMAL),
  YY(Site.NORMAL),
  ZZ(Site.NORMAL),
  YZ(Site.YZ),
  XZ(Site.XZ),
  XY(Site.XY);

  private final Site site;

  Component(Site site) {
    this.site = site;
  }

  public static Component velocity(int axis) {
    return axis == 0 ? VX : axis == 1 ? VY : VZ;
  }

  /** The stress along axis i on a plane normal to axis j. */
  public static Component stress(int i, int j) {
    if (i == j) {
      return i == 0 ? XX : i == 1 ? YY : ZZ;
    }
    return i + j == 3 ? YZ : i + j == 2 ? XZ : XY;
  }

  public Site site() {
    return site;
  }

  public boolean isVelocity() {
    return this == VX || this == VY || this == VZ;
  }

  /** A velocity's axis, a normal stress's axis, or the axis that a shear stress leaves out. */
  int axis() {
    return switch (this) {
      case VX, XX, YZ -> 0;
      case VY, YY, XZ -> 1;
      case VZ, ZZ, XY -> 2;
    };
  }
}
