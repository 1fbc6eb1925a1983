package org.stoneley.waves.internal.fd.physics;

import java.util.List;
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
  XY(Site.XY),
  /** The fluid's own wavefield, beside a seabed that cuts cells. */
  FLUX_X(Site.VX),
  FLUX_Y(Site.VY),
  FLUX_Z(Site.VZ),
  FLUID_STRESS(Site.NORMAL);

  private final Site site;

  Component(Site site) {
    this.site = site;
  }

  public static Component velocity(int axis) {
    return axis == 0 ? VX : axis == 1 ? VY : VZ;
  }

  /** The shear stress between the other two axes. */
  static Component shear(int axis) {
    return stress((axis + 1) % 3, (axis + 2) % 3);
  }

  /** The stress along axis i on a plane normal to axis j. */
  public static Component stress(int i, int j) {
    if (i == j) {
      return i == 0 ? XX : i == 1 ? YY : ZZ;
    }
    return i + j == 3 ? YZ : i + j == 2 ? XZ : XY;
  }

  /** What stands for a velocity or a normal stress in a fluid's own wavefield. */
  public Component inFluid() {
    return isVelocity() ? List.of(FLUX_X, FLUX_Y, FLUX_Z).get(axis()) : FLUID_STRESS;
  }

  public Site site() {
    return site;
  }

  public boolean isVelocity() {
    return site == Site.VX || site == Site.VY || site == Site.VZ;
  }

  /** A velocity's axis, a normal stress's axis, or the axis that a shear stress leaves out. */
  int axis() {
    return switch (this) {
      case VX, FLUX_X, XX, YZ -> 0;
      case VY, FLUX_Y, YY, XZ -> 1;
      case VZ, FLUX_Z, FLUID_STRESS, ZZ, XY -> 2;
    };
  }
}
