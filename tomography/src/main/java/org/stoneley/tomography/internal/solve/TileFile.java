package org.stoneley.tomography.internal.solve;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.stoneley.base.internal.Channels;
import org.stoneley.base.internal.Inputs;
import org.stoneley.formats.BadInputException;

/**
 * The lower triangle of a symmetric matrix on disk, in square tiles of little-endian doubles. Past
 * the matrix's size, the last tiles hold the identity.
 */
public final class TileFile implements AutoCloseable {
  private static final byte[] MAGIC = "STONELEY-TILES\r\n".getBytes(ISO_8859_1);
  private static final int VERSION = 1;
  private static final int HEADER = 32;
  private static final int BUFFER = 1 << 15;

  /** One entry of the matrix. */
  @FunctionalInterface
  public interface Entries {
    double get(int row, int column);
  }

  private final Path file;
  private final FileChannel channel;
  private final int size;
  private final int width;
  private final ByteBuffer buffer =
      ByteBuffer.allocateDirect(BUFFER * Double.BYTES).order(ByteOrder.LITTLE_ENDIAN);

  private TileFile(Path file, FileChannel channel, int size, int width) {
    this.file = file;
    this.channel = channel;
    this.size = size;
    this.width = width;
  }

  /** The bytes that a matrix takes. */
  public static long bytes(int size, int width) {
    long tiles = Math.ceilDiv(size, width);
    return HEADER + tiles * (tiles + 1) / 2 * width * width * Double.BYTES;
  }

  public static TileFile create(Path file, int size, int width) {
    try {
      Files.write(
          file,
          ByteBuffer.allocate(HEADER)
              .order(ByteOrder.LITTLE_ENDIAN)
              .put(MAGIC)
              .putInt(VERSION)
              .putInt(size)
              .putInt(width)
              .array());
      return new TileFile(
          file,
          FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE),
          size,
          width);
    } catch (IOException e) {
      throw Channels.unwritable(file, e);
    }
  }

  /** Maps a finished file of a known size, for reading entry by entry. */
  public static Entries map(Path file, int size) {
    try (FileChannel channel = FileChannel.open(file)) {
      MemorySegment all =
          channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size(), Arena.ofAuto());
      ByteBuffer header =
          all.asSlice(0, Math.min(HEADER, all.byteSize()))
              .asByteBuffer()
              .order(ByteOrder.LITTLE_ENDIAN);
      boolean ours =
          header.limit() == HEADER && header.slice(0, MAGIC.length).equals(ByteBuffer.wrap(MAGIC));
      if (ours && header.getInt(16) > VERSION) {
        throw new BadInputException(file + " was written by a later Stoneley. Upgrade this one.");
      }
      int width = ours ? header.getInt(24) : 0;
      if (width < 1 || header.getInt(20) != size || all.byteSize() != bytes(size, width)) {
        throw new BadInputException(
            file + " is cut short, or belongs to another grid. Copy it again, or remove it.");
      }
      ValueLayout.OfDouble entry = ValueLayout.JAVA_DOUBLE.withOrder(ByteOrder.LITTLE_ENDIAN);
      return (row, column) -> {
        int i = Math.max(row, column);
        int j = Math.min(row, column);
        return all.get(
            entry,
            offset(i / width, j / width, width)
                + ((long) (j % width) * width + i % width) * Double.BYTES);
      };
    } catch (IOException e) {
      throw Inputs.unreadable(file, e);
    }
  }

  private static long offset(int i, int j, int width) {
    return HEADER + ((long) i * (i + 1) / 2 + j) * width * width * Double.BYTES;
  }

  /** The rows of a tile. */
  public int width() {
    return width;
  }

  /** The tiles along a side. */
  public int tiles() {
    return Math.ceilDiv(size, width);
  }

  /** Reads tile (i, j), where i ≥ j, into an array. */
  public double[] read(int i, int j, double[] tile) {
    try {
      for (int at = 0; at < tile.length; at += BUFFER) {
        int count = Math.min(BUFFER, tile.length - at);
        buffer.clear().limit(count * Double.BYTES);
        Channels.read(channel, offset(i, j, width) + (long) at * Double.BYTES, buffer);
        buffer.flip().asDoubleBuffer().get(tile, at, count);
      }
      return tile;
    } catch (IOException e) {
      throw new UncheckedIOException(file + " cannot be read: " + Inputs.reason(e), e);
    }
  }

  void write(int i, int j, double[] tile) {
    for (int k = size - i * width; i == j && k < width; k++) {
      tile[k * width + k] = 1;
    }
    try {
      for (int at = 0; at < tile.length; at += BUFFER) {
        int count = Math.min(BUFFER, tile.length - at);
        buffer.clear().limit(count * Double.BYTES).asDoubleBuffer().put(tile, at, count);
        Channels.write(channel, offset(i, j, width) + (long) at * Double.BYTES, buffer);
      }
    } catch (IOException e) {
      throw Channels.unwritable(file, e);
    }
  }

  @Override
  public void close() {
    try {
      channel.close();
    } catch (IOException e) {
      throw Channels.unwritable(file, e);
    }
  }
}
