package org.stoneley.parallel;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.stoneley.parallel.internal.storage.FlatStorage;
import org.stoneley.parallel.internal.storage.PrimitiveStorage;
import org.stoneley.parallel.internal.storage.ReferenceStorage;
import org.stoneley.parallel.internal.storage.Transposer;
import org.stoneley.parallel.internal.storage.ValueType;

/**
 * An array of one to five axes in Fortran order, the first fastest, with long indices from 0.
 *
 * <p>Numbers lie off the heap until the array is closed. Views share their array's storage, need no
 * closing, and lose their meaning when it is transposed. The accessors reach an element's first
 * value, and convert as Java's casts do; {@link #component} reaches the others. Loops that must be
 * fast use {@link #storage}.
 *
 * <pre>{@code
 * try (MultiArray a = MultiArray.of(Element.FLOAT, 501, 40).named("time", "offset")) {
 *   a.setDouble(2.5, 100, 7);
 * }
 * }</pre>
 */
public final class MultiArray implements AutoCloseable {
  // The generic names of the axes.
  public static final int SAMPLE = 0;
  public static final int TRACE = 1;
  public static final int FRAME = 2;
  public static final int VOLUME = 3;
  public static final int HYPERCUBE = 4;

  private final Element element;
  private final FlatStorage cells;
  private final boolean view;
  private Layout layout;

  MultiArray(Element element, FlatStorage cells, Layout layout, boolean view) {
    this.element = element;
    this.cells = cells;
    this.layout = layout;
    this.view = view;
  }

  /** A new array of zeros or nulls. */
  public static MultiArray of(Element element, long... lengths) {
    Layout layout = Layout.dense(element.values(), lengths);
    return new MultiArray(
        element,
        FlatStorage.allocate(element.kind, layout.count() * element.values()),
        layout,
        false);
  }

  /** Lays a shape over the start of a segment, such as {@code MemorySegment.ofArray(floats)}. */
  public static MultiArray wrap(MemorySegment storage, Element element, long... lengths) {
    if (element.kind == ValueType.OBJECT || storage.isReadOnly()) {
      throw new IllegalArgumentException("This takes numbers, in memory that can be written");
    }
    return over(new PrimitiveStorage(element.kind, storage, null), element, lengths);
  }

  /** Lays a shape over the start of an array of objects. */
  public static MultiArray wrap(Object[] storage, long... lengths) {
    return over(storage, Element.OBJECT, lengths);
  }

  static MultiArray over(Object[] storage, Element element, long[] lengths) {
    return over(new ReferenceStorage(storage), element, lengths);
  }

  private static MultiArray over(FlatStorage cells, Element element, long[] lengths) {
    Layout layout = Layout.dense(element.values(), lengths);
    Objects.checkFromIndexSize(0, layout.count() * element.values(), cells.count());
    return new MultiArray(element, cells, layout, false);
  }

  public Element element() {
    return element;
  }

  public long[] lengths() {
    return layout.lengths.clone();
  }

  public long length(int axis) {
    return layout.lengths[axis];
  }

  /** The number of elements. */
  public long count() {
    return layout.count();
  }

  /** Gives each axis a logical name, which follows it through transposes, and returns this. */
  public MultiArray named(String... names) {
    layout = layout.named(List.of(names));
    return this;
  }

  /** The logical names. Until others are given, they are the axes' first generic ones. */
  public List<String> names() {
    return layout.names;
  }

  /** The axis that has a logical name. */
  public int axis(String name) {
    if (!names().contains(name)) {
      throw new IllegalArgumentException("There is no axis " + name + " among " + names());
    }
    return names().indexOf(name);
  }

  public double getDouble(long... index) {
    return numbers().getDouble(offset(index));
  }

  public void setDouble(double value, long... index) {
    numbers().setDouble(offset(index), value);
  }

  public long getLong(long... index) {
    return numbers().getLong(offset(index));
  }

  public void setLong(long value, long... index) {
    numbers().setLong(offset(index), value);
  }

  public @Nullable Object getObject(long... index) {
    return references().get(offset(index));
  }

  public void setObject(@Nullable Object value, long... index) {
    references().set(offset(index), value);
  }

  /** Visits every index in Fortran order. The visitor is given the same array each time. */
  public void forEach(Consumer<long[]> visit) {
    layout.forEach(0, visit);
  }

  /** The view of one range along each axis. */
  public MultiArray view(Range... ranges) {
    layout.requireOneEach(ranges.length);
    Layout part = layout;
    for (int axis = 0; axis < ranges.length; axis++) {
      part = part.narrowed(axis, ranges[axis]);
    }
    return new MultiArray(element, cells, part, true);
  }

  /** The view of a range along one axis, and all of the others. */
  public MultiArray view(int axis, Range range) {
    return new MultiArray(element, cells, layout.narrowed(axis, range), true);
  }

  /** The view at one index of an axis, without that axis. */
  public MultiArray slice(int axis, long index) {
    return new MultiArray(element, cells, layout.sliced(axis, index), true);
  }

  /** The view of one value of each element, from 0. */
  public MultiArray component(int value) {
    Layout moved = layout.moved(Objects.checkIndex(value, element.values()));
    return new MultiArray(element.single(), cells, moved, true);
  }

  /** All the memory behind an array of numbers, in the machine's byte order. */
  public MemorySegment storage() {
    return numbers().segment();
  }

  /** Where an element starts in the {@link #storage}, counted in values. */
  public long offset(long... index) {
    return layout.offset(index);
  }

  /** Copies from an array of the same element and lengths, which must not overlap this one. */
  public void copyFrom(MultiArray source) {
    requireLike(source);
    int values = element.values();
    int axes = Math.min(layout.denseAxes(values), source.layout.denseAxes(values));
    long run = layout.count(0, axes) * values;
    layout.forEach(axes, at -> source.cells.copy(source.offset(at), cells, offset(at), run));
  }

  /** Reorders the axes in place, with at most 4 MiB of scratch. A view cannot be transposed. */
  public void transpose(Transpose order) {
    if (view) {
      throw new IllegalStateException("A view cannot be transposed. Copy it first.");
    }
    List<Integer> swaps = order.swaps(layout.lengths.length);
    try (Transposer transposer = new Transposer(cells, Transposer.SCRATCH_BYTES)) {
      for (int axis : swaps) {
        swap(transposer, axis);
        layout = layout.swapped(element.values(), axis);
      }
    }
  }

  /** Frees the storage, unless it was wrapped or this is a view. */
  @Override
  public void close() {
    if (!view) {
      cells.close();
    }
  }

  @Override
  public String toString() {
    return element + Arrays.toString(layout.lengths) + " " + names();
  }

  /** Moves the values as an axis changes places with the next, and leaves the layout as it is. */
  void swap(Transposer transposer, int axis) {
    long chunk = element.values() * layout.count(0, axis);
    long count = layout.count(axis + 2, layout.lengths.length);
    transposer.swap(chunk, length(axis), length(axis + 1), count);
  }

  /** Visits each line along the first axis, which must have no gaps, as a view. */
  void forEachLine(Consumer<MultiArray> visit) {
    Layout line =
        Layout.dense(element.values(), new long[] {length(0)}).named(names().subList(0, 1));
    layout.forEach(
        1, at -> visit.accept(new MultiArray(element, cells, line.moved(offset(at)), true)));
  }

  /** Just this array's numbers, which must have no gaps. */
  MemorySegment dense() {
    if (layout.denseAxes(element.values()) < layout.lengths.length) {
      throw new IllegalArgumentException("This needs an array with no gaps. Copy the view first.");
    }
    return numbers().slice(count() == 0 ? 0 : layout.origin, count() * element.values());
  }

  /** Combines another dense array into this one. */
  void combine(MultiArray other, Reduction how) {
    requireLike(other);
    PrimitiveStorage own = new PrimitiveStorage(element.kind, dense(), null);
    PrimitiveStorage theirs = new PrimitiveStorage(element.kind, other.dense(), null);
    for (long i = 0, count = own.count(); i < count; i++) {
      if (element.kind.isWhole()) {
        own.setLong(i, how.apply(own.getLong(i), theirs.getLong(i)));
      } else {
        own.setDouble(i, how.apply(own.getDouble(i), theirs.getDouble(i)));
      }
    }
  }

  private void requireLike(MultiArray other) {
    if (!element.equals(other.element) || !Arrays.equals(layout.lengths, other.layout.lengths)) {
      throw new IllegalArgumentException(other + " does not match " + this);
    }
  }

  private PrimitiveStorage numbers() {
    if (cells instanceof PrimitiveStorage numbers) {
      return numbers;
    }
    throw new IllegalStateException("This array holds objects, not numbers");
  }

  private ReferenceStorage references() {
    if (cells instanceof ReferenceStorage references) {
      return references;
    }
    throw new IllegalStateException("This array holds numbers, not objects");
  }
}
