package org.stoneley.earth.internal;

import java.io.Serializable;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.function.DoublePredicate;
import java.util.function.IntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The values of one material property, such as vp, on a model's regular grid. An axis with a single
 * sample extends without end.
 *
 * <p>The samples are in memory, or stay in their file and are read a column at a time, as on ranks
 * that each need only a part.
 */
public final class Samples implements Serializable {
  private static final int CACHED_COLUMNS = 61;

  /** A sample by its column, which is i ny + j, and its depth. */
  private interface Store {
    float get(int column, int k);
  }

  private record Column(int index, FloatBuffer values) {}

  /** What travels to another process: all the values, wherever they were. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Sent(int[] counts, float[] values) implements Serializable {
    private Object readResolve() {
      return new Samples(counts[0], counts[1], counts[2], values);
    }
  }

  private final int[] counts;
  private final Store store;
  private transient @Nullable DoubleSummaryStatistics range;

  /** Reads a column from the file, if the samples are not all in memory. */
  private final @Nullable IntFunction<float[]> reader;

  /** Takes over values stored with z fastest, then y. */
  public Samples(int nx, int ny, int nz, float[] values) {
    this(new int[] {nx, ny, nz}, (column, k) -> values[column * nz + k], null);
  }

  private Samples(int[] counts, Store store, @Nullable IntFunction<float[]> reader) {
    this.counts = counts;
    this.store = store;
    this.reader = reader;
  }

  public static Samples constant(double value) {
    return new Samples(1, 1, 1, new float[] {(float) value});
  }

  /** Samples that are read when asked for. Only the last few columns are kept. */
  static Samples unread(int[] counts, IntFunction<float[]> reader) {
    @Nullable Column[] cache = new Column[CACHED_COLUMNS];
    Store store =
        (index, k) -> {
          Column column = cache[index % CACHED_COLUMNS];
          if (column == null || column.index != index) {
            column = new Column(index, FloatBuffer.wrap(reader.apply(index)));
            cache[index % CACHED_COLUMNS] = column;
          }
          return column.values.get(k);
        };
    return new Samples(counts, store, reader);
  }

  /** The number of samples along axis 0, 1 or 2. */
  public int count(int axis) {
    return counts[axis];
  }

  /** The sample at these indices, or the nearest one. */
  public float get(int i, int j, int k) {
    return store.get(nearest(0, i) * counts[1] + nearest(1, j), nearest(2, k));
  }

  /** The samples in memory from the first to the last indices. Others must not be asked for. */
  Samples near(int[] first, int[] last) {
    if (reader == null) {
      return this;
    }
    int[] from = IntStream.range(0, 3).map(axis -> nearest(axis, first[axis])).toArray();
    int[] to = IntStream.range(0, 3).map(axis -> nearest(axis, last[axis]) + 1).toArray();
    float[][][] held = new float[to[0] - from[0]][to[1] - from[1]][];
    for (int i = from[0]; i < to[0]; i++) {
      for (int j = from[1]; j < to[1]; j++) {
        held[i - from[0]][j - from[1]] =
            Arrays.copyOfRange(reader.apply(i * counts[1] + j), from[2], to[2]);
      }
    }
    return new Samples(
        counts,
        (column, k) ->
            held[column / counts[1] - from[0]][column % counts[1] - from[1]][k - from[2]],
        null);
  }

  public double min() {
    return range().getMin();
  }

  public double max() {
    return range().getMax();
  }

  /** Kept, because it may cost a pass over a file. */
  private synchronized DoubleSummaryStatistics range() {
    if (range == null) {
      range = stream().summaryStatistics();
    }
    return range;
  }

  private DoubleStream stream() {
    return IntStream.range(0, counts[0] * counts[1])
        .boxed()
        .mapMultiToDouble((column, each) -> {
          for (int k = 0; k < counts[2]; k++) {
            each.accept(store.get(column, k));
          }
        });
  }

  /** A copy where each unwanted sample takes the next wanted one's value, going down. */
  public Samples filled(DoublePredicate unwanted) {
    int columns = counts[0] * counts[1];
    // What each column takes below its last wanted sample.
    float[] below = new float[columns];
    below[columns - 1] =
        (float) stream().filter(unwanted.negate()).max().orElse(Double.POSITIVE_INFINITY);
    IntFunction<float[]> filled =
        column -> {
          float[] values = new float[counts[2]];
          float next = below[column];
          for (int k = values.length - 1; k >= 0; k--) {
            next = unwanted.test(store.get(column, k)) ? next : store.get(column, k);
            values[k] = next;
          }
          return values;
        };
    for (int column = columns - 1; column > 0; column--) {
      below[column - 1] = filled.apply(column)[0];
    }
    return reader == null
        ? read(counts, new float[columns * counts[2]], filled)
        : unread(counts, filled);
  }

  /** Samples that are all read now, into this array. */
  static Samples read(int[] counts, float[] values, IntFunction<float[]> reader) {
    for (int column = 0; column < counts[0] * counts[1]; column++) {
      System.arraycopy(reader.apply(column), 0, values, column * counts[2], counts[2]);
    }
    return new Samples(counts[0], counts[1], counts[2], values);
  }

  private Object writeReplace() {
    FloatBuffer values =
        FloatBuffer.allocate(Math.toIntExact((long) counts[0] * counts[1] * counts[2]));
    stream().forEachOrdered(value -> values.put((float) value));
    return new Sent(counts, values.array());
  }

  private int nearest(int axis, int index) {
    return Math.clamp(index, 0, counts[axis] - 1);
  }

  /** The trilinear value at fractional indices. */
  public double at(double u, double v, double w) {
    if (counts[0] * counts[1] == 1 && counts[2] == 1) {
      return store.get(0, 0);
    }
    int i = (int) Math.floor(u);
    int j = (int) Math.floor(v);
    return blend(
        blend(down(i, j, w), down(i, j + 1, w), v - j),
        blend(down(i + 1, j, w), down(i + 1, j + 1, w), v - j),
        u - i);
  }

  private double down(int i, int j, double w) {
    int k = (int) Math.floor(w);
    return blend(get(i, j, k), get(i, j, k + 1), w - k);
  }

  private static double blend(double a, double b, double fraction) {
    return fraction == 0 || a == b ? a : a + fraction * (b - a);
  }
}
