package org.stoneley.parallel.internal.storage;

/**
 * The one-dimensional memory behind a multidimensional array, of numbers or of objects. All
 * positions and counts are in values.
 */
public sealed interface FlatStorage extends AutoCloseable
    permits PrimitiveStorage, ReferenceStorage {
  /** So many zeros or nulls, which the caller closes. */
  static FlatStorage allocate(ValueType kind, long count) {
    return kind == ValueType.OBJECT
        ? new ReferenceStorage(count)
        : PrimitiveStorage.allocate(kind, count);
  }

  ValueType kind();

  long count();

  /** Copies a run to cells of the same kind. The two may overlap. */
  void copy(long from, FlatStorage target, long to, long count);

  /**
   * Copies a matrix of chunks, transposed, to cells of the same kind that do not overlap it. The
   * source has {@code rows} of {@code columns} chunks, and pitches are from one row to the next.
   */
  default void transpose(Matrix from, FlatStorage target, long to, long toPitch) {
    for (long top = 0; top < from.rows(); top += 16) {
      for (long column = 0; column < from.columns(); column++) {
        for (long row = top; row < Math.min(top + 16, from.rows()); row++) {
          copy(
              from.at(row, column),
              target,
              to + column * toPitch + row * from.chunk(),
              from.chunk());
        }
      }
    }
  }

  @Override
  void close();

  /** Where a matrix of chunks lies. */
  record Matrix(long start, long pitch, long rows, long columns, long chunk) {
    long at(long row, long column) {
      return start + row * pitch + column * chunk;
    }

    Matrix part(long row, long column, long height, long width) {
      return new Matrix(at(row, column), pitch, height, width, chunk);
    }
  }
}
