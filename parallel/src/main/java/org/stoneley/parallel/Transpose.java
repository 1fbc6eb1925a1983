package org.stoneley.parallel;

import java.util.List;

/**
 * A new order of an array's axes. After Tijk, the axes are the old axes i, j and k, from 1.
 *
 * <pre>{@code
 * array.transpose(Transpose.T132);
 * }</pre>
 */
public enum Transpose {
  T21(0),
  T123,
  T132(1),
  T213(0),
  T231(0, 1),
  T312(1, 0),
  T321(0, 1, 0),
  T1243(2);

  @SuppressWarnings("ImmutableEnumChecker") // It is List.of's.
  private final List<Integer> swaps;

  Transpose(Integer... swaps) {
    this.swaps = List.of(swaps);
  }

  /** The axes, from 0, that in turn change places with the next. At most one is next to last. */
  List<Integer> swaps(int dimensions) {
    if (dimensions != name().length() - 1) {
      throw new IllegalArgumentException(
          this + " does not fit an array of " + dimensions + " axes");
    }
    return swaps;
  }
}
