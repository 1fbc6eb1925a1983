package org.stoneley.formats.internal.elevation;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.io.TextLine;

/** ESRI's ASCII grid: a header of keys, then rows from north to south. */
final class EsriGrid {
  private static final Pattern KEY =
      Pattern.compile("(?i)ncols|nrows|[xy]ll(corner|center)|cellsize|d[xy]|nodata_value");

  private final Path file;
  private final Map<String, Double> header = new HashMap<>();

  private EsriGrid(Path file) {
    this.file = file;
  }

  static boolean starts(String head) {
    return head.toLowerCase(Locale.ROOT).contains("ncols");
  }

  static Heights read(Path file) {
    return new EsriGrid(file).read();
  }

  private Heights read() {
    DoubleStream.Builder cells = DoubleStream.builder();
    for (TextLine line : TextLine.read(file)) {
      List<String> words = line.words();
      if (words.size() == 2 && KEY.matcher(words.getFirst()).matches()) {
        header.put(
            words.getFirst().toLowerCase(Locale.ROOT),
            value(line, words.getLast(), words.getFirst()));
      } else {
        words.forEach(word -> cells.add(value(line, word, "a height")));
      }
    }
    double[] stored = cells.build().toArray();
    Heights.Line north = line("nrows", "y");
    Heights.Line east = line("ncols", "x");
    if ((long) north.count() * east.count() != stored.length) {
      throw new BadInputException(
          "%s: it has %s heights, and its header promises %s rows of %s. Copy or save it again."
              .formatted(file, stored.length, north.count(), east.count()));
    }
    double missing = header.getOrDefault("nodata_value", -9999.0);
    double[] values = new double[stored.length];
    Arrays.setAll(
        values,
        n -> {
          double value =
              stored[(north.count() - 1 - n / east.count()) * east.count() + n % east.count()];
          return (float) value == (float) missing ? Double.NaN : value;
        });
    return new Heights(north, east, values, Heights.Axes.NORTH_EAST, Heights.Sense.UNKNOWN);
  }

  static double value(TextLine line, String word, String meaning) {
    return word.matches("(?i)-?nan") ? Double.NaN : line.value(word, meaning);
  }

  /** A height belongs to its cell's centre. */
  private Heights.Line line(String countKey, String axis) {
    double count = get(countKey);
    double spacing = get(header.containsKey("d" + axis) ? "d" + axis : "cellsize");
    if (count < 1 || count > Heights.MOST || count != Math.rint(count) || spacing <= 0) {
      throw new BadInputException(
          "%s: give %s as a whole number above 0, and a cellsize above 0."
              .formatted(file, countKey));
    }
    double origin =
        header.containsKey(axis + "llcenter")
            ? get(axis + "llcenter")
            : get(axis + "llcorner") + spacing / 2;
    return new Heights.Line(origin, spacing, (int) count);
  }

  private double get(String key) {
    double value = header.getOrDefault(key, Double.NaN);
    if (Double.isNaN(value)) {
      throw new BadInputException("%s: the header has no %s. Add that line.".formatted(file, key));
    }
    return value;
  }
}
