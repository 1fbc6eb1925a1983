package org.stoneley.parallel;

import org.stoneley.parallel.internal.storage.ValueType;

/**
 * What an array holds at each index: one or more values of one type.
 *
 * <pre>{@code
 * MultiArray vectors = MultiArray.of(Element.FLOAT.times(3), 64, 64);
 * }</pre>
 */
public final class Element {
  public static final Element BYTE = new Element(ValueType.BYTE, 1);
  public static final Element SHORT = new Element(ValueType.SHORT, 1);
  public static final Element INT = new Element(ValueType.INT, 1);
  public static final Element LONG = new Element(ValueType.LONG, 1);
  public static final Element FLOAT = new Element(ValueType.FLOAT, 1);
  public static final Element DOUBLE = new Element(ValueType.DOUBLE, 1);

  /** A reference, null at first. It must be serializable to move between ranks. */
  public static final Element OBJECT = new Element(ValueType.OBJECT, 1);

  /** Two floats: the real part, then the imaginary. */
  public static final Element COMPLEX = FLOAT.times(2);

  final ValueType kind;
  private final int values;

  private Element(ValueType kind, int values) {
    this.kind = kind;
    this.values = values;
  }

  /** An element of so many of this one, such as the three components of a vector. */
  public Element times(int count) {
    if (count < 1) {
      throw new IllegalArgumentException("An element cannot have " + count + " values");
    }
    return new Element(kind, Math.multiplyExact(values, count));
  }

  public int values() {
    return values;
  }

  Element single() {
    return new Element(kind, 1);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Element that && kind == that.kind && values == that.values;
  }

  @Override
  public int hashCode() {
    return 31 * kind.name().hashCode() + values;
  }

  @Override
  public String toString() {
    return values == 1 ? kind.name() : values + " x " + kind;
  }
}
