package org.stoneley.formats.internal.elevation;

import static org.stoneley.base.internal.Numbers.number;

import java.nio.file.Path;
import java.util.Arrays;
import org.stoneley.base.internal.Inputs;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.hdf5.Hdf5Input;
import org.stoneley.formats.internal.io.KnownFormat;
import org.stoneley.formats.internal.netcdf.NetCdf;

/**
 * An even grid of elevations or depths from a file, for topography or a layer's top. It is NaN
 * where the file has none.
 *
 * @param values the second axis fastest
 * @param axes what the two axes are, as far as the file says
 * @param sense which way the values count, as far as the file says
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Heights(Line first, Line second, double[] values, Axes axes, Sense sense) {
  public static final int MOST = 200_000_000;

  /** Rising coordinates along an axis. */
  public record Line(double origin, double spacing, int count) {
    public double end() {
      return origin + spacing * (count - 1);
    }
  }

  public enum Axes {
    NORTH_EAST,
    /** Latitude and longitude, in degrees. */
    GEOGRAPHIC,
    /** Called x and y, or nothing. */
    UNKNOWN
  }

  public enum Sense {
    UP,
    DOWN,
    UNKNOWN
  }

  /** Reads NetCDF, an ESRI ASCII grid, or a list of points, which it tells apart by content. */
  public static Heights read(Path file) {
    if (NetCdf.isClassic(file) || Hdf5Input.isHdf5(file)) {
      return KnownFormat.reading(
          file,
          "an elevation grid",
          () -> NetCdfHeights.read(file),
          KnownFormat.NETCDF,
          KnownFormat.NETCDF_4);
    }
    return EsriGrid.starts(Inputs.head(file))
        ? EsriGrid.read(file)
        : KnownFormat.reading(file, "an elevation grid", () -> PointHeights.read(file));
  }

  /** Whether a text file starts as an ESRI grid does, or has the header of a table of heights. */
  public static boolean isText(Path file) {
    return EsriGrid.starts(Inputs.head(file)) || PointHeights.hasHeader(file);
  }

  /** Whether a file is in a format that holds only grids. */
  public static boolean isGrid(Path file) {
    return NetCdf.isClassic(file) || Hdf5Input.isHdf5(file) || EsriGrid.starts(Inputs.head(file));
  }

  public double get(int i, int j) {
    return values[i * second.count + j];
  }

  public Heights transposed() {
    double[] turned = new double[values.length];
    Arrays.setAll(turned, n -> get(n % first.count, n / first.count));
    return new Heights(second, first, turned, axes, sense);
  }

  /** The even line that some coordinates lie on, in any order and with repeats. */
  static Line line(Path file, String name, double[] coordinates, double rounding) {
    double[] sorted = Arrays.stream(coordinates).map(c -> c + 0.0).sorted().distinct().toArray();
    int count = sorted.length;
    Line line =
        new Line(sorted[0], count == 1 ? 1 : (sorted[count - 1] - sorted[0]) / (count - 1), count);
    for (int i = 0; i < count; i++) {
      if (!(Math.abs(sorted[i] - line.origin - i * line.spacing)
          <= 0.02 * line.spacing + rounding)) {
        throw new BadInputException(
            "%s: the %s values of %s from %s to %s are not evenly spaced, as at %s. Resample the heights on an even grid."
                .formatted(
                    file, count, name, number(line.origin), number(line.end()), number(sorted[i])));
      }
    }
    return line;
  }

  static int index(Line line, double coordinate) {
    return (int) Math.round((coordinate - line.origin) / line.spacing);
  }
}
