package org.stoneley.formats.internal.geotess;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.stoneley.base.internal.Numbers;
import org.stoneley.formats.internal.io.TextLine;

/** The numbers and strings of a GeoTess file, whose binary and ASCII forms have the same order. */
sealed interface GeoTessValues {
  /** A string of the binary form, or the next line that is not blank. */
  String text() throws IOException;

  /** A number of a GeoTess data type. */
  double number(String type) throws IOException;

  /** Where reading has got to, for a message. */
  String place();

  /** The file's size, which no count in it can exceed. */
  long size();

  default int count() throws IOException {
    double count = number("INT");
    if (!(count >= 0 && count <= size())) {
      throw new IOException("a count is " + Numbers.number(count));
    }
    return (int) count;
  }

  record Binary(DataInputStream in, long size) implements GeoTessValues {
    @Override
    public String text() throws IOException {
      return new String(in.readNBytes(count()), UTF_8);
    }

    @Override
    public double number(String type) throws IOException {
      return switch (type) {
        case "DOUBLE" -> in.readDouble();
        case "FLOAT" -> in.readFloat();
        case "LONG" -> (double) in.readLong();
        case "INT" -> in.readInt();
        case "SHORT" -> in.readShort();
        default -> in.readByte();
      };
    }

    @Override
    public String place() {
      return "";
    }
  }

  final class Ascii implements GeoTessValues {
    private final List<TextLine> lines;
    private final long size;
    private Iterator<String> words = Collections.emptyIterator();
    private int read;

    Ascii(List<TextLine> lines, long size) {
      this.lines = lines;
      this.size = size;
    }

    /** The next line, blank or not. */
    String line() throws IOException {
      if (read == lines.size()) {
        throw new EOFException();
      }
      words = Collections.emptyIterator();
      return lines.get(read++).text().strip();
    }

    @Override
    public String text() throws IOException {
      String line = line();
      while (line.isEmpty() || line.startsWith("#")) {
        line = line();
      }
      return line;
    }

    @Override
    public double number(String type) throws IOException {
      while (!words.hasNext()) {
        line();
        words = lines.get(read - 1).words().iterator();
      }
      String word = words.next();
      try {
        return word.equalsIgnoreCase("nan") ? Double.NaN : Double.parseDouble(word);
      } catch (NumberFormatException e) {
        throw new IOException("'" + word + "' is not a number", e);
      }
    }

    @Override
    public String place() {
      return ", line " + read;
    }

    @Override
    public long size() {
      return size;
    }
  }
}
