package org.stoneley.formats.internal.netcdf;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.stoneley.formats.internal.io.AtomicFile;
import org.stoneley.formats.internal.io.Inputs;
import org.stoneley.formats.internal.io.TextLine;

/** A NetCDF file's variables and global attributes. Attributes that are numbers come as text. */
public record NetCdf(Map<String, String> attributes, List<Variable> variables) {
  static final int DIMENSIONS = 10;
  static final int VARIABLES = 11;
  static final int ATTRIBUTES = 12;
  static final int CHAR = 2;
  static final int FLOAT = 5;

  /** Values with the last dimension fastest. They are unpacked, and NaN where they are missing. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Variable(
      String name, List<String> dimensions, Map<String, String> attributes, float[] values) {
    private static final double DEFAULT_FILL = 9.9e36;

    public String attribute(String key) {
      return attributes.getOrDefault(key, "");
    }

    /** Applies the CF conventions' fill values, scale and offset to stored values, in place. */
    Variable unpacked() {
      float fill = (float) number("_FillValue", Double.NaN);
      float missing = (float) number("missing_value", Double.NaN);
      double scale = number("scale_factor", 1);
      double offset = number("add_offset", 0);
      for (int i = 0; i < values.length; i++) {
        boolean absent = values[i] == fill || values[i] == missing || values[i] > DEFAULT_FILL;
        values[i] = absent ? Float.NaN : (float) (values[i] * scale + offset);
      }
      return this;
    }

    private double number(String key, double otherwise) {
      double value = TextLine.parse(attribute(key).strip());
      return Double.isNaN(value) ? otherwise : value;
    }
  }

  /** Whether a file starts as classic NetCDF does. */
  public static boolean isClassic(Path file) {
    return Inputs.head(file).matches("(?s)CDF[\\x01\\x02\\x05].*");
  }

  /** Whether its variables lie on two axes at most, as those of an elevation grid do. */
  public boolean isFlat() {
    return variables.stream().mapToInt(variable -> variable.dimensions().size()).max().orElse(0)
        == 2;
  }

  /** Reads any of the three classic formats, or NetCDF-4. */
  public static NetCdf read(Path file) {
    return isClassic(file) ? ClassicReader.read(file) : Hdf5Reader.read(file);
  }

  /** Writes floats in the 64-bit offset format. Each dimension needs a variable of its name. */
  public void write(Path file) {
    AtomicFile.write(file, out -> ClassicWriter.write(this, out));
  }

  public Optional<Variable> variable(String name) {
    return variables.stream().filter(variable -> variable.name().equals(name)).findFirst();
  }
}
