package org.stoneley.earth.internal;

import java.math.BigDecimal;
import java.math.MathContext;

/** Numbers as messages show them. */
public final class Numbers {
  private Numbers() {}

  /** Seven significant digits at most, with no trailing zeros. */
  public static String show(double value) {
    if (!Double.isFinite(value)) {
      return Double.toString(value);
    }
    BigDecimal rounded = BigDecimal.valueOf(value).round(new MathContext(7)).stripTrailingZeros();
    return Math.abs(value) < 1e9 && Math.abs(value) >= 1
        ? rounded.toPlainString()
        : rounded.toString();
  }

  public static String show(Vec3 v) {
    return "[" + show(v.x()) + ", " + show(v.y()) + ", " + show(v.z()) + "]";
  }

  /** A size in kB, MB or GB, to three digits. */
  public static String showBytes(long bytes) {
    double unit = bytes < 1e6 ? 1e3 : bytes < 1e9 ? 1e6 : 1e9;
    double rounded = BigDecimal.valueOf(bytes / unit).round(new MathContext(3)).doubleValue();
    return show(rounded) + (unit == 1e3 ? " kB" : unit == 1e6 ? " MB" : " GB");
  }
}
