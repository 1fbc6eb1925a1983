package org.stoneley.signal.internal.sets;

import java.io.Serializable;
import org.stoneley.formats.internal.dataset.BinGrid;
import org.stoneley.formats.internal.dataset.Dimension;

/**
 * Finds the first value, last value and step of a header key, such as the inline number, to make a
 * data set's axis. That is the coarsest even grid that holds all the key's values.
 */
final class Spacing implements Serializable {
  private static final long serialVersionUID = 1;

  private long min = Long.MAX_VALUE;
  private long max = Long.MIN_VALUE;
  private long step;

  void add(long value) {
    step = min > max ? 0 : divisor(step, Math.abs(value - min));
    min = Math.min(min, value);
    max = Math.max(max, value);
  }

  void add(Spacing other) {
    if (other.min <= other.max) {
      add(other.min);
      add(other.min + other.step);
      add(other.max);
    }
  }

  BinGrid.Lines lines() {
    return new BinGrid.Lines(min, max);
  }

  long length() {
    return step == 0 ? 1 : (max - min) / step + 1;
  }

  Dimension axis(String field, boolean descending) {
    long stride = Math.max(step, 1);
    return Dimension.of(field, length(), descending ? max : min, descending ? -stride : stride);
  }

  private static long divisor(long a, long b) {
    return b == 0 ? a : divisor(b, a % b);
  }
}
