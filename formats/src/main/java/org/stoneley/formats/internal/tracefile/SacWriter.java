package org.stoneley.formats.internal.tracefile;

import edu.sc.seis.seisFile.sac.SacConstants;
import edu.sc.seis.seisFile.sac.SacHeader;
import edu.sc.seis.seisFile.sac.SacTimeSeries;
import java.io.DataOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.internal.AtomicFile;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.trace.Component;
import org.stoneley.formats.internal.trace.ShortCodes;
import org.stoneley.formats.internal.trace.Trace;
import org.stoneley.formats.internal.trace.TraceHeader;
import org.stoneley.formats.internal.trace.TracePosition;

/**
 * Writes SAC version 6. Samples stay in SI units, named in {@code kuser0}; {@code idep} is left
 * unknown because its other values mean nanometres.
 */
final class SacWriter {
  /** In {@code kuser1} and {@code kuser2}: {@code user0} to 2, and 3 to 5, hold a position. */
  static final String RECEIVER_MARK = "rcv xyz";

  static final String SOURCE_MARK = "src xyz";

  private SacWriter() {}

  static Map<String, String> check(Path file, List<TraceHeader> headers) {
    for (TraceHeader h : headers) {
      int year = h.origin().atOffset(ZoneOffset.UTC).getYear();
      if (year < 1000 || year > 9999) {
        throw new BadInputException(
            "%s: SAC cannot hold the origin time %s: its readers take years of four digits. Change the origin, or use csv."
                .formatted(file, h.origin()));
      }
    }
    return SeedId.stations(headers, ShortCodes.EIGHT);
  }

  static void write(Path target, List<Trace> traces) {
    if (traces.size() == 1 && SacReader.hasExtension(target) && !Files.isDirectory(target)) {
      write(target, traces.getFirst(), SacFolder.ids(Trace.headers(traces)).getFirst(), 1, false);
    } else {
      SacFolder.replace(target, traces);
    }
  }

  static void write(Path file, Trace trace, SeedId id, int number, boolean converted) {
    TraceHeader h = trace.header();
    SacHeader sac = SacHeader.createEmptyEvenSampledTimeSeriesHeader();
    sac.setLittleEndian();
    sac.setKnetwk(id.network());
    sac.setKstnm(id.station());
    sac.setKhole(id.location());
    sac.setKcmpnm(id.channel());
    sac.setNwfid(number);
    if (converted) {
      sac.setKdatrd(SacFolder.CONVERTED);
    }
    sac.setLovrok(SacConstants.TRUE);
    sac.setLcalda(SacConstants.FALSE);
    sac.setLpspol(SacConstants.TRUE);
    putTimes(sac, h);
    if (h.receiver() != null && h.receiver().geographic()) {
      putPlaces(sac, h.receiver(), h.source());
    } else {
      putPositions(sac, h);
    }
    h.known().ifPresent(component -> putComponent(sac, component));
    float[] samples = id.turned(trace.samples());
    var range = IntStream.range(0, samples.length).mapToDouble(i -> samples[i]).summaryStatistics();
    sac.setDepmin((float) range.getMin());
    sac.setDepmax((float) range.getMax());
    sac.setDepmen((float) range.getAverage());
    AtomicFile.write(file, out -> new SacTimeSeries(sac, samples).write(new DataOutputStream(out)));
  }

  private static void putTimes(SacHeader sac, TraceHeader h) {
    // The begin time is a float, so a late start moves the reference time up to it.
    boolean late = Math.ulp((float) h.start()) > 1e-3 * h.interval();
    OffsetDateTime t = (late ? h.instant(0) : h.origin()).atOffset(ZoneOffset.UTC);
    t = t.minusNanos(t.getNano() % 1_000_000);
    sac.setNzyear(t.getYear());
    sac.setNzjday(t.getDayOfYear());
    sac.setNzhour(t.getHour());
    sac.setNzmin(t.getMinute());
    sac.setNzsec(t.getSecond());
    sac.setNzmsec(t.getNano() / 1_000_000);
    double begin = h.countedFrom(t.toInstant()).start();
    sac.setB((float) begin);
    sac.setDelta((float) h.interval());
    if (h.known().isPresent() && !late) {
      sac.setO((float) (begin - h.start()));
      sac.setIztype(SacConstants.IO);
    }
  }

  private static void putComponent(SacHeader sac, Component component) {
    sac.setKuser0(component.unit());
    if (component.isMotion()) {
      sac.setCmpaz(component.orientation() == 'E' ? 90 : 0);
      sac.setCmpinc(component.orientation() == 'Z' ? 0 : 90);
    }
  }

  /** Distances and azimuths are those on a sphere. */
  private static void putPlaces(
      SacHeader sac, TracePosition station, @Nullable TracePosition event) {
    sac.setStla((float) station.x());
    sac.setStlo((float) station.y());
    sac.setStdp((float) station.z());
    if (event != null) {
      sac.setEvla((float) event.x());
      sac.setEvlo((float) event.y());
      sac.setEvdp((float) (event.z() / 1000));
      double[] there = way(event, station);
      sac.setGcarc((float) there[0]);
      sac.setDist((float) (Math.toRadians(there[0]) * 6371));
      sac.setAz((float) there[1]);
      sac.setBaz((float) way(station, event)[1]);
    }
  }

  /** The distance and the azimuth, in degrees. */
  private static double[] way(TracePosition from, TracePosition to) {
    double a = Math.toRadians(from.x());
    double b = Math.toRadians(to.x());
    double turn = Math.toRadians(to.y() - from.y());
    double east = Math.cos(b) * Math.sin(turn);
    double north = Math.cos(a) * Math.sin(b) - Math.sin(a) * Math.cos(b) * Math.cos(turn);
    double up = Math.sin(a) * Math.sin(b) + Math.cos(a) * Math.cos(b) * Math.cos(turn);
    return new double[] {
      Math.toDegrees(Math.atan2(Math.hypot(east, north), up)),
      (Math.toDegrees(Math.atan2(east, north)) + 360) % 360
    };
  }

  private static void putPositions(SacHeader sac, TraceHeader h) {
    TracePosition receiver = h.receiver();
    TracePosition source = h.source();
    if (receiver != null) {
      sac.setKuser1(RECEIVER_MARK);
      sac.setUser0((float) receiver.x());
      sac.setUser1((float) receiver.y());
      sac.setUser2((float) receiver.z());
      sac.setStdp((float) receiver.z());
    }
    if (source != null) {
      sac.setKuser2(SOURCE_MARK);
      sac.setUser3((float) source.x());
      sac.setUser4((float) source.y());
      sac.setUser5((float) source.z());
      sac.setEvdp((float) (source.z() / 1000));
    }
    if (receiver != null && source != null) {
      double north = receiver.x() - source.x();
      double east = receiver.y() - source.y();
      double azimuth = Math.toDegrees(Math.atan2(east, north));
      sac.setDist((float) (Math.hypot(north, east) / 1000));
      sac.setAz((float) ((azimuth + 360) % 360));
      sac.setBaz((float) ((azimuth + 180) % 360));
    }
  }
}
