package org.stoneley.formats.internal.segy;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.stoneley.base.internal.Numbers.number;

import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.stoneley.base.internal.AtomicFile;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.trace.Component;
import org.stoneley.formats.internal.trace.ShortCodes;
import org.stoneley.formats.internal.trace.Trace;
import org.stoneley.formats.internal.trace.TraceHeader;
import org.stoneley.formats.internal.trace.TracePosition;

/**
 * Writes seismograms as SEG-Y revision 1, whose 16-bit fields are signed, or as Seismic Unix.
 * Making a writer checks that the traces fit.
 */
public final class SegyWriter {
  static final String SIGNATURE = "C 1 WRITTEN BY STONELEY";

  /** The text holds nothing of the user's, so it cannot be broken by a name. */
  static final List<String> NOTES =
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
  private final Dialect dialect;
  private final int samples;
  private final int microseconds;
  private final Scalar horizontal;
  private final Scalar vertical;
  private final Scalar delay;
  private final Map<String, String> codes;

  public SegyWriter(Path file, Dialect dialect, List<TraceHeader> headers) {
    this(file, dialect, headers, false);
  }

  /** One for traces at any positions between those of some headers, with the finest scalars. */
  static SegyWriter ofAnyWithin(Path file, List<TraceHeader> extremes) {
    return new SegyWriter(file, Dialect.SEGY, extremes, true);
  }

  private SegyWriter(Path file, Dialect dialect, List<TraceHeader> headers, boolean finest) {
    this.dialect = dialect;
    this.file = file;
    TraceHeader first = headers.getFirst();
    samples = first.count();
    microseconds = (int) Math.round(first.interval() * 1e6);
    headers.forEach(this::checkTimes);
    List<TracePosition> points =
        headers.stream()
            .filter(SegyWriter::keepsPositions)
            .flatMap(h -> Stream.of(h.receiver(), h.source()))
            .filter(Objects::nonNull)
            .toList();
    if (points.stream().anyMatch(TracePosition::geographic)) {
      throw new BadInputException(
          "SEG-Y is written with places in metres, and these traces lie on a globe. Use mseed or sac.");
    }
    double spread =
        Math.max(
            spread(points, TracePosition::z),
            Math.max(spread(points, TracePosition::x), spread(points, TracePosition::y)));
    horizontal = scalar(points.stream().flatMap(p -> Stream.of(p.x(), p.y())), spread, finest);
    vertical = scalar(points.stream().map(TracePosition::z), spread, finest);
    double[] delays = headers.stream().mapToDouble(h -> h.start() * 1e3).toArray();
    delay =
        Scalar.fitting(delays, Short.MAX_VALUE)
            .filter(scalar -> dialect == Dialect.SEGY || scalar.divisor() == 1)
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
          dialect.start(out, fileHeader(NOTES, traces.size()));
          for (int t = 0; t < traces.size(); t++) {
            SegyHeader header = traceHeader(t + 1, traces.get(t).header(), codes);
            dialect.append(out, header, traces.get(t).samples());
          }
        });
  }

  SegyHeader fileHeader(List<String> notes, int traces) {
    return Dialect.fileHeader(notes, traces, samples, microseconds);
  }

  int samples() {
    return samples;
  }

  Scalar horizontal() {
    return horizontal;
  }

  /** A recording is written without its station's latitude and longitude. */
  private static boolean keepsPositions(TraceHeader h) {
    TracePosition receiver = h.receiver();
    return h.known().isPresent() || receiver == null || !receiver.geographic();
  }

  static int kind(Component component) {
    return switch (component) {
      case STRAIN_RATE -> 1;
      case P -> 11;
      case VZ, UZ, AZ -> 12;
      case VY, UY, AY -> 13;
      case VX, UX, AX -> 14;
    };
  }

  static int unit(Component component) {
    return switch (component) {
      case STRAIN_RATE -> -1;
      case P -> 1;
      case UX, UY, UZ -> 5;
      case VX, VY, VZ -> 6;
      case AX, AY, AZ -> 7;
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

  private Scalar scalar(Stream<Double> coordinates, double spread, boolean finest) {
    double[] values = coordinates.mapToDouble(v -> v).toArray();
    Scalar scalar =
        (finest
                ? Scalar.finest(values, Integer.MAX_VALUE)
                : Scalar.fitting(values, Integer.MAX_VALUE))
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

  private static double spread(List<TracePosition> points, ToDoubleFunction<TracePosition> axis) {
    var range = points.stream().mapToDouble(axis).summaryStatistics();
    return points.isEmpty() ? 0 : range.getMax() - range.getMin();
  }

  private BadInputException refusal(String what, String cure) {
    return new BadInputException(
        file + ": " + dialect.title + " cannot hold " + what + ". " + cure + ".");
  }

  SegyHeader traceHeader(int number, TraceHeader h, Map<String, String> names) {
    SegyHeader out = dialect.traceHeader();
    out.put32(1, number); // In the line, in the file, and in field record 1.
    out.put32(5, number);
    out.put32(SegyHeader.FIELD_RECORD, 1);
    out.put32(SegyHeader.CHANNEL, number);
    out.put16(SegyHeader.TRACE_KIND, h.known().map(SegyWriter::kind).orElse(1));
    out.put16(SegyHeader.VALUE_UNIT, h.known().map(SegyWriter::unit).orElse(0));
    if (keepsPositions(h)) {
      putPositions(out, h);
    }
    out.put16(SegyHeader.DELAY, delay.store(h.start() * 1e3));
    out.put16(SegyHeader.TIME_SCALAR, delay.code());
    out.put16(SegyHeader.SAMPLES, samples);
    out.put16(SegyHeader.INTERVAL, microseconds);
    OffsetDateTime t = h.origin().atOffset(ZoneOffset.UTC);
    int utc = 4;
    int[] date = {t.getYear(), t.getDayOfYear(), t.getHour(), t.getMinute(), t.getSecond(), utc};
    for (int i = 0; i < date.length; i++) {
      out.put16(SegyHeader.YEAR + 2 * i, date[i]);
    }
    out.put(SegyHeader.UNASSIGNED, names.getOrDefault(h.name(), "").getBytes(US_ASCII));
    return out;
  }

  private void putPositions(SegyHeader out, TraceHeader h) {
    TracePosition receiver = h.receiver();
    TracePosition source = h.source();
    out.put16(SegyHeader.ELEVATION_SCALAR, vertical.code());
    out.put16(SegyHeader.COORDINATE_SCALAR, horizontal.code());
    if (receiver != null) {
      out.put16(SegyHeader.COORDINATE_UNITS, 1);
      out.put32(SegyHeader.RECEIVER_XY, horizontal.store(receiver.x()));
      out.put32(SegyHeader.RECEIVER_XY + 4, horizontal.store(receiver.y()));
      out.put32(SegyHeader.RECEIVER_ELEVATION, vertical.store(-receiver.z()));
    }
    if (source != null) {
      out.put32(SegyHeader.SOURCE_XY, horizontal.store(source.x()));
      out.put32(SegyHeader.SOURCE_XY + 4, horizontal.store(source.y()));
      out.put32(SegyHeader.SOURCE_DEPTH, vertical.store(source.z()));
    }
    if (receiver != null && source != null) {
      // The offset has no scalar.
      out.put32(
          SegyHeader.OFFSET,
          (int) Math.rint(Math.hypot(receiver.x() - source.x(), receiver.y() - source.y())));
    }
  }
}
