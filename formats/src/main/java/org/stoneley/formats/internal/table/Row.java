package org.stoneley.formats.internal.table;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.stoneley.formats.BadInputException;

/** One row of a {@link Table}. Columns go by lower-case name or by place. */
public final class Row {
  private final Table table;
  private final long line;
  private final List<String> cells;

  Row(Table table, long line, List<String> cells) {
    this.table = table;
    this.line = line;
    this.cells = cells;
    List<String> header = table.header();
    for (int i = header.size(); i < cells.size(); i++) {
      if (!cells.get(i).isEmpty()) {
        throw error(
            "the row has %s cells, but the header has %s. Quote any cell that holds '%s', and write decimals with a point."
                .formatted(cells.size(), header.size(), table.separator()));
      }
    }
  }

  /** The row's line in the file, from 1. */
  public long line() {
    return line;
  }

  /** Whether the row reaches this column, if only with an empty cell. */
  public boolean reaches(int column) {
    return column < cells.size();
  }

  /** A cell without spaces around it. It is empty if the table lacks the column. */
  public String text(String column) {
    return table.has(column) ? text(table.index(column)) : "";
  }

  /** A cell of an optional column if it has this form. Anything else there is the user's own. */
  public Optional<String> matching(String column, Pattern form) {
    int at = table.place(column);
    return Optional.of(at >= 0 && reaches(at) ? cells.get(at) : "")
        .filter(cell -> at >= 0 && form.matcher(cell).matches());
  }

  public String text(int column) {
    String cell = reaches(column) ? cells.get(column) : "";
    if (cell.indexOf('\ufffd') >= 0 || cell.indexOf(0) >= 0) {
      throw error("'" + cell + "' is not UTF-8 text. Save the file as CSV UTF-8.");
    }
    return cell;
  }

  /** A cell's finite value. */
  public double number(String column) {
    return number(table.index(column));
  }

  public double number(int column) {
    return number(column, false);
  }

  /** A latitude or longitude. It has no thousands, so 37,669 is not ambiguous. */
  public double degrees(String column) {
    return number(table.index(column), true);
  }

  private double number(int column, boolean underAThousand) {
    String cell = text(column);
    double value = parse(cell, column, underAThousand);
    if (!Double.isFinite(value)) {
      String found = cell.isEmpty() ? "is empty" : "has '" + cell + "'";
      throw error("column %s %s. Give a number.".formatted(table.header().get(column), found));
    }
    return value;
  }

  /** A refusal that points at this row. */
  public BadInputException error(String problem) {
    return table.error(line, problem);
  }

  double numberOrNaN(int column) {
    return reaches(column) ? parse(cells.get(column), column, false) : Double.NaN;
  }

  List<String> cells() {
    return cells;
  }

  private double parse(String cell, int column, boolean underAThousand) {
    boolean hasComma = cell.indexOf(',') >= 0;
    if (!DecimalMark.POINT.reads(cell)) {
      return DecimalMark.COMMA.reads(cell) ? DecimalMark.COMMA.value(cell) : Double.NaN;
    }
    double withPoint = DecimalMark.POINT.value(cell);
    if ((!hasComma && table.separator() == ',')
        || !DecimalMark.COMMA.reads(cell)
        || DecimalMark.COMMA.value(cell) == withPoint) {
      return withPoint;
    }
    if (underAThousand) {
      return hasComma ? DecimalMark.COMMA.value(cell) : withPoint;
    }
    DecimalMark mark = table.decimalMark();
    if (mark != DecimalMark.UNKNOWN) {
      return mark.value(cell);
    }
    if (!hasComma && table.separator() == '\t') {
      return withPoint;
    }
    throw error(
        "'%s' in column %s is ambiguous: the mark may be a decimal or group thousands. Write it as %s0 or as %s."
            .formatted(cell, table.header().get(column), cell, cell.replaceAll("[.,]", "")));
  }
}
