package org.stoneley.earth.internal;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.internal.Numbers;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.io.KnownFormat;
import org.stoneley.formats.internal.io.RawFloats;
import org.stoneley.formats.internal.segy.SegyFile;
import org.stoneley.formats.internal.segy.SegyVolume;
import org.stoneley.formats.internal.tracefile.TraceFormat;

/**
 * One property in a SEG-Y or raw file, read a column at a time: a survey need not fit in memory.
 */
public final class GridFile implements AutoCloseable {
  private static final int MAX_WINDOW = 2_000_000_000;

  private final Path path;
  private final SegyVolume volume;
  private final int[] counts;
  private final Runnable closer;
  private boolean kept;

  private GridFile(Path path, SegyVolume volume, Runnable closer) {
    this.path = path;
    this.volume = volume;
    this.counts = new int[] {volume.shape().nx(), volume.shape().ny(), volume.shape().nz()};
    this.closer = closer;
  }

  /** Opens SEG-Y or Seismic Unix by its extension, and any other file as raw float32. */
  public static GridFile open(Path path, int @Nullable [] counts) {
    SegyVolume.Shape shape =
        counts == null ? null : new SegyVolume.Shape(counts[0], counts[1], counts[2]);
    if (isRaw(path)) {
      return raw(path, shape);
    }
    SegyFile file =
        TraceFormat.byExtension(path).flatMap(TraceFormat::dialect).orElseThrow().open(path);
    try {
      return new GridFile(path, SegyVolume.of(file, shape), file::close);
    } catch (BadInputException e) {
      file.close();
      throw e;
    }
  }

  public static boolean isRaw(Path path) {
    return TraceFormat.byExtension(path).flatMap(TraceFormat::dialect).isEmpty();
  }

  private static GridFile raw(Path path, SegyVolume.@Nullable Shape shape) {
    if (shape == null) {
      KnownFormat.requireRaw(path);
      throw new BadInputException(
          path
              + " is read as raw float32, which needs shape = [nx, ny, nz]. If it is SEG-Y, name it .sgy or .segy.");
    }
    RawFloats file = RawFloats.open(path, shape.points());
    return new GridFile(path, SegyVolume.of(file, shape), file::close);
  }

  /** The number of samples along axis 0, 1 or 2. */
  public int count(int axis) {
    return counts[axis];
  }

  /**
   * The samples from {@code first} to {@code last} on each axis, both included, through a function.
   * An axis with a single sample keeps it.
   *
   * @param unread whether to leave them in the file, which then stays open while they are in use
   */
  public Samples window(int[] first, int[] last, DoubleUnaryOperator convert, boolean unread) {
    int[] from = new int[3];
    int[] n = new int[3];
    Arrays.setAll(from, axis -> counts[axis] == 1 ? 0 : first[axis]);
    Arrays.setAll(n, axis -> counts[axis] == 1 ? 1 : last[axis] - first[axis] + 1);
    IntFunction<float[]> reader =
        index -> {
          float[] column =
              volume.column().apply((from[0] + index / n[1]) * counts[1] + from[1] + index % n[1]);
          float[] values = new float[n[2]];
          for (int k = 0; k < n[2]; k++) {
            values[k] = (float) convert.applyAsDouble(column[from[2] + k]);
          }
          return values;
        };
    kept |= unread;
    return unread
        ? Samples.unread(n, reader)
        : Samples.read(n, allocate((long) n[0] * n[1] * n[2]), reader);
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
    if (!kept) {
      closer.run();
    }
  }
}
