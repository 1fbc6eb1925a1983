package org.stoneley.formats.internal.netcdf;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleSupplier;
import java.util.stream.DoubleStream;
import org.stoneley.formats.internal.io.TextLine;
import org.stoneley.formats.internal.netcdf.NetCdf.Variable;

/**
 * What a variable's stored numbers mean, by the attribute conventions of the NetCDF User's Guide as
 * netCDF4-python applies them: fills and valid ranges are in stored units, and the scale comes
 * last.
 */
final class Packing {
  /** The types of number, each with the value that the library leaves where nothing was written. */
  enum Type {
    BYTE(1, true, -127),
    UBYTE(1, false, 255),
    SHORT(2, true, -32767),
    USHORT(2, false, 65535),
    INT(4, true, -2147483647),
    UINT(4, false, 4294967295.0),
    INT64(8, true, -0x1p63),
    UINT64(8, false, 0x1p64),
    FLOAT(4, true, 0x1.ep122),
    DOUBLE(8, true, 0x1.ep122);

    private final int bytes;
    private final boolean signed;
    private final double fill;

    Type(int bytes, boolean signed, double fill) {
      this.bytes = bytes;
      this.signed = signed;
      this.fill = fill;
    }

    static Type integer(int bytes, boolean signed) {
      return Arrays.stream(values())
          .filter(type -> type.bytes == bytes && type.signed == signed)
          .findFirst()
          .orElseThrow();
    }

    private boolean isInteger() {
      return this != FLOAT && this != DOUBLE;
    }

    private double span() {
      return Math.scalb(1.0, 8 * bytes);
    }

    private boolean holds(double value) {
      double least = signed ? -span() / 2 : 0;
      return isInteger()
          ? value == Math.rint(value) && value >= least && value < least + span()
          : this == DOUBLE || (float) value == value;
    }
  }

  private final Map<String, String> attributes;
  private final Type type;

  /** What is added to a negative number that stands for an unsigned one, or 0. */
  private final double wrap;

  private final double[] absent;
  private final double least;
  private final double most;
  private final double scale;
  private final double offset;

  /**
   * @param filled whether the library filled the variable before it was written. If not, every
   *     value of a byte is data.
   */
  Packing(Map<String, String> attributes, Type type, boolean filled) {
    this.attributes = attributes;
    this.type = type;
    boolean unsigned = attributes.getOrDefault("_Unsigned", "").equalsIgnoreCase("true");
    wrap = unsigned && type.isInteger() && type.signed ? type.span() : 0;
    boolean byDefault =
        !attributes.containsKey("_FillValue") && wrap == 0 && (filled || type.bytes > 1);
    // A double such as -999.9 marks a float that was rounded from it.
    absent =
        DoubleStream.concat(
                DoubleStream.concat(numbers("_FillValue"), numbers("missing_value")),
                byDefault ? DoubleStream.of(type.fill) : DoubleStream.empty())
            .map(value -> type == Type.FLOAT ? (float) value : unwrapped(value))
            .toArray();
    double[] range = limits("valid_range").toArray();
    least = range.length == 2 ? range[0] : limits("valid_min").findFirst().orElse(Double.NaN);
    most = range.length == 2 ? range[1] : limits("valid_max").findFirst().orElse(Double.NaN);
    scale = numbers("scale_factor").findFirst().orElse(1);
    offset = numbers("add_offset").findFirst().orElse(0);
  }

  /** Unpacks stored numbers. Those on two axes or fewer are kept as doubles too. */
  Variable unpack(String name, List<String> dimensions, int count, DoubleSupplier stored) {
    float[] values = new float[count];
    double[] exact = new double[dimensions.size() <= 2 ? count : 0];
    for (int i = 0; i < count; i++) {
      double value = meaning(unwrapped(stored.getAsDouble()));
      values[i] = (float) value;
      if (i < exact.length) {
        exact[i] = value;
      }
    }
    return new Variable(name, dimensions, attributes, values, exact);
  }

  private double meaning(double value) {
    for (double mark : absent) {
      if (value == mark) {
        return Double.NaN;
      }
    }
    return value < least || value > most ? Double.NaN : value * scale + offset;
  }

  private double unwrapped(double value) {
    return value < 0 ? value + wrap : value;
  }

  /** A limit that the type cannot hold is in unpacked units, and is passed over. */
  private DoubleStream limits(String key) {
    return numbers(key).allMatch(type::holds)
        ? numbers(key).map(this::unwrapped)
        : DoubleStream.empty();
  }

  private DoubleStream numbers(String key) {
    return Arrays.stream(attributes.getOrDefault(key, "").split("[\\s,]+", -1))
        .mapToDouble(TextLine::parse)
        .filter(value -> !Double.isNaN(value));
  }
}
