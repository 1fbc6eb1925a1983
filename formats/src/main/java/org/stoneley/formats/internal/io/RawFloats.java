package org.stoneley.formats.internal.io;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.stoneley.base.internal.Channels;
import org.stoneley.base.internal.Inputs;
import org.stoneley.formats.BadInputException;

/** A headerless file of little-endian float32 values. */
public final class RawFloats implements AutoCloseable {
  private static final int CHUNK = 1 << 16;

  /** The byte order is judged on so many runs of values, spread evenly over the file. */
  private static final int PROBES = 32;

  private static final int PROBE_LENGTH = 256;

  /** No model has values under this size but 0, nor over its inverse. A wavefield's tail may. */
  private static final float TINY = 1e-25f;

  /** Over 3, so that a file of nothing but tiny values passes. */
  private static final int ODDS = 4;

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
   * One that is plainly big-endian is refused too.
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
      RawFloats raw = new RawFloats(file, FileChannel.open(file));
      try {
        raw.requireLittleEndian(count);
      } catch (RuntimeException e) {
        raw.close();
        throw e;
      }
      return raw;
    } catch (IOException e) {
      throw Inputs.unreadable(file, e);
    }
  }

  /**
   * In the wrong order a float's last bits become its exponent, so round values turn tiny and about
   * a third of the others tiny or huge. Huge values and NaN do not count against little-endian,
   * since files mark missing values with them. Each distinct value counts once.
   */
  private void requireLittleEndian(long count) {
    int length = (int) Math.min(count, PROBE_LENGTH);
    float[] values = new float[PROBES * length];
    for (int p = 0; p < PROBES; p++) {
      read((count - length) * p / (PROBES - 1), values, p * length, length);
    }
    int tiny = 0;
    int absurdIfSwapped = 0;
    for (int bits :
        IntStream.range(0, values.length)
            .map(i -> Float.floatToRawIntBits(values[i]))
            .distinct()
            .toArray()) {
      float swapped = Float.intBitsToFloat(Integer.reverseBytes(bits));
      tiny += isTiny(Float.intBitsToFloat(bits)) ? 1 : 0;
      absurdIfSwapped += isTiny(swapped) || Math.abs(swapped) > 1 / TINY ? 1 : 0;
    }
    if (tiny > ODDS * absurdIfSwapped) {
      throw new BadInputException(
          file
              + ": its values make sense only as big-endian, and a raw file must hold little-endian float32. Swap its bytes, as with NumPy's fromfile(name, '>f4').astype('<f4').");
    }
  }

  private static boolean isTiny(float value) {
    return value != 0 && Math.abs(value) < TINY;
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
