package org.stoneley.formats.internal.io;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.nio.ByteBuffer;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Tells the binary formats that have no magic number, by their first bytes and their size. Each
 * test asks for integers that, as floats, no grid of a physical property would hold.
 */
public final class Signatures {
  private static final int SAC_HEADER = 632;
  private static final int SEGY_HEADER = 3600;
  private static final int TRACE_HEADER = 240;

  private Signatures() {}

  /** A sequence number, a quality code, and a time of day. */
  public static boolean startsMiniSeed2(ByteBuffer in) {
    if (in.limit() < 48) {
      return false;
    }
    for (int i = 0; i < 6; i++) {
      if ("0123456789 \0".indexOf(in.get(i)) < 0) {
        return false;
      }
    }
    return "DRQM".indexOf(in.get(6)) >= 0
        && " *\0".indexOf(in.get(7)) >= 0
        && in.getShort(22) != 0
        && isClock(in, 24);
  }

  public static boolean startsMiniSeed3(ByteBuffer in) {
    return in.limit() >= 40
        && in.get(0) == 'M'
        && in.get(1) == 'S'
        && in.get(2) == 3
        && (in.get(11) & 0xff) <= 1
        && isClock(in, 12);
  }

  private static boolean isClock(ByteBuffer in, int at) {
    return (in.get(at) & 0xff) < 24
        && (in.get(at + 1) & 0xff) < 60
        && (in.get(at + 2) & 0xff) <= 60;
  }

  /** The header's version, a count of samples, and a logical value in {@code leven}. */
  static boolean isSac(ByteBuffer head) {
    return head.limit() >= SAC_HEADER
        && inEitherOrder(
            head,
            in ->
                (in.getInt(304) == 6 || in.getInt(304) == 7)
                    && in.getInt(316) >= 0
                    && (in.getInt(420) == 0 || in.getInt(420) == 1 || in.getInt(420) == -12345));
  }

  /** A sample format, with either a header of text or traces that fill the file. */
  static boolean isSegy(ByteBuffer head, long size) {
    return head.limit() >= SEGY_HEADER + TRACE_HEADER
        && inEitherOrder(
            head,
            in -> {
              int format = in.getShort(3224);
              int samples = in.getChar(3220);
              boolean reserved = IntStream.range(3300, 3500).allMatch(i -> in.get(i) == 0);
              boolean filled =
                  samples > 0
                      && samples == in.getChar(SEGY_HEADER + 114)
                      && (size - SEGY_HEADER) % (TRACE_HEADER + 4L * samples) == 0;
              return format >= 1
                  && format <= 16
                  && (hasBlankRun(in) ? reserved || hasCards(in) : reserved && filled);
            });
  }

  /** Whether the first lines of 80 characters start with C, in EBCDIC or ASCII. */
  private static boolean hasCards(ByteBuffer in) {
    return IntStream.range(0, 3)
        .allMatch(line -> in.get(80 * line) == (byte) 0xc3 || in.get(80 * line) == 'C');
  }

  /** Sixteen spaces, in EBCDIC or ASCII, among the lines of a SEG-Y header. */
  private static boolean hasBlankRun(ByteBuffer in) {
    return IntStream.range(0, 3200 - 16)
        .anyMatch(i ->
            (in.getLong(i) == 0x4040404040404040L || in.getLong(i) == 0x2020202020202020L)
                && in.getLong(i + 8) == in.getLong(i));
  }

  /** Traces of one length that fill the file, the first with an interval or the number 1. */
  static boolean isSeismicUnix(ByteBuffer head, long size) {
    return head.limit() > TRACE_HEADER
        && inEitherOrder(
            head,
            in -> {
              int samples = in.getChar(114);
              int stride = TRACE_HEADER + 4 * samples;
              return samples > 0
                  && size % stride == 0
                  && (in.getInt(0) == 1 || (in.getChar(116) > 0 && in.getChar(118) == 0))
                  && in.getChar(28) < 256
                  && (stride + TRACE_HEADER > in.limit()
                      ? in.getInt(0) >= 0 && in.getInt(0) < 1 << 23 && in.getChar(112) == 0
                      : in.getInt(stride + 114) == in.getInt(114));
            });
  }

  /** Records of one length, each between two counts of its bytes. */
  static boolean isFortranRecords(ByteBuffer head, long size) {
    return head.limit() >= 12
        && inEitherOrder(
            head,
            in -> {
              long bytes = in.getInt(0);
              return bytes >= 4
                  && size % (bytes + 8) == 0
                  && (bytes + 8 <= in.limit()
                      ? in.getInt((int) bytes + 4) == bytes && in.getInt(4) != bytes
                      : size == bytes + 8 && in.getInt(4) != bytes);
            });
  }

  /**
   * Printable ASCII. Some floats are that too, such as 0.7, but not with a space or a comma in
   * their highest byte, which would make them smaller than 1e-11.
   */
  static boolean isText(ByteBuffer in) {
    return in.limit() >= 16
        && IntStream.range(0, in.limit())
            .allMatch(i -> in.get(i) >= ' ' || "\t\r\n".indexOf(in.get(i)) >= 0)
        && IntStream.range(0, in.limit() / 4).anyMatch(i -> in.get(4 * i + 3) <= ',');
  }

  private static boolean inEitherOrder(ByteBuffer head, Predicate<ByteBuffer> test) {
    return test.test(head.duplicate().order(BIG_ENDIAN))
        || test.test(head.duplicate().order(LITTLE_ENDIAN));
  }
}
