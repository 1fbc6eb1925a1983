package org.stoneley.formats.internal.tracefile;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Steim's compression of differences (SEED 2.4, appendix B). A frame has 16 words, and its first
 * holds two bits for each that say how it is divided. The first frame also has the record's first
 * and last samples.
 */
final class Steim {
  static final int MOST_IN_WORD = 7;

  private static final int FRAME = 64;

  /** Steim-2's differences in a word, by its code of 2 or 3 and the word's own two highest bits. */
  private static final int[][] PARTS = {{0, 1, 2, 3}, {5, 6, 7, 0}};

  private Steim() {}

  /** Decodes Steim-1, or Steim-2 if {@code second}. */
  static float[] decode(ByteBuffer in, int count, boolean second) {
    float[] samples = new float[count];
    boolean little = in.order().equals(ByteOrder.LITTLE_ENDIAN);
    int done = 0;
    int value = 0;
    for (int frame = 0; frame + FRAME <= in.limit() && done < count; frame += FRAME) {
      int codes = in.getInt(frame);
      for (int w = frame == 0 ? 3 : 1; w < 16 && done < count; w++) {
        int code = (codes >>> (30 - 2 * w)) & 3;
        if (code == 0) {
          continue;
        }
        int word = in.getInt(frame + 4 * w);
        boolean packed = second && code > 1;
        int parts = packed ? PARTS[code - 2][word >>> 30] : 8 >> code;
        if (parts == 0) {
          throw new BadRecord("has a word that Steim-2 does not define, so it is damaged");
        }
        int bits = (packed ? 30 : 32) / parts;
        for (int k = 0; k < parts && done < count; k++) {
          // Whole bytes and shorts lie in their order in the file, and bit fields highest first.
          int top = bits * (little && !packed ? k + 1 : parts - k);
          value = done == 0 ? in.getInt(4) : value + ((word << (32 - top)) >> (32 - bits));
          samples[done++] = (float) value;
        }
      }
    }
    if (done < count) {
      throw new BadRecord("has %s of the %s samples that it promises".formatted(done, count));
    }
    // Some loggers leave the last sample unset.
    if (in.getInt(8) != value && in.getInt(8) != 0) {
      throw new BadRecord(
          "fails Steim's check: its samples end at %s, and should at %s"
              .formatted(value, in.getInt(8)));
    }
    return samples;
  }
}
