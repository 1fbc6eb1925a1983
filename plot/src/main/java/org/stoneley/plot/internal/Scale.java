package org.stoneley.plot.internal;

import org.stoneley.base.internal.Numbers;

/** A power of 1,000 that brings an axis's numbers near 1, and the unit that they then have. */
record Scale(double factor, String unit) {
  private static final String[] PREFIXES = {"f", "p", "n", "\u00b5", "m", "", "k", "M", "G", "T"};
  private static final int NO_PREFIX = 5;

  /** For values up to {@code size} in an SI unit, which is empty if unknown. */
  static Scale of(double size, String unit) {
    boolean plain = !(size > 0) || Double.isInfinite(size) || (size >= 0.1 && size < 1e5);
    int power = plain ? 0 : (int) Math.floor(Math.log10(size) / 3);
    int prefix = power + NO_PREFIX;
    boolean named = !unit.isEmpty() && prefix >= 0 && prefix < PREFIXES.length;
    return new Scale(
        Math.pow(1000, -power),
        power == 0
            ? unit
            : named ? PREFIXES[prefix] + unit : ("1e" + 3 * power + " " + unit).strip());
  }

  /** A size to so many digits, with a prefix on its unit. */
  static String sized(double size, String unit, int digits) {
    if (unit.isEmpty()) {
      return Numbers.show(size, digits);
    }
    Scale scale = of(size, unit);
    return Numbers.show(size * scale.factor, digits) + " " + scale.unit;
  }

  String label(String quantity) {
    return unit.isEmpty() || quantity.isEmpty() ? quantity + unit : quantity + " (" + unit + ")";
  }

  String number(double value) {
    return Numbers.number(value * factor);
  }

  String show(double value) {
    return (Numbers.number(Math.rint(value * factor * 1e4) / 1e4) + " " + unit).strip();
  }
}
