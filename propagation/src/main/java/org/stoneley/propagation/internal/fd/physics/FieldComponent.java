package org.stoneley.propagation.internal.fd.physics;

import java.util.List;
import org.stoneley.propagation.internal.fd.grid.Stagger;

/**
 * A velocity or stress component of the finite-difference wavefield. In a fluid the three normal
 * stresses are all minus the pressure.
 */
public enum FieldComponent {
  VX(Stagger.VX),
  VY(Stagger.VY),
  VZ(Stagger.VZ),
  XX(Stagger.NORMAL),
  YY(Stagger.NORMAL),
  ZZ(Stagger.NORMAL),
  YZ(Stagger.YZ),
  XZ(Stagger.XZ),
  XY(Stagger.XY),
  /** The fluid's own wavefield, beside a seabed that cuts cells. */
  FLUX_X(Stagger.VX),
  FLUX_Y(Stagger.VY),
  FLUX_Z(Stagger.VZ),
  FLUID_STRESS(Stagger.NORMAL);

  private final Stagger stagger;

  FieldComponent(Stagger stagger) {
    this.stagger = stagger;
  }

  public static FieldComponent velocity(int axis) {
    return axis == 0 ? VX : axis == 1 ? VY : VZ;
  }

  /** The shear stress between the other two axes. */
  static FieldComponent shear(int axis) {
    return stress((axis + 1) % 3, (axis + 2) % 3);
  }

  /** The stress along axis i on a plane normal to axis j. */
  public static FieldComponent stress(int i, int j) {
    if (i == j) {
      return i == 0 ? XX : i == 1 ? YY : ZZ;
    }
    return i + j == 3 ? YZ : i + j == 2 ? XZ : XY;
  }

  /** The stresses that move the ground along some axes, by their change along others. */
  static List<FieldComponent> stresses(List<Integer> motion, List<Integer> spanned) {
    return motion.stream()
        .flatMap(i -> spanned.stream().map(j -> stress(i, j)))
        .distinct()
        .sorted()
        .toList();
  }

  /** What stands for a velocity or a normal stress in a fluid's own wavefield. */
  public FieldComponent inFluid() {
    return isVelocity() ? List.of(FLUX_X, FLUX_Y, FLUX_Z).get(axis()) : FLUID_STRESS;
  }

  public Stagger stagger() {
    return stagger;
  }

  public boolean isVelocity() {
    return stagger == Stagger.VX || stagger == Stagger.VY || stagger == Stagger.VZ;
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
