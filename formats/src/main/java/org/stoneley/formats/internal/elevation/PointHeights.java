package org.stoneley.formats.internal.elevation;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleBiFunction;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.stoneley.base.internal.Numbers;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.elevation.Heights.Axes;
import org.stoneley.formats.internal.elevation.Heights.Line;
import org.stoneley.formats.internal.elevation.Heights.Sense;
import org.stoneley.formats.internal.io.TextLine;
import org.stoneley.formats.internal.table.Row;
import org.stoneley.formats.internal.table.Table;

/**
 * Reads an elevation grid that is listed as points in any order: CSV with a header, or three bare
 * numbers on each line.
 */
final class PointHeights {
  private static final List<List<String>> PLACES =
      List.of(
          List.of("northing", "easting"),
          List.of("north", "east"),
          List.of("latitude", "longitude"),
          List.of("lat", "lon"),
          List.of("x", "y"));
  static final List<String> VALUES = List.of("elevation", "height", "depth", "z");

  private final Path file;
  private final List<DoubleStream.Builder> columns =
      Stream.generate(DoubleStream::builder).limit(3).toList();

  private PointHeights(Path file) {
    this.file = file;
  }

  static Heights read(Path file) {
    return new PointHeights(file).read();
  }

  static boolean hasHeader(Path file) {
    return open(file).filter(table -> VALUES.stream().anyMatch(table::has)).isPresent();
  }

  private static Optional<Table> open(Path file) {
    return PLACES.stream()
        .flatMap(places -> open(file, places.getFirst(), places.getLast()).stream())
        .findFirst();
  }

  /** The table, if it has a header with two names. */
  static Optional<Table> open(Path file, String first, String second) {
    try {
      return Optional.of(Table.open(file, first, second));
    } catch (BadInputException _) {
      return Optional.empty();
    }
  }

  static void expectMetres(Table table, String column) {
    table.expectUnit(column, "m", "metres", "meters", "metre", "meter");
  }

  /** A cell that is empty or NaN is a void. */
  static double height(Row row, String column) {
    return row.text(column).matches("(?i)|nan") ? Double.NaN : row.number(column);
  }

  /** The words of a line that should have so many, between spaces, commas or semicolons. */
  static List<String> words(TextLine line, int expected) {
    List<String> words = line.words();
    return words.size() == expected && !words.getFirst().matches(".*[,;]")
        ? words
        : Pattern.compile(line.text().contains(";") ? "[ ;]+" : "[ ,]+")
            .splitAsStream(String.join(" ", words))
            .filter(word -> !word.isEmpty())
            .toList();
  }

  private Heights read() {
    return open(file).map(this::table).orElseGet(this::bare);
  }

  private Heights table(Table table) {
    List<String> places =
        PLACES.stream()
            .filter(names -> names.stream().allMatch(table::has))
            .findFirst()
            .orElseThrow();
    Axes axes = axes(places);
    String value =
        VALUES.stream()
            .filter(table::has)
            .findFirst()
            .orElseThrow(() ->
                table.error("the header has no column elevation, height, depth or z. Add one."));
    (axes == Axes.GEOGRAPHIC
            ? Stream.of(value)
            : Stream.of(value, places.getFirst(), places.getLast()))
        .forEach(column -> expectMetres(table, column));
    ToDoubleBiFunction<Row, String> place = axes == Axes.GEOGRAPHIC ? Row::degrees : Row::number;
    table.forEach(row -> {
      columns.get(0).add(place.applyAsDouble(row, places.getFirst()));
      columns.get(1).add(place.applyAsDouble(row, places.getLast()));
      columns.get(2).add(height(row, value));
    });
    return grid(places, axes, sense(value));
  }

  private static Axes axes(List<String> places) {
    return places.contains("x")
        ? Axes.UNKNOWN
        : places.getFirst().startsWith("lat") ? Axes.GEOGRAPHIC : Axes.NORTH_EAST;
  }

  static Sense sense(String column) {
    return column.equals("z") ? Sense.UNKNOWN : column.equals("depth") ? Sense.DOWN : Sense.UP;
  }

  private Heights bare() {
    boolean first = true;
    for (TextLine line : TextLine.read(file)) {
      List<String> words = words(line, 3);
      // GDAL's header is parted by spaces, as its rows are.
      if (words.isEmpty() || (first && String.join("", words).equalsIgnoreCase("xyz"))) {
        continue;
      }
      first = false;
      if (words.size() != 3) {
        throw line.error(
            "give three numbers on each line, with decimal points, or a CSV header such as northing,easting,elevation.");
      }
      columns.get(0).add(line.value(words.get(0), "the first coordinate"));
      columns.get(1).add(line.value(words.get(1), "the second coordinate"));
      columns.get(2).add(EsriGrid.value(line, words.get(2), "the height"));
    }
    return grid(List.of("the first column", "the second column"), Axes.UNKNOWN, Sense.UNKNOWN);
  }

  private Heights grid(List<String> names, Axes axes, Sense sense) {
    double[][] points =
        columns.stream().map(column -> column.build().toArray()).toArray(double[][]::new);
    if (points[0].length == 0) {
      throw new BadInputException(file + " has no points. Give one on each line.");
    }
    Line first = Heights.line(file, names.getFirst(), points[0], 0);
    Line second = Heights.line(file, names.getLast(), points[1], 0);
    if ((long) first.count() * second.count() > Math.min(Heights.MOST, 4L * points[0].length)) {
      throw new BadInputException(
          file + ": the points fill no grid. Resample the heights on an even one.");
    }
    double[] values = new double[first.count() * second.count()];
    Arrays.fill(values, Double.NaN);
    for (int n = 0; n < points[0].length; n++) {
      int at =
          Heights.index(first, points[0][n]) * second.count() + Heights.index(second, points[1][n]);
      if (!Double.isNaN(values[at]) && values[at] != points[2][n]) {
        throw new BadInputException(
            "%s: the point %s, %s has two heights. Keep one."
                .formatted(file, Numbers.number(points[0][n]), Numbers.number(points[1][n])));
      }
      values[at] = points[2][n];
    }
    return new Heights(first, second, values, axes, sense);
  }
}
