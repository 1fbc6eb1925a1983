package org.stoneley.formats.internal.seg2;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Optional;

/** The sample formats of SEG-2, by the code in byte 12 of a trace's descriptor. */
public enum Seg2Format {
  INT16(1, 16, "int16"),
  INT32(2, 32, "int32"),
  /** Groups of four samples: a word of four 4-bit exponents, then four 16-bit mantissas. */
  FLOAT20(3, 20, "20-bit float"),
  FLOAT32(4, 32, "IEEE float32"),
  FLOAT64(5, 64, "IEEE float64");

  private static final int GROUP_SAMPLES = 4;
  private static final int GROUP_BYTES = 10;

  private final int code;
  private final int bits;
  private final String description;

  Seg2Format(int code, int bits, String description) {
    this.code = code;
    this.bits = bits;
    this.description = description;
  }

  static Optional<Seg2Format> of(int code) {
    return Arrays.stream(values()).filter(format -> format.code == code).findAny();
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
