package org.stoneley.parallel;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * The lengths and strides of a {@link MultiArray}: where its indices fall in flat storage, counted
 * in values. It never changes.
 */
final class Layout {
  static final List<String> GENERIC_NAMES =
      List.of("sample", "trace", "frame", "volume", "hypercube");

  final long origin;
  final long[] lengths;
  final long[] strides;
  final List<String> names;

  private Layout(long origin, long[] lengths, long[] strides, List<String> names) {
    this.origin = origin;
    this.lengths = lengths;
    this.strides = strides;
    this.names = List.copyOf(names);
  }

  /** Fortran order with no gaps. */
  static Layout dense(int values, long[] lengths) {
    if (lengths.length < 1
        || lengths.length > GENERIC_NAMES.size()
        || Arrays.stream(lengths).anyMatch(n -> n < 0)) {
      throw new IllegalArgumentException(
          "An array has 1 to 5 axes of no negative length, not " + Arrays.toString(lengths));
    }
    long[] strides = new long[lengths.length];
    long stride = values;
    for (int axis = 0; axis < lengths.length; axis++) {
      strides[axis] = stride;
      stride = Math.multiplyExact(stride, lengths[axis]);
    }
    return new Layout(0, lengths.clone(), strides, GENERIC_NAMES.subList(0, lengths.length));
  }

  /** The product of the lengths from one axis up to, but not including, another. */
  long count(int from, int to) {
    return Arrays.stream(lengths, from, to).reduce(1, Math::multiplyExact);
  }

  long count() {
    return count(0, lengths.length);
  }

  /** How many of the first axes lie in storage with no gaps. */
  int denseAxes(int values) {
    int axes = 0;
    while (axes < lengths.length
        && (lengths[axes] <= 1 || strides[axes] == values * count(0, axes))) {
      axes++;
    }
    return axes;
  }

  long offset(long[] index) {
    requireOneEach(index.length);
    long offset = origin;
    for (int axis = 0; axis < index.length; axis++) {
      offset += Objects.checkIndex(index[axis], lengths[axis]) * strides[axis];
    }
    return offset;
  }

  Layout named(List<String> logical) {
    requireOneEach(logical.size());
    return new Layout(origin, lengths, strides, logical);
  }

  Layout moved(long values) {
    return new Layout(origin + values, lengths, strides, names);
  }

  Layout narrowed(int axis, Range range) {
    if (range.count() > 0) {
      Objects.checkIndex(range.get(0), lengths[axis]);
      Objects.checkIndex(range.get(range.count() - 1), lengths[axis]);
    }
    Layout part =
        new Layout(origin + range.first() * strides[axis], lengths.clone(), strides.clone(), names);
    part.lengths[axis] = range.count();
    part.strides[axis] *= range.step();
    return part;
  }

  Layout sliced(int axis, long index) {
    if (lengths.length == 1) {
      throw new IllegalStateException("An array of one axis cannot be sliced");
    }
    List<String> kept = new ArrayList<>(names);
    kept.remove(axis);
    long start = origin + Objects.checkIndex(index, lengths[axis]) * strides[axis];
    return new Layout(start, without(lengths, axis), without(strides, axis), kept);
  }

  /** The dense layout in which an axis has changed places with the next. */
  Layout swapped(int values, int axis) {
    long[] turned = lengths.clone();
    turned[axis] = lengths[axis + 1];
    turned[axis + 1] = lengths[axis];
    List<String> renamed = new ArrayList<>(names);
    Collections.swap(renamed, axis, axis + 1);
    return dense(values, turned).named(renamed);
  }

  /** Visits the indices in storage order, leaving the first {@code fixed} axes at 0. */
  void forEach(int fixed, Consumer<long[]> visit) {
    long[] index = new long[lengths.length];
    long[] shown = new long[lengths.length];
    for (long left = count() == 0 ? 0 : count(fixed, lengths.length); left > 0; left--) {
      System.arraycopy(index, 0, shown, 0, index.length);
      visit.accept(shown);
      for (int axis = fixed; axis < index.length && ++index[axis] == lengths[axis]; axis++) {
        index[axis] = 0;
      }
    }
  }

  void requireOneEach(int given) {
    if (given != lengths.length) {
      throw new IllegalArgumentException("The array has " + lengths.length + " axes, not " + given);
    }
  }

  static long[] without(long[] values, int axis) {
    long[] kept = new long[values.length - 1];
    Arrays.setAll(kept, i -> values[i < axis ? i : i + 1]);
    return kept;
  }
}
