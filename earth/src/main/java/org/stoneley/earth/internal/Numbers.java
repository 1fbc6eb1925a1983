package org.stoneley.earth.internal;

import static org.stoneley.formats.internal.io.Inputs.number;

import java.math.BigDecimal;
import java.math.MathContext;

/** Numbers as messages show them. */
public final class Numbers {
  private Numbers() {}

  /** Seven significant digits at most, with no trailing zeros. */
  public static String show(double value) {
    return show(value, 7);
  }

  public static String show(double value, int digits) {
    return number(rounded(value, digits));
  }

  /** Nine digits, which tell positions apart in map coordinates too. */
  public static String show(Vec3 v) {
    return "[" + number(v.x()) + ", " + number(v.y()) + ", " + number(v.z()) + "]";
  }

  /** A size in kB, MB or GB, to three digits. */
  public static String showBytes(long bytes) {
    double unit = bytes < 1e6 ? 1e3 : bytes < 1e9 ? 1e6 : 1e9;
    return number(rounded(bytes / unit, 3)) + (unit == 1e3 ? " kB" : unit == 1e6 ? " MB" : " GB");
  }

  private static double rounded(double value, int digits) {
    return Double.isFinite(value)
        ? BigDecimal.valueOf(value).round(new MathContext(digits)).doubleValue()
        : value;
  }
}
