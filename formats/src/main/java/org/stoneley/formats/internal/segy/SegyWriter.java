package org.stoneley.formats.internal.segy;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.stoneley.formats.internal.io.Inputs.number;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.io.AtomicFile;
import org.stoneley.formats.internal.trace.Component;
import org.stoneley.formats.internal.trace.Position;
import org.stoneley.formats.internal.trace.ShortCodes;
import org.stoneley.formats.internal.trace.Trace;
import org.stoneley.formats.internal.trace.TraceHeader;

/**
 * Writes big-endian SEG-Y revision 1 in IEEE floats, the dialect that every reader opens. Its
 * 16-bit fields are signed. Making a writer checks that the traces fit.
 */
public final class SegyWriter {
  static final String SIGNATURE = "C 1 WRITTEN BY STONELEY";

  /** The text holds nothing of the user's, so it cannot be broken by a name. */
  private static final List<String> NOTES =
      List.of(
          "WRITTEN BY STONELEY, LAYOUT 1. IEEE FLOAT32, BIG-ENDIAN.",
          "X IS NORTH AND Y IS EAST, IN METRES, SCALED BY BYTES 71-72.",
          "SOURCE X, Y: BYTES 73, 77. RECEIVER X, Y: BYTES 81, 85.",
          "RECEIVER ELEVATION (-Z): BYTE 41. SOURCE DEPTH (Z): BYTE 49. SCALAR: BYTE 69.",
          "COMPONENT, BYTE 29: 11 PRESSURE, 14 X, 13 Y, 12 Z (POSITIVE DOWN), 1 OTHER.",
          "UNIT, BYTE 203: 1 PA, 5 M, 6 M/S, 0 UNKNOWN.",
          "RECEIVER NAME: BYTES 233-240, ASCII.");

  /** Rounding may move a position by this part of the spread of them all. */
  private static final double POSITION_TOLERANCE = 1e-3;

  private final Path file;
  private final int samples;
  private final int microseconds;
  private final Scalar horizontal;
  private final Scalar vertical;
  private final Scalar delay;
  private final Map<String, String> codes;

  public SegyWriter(Path file, List<TraceHeader> headers) {
    this.file = file;
    TraceHeader first = headers.getFirst();
    samples = first.count();
    microseconds = (int) Math.round(first.interval() * 1e6);
    headers.forEach(this::checkTimes);
    List<Position> points =
        headers.stream()
            .flatMap(h -> Stream.of(h.receiver(), h.source()))
            .filter(Objects::nonNull)
            .toList();
    double spread =
        Math.max(
            spread(points, Position::z),
            Math.max(spread(points, Position::x), spread(points, Position::y)));
    horizontal = scalar(points.stream().flatMap(p -> Stream.of(p.x(), p.y())), spread);
    vertical = scalar(points.stream().map(Position::z), spread);
    double[] delays = headers.stream().mapToDouble(h -> h.start() * 1e3).toArray();
    delay =
        Scalar.fitting(delays, Short.MAX_VALUE)
            .filter(scalar -> scalar.error(delays) <= 0.01 * first.interval() * 1e3)
            .orElseThrow(
                () -> refusal("these start times in its 16-bit delay", "Use mseed or sac"));
    codes = ShortCodes.EIGHT.assign(headers.stream().map(TraceHeader::name).toList());
  }

  /** The name that each receiver has in the file. */
  public Map<String, String> codes() {
    return codes;
  }

  /** Writes traces with the headers that this writer checked. */
  public void write(List<Trace> traces) {
    AtomicFile.write(
        file,
        out -> {
          out.write(fileHeader(traces.size()));
          for (int t = 0; t < traces.size(); t++) {
            ByteBuffer record = ByteBuffer.allocate(SegyHeader.TRACE_BYTES + samples * Float.BYTES);
            putHeader(record, t + 1, traces.get(t).header());
            record.position(SegyHeader.TRACE_BYTES).asFloatBuffer().put(traces.get(t).samples());
            out.write(record.array());
          }
        });
  }

  static int kind(Component component) {
    return switch (component) {
      case P -> 11;
      case VZ, UZ -> 12;
      case VY, UY -> 13;
      case VX, UX -> 14;
    };
  }

  static int unit(Component component) {
    return switch (component) {
      case P -> 1;
      case UX, UY, UZ -> 5;
      case VX, VY, VZ -> 6;
    };
  }

  private void checkTimes(TraceHeader h) {
    double micro = h.interval() * 1e6;
    if (Math.rint(micro) > Short.MAX_VALUE || Math.abs(micro - Math.rint(micro)) > 1e-7 * micro) {
      throw refusal(
          "a sample interval of %s s: it stores whole microseconds from 1 to 32767"
              .formatted(number(h.interval())),
          "Change the sample interval, or use csv or sac");
    }
    if (h.count() > Short.MAX_VALUE) {
      throw refusal(
          h.count() + " samples in a trace: its limit is 32767",
          "Shorten the duration, lengthen the sample interval, or use csv, mseed or sac");
    }
    if (h.count() != samples || Math.round(micro) != microseconds) {
      throw refusal(
          "traces of different lengths or sample intervals, such as " + h.column(),
          "Use mseed or sac");
    }
    OffsetDateTime origin = h.origin().atOffset(ZoneOffset.UTC);
    if (origin.getNano() != 0 || origin.getYear() < 100 || origin.getYear() > 9999) {
      throw refusal(
          "the origin time %s: it stores whole seconds, in the years 100 to 9999"
              .formatted(h.origin()),
          "Round the origin, or use mseed or sac");
    }
  }

  private Scalar scalar(Stream<Double> coordinates, double spread) {
    double[] values = coordinates.mapToDouble(v -> v).toArray();
    Scalar scalar =
        Scalar.fitting(values, Integer.MAX_VALUE)
            .orElseThrow(
                () -> refusal("coordinates beyond 2147483647 m", "Move the origin, or use sac"));
    if (spread > 0 && scalar.error(values) > POSITION_TOLERANCE * spread) {
      throw refusal(
          "these positions: they span %s m, and it would round them to %s m"
              .formatted(number(spread), number(1.0 / scalar.divisor())),
          "Round the positions, or use csv or sac");
    }
    return scalar;
  }

  private static double spread(List<Position> points, ToDoubleFunction<Position> axis) {
    var range = points.stream().mapToDouble(axis).summaryStatistics();
    return points.isEmpty() ? 0 : range.getMax() - range.getMin();
  }

  private BadInputException refusal(String what, String cure) {
    return new BadInputException(file + ": SEG-Y cannot hold " + what + ". " + cure + ".");
  }

  private byte[] fileHeader(int traces) {
    String[] lines = Arrays.copyOf(NOTES.toArray(String[]::new), 40);
    lines[38] = "SEG Y REV1";
    lines[39] = "END TEXTUAL HEADER";
    ByteBuffer head = ByteBuffer.allocate(SegyHeader.FILE_BYTES);
    for (int i = 0; i < lines.length; i++) {
      String line = "C%2s %-76.76s".formatted(i + 1, Objects.requireNonNullElse(lines[i], ""));
      head.put(line.getBytes(FileHeader.EBCDIC));
    }
    put16(head, 3213, traces <= Short.MAX_VALUE ? traces : 0); // In the one ensemble; 0 is unknown.
    put16(head, SegyHeader.FILE_INTERVAL, microseconds);
    put16(head, SegyHeader.FILE_SAMPLES, samples);
    put16(head, SegyHeader.FORMAT, SampleFormat.FLOAT32.code);
    put16(head, 3229, 1); // Sorted as recorded.
    put16(head, SegyHeader.MEASUREMENT_SYSTEM, 1);
    put16(head, SegyHeader.REVISION, 0x0100);
    put16(head, SegyHeader.FIXED_LENGTH, 1);
    return head.array();
  }

  private void putHeader(ByteBuffer out, int number, TraceHeader h) {
    put32(out, 1, number); // In the line, in the file, and in field record 1.
    put32(out, 5, number);
    put32(out, 9, 1);
    put32(out, 13, number);
    put16(out, SegyHeader.TRACE_KIND, h.known().map(SegyWriter::kind).orElse(1));
    put16(out, SegyHeader.VALUE_UNIT, h.known().map(SegyWriter::unit).orElse(0));
    putPositions(out, h);
    put16(out, SegyHeader.DELAY, delay.store(h.start() * 1e3));
    put16(out, SegyHeader.TIME_SCALAR, delay.code());
    put16(out, SegyHeader.SAMPLES, samples);
    put16(out, SegyHeader.INTERVAL, microseconds);
    OffsetDateTime t = h.origin().atOffset(ZoneOffset.UTC);
    int utc = 4;
    int[] date = {t.getYear(), t.getDayOfYear(), t.getHour(), t.getMinute(), t.getSecond(), utc};
    for (int i = 0; i < date.length; i++) {
      put16(out, SegyHeader.YEAR + 2 * i, date[i]);
    }
    out.put(SegyHeader.UNASSIGNED - 1, codes.getOrDefault(h.name(), "").getBytes(US_ASCII));
  }

  private void putPositions(ByteBuffer out, TraceHeader h) {
    Position receiver = h.receiver();
    Position source = h.source();
    put16(out, SegyHeader.ELEVATION_SCALAR, vertical.code());
    put16(out, SegyHeader.COORDINATE_SCALAR, horizontal.code());
    if (receiver != null) {
      put16(out, SegyHeader.COORDINATE_UNITS, 1);
      put32(out, SegyHeader.RECEIVER_XY, horizontal.store(receiver.x()));
      put32(out, SegyHeader.RECEIVER_XY + 4, horizontal.store(receiver.y()));
      put32(out, SegyHeader.RECEIVER_ELEVATION, vertical.store(-receiver.z()));
    }
    if (source != null) {
      put32(out, SegyHeader.SOURCE_XY, horizontal.store(source.x()));
      put32(out, SegyHeader.SOURCE_XY + 4, horizontal.store(source.y()));
      put32(out, SegyHeader.SOURCE_DEPTH, vertical.store(source.z()));
    }
    if (receiver != null && source != null) {
      // The offset has no scalar.
      put32(
          out,
          37,
          (int) Math.rint(Math.hypot(receiver.x() - source.x(), receiver.y() - source.y())));
    }
  }

  private static void put16(ByteBuffer out, int firstByte, int value) {
    out.putShort(firstByte - 1, (short) value);
  }

  private static void put32(ByteBuffer out, int firstByte, int value) {
    out.putInt(firstByte - 1, value);
  }
}
