package org.stoneley.formats.internal.seg2;

import java.nio.ByteBuffer;

/** The sample formats of SEG-2, in the order of their codes 1 to 5. */
public enum Seg2Format {
  INT16(16, "int16"),
  INT32(32, "int32"),
  /** Groups of four samples: a word of four 4-bit exponents, then four 16-bit mantissas. */
  FLOAT20(20, "20-bit float"),
  FLOAT32(32, "IEEE float32"),
  FLOAT64(64, "IEEE float64");

  private static final int GROUP_SAMPLES = 4;
  private static final int GROUP_BYTES = 10;

  private final int bits;
  private final String description;

  Seg2Format(int bits, String description) {
    this.bits = bits;
    this.description = description;
  }

  public String description() {
    return description;
  }

  long bytes(long samples) {
    return this == FLOAT20
        ? Math.ceilDiv(samples, GROUP_SAMPLES) * GROUP_BYTES
        : samples * bits / 8;
  }

  double decode(ByteBuffer data, int sample) {
    return switch (this) {
      case INT16 -> data.getShort(2 * sample);
      case INT32 -> data.getInt(4 * sample);
      case FLOAT20 -> packed(data, sample / GROUP_SAMPLES * GROUP_BYTES, sample % GROUP_SAMPLES);
      case FLOAT32 -> data.getFloat(4 * sample);
      case FLOAT64 -> data.getDouble(8 * sample);
    };
  }

  /** The first sample's exponent has the lowest bits. Mantissas are in one's complement. */
  private static double packed(ByteBuffer data, int group, int place) {
    int exponent = (data.getShort(group) >> (4 * place)) & 0xf;
    int mantissa = data.getShort(group + 2 + 2 * place);
    return (mantissa < 0 ? mantissa + 1 : mantissa) << exponent;
  }
}
