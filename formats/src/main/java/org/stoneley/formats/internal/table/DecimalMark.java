package org.stoneley.formats.internal.table;

import java.util.regex.Pattern;

/** Whether a table's numbers have a decimal point or a decimal comma, as in 1,000.5 and 1.000,5. */
enum DecimalMark {
  POINT('.', ','),
  COMMA(',', '.'),
  UNKNOWN('?', '?');

  private final char mark;
  private final Pattern number;

  DecimalMark(char mark, char group) {
    this.mark = mark;
    String whole = "(?:\\d++|[1-9]\\d{0,2}(?:[ '\u202f" + group + "]\\d{3})++)";
    String digits = "(?:" + whole + "(?:[" + mark + "]\\d*+)?|[" + mark + "]\\d++)";
    this.number = Pattern.compile("[-+\u2212]?" + digits + "(?:[eEdD][-+\u2212]?\\d++)?");
  }

  /** The one convention under which a cell is a number, or {@code UNKNOWN} for both or neither. */
  static DecimalMark shownBy(String cell) {
    boolean point = POINT.reads(cell);
    return point == COMMA.reads(cell) ? UNKNOWN : point ? POINT : COMMA;
  }

  boolean reads(String cell) {
    return number.matcher(cell).matches();
  }

  /** The value of a cell that this convention {@link #reads}. */
  double value(String cell) {
    StringBuilder plain = new StringBuilder(cell.length());
    for (int i = 0; i < cell.length(); i++) {
      char c = cell.charAt(i);
      if (c == mark) {
        plain.append('.');
      } else if (c == '-' || c == '\u2212') {
        plain.append('-');
      } else if (Character.isLetter(c)) {
        plain.append('e');
      } else if (Character.isDigit(c)) {
        plain.append(c);
      }
    }
    return Double.parseDouble(plain.toString());
  }
}
