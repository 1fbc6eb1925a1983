package org.stoneley.formats.internal.tracefile;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Map;

/** The encodings of samples in SEED 2.4 and miniSEED 3, by their codes. */
final class SeedEncoding {
  static final int TEXT = 0;
  static final int OPAQUE = 100;

  /** That of a record with no blockette 1000, which is taken to be one of Steim's two. */
  static final int UNSTATED = -1;

  private static final int INT16 = 1;
  private static final int INT24 = 2;
  private static final int INT32 = 3;
  private static final int FLOAT32 = 4;
  private static final int FLOAT64 = 5;
  private static final int STEIM1 = 10;
  private static final int STEIM2 = 11;
  private static final int GEOSCOPE_24 = 12;
  private static final int GEOSCOPE_16_3 = 13;
  private static final int GEOSCOPE_16_4 = 14;
  private static final int CDSN = 16;
  private static final int SRO = 30;
  private static final int DWWSSN = 32;

  private static final Map<Integer, String> UNREAD =
      Map.of(
          15, "US National Network",
          17, "Graefenberg",
          18, "IPG Strasbourg",
          19, "Steim-3",
          31, "HGLP",
          33, "RSTN");

  private static final int[] CDSN_GAINS = {1, 4, 16, 128};

  private SeedEncoding() {}

  /** Refuses an encoding that is not read, or a count of samples that so many bytes cannot hold. */
  static void check(int encoding, long count, int bytes) {
    long most =
        switch (encoding) {
          case TEXT -> bytes;
          case INT16, GEOSCOPE_16_3, GEOSCOPE_16_4, CDSN, SRO, DWWSSN -> bytes / 2;
          case INT24, GEOSCOPE_24 -> bytes / 3;
          case INT32, FLOAT32 -> bytes / 4;
          case FLOAT64 -> bytes / 8;
          case STEIM1, STEIM2, UNSTATED -> Steim.MOST_IN_WORD * (bytes / 4L);
          default ->
              throw new BadRecord(
                  "has encoding %s (%s), which Stoneley does not read"
                      .formatted(encoding, UNREAD.getOrDefault(encoding, "none of SEED's")));
        };
    if (count > Math.min(most, Integer.MAX_VALUE - 8)) {
      throw new BadRecord("has no room for the " + count + " samples that it promises");
    }
  }

  /** miniSEED 3 keeps Steim's frames big-endian, and all else little-endian. */
  static ByteOrder orderInVersion3(int encoding) {
    return encoding == STEIM1 || encoding == STEIM2
        ? ByteOrder.BIG_ENDIAN
        : ByteOrder.LITTLE_ENDIAN;
  }

  /** The samples of a payload that has passed {@link #check}, in the buffer's byte order. */
  static float[] decode(int encoding, ByteBuffer payload, int count) {
    if (encoding == STEIM1 || encoding == STEIM2) {
      return Steim.decode(payload, count, encoding == STEIM2);
    }
    if (encoding == UNSTATED) {
      return eitherSteim(payload, count);
    }
    float[] samples = new float[count];
    if (encoding == FLOAT32) {
      payload.asFloatBuffer().get(samples);
      return samples;
    }
    for (int i = 0; i < count; i++) {
      samples[i] = sample(encoding, payload, i);
    }
    return samples;
  }

  private static float[] eitherSteim(ByteBuffer payload, int count) {
    for (boolean second : new boolean[] {false, true}) {
      try {
        return Steim.decode(payload, count, second);
      } catch (BadRecord notThisOne) {
        // The last sample, which each record repeats, tells the two apart.
      }
    }
    throw new BadRecord(
        "has no blockette 1000 to name its encoding, and is not Steim-1 or Steim-2");
  }

  private static float sample(int encoding, ByteBuffer in, int i) {
    return switch (encoding) {
      case INT16, DWWSSN -> in.getShort(2 * i);
      case INT24, GEOSCOPE_24 -> (float) int24(in, 3 * i);
      case INT32 -> (float) in.getInt(4 * i);
      case FLOAT64 -> narrowed(in.getDouble(8 * i));
      default -> gainRanged(encoding, in.getChar(2 * i));
    };
  }

  /** A gain in the high bits of 16, and a mantissa in the rest. */
  private static float gainRanged(int encoding, int word) {
    int gain = word >> 12;
    return switch (encoding) {
      case GEOSCOPE_16_3 -> Math.scalb((word & 0xfff) - 2048f, -(gain & 7));
      case GEOSCOPE_16_4 -> Math.scalb((word & 0xfff) - 2048f, -gain);
      case CDSN -> ((word & 0x3fff) - 8191f) * CDSN_GAINS[word >> 14];
      default -> {
        if (gain > 10) {
          throw new BadRecord("has a gain of " + gain + ", where SRO's end at 10");
        }
        yield Math.scalb((float) ((word << 20) >> 20), 10 - gain);
      }
    };
  }

  private static int int24(ByteBuffer in, int at) {
    int high = in.order().equals(ByteOrder.BIG_ENDIAN) ? 0 : 2;
    return (in.get(at + high) << 16)
        | ((in.get(at + 1) & 0xff) << 8)
        | (in.get(at + 2 - high) & 0xff);
  }

  private static float narrowed(double value) {
    if (Double.isFinite(value) && Float.isInfinite((float) value)) {
      throw new BadRecord("holds " + value + ", which is beyond the range of float32");
    }
    return (float) value;
  }
}
