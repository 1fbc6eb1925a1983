package org.stoneley.formats.internal.elevation;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.elevation.Heights.Axes;
import org.stoneley.formats.internal.elevation.Heights.Line;
import org.stoneley.formats.internal.elevation.Heights.Sense;
import org.stoneley.formats.internal.netcdf.NetCdf;
import org.stoneley.formats.internal.netcdf.NetCdf.Variable;

/** The one 2D variable of a NetCDF file, as GMT and GDAL write it: x is east, and y north. */
final class NetCdfHeights {
  private NetCdfHeights() {}

  static Heights read(Path file) {
    NetCdf netCdf = NetCdf.read(file);
    List<Variable> grids =
        netCdf.variables().stream()
            .filter(v -> v.dimensions().size() == 2)
            .filter(v ->
                netCdf.variables().stream()
                    .noneMatch(axis -> axis.attribute("bounds").equals(v.name())))
            .toList();
    if (grids.size() != 1 || grids.getFirst().values().length == 0) {
      throw new BadInputException(
          "%s has the 2D variables %s. Give a file with exactly one."
              .formatted(file, grids.stream().map(Variable::name).toList()));
    }
    Variable grid = grids.getFirst();
    Variable slow = coordinate(file, netCdf, grid.dimensions().getFirst());
    Variable fast = coordinate(file, netCdf, grid.dimensions().getLast());
    boolean degrees =
        slow.attribute("units").startsWith("degree") || slow.name().matches("(?i)(lat|lon).*");
    double[] rows = scaled(slow, degrees ? 1 : metres(file, slow));
    double[] columns = scaled(fast, degrees ? 1 : metres(file, fast));
    Line first = line(file, slow, rows);
    Line second = line(file, fast, columns);
    double[] stored = scaled(grid, metres(file, grid));
    if (first.count() != rows.length
        || second.count() != columns.length
        || (long) rows.length * columns.length != stored.length) {
      throw new BadInputException(
          file
              + ": its coordinates repeat, or do not fit its heights. Resample it on an even grid.");
    }
    double[] values = new double[stored.length];
    for (int n = 0; n < stored.length; n++) {
      values[
              Heights.index(first, rows[n / columns.length]) * columns.length
                  + Heights.index(second, columns[n % columns.length])] =
          stored[n];
    }
    boolean down =
        grid.attribute("positive").equalsIgnoreCase("down")
            || grid.name().equalsIgnoreCase("depth");
    Heights heights =
        new Heights(
            first,
            second,
            values,
            degrees ? Axes.GEOGRAPHIC : Axes.NORTH_EAST,
            down ? Sense.DOWN : Sense.UNKNOWN);
    return slow.name().matches("(?i)x|east.*|lon.*") ? heights.transposed() : heights;
  }

  private static Variable coordinate(Path file, NetCdf netCdf, String dimension) {
    return netCdf
        .variable(dimension)
        .filter(v -> v.values().length > 0)
        .orElseThrow(() ->
            new BadInputException(
                "%s: the dimension %s has no coordinates. Add a variable of that name."
                    .formatted(file, dimension)));
  }

  private static Line line(Path file, Variable variable, double[] coordinates) {
    boolean single =
        IntStream.range(0, coordinates.length)
            .allMatch(n -> variable.at(n) == variable.values()[n]);
    return Heights.line(
        file, variable.name(), coordinates, single ? 2e-7 * Math.abs(coordinates[0]) : 0);
  }

  private static double[] scaled(Variable variable, double unit) {
    return IntStream.range(0, variable.values().length)
        .mapToDouble(n -> variable.at(n) * unit)
        .toArray();
  }

  private static double metres(Path file, Variable variable) {
    String unit = variable.attribute("units").strip().toLowerCase(Locale.ROOT);
    if (!unit.matches("|k?m|(kilo)?met(er|re)s?")) {
      throw new BadInputException(
          "%s: %s is in %s. Convert it to metres.".formatted(file, variable.name(), unit));
    }
    return unit.startsWith("k") ? 1000 : 1;
  }
}
