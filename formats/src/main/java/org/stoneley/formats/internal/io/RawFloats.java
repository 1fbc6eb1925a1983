package org.stoneley.formats.internal.io;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import org.stoneley.base.internal.Channels;
import org.stoneley.base.internal.Inputs;
import org.stoneley.formats.BadInputException;

/** A headerless file of little-endian float32 values. */
public final class RawFloats implements AutoCloseable {
  private static final int CHUNK = 1 << 16;

  private final Path file;
  private final FileChannel channel;

  private RawFloats(Path file, FileChannel channel) {
    this.file = file;
    this.channel = channel;
  }

  /** Whether the name ends in {@code .f32}, {@code .raw} or {@code .bin}. */
  public static boolean hasExtension(Path file) {
    return file.toString().matches("(?is).*\\.(f32|raw|bin)");
  }

  /**
   * Opens a file, and refuses it unless it holds exactly {@code count} values and no known format.
   */
  public static RawFloats open(Path file, long count) {
    KnownFormat.requireRaw(file);
    try {
      long size = Files.size(file);
      if (size % Float.BYTES != 0 || size / Float.BYTES != count) {
        String cause =
            size / Float.BYTES < count
                ? "The file is truncated, or the shape is too large."
                : size == 2 * count * Float.BYTES
                    ? "If it holds float64, save it as float32."
                    : "Check the shape, and that the file has no header or record markers.";
        throw new BadInputException(
            "%s: it has %s bytes, but %s float32 values take %s. %s"
                .formatted(file, size, count, count * Float.BYTES, cause));
      }
      return new RawFloats(file, FileChannel.open(file));
    } catch (IOException e) {
      throw Inputs.unreadable(file, e);
    }
  }

  /** Reads a whole file of exactly {@code count} values. */
  public static float[] read(Path file, int count) {
    try (RawFloats raw = open(file, count)) {
      float[] values = new float[count];
      raw.read(0, values, 0, count);
      return values;
    }
  }

  /** Copies {@code length} values, from the file's value {@code first} on, into an array. */
  public void read(long first, float[] into, int offset, int length) {
    ByteBuffer bytes =
        ByteBuffer.allocate(Math.min(length, CHUNK) * Float.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    try {
      for (int done = 0; done < length; ) {
        int count = Math.min(CHUNK, length - done);
        bytes.clear().limit(count * Float.BYTES);
        Channels.read(channel, (first + done) * Float.BYTES, bytes);
        bytes.flip().asFloatBuffer().get(into, offset + done, count);
        done += count;
      }
    } catch (IOException e) {
      throw Inputs.unreadable(file, e);
    }
  }

  /** Appends values to a stream. */
  public static void write(OutputStream out, float[] values) throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(values.length * Float.BYTES);
    bytes.order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer().put(values);
    out.write(bytes.array());
  }

  @Override
  public void close() {
    try {
      channel.close();
    } catch (IOException e) {
      throw Inputs.unreadable(file, e);
    }
  }
}
