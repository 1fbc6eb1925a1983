package org.stoneley.formats.internal.table;

import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Tells a spreadsheet's row of totals from a row that only has such a name. */
final class Totals {
  private static final Pattern LABEL = Pattern.compile("(?i)((grand )?totals?|sum):?");

  /** A spreadsheet saves numbers as it shows them, so a sum may miss by this part of its terms. */
  private static final double ROUNDING = 1e-3;

  private Totals() {}

  static boolean labels(Row row) {
    for (String cell : row.cells()) {
      if (!cell.isEmpty() && Character.isLetter(cell.charAt(0))) {
        return LABEL.matcher(cell).matches();
      }
    }
    return false;
  }

  /** Whether the last row has numbers, and each is the sum of the two or more above it. */
  static boolean addUp(Table table, Row last) {
    int[] columns =
        IntStream.range(0, table.header().size())
            .filter(i -> !Double.isNaN(last.numberOrNaN(i)))
            .toArray();
    int[] terms = new int[columns.length];
    double[] sums = new double[columns.length];
    double[] sizes = new double[columns.length];
    table.eachRow(row -> {
      for (int k = 0; k < columns.length && row.line() < last.line(); k++) {
        double value = row.numberOrNaN(columns[k]);
        if (!Double.isNaN(value)) {
          terms[k]++;
          sums[k] += value;
          sizes[k] += Math.abs(value);
        }
      }
    });
    return columns.length > 0
        && IntStream.range(0, columns.length)
            .allMatch(k ->
                terms[k] > 1
                    && Math.abs(last.numberOrNaN(columns[k]) - sums[k]) <= ROUNDING * sizes[k]);
  }
}
