package org.stoneley.plot.internal;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.stoneley.base.internal.Channels;
import org.stoneley.waves.Slice;

/**
 * Keeps a movie's frames in a file until the last has come, since the colour scale depends on them
 * all. Each has the place of its number, so a resumed run goes on in the same file.
 *
 * <p>A frame is its count of values, its time, its peak, and each value over that peak in half
 * precision.
 */
public record FrameStore(Path file) {
  public static final String EXTENSION = ".frames";

  private static final int HEAD = Integer.BYTES + Double.BYTES + Float.BYTES;

  /** What the peak is stored as. Half precision then holds values down to 1e-12 of it. */
  private static final float PEAK = 1 << 15;

  /** The values are by rows. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Frame(double time, float[] values) {}

  /** The first frame starts the movie again. */
  public void put(Slice snapshot) {
    float[] values = snapshot.values();
    float peak = Float.MIN_NORMAL;
    for (float value : values) {
      peak = Float.isFinite(value) ? Math.max(peak, Math.abs(value)) : peak;
    }
    ByteBuffer bytes =
        buffer(values.length).putInt(values.length).putDouble(snapshot.time()).putFloat(peak);
    for (float value : values) {
      bytes.putShort(Float.floatToFloat16(value / peak * PEAK));
    }
    try {
      Files.createDirectories(file.toAbsolutePath().getParent());
      try (FileChannel channel = FileChannel.open(file, CREATE, WRITE)) {
        long start = (snapshot.frame() - 1L) * bytes.capacity();
        channel.truncate(start).position(start);
        for (bytes.flip(); bytes.hasRemaining(); ) {
          channel.write(bytes);
        }
      }
    } catch (IOException e) {
      throw Channels.unwritable(file, e);
    }
  }

  /** The frame of a number, if one of so many values was stored. */
  Optional<Frame> get(int frame, int count) {
    ByteBuffer bytes = buffer(count);
    try (FileChannel channel = FileChannel.open(file, READ)) {
      channel.position((frame - 1L) * bytes.capacity());
      while (bytes.hasRemaining()) {
        if (channel.read(bytes) < 0) {
          return Optional.empty();
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    if (bytes.flip().getInt() != count) {
      return Optional.empty();
    }
    double time = bytes.getDouble();
    float peak = bytes.getFloat();
    float[] values = new float[count];
    for (int n = 0; n < count; n++) {
      values[n] = Float.float16ToFloat(bytes.getShort()) / PEAK * peak;
    }
    return Optional.of(new Frame(time, values));
  }

  public void delete() {
    try {
      Files.deleteIfExists(file);
    } catch (IOException e) {
      throw Channels.unwritable(file, e);
    }
  }

  private static ByteBuffer buffer(int values) {
    return ByteBuffer.allocate(HEAD + Short.BYTES * values);
  }
}
