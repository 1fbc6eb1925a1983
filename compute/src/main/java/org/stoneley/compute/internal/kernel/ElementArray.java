package org.stoneley.compute.internal.kernel;

/**
 * An array that an {@link ElementKernel} reads or writes, in numbered slots as one element sees
 * them: stored values, scratch or a shared table.
 */
public sealed interface ElementArray {
  /** The number of slots. */
  int size();

  /** The element's own row of a field whose shape is {@link Shape#perElement}. */
  record Stored(Field field) implements ElementArray {
    @Override
    public int size() {
      return field.shape().box().x1();
    }
  }

  /** Values that pass between phases, and last only while the element is worked on. */
  final class Scratch implements ElementArray {
    private final int size;

    public Scratch(int size) {
      this.size = size;
    }

    @Override
    public int size() {
      return size;
    }
  }

  /** Values that all elements share, such as a derivative matrix. */
  final class Table implements ElementArray {
    private final float[] values;

    public Table(float[] values) {
      this.values = values.clone();
    }

    public float[] values() {
      return values.clone();
    }

    @Override
    public int size() {
      return values.length;
    }
  }
}
