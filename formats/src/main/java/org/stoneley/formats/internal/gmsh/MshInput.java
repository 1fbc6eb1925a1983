package org.stoneley.formats.internal.gmsh;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.stoneley.base.internal.Inputs;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.io.TextLine;

/** The numbers of an MSH file, which some sections hold as text and others as bytes. */
final class MshInput {
  private static final long MOST_BYTES = 2_000_000_000;

  private final Path file;
  private final ByteBuffer bytes;
  private boolean binary;
  private boolean hasBinary;
  private int sizeBytes = Long.BYTES;

  private MshInput(Path file, ByteBuffer bytes) {
    this.file = file;
    this.bytes = bytes;
  }

  static MshInput open(Path file) {
    try (FileChannel channel = FileChannel.open(file)) {
      Inputs.requireAtMost(file, MOST_BYTES, "a mesh", "Save it as binary, or coarsen it");
      return new MshInput(file, channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size()));
    } catch (IOException e) {
      throw Inputs.unreadable(file, e);
    }
  }

  /** Reads the integer 1 that shows a binary file's byte order. */
  void readByteOrder(int sizeBytes) {
    this.sizeBytes = sizeBytes;
    hasBinary = true;
    startData();
    int one = integer();
    if (one != 1 && Integer.reverseBytes(one) != 1) {
      throw error("the binary mark is damaged. Copy the file as binary, or save it again.");
    }
    bytes.order(one == 1 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
  }

  boolean hasBinary() {
    return hasBinary;
  }

  /** After the present line come numbers in the file's own encoding, up to the section's end. */
  void startData() {
    line();
    binary = hasBinary;
  }

  void expectEnd(String section) {
    binary = false;
    if (!word().equals("$End" + section)) {
      throw error(
          "$End%s should be here, so a count is wrong. Save the mesh again.".formatted(section));
    }
  }

  /** Moves past a marker, if the rest of the file has it. */
  boolean skipPast(String marker) {
    ByteBuffer wanted = UTF_8.encode(marker);
    for (int at = bytes.position(); at <= bytes.limit() - wanted.limit(); at++) {
      if (bytes.get(at) == '$' && bytes.slice(at, wanted.limit()).equals(wanted)) {
        bytes.position(at + wanted.limit());
        return true;
      }
    }
    return false;
  }

  boolean hasWord() {
    while (bytes.hasRemaining() && isGap(bytes.get(bytes.position()))) {
      bytes.get();
    }
    return bytes.hasRemaining();
  }

  String word() {
    if (!hasWord()) {
      throw cutShort();
    }
    int end = bytes.position();
    while (end < bytes.limit() && !isGap(bytes.get(end)) && end - bytes.position() < 100) {
      end++;
    }
    return take(end);
  }

  /** The rest of the present line. */
  String line() {
    int end = bytes.position();
    // A carriage return ends a line only in text, since binary numbers may start with any byte.
    while (end < bytes.limit() && bytes.get(end) != '\n' && (hasBinary || bytes.get(end) != '\r')) {
      end++;
    }
    return take(Math.min(end + 1, bytes.limit())).strip();
  }

  int integer() {
    return binary ? need(Integer.BYTES).getInt() : (int) whole(Integer.MAX_VALUE);
  }

  /** What the format calls a {@code size_t}. */
  long size() {
    if (!binary) {
      return whole(Long.MAX_VALUE);
    }
    return sizeBytes == Long.BYTES ? need(Long.BYTES).getLong() : Integer.toUnsignedLong(integer());
  }

  /** A count of things that follow, each of at least so many numbers. */
  int count(long count, int numbersEach) {
    if (count < 0 || count > bytes.remaining() / (2 * numbersEach)) {
      throw error(
          "a count of %s is more than the rest of the file holds. It is cut short or damaged: save it again."
              .formatted(count));
    }
    return (int) count;
  }

  double real() {
    if (binary) {
      return need(Double.BYTES).getDouble();
    }
    String word = word();
    double value = TextLine.parse(word);
    if (Double.isNaN(value)) {
      throw error("found '%s' in place of a number. Save the mesh again.".formatted(word));
    }
    return value;
  }

  BadInputException error(String problem) {
    int at = bytes.position();
    String place =
        hasBinary
            ? "byte " + at
            : "line " + (1 + IntStream.range(0, at).filter(i -> bytes.get(i) == '\n').count());
    return new BadInputException(file + ", " + place + ": " + problem);
  }

  BadInputException cutShort() {
    return error("the file ends early. Copy or save it again.");
  }

  private long whole(long limit) {
    String word = word();
    try {
      long value = Long.parseLong(word);
      if (value >= -limit && value <= limit) {
        return value;
      }
      throw error(word + " is too large here. Save the mesh again.");
    } catch (NumberFormatException e) {
      throw error("found '%s' in place of a whole number. Save the mesh again.".formatted(word));
    }
  }

  private ByteBuffer need(int count) {
    if (bytes.remaining() < count) {
      throw cutShort();
    }
    return bytes;
  }

  private String take(int end) {
    byte[] text = new byte[end - bytes.position()];
    bytes.get(text);
    return new String(text, UTF_8);
  }

  private static boolean isGap(byte b) {
    return b == ' ' || (b >= '\t' && b <= '\r');
  }
}
