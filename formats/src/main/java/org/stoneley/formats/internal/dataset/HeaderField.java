package org.stoneley.formats.internal.dataset;

import java.nio.ByteBuffer;
import org.stoneley.base.internal.Numbers;
import org.stoneley.formats.BadInputException;

/** A field of a trace's header: so many values of a format, from a byte offset. */
public record HeaderField(String label, String description, Format format, int count, int offset) {
  // The fields that Stoneley gives a meaning, by their ProMAX names.
  public static final String INLINE = "ILINE_NO";
  public static final String CROSSLINE = "XLINE_NO";
  public static final String KIND = "TRC_TYPE";

  /** The values of {@link #KIND}. */
  public static final int LIVE = 1;

  public static final int DEAD = 2;

  /** JavaSeis's names for the types of values. */
  public enum Format {
    BYTE(1),
    BYTESTRING(1),
    SHORT(2),
    INTEGER(4),
    LONG(8),
    FLOAT(4),
    DOUBLE(8);

    public final int bytes;

    Format(int bytes) {
      this.bytes = bytes;
    }
  }

  public boolean isWhole() {
    return format != Format.FLOAT && format != Format.DOUBLE;
  }

  /** The first value, in the header that starts at a position of the buffer. */
  public double get(ByteBuffer headers, int start) {
    return switch (format) {
      case FLOAT -> headers.getFloat(start + offset);
      case DOUBLE -> headers.getDouble(start + offset);
      default -> (double) whole(headers, start);
    };
  }

  public long whole(ByteBuffer headers, int start) {
    return switch (format) {
      case BYTE, BYTESTRING -> headers.get(start + offset);
      case SHORT -> headers.getShort(start + offset);
      case INTEGER -> headers.getInt(start + offset);
      case LONG -> headers.getLong(start + offset);
      case FLOAT, DOUBLE -> Math.round(get(headers, start));
    };
  }

  /** Sets the first value. One that a whole field cannot hold is refused. */
  public void set(ByteBuffer headers, int start, double value) {
    double limit = Math.scalb(1.0, 8 * format.bytes - 1);
    if (isWhole() && !(value == Math.rint(value) && value >= -limit && value < limit)) {
      throw new BadInputException(
          "The header %s is of type %s, and cannot hold %s."
              .formatted(label, format, Numbers.number(value)));
    }
    switch (format) {
      case BYTE, BYTESTRING -> headers.put(start + offset, (byte) value);
      case SHORT -> headers.putShort(start + offset, (short) value);
      case INTEGER -> headers.putInt(start + offset, (int) value);
      case LONG -> headers.putLong(start + offset, (long) value);
      case FLOAT -> headers.putFloat(start + offset, (float) value);
      case DOUBLE -> headers.putDouble(start + offset, value);
    }
  }
}
