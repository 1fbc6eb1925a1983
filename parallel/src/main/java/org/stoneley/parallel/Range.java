package org.stoneley.parallel;

import java.util.Objects;

/**
 * Evenly spaced indices along an axis. However it was made, it counts from 0.
 *
 * <pre>{@code
 * MultiArray odd = array.view(1, Range.fortran(1, 40, 2));
 * }</pre>
 */
public final class Range {
  private final long first;
  private final long count;
  private final long step;

  private Range(long first, long count, long step) {
    this.first = count == 0 ? 0 : first;
    this.count = count;
    this.step = count <= 1 ? 1 : step;
  }

  /** From start to end, both included, counted from 0. The step may be negative. */
  public static Range of(long start, long end, long step) {
    if (step == 0) {
      throw new IllegalArgumentException("A range's step cannot be 0");
    }
    return new Range(
        start, Math.max(0, Math.floorDiv(Math.subtractExact(end, start), step) + 1), step);
  }

  /** Fortran's {@code start:end:step}, counted from 1. */
  public static Range fortran(long start, long end, long step) {
    return of(start - 1, end - 1, step);
  }

  /** Every index of an axis of this length. */
  public static Range all(long length) {
    return of(0, length - 1, 1);
  }

  public long count() {
    return count;
  }

  public long step() {
    return step;
  }

  /** The index at a place in the range, both from 0. */
  public long get(long place) {
    return first + Objects.checkIndex(place, count) * step;
  }

  /** The first index, or 0 if there is none. */
  long first() {
    return first;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Range that
        && first == that.first
        && count == that.count
        && step == that.step;
  }

  @Override
  public int hashCode() {
    return Objects.hash(first, count, step);
  }

  @Override
  public String toString() {
    return first + ":" + (first + (count - 1) * step) + ":" + step;
  }
}
