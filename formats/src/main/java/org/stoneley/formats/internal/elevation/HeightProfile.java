package org.stoneley.formats.internal.elevation;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.DoubleStream;
import org.stoneley.formats.internal.elevation.Heights.Sense;
import org.stoneley.formats.internal.io.TextLine;
import org.stoneley.formats.internal.table.Table;

/**
 * Elevations or depths along a line, in the order of their file. A value is NaN where the file has
 * none.
 *
 * @param sense which way the values count, as far as the file says
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record HeightProfile(double[] x, double[] values, Sense sense) {
  private static final List<String> PLACES = List.of("x", "distance");

  /** Reads CSV with a header, or two bare numbers on each line. */
  public static HeightProfile read(Path file) {
    for (String place : PLACES) {
      for (String value : PointHeights.VALUES) {
        Optional<Table> table = PointHeights.open(file, place, value);
        if (table.isPresent()) {
          return table(table.get(), place, value);
        }
      }
    }
    return bare(file);
  }

  private static HeightProfile table(Table table, String place, String value) {
    if (place.equals("x") && table.has("y")) {
      throw table.error(
          "there is a column y, and a profile has none. Name the distance along it \"distance\" and remove x, or cut a profile from a grid with line.");
    }
    PointHeights.expectMetres(table, place);
    PointHeights.expectMetres(table, value);
    DoubleStream.Builder x = DoubleStream.builder();
    DoubleStream.Builder values = DoubleStream.builder();
    table.forEach(row -> {
      x.add(row.number(place));
      values.add(PointHeights.height(row, value));
    });
    return new HeightProfile(
        x.build().toArray(), values.build().toArray(), PointHeights.sense(value));
  }

  private static HeightProfile bare(Path file) {
    DoubleStream.Builder x = DoubleStream.builder();
    DoubleStream.Builder values = DoubleStream.builder();
    boolean first = true;
    Sense sense = Sense.UNKNOWN;
    for (TextLine line : TextLine.read(file)) {
      List<String> words = PointHeights.words(line, 2);
      if (words.isEmpty()) {
        continue;
      }
      String last = words.getLast().toLowerCase(Locale.ROOT);
      if (words.size() != 2) {
        throw line.error(
            "give two numbers on each line, with decimal points, or a CSV header such as x,elevation.");
      } else if (first
          && PLACES.stream().anyMatch(words.getFirst()::equalsIgnoreCase)
          && PointHeights.VALUES.contains(last)) {
        // A header that is parted by spaces, as its rows are.
        sense = PointHeights.sense(last);
      } else {
        x.add(line.value(words.getFirst(), "x"));
        values.add(EsriGrid.value(line, words.getLast(), "the height"));
      }
      first = false;
    }
    return new HeightProfile(x.build().toArray(), values.build().toArray(), sense);
  }
}
