package org.stoneley.formats.internal.netcdf;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.stoneley.base.internal.AtomicFile;
import org.stoneley.base.internal.Inputs;
import org.stoneley.formats.internal.io.KnownFormat;

/** A NetCDF file's variables and global attributes. Attributes that are numbers come as text. */
public record NetCdf(Map<String, String> attributes, List<Variable> variables) {
  static final int DIMENSIONS = 10;
  static final int VARIABLES = 11;
  static final int ATTRIBUTES = 12;
  static final int CHAR = 2;
  static final int FLOAT = 5;

  /**
   * Values with the last dimension fastest. They are unpacked, and NaN where they are missing.
   *
   * @param exact the same in double precision, or empty
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Variable(
      String name,
      List<String> dimensions,
      Map<String, String> attributes,
      float[] values,
      double[] exact) {
    public Variable(
        String name, List<String> dimensions, Map<String, String> attributes, float[] values) {
      this(name, dimensions, attributes, values, new double[0]);
    }

    public String attribute(String key) {
      return attributes.getOrDefault(key, "");
    }

    /** A value, as precisely as it is held. */
    public double at(int index) {
      return exact.length > 0 ? exact[index] : values[index];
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
    return KnownFormat.reading(
        file,
        "NetCDF",
        () -> isClassic(file) ? ClassicReader.read(file) : Hdf5Reader.read(file),
        KnownFormat.NETCDF,
        KnownFormat.NETCDF_4,
        KnownFormat.HDF5);
  }

  /** Writes floats in the 64-bit offset format. Each dimension needs a variable of its name. */
  public void write(Path file) {
    AtomicFile.write(file, out -> ClassicWriter.write(this, out));
  }

  public Optional<Variable> variable(String name) {
    return variables.stream().filter(variable -> variable.name().equals(name)).findFirst();
  }
}
