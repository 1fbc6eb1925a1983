package org.stoneley.formats.internal.segy;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Optional;

/** The sample encodings of SEG-Y revision 2, by the code in bytes 3225-3226. */
public enum SampleFormat {
  IBM(1, 4, "IBM float"),
  INT32(2, 4, "int32"),
  INT16(3, 2, "int16"),
  FIXED_WITH_GAIN(4, 4, "fixed point with gain"),
  FLOAT32(5, 4, "IEEE float32"),
  FLOAT64(6, 8, "IEEE float64"),
  INT24(7, 3, "int24"),
  INT8(8, 1, "int8"),
  INT64(9, 8, "int64"),
  UINT32(10, 4, "uint32"),
  UINT16(11, 2, "uint16"),
  UINT64(12, 8, "uint64"),
  UINT24(15, 3, "uint24"),
  UINT8(16, 1, "uint8");

  final int code;
  final int bytes;
  private final String description;

  SampleFormat(int code, int bytes, String description) {
    this.code = code;
    this.bytes = bytes;
    this.description = description;
  }

  static Optional<SampleFormat> of(int code) {
    return Arrays.stream(values()).filter(format -> format.code == code).findAny();
  }

  public String description() {
    return description;
  }

  /** Whether a float may be too short for a sample's digits. */
  boolean isWide() {
    return this == INT32 || this == UINT32 || bytes == 8;
  }

  /** Rounds the buffer's first samples to floats. Those that are floats keep their bits. */
  void decode(ByteBuffer data, float[] samples) {
    if (this == FLOAT32) {
      data.asFloatBuffer().get(samples);
      return;
    }
    for (int i = 0; i < samples.length; i++) {
      samples[i] = (float) decode(data, i);
    }
  }

  private double decode(ByteBuffer data, int sample) {
    int at = sample * bytes;
    return switch (this) {
      case IBM -> ibm(data.getInt(at));
      case INT32 -> data.getInt(at);
      case INT16 -> data.getShort(at);
      case FIXED_WITH_GAIN -> gained(data.getInt(at));
      case FLOAT32 -> data.getFloat(at);
      case FLOAT64 -> data.getDouble(at);
      case INT24 -> (uint24(data, at) << 8) >> 8;
      case INT8 -> data.get(at);
      case INT64 -> (double) data.getLong(at);
      case UINT32 -> (double) Integer.toUnsignedLong(data.getInt(at));
      case UINT16 -> Short.toUnsignedInt(data.getShort(at));
      case UINT64 -> 2.0 * (data.getLong(at) >>> 1) + (data.getLong(at) & 1);
      case UINT24 -> uint24(data, at);
      case UINT8 -> Byte.toUnsignedInt(data.get(at));
    };
  }

  /** A sign, a power of 16 in excess 64, and a 24-bit fraction that need not be normalised. */
  private static double ibm(int bits) {
    double size = Math.scalb((double) (bits & 0xffffff), 4 * (((bits >> 24) & 0x7f) - 64) - 24);
    return bits < 0 ? -size : size;
  }

  /** An empty byte, a power of one half, then a sign and 15 bits of magnitude. */
  private static double gained(int bits) {
    double size = Math.scalb((double) (bits & 0x7fff), -((bits >> 16) & 0xff));
    return (bits & 0x8000) != 0 ? -size : size;
  }

  private static int uint24(ByteBuffer data, int at) {
    boolean big = data.order().equals(ByteOrder.BIG_ENDIAN);
    return (Byte.toUnsignedInt(data.get(big ? at : at + 2)) << 16)
        | (Byte.toUnsignedInt(data.get(at + 1)) << 8)
        | Byte.toUnsignedInt(data.get(big ? at + 2 : at));
  }
}
