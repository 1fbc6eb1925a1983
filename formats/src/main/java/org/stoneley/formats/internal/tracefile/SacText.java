package org.stoneley.formats.internal.tracefile;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.io.TextLine;

/** Turns SAC's alphanumeric form into the binary one, whose fields it lists in the same order. */
final class SacText {
  private static final int FLOATS = 70;
  private static final int INTEGERS = 40;
  private static final int NUMBER_LINES = 22;
  private static final int HEADER_LINES = 30;
  private static final int LINE_OF_NAMES = 24;
  private static final int VERSION = FLOATS + 6;
  private static final int COUNT = FLOATS + 9;

  private SacText() {}

  static byte[] asBinary(Path file) {
    List<TextLine> lines = TextLine.read(file);
    double[] fields = values(lines.subList(0, Math.min(NUMBER_LINES, lines.size())));
    if (lines.size() < HEADER_LINES || fields.length != FLOATS + INTEGERS) {
      throw new BadInputException(
          file + ": an alphanumeric SAC file starts with 30 lines of header. Export it again.");
    }
    double[] data = values(lines.subList(HEADER_LINES, lines.size()));
    boolean footer = fields[VERSION] == 7 && data.length == fields[COUNT] + SacReader.DOUBLES;
    int floats = data.length - (footer ? SacReader.DOUBLES : 0);
    ByteBuffer out =
        ByteBuffer.allocate(SacReader.HEADER + 4 * floats + (footer ? 8 * SacReader.DOUBLES : 0));
    Arrays.stream(fields, 0, FLOATS).forEach(value -> out.putFloat((float) value));
    Arrays.stream(fields, FLOATS, fields.length).forEach(value -> out.putInt((int) value));
    for (TextLine line : lines.subList(NUMBER_LINES, HEADER_LINES)) {
      out.put(Arrays.copyOf(line.text().getBytes(US_ASCII), LINE_OF_NAMES));
    }
    Arrays.stream(data, 0, floats).forEach(value -> out.putFloat((float) value));
    Arrays.stream(data, floats, data.length).forEach(out::putDouble);
    return out.array();
  }

  private static double[] values(List<TextLine> lines) {
    return lines.stream().flatMapToDouble(line -> Arrays.stream(line.values())).toArray();
  }
}
