package org.stoneley.formats.internal.segy;

import java.util.stream.IntStream;

/**
 * Bytes 181 to 196 of a trace's header. SEG-Y has four integers there: the bin's x and y, its
 * inline and its crossline. Seismic Unix's {@code segy.h} has four floats: d1, f1, d2 and f2. So in
 * Seismic Unix the integers move to bytes 217 to 232, which it leaves unassigned, and a mark says
 * so.
 */
final class SuFields {
  private static final int D1 = SegyHeader.BIN_XY;
  private static final int D2 = SegyHeader.INLINE;
  private static final int MOVED = 217;

  /** Seismic Unix's {@code shortpad}. */
  private static final int MARK_AT = 211;

  private static final int MARK = ('S' << 8) | 'T';

  private SuFields() {}

  /** A header from Seismic Unix with the integers in SEG-Y's place, unless floats have taken it. */
  static SegyHeader read(SegyHeader header) {
    if (isMarked(header) && isZero(header, D1)) {
      move(header, MOVED, D1, 0);
    }
    return header;
  }

  /** Puts the integers where a dialect has them. No field that is in use is written over. */
  static void prepare(SegyHeader header, Dialect dialect) {
    if (dialect == Dialect.SEGY) {
      if (isMarked(header)) {
        move(header, MOVED, D1, 0);
      }
    } else if (!holdsFloats(header) && header.int16(MARK_AT) == 0 && isZero(header, MOVED)) {
      move(header, D1, MOVED, MARK);
    }
  }

  /** Sets d1 and d2: the distance between samples, and that between traces. */
  static void putSpacing(SegyHeader header, double samples, double traces) {
    prepare(header, Dialect.SU);
    header.put32(D1, Float.floatToIntBits((float) samples));
    header.put32(D2, Float.floatToIntBits((float) traces));
  }

  /** The inline or the crossline, by its byte in SEG-Y. It is 0 where there are only floats. */
  static int line(SegyHeader header, int firstByte) {
    return isMarked(header)
        ? header.int32(firstByte - D1 + MOVED)
        : isFloat(header.int32(firstByte)) ? 0 : header.int32(firstByte);
  }

  private static boolean holdsFloats(SegyHeader header) {
    return words(header, D1).allMatch(SuFields::isFloat);
  }

  /** No line number is as large as the bits of a length or a time: 500 million or more. */
  private static boolean isFloat(int word) {
    float size = Math.abs(Float.intBitsToFloat(word));
    return size == 0 || (size > 1e-18 && size < 1e18);
  }

  private static boolean isMarked(SegyHeader header) {
    return header.int16(MARK_AT) == MARK;
  }

  private static boolean isZero(SegyHeader header, int firstByte) {
    return words(header, firstByte).allMatch(word -> word == 0);
  }

  private static IntStream words(SegyHeader header, int firstByte) {
    return IntStream.range(0, 4).map(k -> header.int32(firstByte + 4 * k));
  }

  private static void move(SegyHeader header, int from, int to, int mark) {
    for (int at = 0; at < 16; at += 4) {
      header.put32(to + at, header.int32(from + at));
      header.put32(from + at, 0);
    }
    header.put16(MARK_AT, mark);
  }
}
