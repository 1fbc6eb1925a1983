package org.stoneley.formats.internal.segy;

import java.nio.ByteBuffer;

/** The file's or a trace's header. Fields go by their first byte, from 1, as in the standard. */
public final class SegyHeader {
  static final int TEXT_BYTES = 3200;
  static final int FILE_BYTES = 3600;
  static final int TRACE_BYTES = 240;

  // Fields of the file's header.
  static final int FILE_INTERVAL = 3217;
  static final int FILE_SAMPLES = 3221;
  static final int FORMAT = 3225;
  static final int MEASUREMENT_SYSTEM = 3255;
  static final int REVISION = 3501;
  static final int FIXED_LENGTH = 3503;
  static final int EXTENDED_TEXTS = 3505;

  // Fields of a trace's header.
  static final int FIELD_RECORD = 9;
  static final int CHANNEL = 13;
  static final int SOURCE_POINT = 17;
  static final int CDP = 21;
  static final int TRACE_KIND = 29;
  static final int OFFSET = 37;
  static final int RECEIVER_ELEVATION = 41;
  static final int SOURCE_ELEVATION = 45;
  static final int SOURCE_DEPTH = 49;
  static final int ELEVATION_SCALAR = 69;
  static final int COORDINATE_SCALAR = 71;
  static final int SOURCE_XY = 73;
  static final int RECEIVER_XY = 81;
  static final int COORDINATE_UNITS = 89;
  static final int DELAY = 109;
  static final int SAMPLES = 115;
  static final int INTERVAL = 117;
  static final int YEAR = 157;
  static final int BIN_XY = 181;
  static final int INLINE = 189;
  static final int CROSSLINE = 193;
  static final int VALUE_UNIT = 203;
  static final int TIME_SCALAR = 215;
  static final int UNASSIGNED = 233;

  private final ByteBuffer bytes;

  SegyHeader(ByteBuffer bytes) {
    this.bytes = bytes;
  }

  int inline() {
    return SuFields.line(this, INLINE);
  }

  int crossline() {
    return SuFields.line(this, CROSSLINE);
  }

  int uint8(int firstByte) {
    return Byte.toUnsignedInt(bytes.get(firstByte - 1));
  }

  int int16(int firstByte) {
    return bytes.getShort(firstByte - 1);
  }

  int uint16(int firstByte) {
    return int16(firstByte) & 0xffff;
  }

  int int32(int firstByte) {
    return bytes.getInt(firstByte - 1);
  }

  long int64(int firstByte) {
    return bytes.getLong(firstByte - 1);
  }

  double float64(int firstByte) {
    return bytes.getDouble(firstByte - 1);
  }

  byte[] bytes(int firstByte, int length) {
    byte[] copy = new byte[length];
    bytes.get(firstByte - 1, copy);
    return copy;
  }

  byte[] array() {
    return bytes(1, bytes.limit());
  }

  void put16(int firstByte, int value) {
    bytes.putShort(firstByte - 1, (short) value);
  }

  void put32(int firstByte, int value) {
    bytes.putInt(firstByte - 1, value);
  }

  void put(int firstByte, byte[] values) {
    bytes.put(firstByte - 1, values);
  }

  /** Applies the scalar at a byte. */
  double scaled(double value, int scalarByte) {
    return Scalar.apply(int16(scalarByte), value);
  }
}
