package org.stoneley.earth.internal;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntBinaryOperator;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.io.RawFloats;
import org.stoneley.formats.internal.segy.Geometry;
import org.stoneley.formats.internal.segy.SegyFile;
import org.stoneley.formats.internal.tracefile.TraceFormat;

/**
 * One property in a SEG-Y or raw file, read a column at a time: a survey need not fit in memory.
 */
public final class GridFile implements AutoCloseable {
  private static final int MAX_WINDOW = 2_000_000_000;

  private final Path path;
  private final int[] counts;
  private final IntBinaryOperator traceAt;
  private final IntFunction<float[]> traces;
  private final Runnable closer;

  private GridFile(
      Path path,
      int[] counts,
      IntBinaryOperator traceAt,
      IntFunction<float[]> traces,
      Runnable closer) {
    this.path = path;
    this.counts = counts;
    this.traceAt = traceAt;
    this.traces = traces;
    this.closer = closer;
  }

  /** Opens SEG-Y or Seismic Unix by its extension, and any other file as raw float32. */
  public static GridFile open(Path path, int @Nullable [] shape) {
    if (isRaw(path)) {
      return raw(path, shape);
    }
    SegyFile file =
        TraceFormat.of(path) == TraceFormat.SU ? SegyFile.openSu(path) : SegyFile.open(path);
    try {
      return segy(file, shape);
    } catch (BadInputException e) {
      file.close();
      throw e;
    }
  }

  public static boolean isRaw(Path path) {
    return TraceFormat.byExtension(path)
        .filter(f -> f == TraceFormat.SEGY || f == TraceFormat.SU)
        .isEmpty();
  }

  private static GridFile raw(Path path, int @Nullable [] shape) {
    if (shape == null) {
      throw new BadInputException(
          path
              + " is read as raw float32, which needs shape = [nx, ny, nz]. If it is SEG-Y, name it .sgy or .segy.");
    }
    requireColumns(path, shape);
    int nz = shape[2];
    RawFloats file = RawFloats.open(path, (long) shape[0] * shape[1] * nz);
    IntFunction<float[]> columns =
        index -> {
          float[] column = new float[nz];
          file.read((long) index * nz, column, 0, nz);
          return column;
        };
    return new GridFile(path, shape, (i, j) -> i * shape[1] + j, columns, file::close);
  }

  private static void requireColumns(Path path, int[] shape) {
    if ((long) shape[0] * shape[1] > Integer.MAX_VALUE) {
      throw new BadInputException(path + ": the shape has over 2^31 columns. Check it.");
    }
  }

  private static GridFile segy(SegyFile file, int @Nullable [] shape) {
    Path path = file.path();
    int total = file.traceCount();
    int nz = total == 0 ? 0 : file.sampleCount(0);
    Optional<Geometry> geometry = nz == 0 ? Optional.empty() : file.geometry();
    if (shape != null && ((long) shape[0] * shape[1] != total || shape[2] != nz)) {
      throw new BadInputException(
          "%s has %s traces of %s samples, which is not the shape %s. The file may be truncated; nx times ny counts its traces."
              .formatted(path, total, nz, Arrays.toString(shape)));
    }
    if (geometry.isEmpty()) {
      if (shape == null) {
        throw new BadInputException(
            "%s: its inline and crossline numbers (bytes 189 and 193) fill no grid. If the file is whole, place its traces with shape = [nx, ny, nz]; a 2D section is [%s, 1, %s]."
                .formatted(path, total, nz));
      }
      return new GridFile(path, shape, (i, j) -> i * shape[1] + j, file::read, file::close);
    }
    Geometry lines = geometry.get();
    int nx = lines.inlines().count();
    int ny = lines.crosslines().count();
    if (nx == 1 || ny == 1) {
      // One line is a 2D section along x, whichever number counts it, unless a shape folds it.
      int[] counts = shape == null ? new int[] {total, 1, nz} : shape;
      IntBinaryOperator along =
          (i, j) -> nx == 1 ? lines.trace(0, i * counts[1] + j) : lines.trace(i * counts[1] + j, 0);
      return new GridFile(path, counts, along, file::read, file::close);
    }
    if (shape != null && shape[0] != nx) {
      throw new BadInputException(
          "%s has %s inlines (x) and %s crosslines (y), but the shape is %s. Make them agree."
              .formatted(path, nx, ny, Arrays.toString(shape)));
    }
    return new GridFile(path, new int[] {nx, ny, nz}, lines::trace, file::read, file::close);
  }

  /** The number of samples along axis 0, 1 or 2. */
  public int count(int axis) {
    return counts[axis];
  }

  /**
   * The samples from {@code first} to {@code last} on each axis, both included, through a function.
   * An axis with a single sample keeps it.
   */
  public Samples window(int[] first, int[] last, DoubleUnaryOperator convert) {
    int[] from = new int[3];
    int[] n = new int[3];
    Arrays.setAll(from, axis -> counts[axis] == 1 ? 0 : first[axis]);
    Arrays.setAll(n, axis -> counts[axis] == 1 ? 1 : last[axis] - first[axis] + 1);
    float[] values = allocate((long) n[0] * n[1] * n[2]);
    int next = 0;
    for (int i = 0; i < n[0]; i++) {
      for (int j = 0; j < n[1]; j++) {
        float[] column = column(from[0] + i, from[1] + j);
        for (int k = 0; k < n[2]; k++) {
          values[next++] = (float) convert.applyAsDouble(column[from[2] + k]);
        }
      }
    }
    return new Samples(n[0], n[1], n[2], values);
  }

  private float[] column(int i, int j) {
    int trace = traceAt.applyAsInt(i, j);
    float[] column = traces.apply(trace);
    if (column.length != counts[2]) {
      throw new BadInputException(
          "%s: trace %s has %s samples, and the first has %s. Give every trace one length."
              .formatted(path, trace + 1, column.length, counts[2]));
    }
    return column;
  }

  private float[] allocate(long samples) {
    if (samples > MAX_WINDOW) {
      throw new BadInputException(
          "%s: the domain touches %s samples, and the limit is %s. Shrink the domain or coarsen the model."
              .formatted(path, samples, MAX_WINDOW));
    }
    try {
      return new float[(int) samples];
    } catch (OutOfMemoryError e) {
      throw new BadInputException(
          "%s: the samples in the domain need %s of memory, more than Java's heap has left. Shrink the domain, coarsen the model, or raise -Xmx."
              .formatted(path, Numbers.showBytes(samples * Float.BYTES)));
    }
  }

  @Override
  public void close() {
    closer.run();
  }
}
