package org.stoneley.formats.internal.tracefile;

import edu.sc.seis.seisFile.sac.SacConstants;
import edu.sc.seis.seisFile.sac.SacHeader;
import edu.sc.seis.seisFile.sac.SacTimeSeries;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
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
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.io.Inputs;
import org.stoneley.formats.internal.trace.Position;
import org.stoneley.formats.internal.trace.Trace;
import org.stoneley.formats.internal.trace.TraceHeader;

/** Reads evenly sampled SAC time series of version 6 or 7, in either byte order. */
final class SacReader {
  private static final int VERSION = 304;
  private static final int COUNT = 316;
  private static final long MOST_BYTES = 2_000_000_000;

  /** Version 7 repeats 22 fields as doubles after the samples. */
  private static final int FOOTER = 22 * Double.BYTES;

  private record Numbered(int number, Trace trace) {}

  private SacReader() {}

  /** Whether a header has SAC's version, and a count of samples that fills the file. */
  static boolean startsFile(ByteBuffer head, long size) {
    if (head.limit() < SacConstants.data_offset) {
      return false;
    }
    ByteBuffer fields = ordered(head);
    int version = fields.getInt(VERSION);
    long samples = size - SacConstants.data_offset - (version == 7 ? FOOTER : 0);
    return (version == 6 || version == 7) && samples > 0 && samples == 4L * fields.getInt(COUNT);
  }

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
        traces.add(readFile(file));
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

  private static Numbered readFile(Path file) throws IOException {
    Inputs.requireAtMost(file, MOST_BYTES, "a SAC file", "Cut the trace in parts");
    Inputs.requireHeap(file, 2 * Files.size(file));
    byte[] bytes = Files.readAllBytes(file);
    if (!startsFile(ByteBuffer.wrap(bytes), bytes.length)) {
      throw refusal(
          file,
          "its "
              + bytes.length
              + " bytes are not a SAC header and the npts samples that it promises, so it may be truncated");
    }
    ordered(ByteBuffer.wrap(bytes)).putInt(VERSION, 6); // The library knows no other version.
    var in = new DataInputStream(new ByteArrayInputStream(bytes));
    SacHeader sac = new SacHeader(in);
    boolean even = sac.getLeven() != SacConstants.FALSE && sac.getIftype() == SacConstants.ITIME;
    if (!even || !(sac.getDelta() > 0 && sac.getDelta() < 1e9) || !(Math.abs(sac.getB()) < 1e11)) {
      throw refusal(file, "leven, iftype, delta and b do not describe an even time series");
    }
    float[] samples = new float[sac.getNpts()];
    SacTimeSeries.readSomeData(in, samples, sac.getByteOrder());
    SeedId id =
        new SeedId(
            text(sac.getKnetwk()),
            text(sac.getKstnm()),
            text(sac.getKhole()),
            text(sac.getKcmpnm()));
    double zero = id.simulated().isPresent() && Math.abs(sac.getO()) < 1e-3 ? sac.getO() : 0;
    boolean onGlobe = id.simulated().isPresent() && !SacConstants.isUndef(sac.getStla());
    TraceHeader header =
        new TraceHeader(
            id.name(),
            id.component(),
            reference(file, sac).plusNanos(Math.round(zero * 1e9)),
            SacConstants.isUndef(sac.getB()) ? 0 : decimal((float) (sac.getB() - zero)),
            decimal(sac.getDelta()),
            samples.length,
            onGlobe
                ? place(sac.getStla(), sac.getStlo(), sac.getStdp(), 1)
                : position(
                    sac.getKuser1(),
                    SacWriter.RECEIVER_MARK,
                    sac.getUser0(),
                    sac.getUser1(),
                    sac.getUser2()),
            onGlobe
                ? place(sac.getEvla(), sac.getEvlo(), sac.getEvdp(), 1000)
                : position(
                    sac.getKuser2(),
                    SacWriter.SOURCE_MARK,
                    sac.getUser3(),
                    sac.getUser4(),
                    sac.getUser5()));
    return new Numbered(sac.getNwfid(), new Trace(header, id.turned(samples)));
  }

  private static @Nullable Position place(
      float latitude, float longitude, float depth, double unit) {
    return SacConstants.isUndef(latitude)
        ? null
        : new Position(
            decimal(latitude),
            decimal(longitude),
            SacConstants.isUndef(depth) ? 0 : unit * decimal(depth),
            true);
  }

  private static Instant reference(Path file, SacHeader sac) {
    if (SacConstants.isUndef(sac.getNzyear())) {
      return Instant.EPOCH;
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

  private static @Nullable Position position(String field, String mark, float x, float y, float z) {
    return text(field).equals(mark) ? new Position(decimal(x), decimal(y), decimal(z)) : null;
  }

  /** The decimal that was most likely meant: 0.01, not 0.009999999776. */
  private static double decimal(float value) {
    return Double.parseDouble(Float.toString(value));
  }

  private static String text(String field) {
    String text = field.replaceFirst("(?s)\\x00.*", "").strip();
    return text.equals("-12345") ? "" : text;
  }

  private static BadInputException refusal(Path file, String problem) {
    return new BadInputException(
        file
            + ": "
            + problem
            + ". Copy it again, or export it as an evenly sampled binary SAC file.");
  }
}
