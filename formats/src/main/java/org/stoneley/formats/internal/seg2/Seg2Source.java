package org.stoneley.formats.internal.seg2;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.stoneley.base.internal.Numbers;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.dataset.BinGrid;
import org.stoneley.formats.internal.dataset.Dimension;
import org.stoneley.formats.internal.dataset.Encoding;
import org.stoneley.formats.internal.dataset.Framework;
import org.stoneley.formats.internal.dataset.HeaderField;
import org.stoneley.formats.internal.dataset.Schema;
import org.stoneley.formats.internal.dataset.TraceSource;
import org.stoneley.formats.internal.segy.Scalar;
import org.stoneley.formats.internal.segy.SegySchema;
import org.stoneley.formats.internal.trace.TracePosition;

/** SEG-2 as a data set, with its keywords in the header fields that SEG-Y has for them. */
public final class Seg2Source implements TraceSource {
  private static final List<String> NOTES =
      List.of(
          "CONVERTED FROM SEG-2 BY STONELEY. LENGTHS ARE IN METRES.",
          "SAMPLES ARE THE STORED NUMBERS TIMES DESCALING_FACTOR, OVER STACK (BYTE 31).",
          "FIELD RECORD: BYTE 9. CHANNEL: BYTE 13. SIGNED OFFSET: BYTE 37.",
          "SOURCE X, Y: BYTES 73, 77. RECEIVER: 81, 85. MIDPOINT: 181, 185. SCALAR: 71.",
          "DELAY: BYTE 109. SCALAR: BYTE 215.");

  /** A name such as {@code C:\LINE2\1068.DAT}. Seismographs name a file for its record. */
  private static final Pattern NUMBERED = Pattern.compile("(?:^|[\\\\/])(\\d{1,9})\\.\\w*$");

  private static final double MILLIMETRE = 1e-3;

  // Codes of SEG-Y.
  private static final int UPHOLE = 5;
  private static final int MILLIVOLTS = 3;
  private static final int LOCAL_TIME = 1;

  private final Seg2File file;
  private final Schema schema;
  private final Map<String, HeaderField> fields = new HashMap<>();
  private final Optional<LocalDateTime> time;
  private final Scalar horizontal;
  private final Scalar vertical;
  private final Scalar delay;

  /** Whether the spread is longer in y than in x. Offsets are positive along that axis. */
  private final boolean alongY;

  /** Takes over the file. */
  public Seg2Source(Seg2File file) {
    this.file = file;
    try {
      schema = describe(file);
    } catch (RuntimeException e) {
      file.close();
      throw e;
    }
    schema.fields().forEach(field -> fields.put(field.label(), field));
    time = file.time();
    // A midpoint has half of a coordinate's last digit. The extra millimetre gives the files of
    // one line the same scalars, since some programs read only the first trace's.
    horizontal =
        scalar(
            points()
                .flatMapToDouble(
                    p -> DoubleStream.of(p.x(), p.y(), p.x() / 2, p.y() / 2, MILLIMETRE)),
            Integer.MAX_VALUE);
    vertical =
        scalar(
            points().flatMapToDouble(p -> DoubleStream.of(p.z(), MILLIMETRE)), Integer.MAX_VALUE);
    delay =
        scalar(file.traces().stream().mapToDouble(t -> milliseconds(t.delay())), Short.MAX_VALUE);
    alongY = extent(TracePosition::y) > extent(TracePosition::x);
  }

  private static Schema describe(Seg2File file) {
    Seg2Trace first = file.traces().getFirst();
    for (int t = 0; t < file.traces().size(); t++) {
      Seg2Trace trace = file.traces().get(t);
      if (trace.samples() != first.samples() || trace.interval() != first.interval()) {
        throw new BadInputException(
            "%s: trace %s has %s samples %s s apart, and trace 1 has %s samples %s s apart. A data set needs one length and interval. Convert it to mseed or sac."
                .formatted(
                    file.path(),
                    t + 1,
                    trace.samples(),
                    Numbers.number(trace.interval()),
                    first.samples(),
                    Numbers.number(first.interval())));
      }
    }
    Dimension samples =
        Dimension.of("TIME", first.samples(), 0, 1)
            .in("milliseconds", milliseconds(first.delay()), milliseconds(first.interval()));
    List<String> notes = new ArrayList<>(NOTES);
    Stream.of("CLIENT", "COMPANY", "INSTRUMENT", "JOB_ID", "OBSERVER")
        .filter(file.keywords()::has)
        .forEach(keyword -> notes.add(keyword + " " + file.keywords().word(keyword)));
    // Geophones may stand under a metre apart, so these two keep their fractions.
    Schema made = SegySchema.of(samples, Set.of("OFFSET", "DELRT"));
    return made.with("UNKNOWN", SegySchema.withText(BinGrid.withUnit(made.custom(), false), notes));
  }

  /** Without the noise that multiplying a binary fraction by 1000 leaves in the last digit. */
  private static double milliseconds(double seconds) {
    return BigDecimal.valueOf(seconds).movePointRight(3).doubleValue();
  }

  private static Scalar scalar(DoubleStream values, int largest) {
    return Scalar.fitting(values.toArray(), largest).orElse(new Scalar(1));
  }

  private Stream<TracePosition> points() {
    return file.traces().stream()
        .flatMap(trace -> Stream.of(trace.receiver(), trace.source()))
        .filter(Objects::nonNull);
  }

  private double extent(ToDoubleFunction<TracePosition> axis) {
    var range = points().mapToDouble(axis).summaryStatistics();
    return range.getMax() - range.getMin();
  }

  @Override
  public Path path() {
    return file.path();
  }

  @Override
  public Schema schema() {
    return schema;
  }

  @Override
  public long traces() {
    return file.traces().size();
  }

  @Override
  public Optional<Framework> framework() {
    return Optional.empty();
  }

  @Override
  public List<String> warnings() {
    return file.lacksUnit()
        ? List.of(path() + " gives no UNITS, so its positions are taken as metres.")
        : List.of();
  }

  @Override
  public void read(long first, int count, ByteBuffer records, boolean samples) {
    byte[] blank = new byte[schema.headerBytes()];
    for (int i = 0; i < count; i++) {
      int number = Math.toIntExact(first + i + 1);
      Seg2Trace trace = file.traces().get(number - 1);
      int start = i * schema.recordBytes();
      records.put(start, blank);
      Header header =
          (label, value) -> Objects.requireNonNull(fields.get(label)).set(records, start, value);
      putNumbers(header, trace, number);
      putPositions(header, trace);
      putTimes(header, trace);
      if (samples) {
        Encoding.FLOAT.encode(file.read(trace), records, start + schema.headerBytes());
      }
    }
  }

  private interface Header {
    void set(String label, double value);
  }

  private void putNumbers(Header header, Seg2Trace trace, int number) {
    Keywords keywords = trace.keywords();
    header.set("TRACL", number);
    header.set("TRACR", number);
    header.set("FFID", fieldRecord(file, trace));
    header.set("CHAN", keywords.label("CHANNEL_NUMBER").orElse(number));
    header.set("SOURCE", keywords.label("SOURCE_STATION_NUMBER").orElse(0));
    header.set("CDP", keywords.label("CDP_NUMBER").orElse(0));
    header.set("CDPT", keywords.label("CDP_TRACE").orElse(0));
    String type = keywords.word("TRACE_TYPE");
    int kind = type.equals("DEAD") ? HeaderField.DEAD : HeaderField.LIVE;
    header.set(HeaderField.KIND, kind);
    header.set("TRID", type.equals("UPHOLE") ? UPHOLE : kind);
    header.set("DUSE", type.equals("TEST_DATA") ? 2 : 1);
    header.set("NVS", trace.stack());
    header.set("TRUNIT", trace.inMillivolts() ? MILLIVOLTS : 0);
  }

  /** The shot's sequence number, or else the number that its file was named for, or else 1. */
  public static int fieldRecord(Seg2File file, Seg2Trace trace) {
    return trace.keywords().label("SHOT_SEQUENCE_NUMBER").stream()
        .filter(number -> number > 0)
        .findFirst()
        .orElseGet(() ->
            Stream.of(trace.keywords().word("RAW_RECORD"), file.path().toString())
                .map(NUMBERED::matcher)
                .filter(Matcher::find)
                .mapToInt(name -> Integer.parseInt(name.group(1)))
                .filter(number -> number > 0)
                .findFirst()
                .orElse(1));
  }

  private void putPositions(Header header, Seg2Trace trace) {
    TracePosition receiver = trace.receiver();
    TracePosition source = trace.source();
    header.set("SCALCO", horizontal.code());
    header.set("SCALEL", vertical.code());
    header.set("COUNIT", receiver == null && source == null ? 0 : 1);
    if (receiver != null) {
      header.set("REC_XD", receiver.x());
      header.set("REC_YD", receiver.y());
      header.set("REC_ELEV", 0 - receiver.z());
    }
    if (source != null) {
      header.set("SOU_XD", source.x());
      header.set("SOU_YD", source.y());
      header.set("SOU_ELEV", 0 - source.z());
    }
    if (receiver != null && source != null) {
      double dx = receiver.x() - source.x();
      double dy = receiver.y() - source.y();
      header.set("OFFSET", ((alongY ? dy : dx) < 0 ? -1 : 1) * Math.hypot(dx, dy));
      header.set("CDP_XD", source.x() + dx / 2);
      header.set("CDP_YD", source.y() + dy / 2);
    }
  }

  private void putTimes(Header header, Seg2Trace trace) {
    header.set("DELRT", milliseconds(trace.delay()) * delay.divisor());
    header.set("SCALT", delay.code());
    header.set("NS", trace.samples());
    header.set("DT", Math.min(Math.rint(trace.interval() * 1e6), Integer.MAX_VALUE));
    time.ifPresent(shot -> {
      header.set("YEAR", shot.getYear());
      header.set("DAY", shot.getDayOfYear());
      header.set("HOUR", shot.getHour());
      header.set("MINUTE", shot.getMinute());
      header.set("SEC", shot.getSecond());
      header.set("TIMBAS", LOCAL_TIME);
    });
  }

  @Override
  public void close() {
    file.close();
  }
}
