package org.stoneley.formats.internal.tracefile;

import edu.sc.seis.seisFile.sac.SacConstants;
import edu.sc.seis.seisFile.sac.SacHeader;
import edu.sc.seis.seisFile.sac.SacTimeSeries;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.internal.Inputs;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.io.KnownFormat;
import org.stoneley.formats.internal.trace.Trace;
import org.stoneley.formats.internal.trace.TraceHeader;
import org.stoneley.formats.internal.trace.TracePosition;

/** Reads evenly sampled SAC time series of version 6 or 7: in either byte order, or as text. */
final class SacReader {
  static final int HEADER = 632;

  /** Version 7 repeats so many fields as doubles after the samples. */
  static final int DOUBLES = 22;

  private static final int VERSION = 304;
  private static final long MOST_BYTES = 2_000_000_000;

  private record Numbered(int number, Trace trace) {}

  /** The doubles of version 7, which take the place of the header's floats. It may be empty. */
  private record Footer(DoubleBuffer values) {
    static final int DELTA = 0;
    static final int B = 1;
    static final int O = 3;
    static final int EVLO = 16;
    static final int EVLA = 17;
    static final int STLO = 18;
    static final int STLA = 19;

    /** A field, or NaN if it is not set. */
    double get(int field, float inHeader) {
      return has(field) ? values.get(field) : field(inHeader);
    }

    boolean has(int field) {
      return field < values.limit() && values.get(field) != SacConstants.FLOAT_UNDEF;
    }
  }

  private SacReader() {}

  static boolean hasExtension(Path file) {
    return file.toString().toLowerCase(Locale.ROOT).endsWith(".sac");
  }

  static List<Path> list(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(f -> hasExtension(f) && Files.isRegularFile(f)).sorted().toList();
    }
  }

  /** Reads a file, or a folder's files in the order in which they were written. */
  static List<Trace> read(Path path) {
    if (Files.isDirectory(path)) {
      SacFolder.requireWhole(path);
    }
    List<Numbered> traces = new ArrayList<>();
    try {
      for (Path file : Files.isDirectory(path) ? list(path) : List.of(path)) {
        traces.add(
            KnownFormat.reading(
                file, "a SAC file", () -> readFile(file), KnownFormat.SAC, KnownFormat.SAC_TEXT));
      }
    } catch (IOException e) {
      throw Inputs.unreadable(path, e);
    }
    if (traces.isEmpty()) {
      throw new BadInputException(
          path + ": this folder holds no run and no .sac files. Name a run or a file of traces.");
    }
    traces.sort(Comparator.comparingInt(Numbered::number));
    return traces.stream().map(Numbered::trace).toList();
  }

  private static ByteBuffer ordered(ByteBuffer file) {
    boolean big = file.get(VERSION) == 0;
    return file.duplicate().order(big ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
  }

  private static Numbered readFile(Path file) {
    try {
      return parse(file);
    } catch (IOException e) {
      throw Inputs.unreadable(file, e);
    }
  }

  private static Numbered parse(Path file) throws IOException {
    Inputs.requireAtMost(file, MOST_BYTES, "a SAC file", "Cut the trace in parts");
    Inputs.requireHeap(file, 2 * Files.size(file));
    byte[] bytes =
        KnownFormat.SAC_TEXT.fits(file) ? SacText.asBinary(file) : Files.readAllBytes(file);
    if (bytes.length < HEADER) {
      throw refusal(
          file,
          "its " + bytes.length + " bytes are less than a SAC header, so it may be truncated");
    }
    ByteBuffer fields = ordered(ByteBuffer.wrap(bytes));
    int version = fields.getInt(VERSION);
    if (version != 6 && version != 7) {
      throw refusal(file, "it has no SAC header of version 6 or 7");
    }
    fields.putInt(VERSION, 6); // The library knows no other version.
    var in = new DataInputStream(new ByteArrayInputStream(bytes));
    SacHeader sac = new SacHeader(in);
    requireSeries(file, sac);
    long end = HEADER + 4L * sac.getNpts();
    // A program that knows only version 6 keeps the number 7, and drops the footer.
    if (bytes.length != end && (version != 7 || bytes.length != end + Double.BYTES * DOUBLES)) {
      throw refusal(
          file,
          "it has %s bytes, but a header and its npts of %s samples take %s%s"
              .formatted(
                  bytes.length,
                  sac.getNpts(),
                  end,
                  bytes.length < end ? ", so it may be truncated" : ""));
    }
    Footer footer = new Footer(fields.position((int) end).asDoubleBuffer());
    double interval =
        footer.has(Footer.DELTA)
            ? footer.get(Footer.DELTA, sac.getDelta())
            : interval(sac.getDelta());
    double begin = footer.get(Footer.B, sac.getB());
    if (!(interval > 0 && interval < 1e9) || Math.abs(begin) > 1e11 || Float.isNaN(sac.getB())) {
      throw refusal(file, "delta and b are not a sample interval and a time");
    }
    float[] samples = new float[sac.getNpts()];
    SacTimeSeries.readSomeData(in, samples, sac.getByteOrder());
    SeedId id =
        new SeedId(
            text(sac.getKnetwk()),
            text(sac.getKstnm()),
            text(sac.getKhole()),
            text(sac.getKcmpnm()));
    double origin = footer.get(Footer.O, sac.getO());
    double zero = id.simulated().isPresent() && Math.abs(origin) < 1e-3 ? origin : 0;
    TracePosition station =
        place(
            footer.get(Footer.STLA, sac.getStla()),
            footer.get(Footer.STLO, sac.getStlo()),
            field(sac.getStdp()));
    TraceHeader header =
        new TraceHeader(
            id.name(),
            id.component(),
            reference(file, sac).plusNanos(Math.round(zero * 1e9)),
            Double.isNaN(begin) ? 0 : zero == 0 ? begin : field((float) (sac.getB() - zero)),
            interval,
            samples.length,
            station != null
                ? station
                : position(
                    sac.getKuser1(),
                    SacWriter.RECEIVER_MARK,
                    sac.getUser0(),
                    sac.getUser1(),
                    sac.getUser2()),
            station != null
                ? place(
                    footer.get(Footer.EVLA, sac.getEvla()),
                    footer.get(Footer.EVLO, sac.getEvlo()),
                    1000 * field(sac.getEvdp()))
                : position(
                    sac.getKuser2(),
                    SacWriter.SOURCE_MARK,
                    sac.getUser3(),
                    sac.getUser4(),
                    sac.getUser5()));
    return new Numbered(sac.getNwfid(), new Trace(header, id.turned(samples)));
  }

  private static void requireSeries(Path file, SacHeader sac) {
    int type = sac.getIftype();
    if (type == SacConstants.IRLIM || type == SacConstants.IAMPH) {
      throw refusal(file, "its iftype says that it holds a spectrum");
    }
    if (type != SacConstants.ITIME && type != SacConstants.IXY && !SacConstants.isUndef(type)) {
      throw refusal(file, "its iftype of " + type + " is not that of a time series");
    }
    if (sac.getLeven() == SacConstants.FALSE) {
      throw refusal(file, "its leven says that it is unevenly sampled");
    }
    if (sac.getNpts() <= 0) {
      throw refusal(file, "its npts is " + sac.getNpts() + ", so it holds no samples");
    }
  }

  /**
   * Writers miss the nearest float by a bit, which is 7 ms a day. So whole microseconds or a whole
   * rate are taken where one is that close.
   */
  private static double interval(float delta) {
    for (double round : new double[] {Math.rint(delta * 1e6) / 1e6, 1 / Math.rint(1.0 / delta)}) {
      if (Math.abs(round - delta) <= 1.5 * Math.ulp(delta)) {
        return round;
      }
    }
    return field(delta);
  }

  private static @Nullable TracePosition place(double latitude, double longitude, double depth) {
    return Double.isFinite(latitude + longitude)
        ? new TracePosition(latitude, longitude, Double.isFinite(depth) ? depth : 0, true)
        : null;
  }

  private static Instant reference(Path file, SacHeader sac) {
    if (SacConstants.isUndef(sac.getNzyear()) || (sac.getNzyear() == 0 && sac.getNzjday() == 0)) {
      return Instant.EPOCH;
    }
    if (SacConstants.isUndef(sac.getNzsec()) || SacConstants.isUndef(sac.getNzmsec())) {
      throw refusal(file, "its reference time has no nzsec or no nzmsec");
    }
    try {
      int year = sac.getNzyear();
      return LocalDate.ofYearDay(year < 100 ? year + 1900 : year, sac.getNzjday())
          .atTime(sac.getNzhour(), sac.getNzmin())
          .toInstant(ZoneOffset.UTC)
          .plusMillis(1000L * sac.getNzsec() + sac.getNzmsec());
    } catch (DateTimeException e) {
      throw refusal(file, "nzyear to nzmsec are not a date");
    }
  }

  private static @Nullable TracePosition position(
      String field, String mark, float x, float y, float z) {
    return text(field).equals(mark) ? new TracePosition(decimal(x), decimal(y), decimal(z)) : null;
  }

  /** A field, or NaN if it is not set. */
  private static double field(float value) {
    return SacConstants.isUndef(value) ? Double.NaN : decimal(value);
  }

  /** The decimal that was most likely meant: 0.01, not 0.009999999776. */
  private static double decimal(float value) {
    return Double.parseDouble(Float.toString(value));
  }

  private static String text(String field) {
    String text = field.replaceFirst("(?s)\\x00.*", "").strip().replaceAll("[^ -~]", "?");
    return text.startsWith("-12345") ? "" : text;
  }

  private static BadInputException refusal(Path file, String problem) {
    return new BadInputException(
        file + ": " + problem + ". Copy it again, or export it as an evenly sampled SAC file.");
  }
}
