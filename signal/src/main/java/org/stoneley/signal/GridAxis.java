package org.stoneley.signal;

import org.stoneley.formats.internal.dataset.Dimension;

/**
 * An axis of a data set: its logical name, and each index's number and position.
 *
 * <pre>{@code
 * GridAxis time = data.axes().getFirst();
 * double last = time.position(time.length() - 1);
 * }</pre>
 */
public final class GridAxis {
  final Dimension dimension;

  GridAxis(Dimension dimension) {
    this.dimension = dimension;
  }

  /** An axis such as {@code TIME} or {@code INLINE}, numbered from 1, with no unit yet. */
  public static GridAxis of(String name, long length) {
    if (!name.matches("\\w+") || length < 1 || length > Integer.MAX_VALUE) {
      throw new IllegalArgumentException(
          "An axis has a name of one word and a length from 1, not " + name + " and " + length);
    }
    return new GridAxis(new Dimension(name, "unknown", length, 1, 1, 0, 1, "unknown"));
  }

  /** A copy with other logical numbers, which are those in the headers. */
  public GridAxis numbered(int first, int step) {
    if (step == 0) {
      throw new IllegalArgumentException("An axis's numbers cannot step by 0");
    }
    Dimension d = dimension;
    return new GridAxis(
        new Dimension(
            d.label(), d.unit(), d.length(), first, step, d.origin(), d.delta(), d.domain()));
  }

  /**
   * A copy with positions, in a unit such as {@code milliseconds}, {@code meters} or {@code feet}.
   */
  public GridAxis measured(String unit, double origin, double interval) {
    return new GridAxis(dimension.in(unit, origin, interval));
  }

  public String name() {
    return dimension.label();
  }

  public String unit() {
    return dimension.unit();
  }

  public long length() {
    return dimension.length();
  }

  public long number(long index) {
    return dimension.logical(index);
  }

  public double position(long index) {
    return dimension.origin() + index * dimension.delta();
  }
}
