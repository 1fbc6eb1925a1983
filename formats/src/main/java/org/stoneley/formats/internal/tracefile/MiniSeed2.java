package org.stoneley.formats.internal.tracefile;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import org.stoneley.formats.internal.io.Signatures;

/** The data records of SEED 2.4 (chapter 8), and the other records that may lie among them. */
final class MiniSeed2 {
  /** Every record's length is a multiple of this. */
  static final int BLOCK = 64;

  private static final int FIXED_HEADER = 48;
  private static final int TIME = 20;
  private static final int DATA_OFFSET = 44;
  private static final int FIRST_BLOCKETTE = 46;
  private static final int CORRECTION_APPLIED = 2;
  private static final int LONGEST_POWER = 24;

  private MiniSeed2() {}

  /** Whether a block is padding: spaces, line ends or zeros. */
  static boolean isBlank(ByteBuffer in) {
    return isBlank(in, 0, Math.min(BLOCK, in.limit()));
  }

  /** Whether a noise record starts here, or a control header of a full SEED volume. */
  static boolean startsOther(ByteBuffer in) {
    if (in.limit() < FIXED_HEADER) {
      return false;
    }
    for (int i = 0; i < 6; i++) {
      if (!Character.isDigit(in.get(i))) {
        return false;
      }
    }
    // A data record whose quality code is damaged still has its binary date.
    return ("VAST".indexOf(in.get(6)) >= 0 && !isDated(in.duplicate().order(headerOrder(in))))
        || isBlank(in, 6, FIXED_HEADER);
  }

  static boolean startsControl(ByteBuffer in) {
    return startsOther(in) && !isBlank(in, 6, FIXED_HEADER);
  }

  private static boolean isBlank(ByteBuffer in, int from, int to) {
    for (int i = from; i < to; i++) {
      if (" \0\r\n".indexOf(in.get(i)) < 0) {
        return false;
      }
    }
    return true;
  }

  /** Reads the record at the start of what is left of a file. */
  static SeedRecord parse(ByteBuffer rest) {
    ByteBuffer in = rest.duplicate().order(headerOrder(rest));
    int format = blockette(in, 1000);
    int length = format > 0 ? statedLength(in.get(format + 6)) : lengthToNext(in);
    if (length > in.limit()) {
      throw new BadRecord(SeedRecord.TRUNCATED);
    }
    in.limit(length);
    int encoding = format > 0 ? in.get(format + 4) & 0xff : SeedEncoding.UNSTATED;
    int count = encoding == SeedEncoding.OPAQUE ? 0 : in.getChar(30);
    int offset = count == 0 ? length : in.getChar(DATA_OFFSET);
    if (offset < FIXED_HEADER || offset > length) {
      throw new BadRecord("puts its samples at byte " + offset + ", where they cannot be");
    }
    if (count > 0) {
      SeedEncoding.check(encoding, count, length - offset);
    }
    // The samples may have another byte order than the header. Any other value says nothing.
    int wordOrder = format > 0 ? in.get(format + 5) : -1;
    ByteOrder order = wordOrder == 0 ? LITTLE_ENDIAN : wordOrder == 1 ? BIG_ENDIAN : in.order();
    return new SeedRecord(
        length,
        new SeedId(code(in, 18, 2), code(in, 8, 5), code(in, 13, 2), code(in, 15, 3)),
        start(in),
        interval(in),
        count,
        encoding,
        in.slice(offset, length - offset).order(order));
  }

  /** The date tells the order, but for three days of 2056 which read both ways. */
  private static ByteOrder headerOrder(ByteBuffer rest) {
    ByteBuffer big = rest.duplicate().order(BIG_ENDIAN);
    ByteBuffer little = rest.duplicate().order(LITTLE_ENDIAN);
    if (isDated(big) != isDated(little)) {
      return isDated(big) ? BIG_ENDIAN : LITTLE_ENDIAN;
    }
    return big.getChar(FIRST_BLOCKETTE) <= little.getChar(FIRST_BLOCKETTE)
        ? BIG_ENDIAN
        : LITTLE_ENDIAN;
  }

  private static boolean isDated(ByteBuffer in) {
    int year = in.getChar(TIME);
    int day = in.getChar(TIME + 2);
    return year >= 1900 && year <= 2100 && day >= 1 && day <= 366;
  }

  /** Where a blockette starts, or 0. The chain is followed since the count is often wrong. */
  private static int blockette(ByteBuffer in, int type) {
    int least = FIXED_HEADER;
    for (int at = in.getChar(FIRST_BLOCKETTE);
        at >= least && at + 8 <= in.limit();
        at = in.getChar(at + 2)) {
      if (in.getChar(at) == type) {
        return at;
      }
      least = at + 4;
    }
    return 0;
  }

  private static int statedLength(int power) {
    if (power < 0 || power > LONGEST_POWER || 1 << power < BLOCK) {
      throw new BadRecord("gives its length as 2 to the power " + power + ", so it is damaged");
    }
    return 1 << power;
  }

  /** With no blockette 1000, a record ends at the first power of two where another starts. */
  private static int lengthToNext(ByteBuffer in) {
    int length = 2 * BLOCK;
    for (; length < in.limit() && length < 1 << LONGEST_POWER; length *= 2) {
      ByteBuffer next = in.slice(length, in.limit() - length);
      if (Signatures.startsMiniSeed2(next) || startsOther(next)) {
        break;
      }
    }
    return length;
  }

  private static Instant start(ByteBuffer in) {
    long tenthMillis = in.getChar(28);
    if ((in.get(36) & CORRECTION_APPLIED) == 0) {
      tenthMillis += in.getInt(40);
    }
    int extension = blockette(in, 1001);
    long micros = 100 * tenthMillis + (extension > 0 ? in.get(extension + 5) : 0);
    return SeedRecord.second(in, TIME).plusNanos(1000 * micros);
  }

  private static double interval(ByteBuffer in) {
    int actual = blockette(in, 100);
    if (actual > 0 && in.getFloat(actual + 4) > 0) {
      return 1.0 / in.getFloat(actual + 4);
    }
    // A multiplier of 0 is taken as 1, as libmseed does.
    return new SeedRate(in.getShort(32), in.getShort(34) == 0 ? 1 : in.getShort(34)).interval();
  }

  /** A code without its padding, and without bytes that are not ASCII. */
  private static String code(ByteBuffer in, int at, int length) {
    StringBuilder code = new StringBuilder(length);
    for (int i = at; i < at + length && in.get(i) != 0; i++) {
      if (in.get(i) > ' ') {
        code.append((char) in.get(i));
      }
    }
    return code.toString();
  }
}
