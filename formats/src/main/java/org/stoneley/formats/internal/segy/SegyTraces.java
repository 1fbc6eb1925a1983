package org.stoneley.formats.internal.segy;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.stoneley.formats.internal.segy.SegyHeader.COORDINATE_SCALAR;
import static org.stoneley.formats.internal.segy.SegyHeader.ELEVATION_SCALAR;
import static org.stoneley.formats.internal.segy.SegyHeader.YEAR;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.internal.Inputs;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.geometry.FieldRecord.Point;
import org.stoneley.formats.internal.trace.Component;
import org.stoneley.formats.internal.trace.ShortCodes;
import org.stoneley.formats.internal.trace.Trace;
import org.stoneley.formats.internal.trace.TraceHeader;
import org.stoneley.formats.internal.trace.TracePosition;

/** A SEG-Y file's traces as seismograms, with times and positions from their headers. */
public final class SegyTraces {
  private static final double FOOT = 0.3048;

  private SegyTraces() {}

  public static List<Trace> read(SegyFile file) {
    Inputs.requireHeap(
        file.path(),
        Float.BYTES * IntStream.range(0, file.traceCount()).mapToLong(file::sampleCount).sum());
    // Seismic Unix has no text to sign, so there each trace has to look like ours.
    boolean signed = file.head().isEmpty() || file.text().startsWith(SegyWriter.SIGNATURE);
    List<TraceHeader> headers = headers(file, signed, false);
    if (headers.stream().map(TraceHeader::column).distinct().count() < headers.size()) {
      headers = headers(file, signed, true);
    }
    List<Trace> traces = new ArrayList<>();
    for (TraceHeader header : headers) {
      traces.add(new Trace(header, file.read(traces.size())));
    }
    return traces;
  }

  /** Where shots share their receivers, a name needs its field record to tell it apart. */
  private static List<TraceHeader> headers(SegyFile file, boolean signed, boolean byShot) {
    return IntStream.range(0, file.traceCount())
        .mapToObj(t -> header(file, t, signed, byShot))
        .toList();
  }

  private static TraceHeader header(SegyFile file, int trace, boolean signed, boolean byShot) {
    SegyHeader h = file.header(trace);
    double interval = file.interval(h);
    if (interval == 0) {
      throw new BadInputException(
          "%s, trace %s: no sample interval is given. Set bytes 3217-3218 of the file or 117-118 of the trace."
              .formatted(file.path(), trace + 1));
    }
    String code = new String(h.bytes(SegyHeader.UNASSIGNED, 8), US_ASCII).trim();
    boolean ours = signed && ShortCodes.EIGHT.fits(code) && h.int16(SegyHeader.TIME_SCALAR) != 0;
    return new TraceHeader(
        ours
            ? (byShot ? h.int32(SegyHeader.FIELD_RECORD) + "-" : "") + code
            : "trace" + (trace + 1),
        ours ? component(h.int16(SegyHeader.TRACE_KIND), h.int16(SegyHeader.VALUE_UNIT)) : "",
        origin(h),
        file.delay(h) / 1e3,
        interval,
        file.sampleCount(trace),
        position(h, group(file, h)),
        position(h, source(file, h)));
  }

  /** The label of the component with these codes in bytes 29 and 203. It is empty if none has. */
  public static String component(int kind, int unit) {
    return Arrays.stream(Component.values())
        .filter(c -> SegyWriter.kind(c) == kind)
        .filter(c -> SegyWriter.unit(c) == unit)
        .map(Component::label)
        .findAny()
        .orElse("");
  }

  private static Instant origin(SegyHeader h) {
    int year = h.int16(YEAR);
    try {
      // Revision 0 let writers give two digits.
      return LocalDate.ofYearDay(
              year >= 100 ? year : year + (year < 30 ? 2000 : 1900), h.int16(YEAR + 2))
          .atTime(h.int16(YEAR + 4), h.int16(YEAR + 6), h.int16(YEAR + 8))
          .toInstant(ZoneOffset.UTC);
    } catch (DateTimeException undated) {
      return Instant.EPOCH;
    }
  }

  private static @Nullable TracePosition position(SegyHeader h, Point at) {
    int units = h.int16(SegyHeader.COORDINATE_UNITS);
    boolean blank = units == 0 && at.x() == 0 && at.y() == 0 && at.elevation() == 0;
    // Codes above 1 are angles.
    return blank || units > 1 ? null : new TracePosition(at.x(), at.y(), 0 - at.elevation());
  }

  /** A source's depth counts from the surface, whose elevation the header gives. */
  static Point source(SegyFile file, SegyHeader h) {
    double elevation =
        (double) h.int32(SegyHeader.SOURCE_ELEVATION) - h.int32(SegyHeader.SOURCE_DEPTH);
    return point(file, h, SegyHeader.SOURCE_XY, elevation);
  }

  static Point group(SegyFile file, SegyHeader h) {
    return point(file, h, SegyHeader.RECEIVER_XY, h.int32(SegyHeader.RECEIVER_ELEVATION));
  }

  /** Those in the file's unit of length. */
  static double metres(SegyFile file) {
    return file.inFeet() ? FOOT : 1;
  }

  private static Point point(SegyFile file, SegyHeader h, int xy, double elevation) {
    double metres = metres(file);
    return new Point(
        metres * h.scaled(h.int32(xy), COORDINATE_SCALAR),
        metres * h.scaled(h.int32(xy + 4), COORDINATE_SCALAR),
        metres * h.scaled(elevation, ELEVATION_SCALAR));
  }
}
