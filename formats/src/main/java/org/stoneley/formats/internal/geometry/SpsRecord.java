package org.stoneley.formats.internal.geometry;

import java.io.Serializable;
import java.math.BigDecimal;
import org.stoneley.formats.internal.geometry.FieldRecord.Point;
import org.stoneley.formats.internal.geometry.FieldRecord.Sensor;
import org.stoneley.formats.internal.io.TextLine;

/**
 * A point record (S or R) or a relation record (X) of SEG's SPS format, whose fields have fixed
 * columns. Revision 2.1 of 2006 moved most of those of revision 0.
 */
record SpsRecord(TextLine line, boolean revision21) {
  /** A line of points, with the index that tells a point's moves or repeats apart. */
  record Line(String name, int index) implements Serializable {}

  /** A point of a line. */
  record Station(Line line, double number) implements Serializable {
    @Override
    public String toString() {
      return "line %s, point %s, index %s".formatted(line.name, plain(number), line.index);
    }
  }

  /** A field's first and last column, in revision 0 and in revision 2.1. */
  private enum Field {
    LINE("the line", 2, 17, 2, 11),
    POINT("the point number", 18, 25, 12, 21),
    INDEX("the point index", 26, 26, 24, 24),
    CODE("the point code", 27, 28, 25, 26),
    DEPTH("the point depth", 33, 36, 31, 34),
    EASTING("the easting", 47, 55, 47, 55),
    NORTHING("the northing", 56, 65, 56, 65),
    ELEVATION("the elevation", 66, 71, 66, 71),
    RECORD("the field record number", 8, 11, 8, 15),
    SOURCE_LINE("the source line", 14, 29, 18, 27),
    SOURCE_POINT("the source point", 30, 37, 28, 37),
    SOURCE_INDEX("the source index", 38, 38, 38, 38),
    FROM_CHANNEL("the first channel", 39, 42, 39, 43),
    TO_CHANNEL("the last channel", 43, 46, 44, 48),
    CHANNEL_STEP("the channel increment", 47, 47, 49, 49),
    RECEIVER_LINE("the receiver line", 48, 63, 50, 59),
    FROM_RECEIVER("the first receiver", 64, 71, 60, 69),
    TO_RECEIVER("the last receiver", 72, 79, 70, 79),
    RECEIVER_INDEX("the receiver index", 80, 80, 80, 80);

    private final String meaning;
    private final int first0;
    private final int last0;
    private final int first21;
    private final int last21;

    Field(String meaning, int first0, int last0, int first21, int last21) {
      this.meaning = meaning;
      this.first0 = first0;
      this.last0 = last0;
      this.first21 = first21;
      this.last21 = last21;
    }
  }

  /**
   * Whether a record has the layout of revision 2.1, for a file that names no revision. There a
   * line's name is a number set to the right, and in revision 0 it is text set to the left.
   */
  static boolean looksLike21(TextLine line) {
    SpsRecord record = new SpsRecord(line, true);
    return line.text().startsWith("X")
        ? record.isNumber(Field.SOURCE_LINE) && record.isNumber(Field.RECEIVER_LINE)
        : record.isNumber(Field.LINE)
            && record.isNumber(Field.POINT)
            && line.columns(22, 23).isEmpty();
  }

  Station station() {
    return new Station(line(Field.LINE, Field.INDEX), number(Field.POINT));
  }

  /** A point's depth counts from the surface, whose elevation the record gives. */
  Point point(double metresPerGridUnit) {
    return new Point(
        metresPerGridUnit * number(Field.EASTING),
        metresPerGridUnit * number(Field.NORTHING),
        numberOr(Field.ELEVATION, 0) - numberOr(Field.DEPTH, 0));
  }

  /** The codes G1 to G9 are geophones, and H1 to H9 hydrophones. */
  Sensor sensor() {
    String code = text(Field.CODE);
    return code.matches("G\\d")
        ? Sensor.VELOCITY
        : code.matches("H\\d") ? Sensor.PRESSURE : Sensor.UNKNOWN;
  }

  int fieldRecord() {
    return (int) number(Field.RECORD);
  }

  Station source() {
    return new Station(line(Field.SOURCE_LINE, Field.SOURCE_INDEX), number(Field.SOURCE_POINT));
  }

  /** The channels of a relation, and the receivers at their ends. */
  record Spread(Line line, double from, double to, int firstChannel, int step, int channels)
      implements Serializable {}

  Spread spread() {
    int first = (int) number(Field.FROM_CHANNEL);
    int last = (int) number(Field.TO_CHANNEL);
    int step = Math.max(1, (int) numberOr(Field.CHANNEL_STEP, 1));
    return new Spread(
        line(Field.RECEIVER_LINE, Field.RECEIVER_INDEX),
        number(Field.FROM_RECEIVER),
        number(Field.TO_RECEIVER),
        first,
        last < first ? -step : step,
        Math.abs(last - first) / step + 1);
  }

  /** A name that is a number is the same however it is spelled: 101, or 101.00. */
  private Line line(Field name, Field index) {
    return new Line(isNumber(name) ? plain(number(name)) : text(name), (int) numberOr(index, 1));
  }

  private static String plain(double number) {
    return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
  }

  private boolean isNumber(Field field) {
    return TextLine.isNumber(text(field));
  }

  private double numberOr(Field field, double blank) {
    return text(field).isEmpty() ? blank : number(field);
  }

  private double number(Field field) {
    return line.value(
        text(field),
        "%s, in columns %s to %s of SPS revision %s,"
            .formatted(field.meaning, first(field), last(field), revision21 ? "2.1" : "0"));
  }

  private String text(Field field) {
    return line.columns(first(field), last(field));
  }

  private int first(Field field) {
    return revision21 ? field.first21 : field.first0;
  }

  private int last(Field field) {
    return revision21 ? field.last21 : field.last0;
  }
}
