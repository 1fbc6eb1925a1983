package org.stoneley.base.internal;

import static org.stoneley.base.internal.Numbers.show;

import org.stoneley.base.Vec3;
import org.stoneley.formats.BadValueException;

/** Checks of arguments, which refuse a value by its name. */
public final class Require {
  private Require() {}

  public static void finite(String name, double value) {
    if (!Double.isFinite(value)) {
      throw wrong(name, show(value), "a finite number");
    }
  }

  public static void finite(String name, Vec3 vector) {
    if (!(Double.isFinite(vector.x())
        && Double.isFinite(vector.y())
        && Double.isFinite(vector.z()))) {
      throw wrong(name, show(vector), "three finite numbers");
    }
  }

  public static void positive(String name, double value) {
    finite(name, value);
    if (value <= 0) {
      throw wrong(name, show(value), "a number above 0");
    }
  }

  /** The distances between a grid's samples. */
  public static void spacing(Vec3 spacing) {
    finite("spacing", spacing);
    if (!(spacing.x() > 0 && spacing.y() > 0 && spacing.z() > 0)) {
      throw wrong("spacing", show(spacing), "three distances above 0, in metres");
    }
  }

  public static void between(String name, double value, double low, double high) {
    if (!(value >= low && value <= high)) {
      throw wrong(name, show(value), "a number from " + show(low) + " to " + show(high));
    }
  }

  /** The size of a source. The range keeps its traces within single precision. */
  public static void strength(String name, double size) {
    if (!(size >= 1e-20 && size <= 1e30)) {
      throw new BadValueException(
          name, "its size is " + show(size) + ". Give one from 1e-20 to 1e30, in SI units.");
    }
  }

  private static BadValueException wrong(String name, String found, String expected) {
    return new BadValueException(name, "found " + found + ". Give " + expected + ".");
  }
}
