package org.stoneley.formats.internal.segy;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.function.Function;
import org.stoneley.base.internal.Channels;
import org.stoneley.base.internal.Inputs;
import org.stoneley.formats.BadInputException;

/**
 * Reads the bytes of an open SEG-Y or Seismic Unix file in one byte order. No read allocates more
 * than the file holds.
 */
public record SegyBytes(Path file, FileChannel channel, long size, ByteOrder order) {
  /** Hands a file, as big-endian, to a reader that keeps it. If that fails, the file is closed. */
  public static <T> T open(Path file, Function<SegyBytes, T> reader) {
    try {
      FileChannel channel = FileChannel.open(file);
      try {
        return reader.apply(new SegyBytes(file, channel, channel.size(), ByteOrder.BIG_ENDIAN));
      } catch (RuntimeException | IOException e) {
        channel.close();
        throw e;
      }
    } catch (IOException e) {
      throw Inputs.unreadable(file, e);
    }
  }

  public void close() {
    try {
      channel.close();
    } catch (IOException e) {
      throw Inputs.unreadable(file, e);
    }
  }

  public SegyBytes in(ByteOrder other) {
    return new SegyBytes(file, channel, size, other);
  }

  public ByteBuffer read(long offset, int length) {
    if (offset + length > size) {
      throw truncated("inside the " + length + " bytes that start at byte " + offset);
    }
    return fill(offset, ByteBuffer.allocate(length).order(order));
  }

  /** Fills a buffer from 0 to its limit. */
  ByteBuffer fill(long offset, ByteBuffer buffer) {
    try {
      Channels.read(channel, offset, buffer);
    } catch (EOFException e) {
      throw truncated("while it is being read");
    } catch (IOException e) {
      throw Inputs.unreadable(file, e);
    }
    return buffer.flip();
  }

  SegyHeader traceHeader(long offset) {
    return new SegyHeader(read(offset, SegyHeader.TRACE_BYTES));
  }

  public BadInputException truncated(String place) {
    return error(
        "the file ends at byte %s, %s. It is truncated, or a header is wrong. Copy or export it again."
            .formatted(size, place));
  }

  public BadInputException error(String problem) {
    return new BadInputException(file + ": " + problem);
  }
}
