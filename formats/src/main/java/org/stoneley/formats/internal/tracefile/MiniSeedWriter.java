package org.stoneley.formats.internal.tracefile;

import static org.stoneley.base.internal.Numbers.number;

import edu.iris.dmc.seedcodec.B1000Types;
import edu.sc.seis.seisFile.mseed.Blockette100;
import edu.sc.seis.seisFile.mseed.Blockette1000;
import edu.sc.seis.seisFile.mseed.Blockette1001;
import edu.sc.seis.seisFile.mseed.Btime;
import edu.sc.seis.seisFile.mseed.DataHeader;
import edu.sc.seis.seisFile.mseed.DataRecord;
import edu.sc.seis.seisFile.mseed.SeedFormatException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.stoneley.base.internal.AtomicFile;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.trace.ShortCodes;
import org.stoneley.formats.internal.trace.Trace;
import org.stoneley.formats.internal.trace.TraceHeader;

/** Writes miniSEED 2 as big-endian float32 in records of 4,096 bytes. */
final class MiniSeedWriter {
  private static final int RECORD_POWER = 12;
  private static final int DATA_BYTES = (1 << RECORD_POWER) - 128;
  private static final int RECORD_SAMPLES = DATA_BYTES / Float.BYTES;

  /** Readers join records whose stamps, good to a microsecond, agree within half a sample. */
  private static final double SHORTEST = 1e-5;

  private static final double LONGEST = 1e6;

  /** Readers tell the byte order from a likely year. */
  private static final Instant EARLIEST = Instant.parse("1900-01-01T00:00:00Z");

  private static final Instant LATEST = Instant.parse("2101-01-01T00:00:00Z");

  private MiniSeedWriter() {}

  static Map<String, String> check(Path file, List<TraceHeader> headers) {
    for (TraceHeader h : headers) {
      if (h.interval() < SHORTEST * (1 - 1e-9) || h.interval() > LONGEST) {
        throw new BadInputException(
            "%s: miniSEED cannot hold a sample interval of %s s: it stamps times to a microsecond, so the interval must be from %s to %s s. Use csv or sac."
                .formatted(file, number(h.interval()), number(SHORTEST), number(LONGEST)));
      }
      if (h.instant(0).isBefore(EARLIEST) || !h.instant(h.count()).isBefore(LATEST)) {
        throw new BadInputException(
            "%s: miniSEED cannot hold a trace from %s: its readers take the years 1900 to 2100. Change the origin time, or use csv or sac."
                .formatted(file, h.instant(0)));
      }
    }
    return SeedId.stations(headers, ShortCodes.SEED);
  }

  static void write(Path file, List<Trace> traces) {
    Map<String, String> stations = SeedId.stations(Trace.headers(traces), ShortCodes.SEED);
    Map<Double, SeedRate> rates = new HashMap<>();
    AtomicFile.write(
        file,
        out -> {
          int sequence = 0;
          for (Trace trace : traces) {
            TraceHeader h = trace.header();
            SeedId id = SeedId.of(h, stations);
            SeedRate rate = rates.computeIfAbsent(h.interval(), SeedRate::nearest);
            float[] samples = id.turned(trace.samples());
            for (int first = 0; first < samples.length; first += RECORD_SAMPLES) {
              int count = Math.min(RECORD_SAMPLES, samples.length - first);
              ByteBuffer data = ByteBuffer.allocate(DATA_BYTES);
              data.asFloatBuffer().put(samples, first, count);
              sequence = sequence % 999_999 + 1;
              DataHeader header = header(sequence, id, rate, count);
              out.write(record(header, h.instant(first), rate, h.interval(), data.array()));
            }
          }
        });
  }

  private static DataHeader header(int sequence, SeedId id, SeedRate rate, int count) {
    DataHeader header = new DataHeader(sequence, 'D', false);
    header.setNetworkCode(id.network());
    header.setStationIdentifier(id.station());
    header.setLocationIdentifier(id.location());
    header.setChannelIdentifier(id.channel());
    header.setNumSamples((short) count);
    header.setSampleRateFactor((short) rate.factor());
    header.setSampleRateMultiplier((short) rate.multiplier());
    return header;
  }

  private static byte[] record(
      DataHeader header, Instant start, SeedRate rate, double interval, byte[] data) {
    // The header holds the nearest 100 microseconds, and blockette 1001 the rest.
    Instant exact = start.plusNanos(500).truncatedTo(ChronoUnit.MICROS);
    Instant ahead = exact.plusNanos(50_000);
    Instant coarse = ahead.minusNanos(ahead.get(ChronoField.NANO_OF_SECOND) % 100_000);
    header.setStartBtime(new Btime(coarse));
    Blockette1001 fine = new Blockette1001();
    fine.setMicrosecond((byte) ChronoUnit.MICROS.between(coarse, exact));
    fine.setTimingQuality((byte) 100);
    Blockette1000 encoding = new Blockette1000();
    encoding.setEncodingFormat((byte) B1000Types.FLOAT);
    encoding.setWordOrder(Blockette1000.SEED_BIG_ENDIAN);
    encoding.setDataRecordLength((byte) RECORD_POWER);
    try {
      DataRecord record = new DataRecord(header);
      record.addBlockette(encoding);
      record.addBlockette(fine);
      if (!rate.gives(interval)) {
        Blockette100 actual = new Blockette100();
        actual.setActualSampleRate((float) (1 / interval));
        record.addBlockette(actual);
      }
      record.setData(data);
      return record.toByteArray();
    } catch (SeedFormatException e) {
      throw new IllegalStateException("the blockettes always fit", e);
    }
  }
}
