package org.stoneley.files.internal;

import org.stoneley.base.internal.Numbers;

/** The least and greatest of some samples, and how many were not finite. */
final class ValueRange {
  private float least = Float.POSITIVE_INFINITY;
  private float greatest = Float.NEGATIVE_INFINITY;
  private long notFinite;

  ValueRange add(float[] values) {
    for (float value : values) {
      if (Float.isFinite(value)) {
        least = Math.min(least, value);
        greatest = Math.max(greatest, value);
      } else {
        notFinite++;
      }
    }
    return this;
  }

  @Override
  public String toString() {
    if (least > greatest) {
      return "none that is finite";
    }
    String range = Numbers.show(least, 7) + " to " + Numbers.show(greatest, 7);
    return notFinite == 0 ? range : range + ", and " + Numbers.count(notFinite) + " not finite";
  }
}
