package org.stoneley.formats.internal.tracefile;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import edu.iris.dmc.seedcodec.B1000Types;
import edu.iris.dmc.seedcodec.CodecException;
import edu.sc.seis.seisFile.mseed.Blockette;
import edu.sc.seis.seisFile.mseed.Blockette100;
import edu.sc.seis.seisFile.mseed.Blockette1000;
import edu.sc.seis.seisFile.mseed.Blockette1001;
import edu.sc.seis.seisFile.mseed.Btime;
import edu.sc.seis.seisFile.mseed.DataHeader;
import edu.sc.seis.seisFile.mseed.DataRecord;
import edu.sc.seis.seisFile.mseed.SeedFormatException;
import edu.sc.seis.seisFile.mseed.SeedRecord;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.io.Channels;
import org.stoneley.formats.internal.io.Inputs;
import org.stoneley.formats.internal.trace.Trace;
import org.stoneley.formats.internal.trace.TraceHeader;

/** Reads miniSEED 2. Records that follow on make one trace, and time 0 is the earliest sample. */
final class MiniSeedReader {
  private static final int FIXED_HEADER = 48;
  private static final int SHORTEST_RECORD = 128;
  private static final int PEEK = 512;
  private static final int CORRECTION_APPLIED = 2;
  private static final Pattern START = Pattern.compile("[0-9 \\x00]{6}[DRQM][ *\\x00]");

  private MiniSeedReader() {}

  static boolean startsRecord(ByteBuffer head) {
    return head.limit() >= FIXED_HEADER
        && START.matcher(ISO_8859_1.decode(head.slice(0, 8))).matches();
  }

  /** A data record whose samples are still packed. */
  private record Packed(Piece piece, SeedId id, DataRecord record) {
    Trace unpack() {
      try {
        return new Trace(piece.header(), id.turned(record.decompress().getAsFloat()));
      } catch (SeedFormatException | CodecException | RuntimeException e) {
        throw damaged(piece.file(), piece.offset());
      }
    }
  }

  static List<Piece> index(Path file) {
    List<Piece> pieces = new ArrayList<>();
    scan(file, packed -> pieces.add(packed.piece()));
    return pieces;
  }

  /** Some of a file's records, each as a trace. */
  static List<Trace> read(Path file, List<Piece> pieces) {
    List<Trace> traces = new ArrayList<>();
    try (FileChannel channel = FileChannel.open(file)) {
      for (Piece piece : pieces) {
        ByteBuffer bytes = ByteBuffer.allocate(piece.length());
        Channels.read(channel, piece.offset(), bytes);
        parse(file, piece.offset(), bytes.array()).map(Packed::unpack).ifPresent(traces::add);
      }
    } catch (IOException e) {
      throw Inputs.unreadable(file, e);
    }
    return traces;
  }

  private static void scan(Path file, Consumer<Packed> records) {
    try (InputStream in = new BufferedInputStream(Files.newInputStream(file))) {
      long size = Files.size(file);
      for (long at = 0; at < size; ) {
        in.mark(PEEK);
        int length = recordLength(ByteBuffer.wrap(in.readNBytes(PEEK)));
        in.reset();
        if (length == 0) {
          throw refusal(file, at, "no miniSEED 2 data record with a blockette 1000 starts here");
        }
        if (at + length > size) {
          throw refusal(file, at, "the file ends inside this record, so it is truncated");
        }
        parse(file, at, in.readNBytes(length)).ifPresent(records);
        at += length;
      }
    } catch (IOException e) {
      throw Inputs.unreadable(file, e);
    }
  }

  static List<Trace> read(Path file) {
    Inputs.requireHeap(file, Inputs.size(file));
    Map<SeedId, List<Trace>> channels = new LinkedHashMap<>();
    scan(
        file,
        packed ->
            channels.computeIfAbsent(packed.id(), _ -> new ArrayList<>()).add(packed.unpack()));
    Instant zero =
        channels.values().stream()
            .flatMap(List::stream)
            .map(record -> record.header().origin())
            .min(Comparator.naturalOrder())
            .orElseThrow(() -> refusal(file, 0, "the file holds no samples"));
    List<Trace> traces = new ArrayList<>();
    channels.values().forEach(records -> join(records, zero, traces));
    return traces;
  }

  /** The length in blockette 1000, or 0. The library would allocate it unchecked. */
  private static int recordLength(ByteBuffer head) {
    if (!startsRecord(head)) {
      return 0;
    }
    byte[] time = new byte[4];
    head.get(20, time);
    head.order(Btime.shouldSwapBytes(time) ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN);
    int at = head.getShort(46);
    for (int left = head.get(39);
        left > 0 && at >= FIXED_HEADER && at + 8 <= head.limit();
        left--) {
      if (head.getShort(at) == 1000) {
        int power = head.get(at + 6);
        return power > 0 && power <= 20 && 1 << power >= SHORTEST_RECORD ? 1 << power : 0;
      }
      at = head.getShort(at + 2);
    }
    return 0;
  }

  private static Optional<Packed> parse(Path file, long at, byte[] bytes) {
    try {
      return packed(file, at, bytes);
    } catch (SeedFormatException | IOException | RuntimeException e) {
      throw damaged(file, at);
    }
  }

  /** The library meets damage with whatever exception its arithmetic throws. */
  private static BadInputException damaged(Path file, long at) {
    return refusal(file, at, "the record is damaged or in an unknown encoding");
  }

  private static Optional<Packed> packed(Path file, long at, byte[] bytes)
      throws IOException, SeedFormatException {
    // Some loggers leave these bytes zero, which the library refuses.
    Arrays.fill(bytes, 0, 6, (byte) '0');
    bytes[7] = ' ';
    DataRecord record = (DataRecord) SeedRecord.read(bytes);
    DataHeader h = record.getHeader();
    Blockette1000 encoding = (Blockette1000) record.getUniqueBlockette(1000);
    double interval = interval(record, Btime.shouldSwapBytes(bytes, 20));
    if (h.getNumSamples() == 0
        || !(interval > 0 && interval < 1e9)
        || encoding.getEncodingFormat() == B1000Types.ASCII) {
      return Optional.empty(); // A log or an event detection.
    }
    SeedId id =
        new SeedId(
            h.getNetworkCode().trim(),
            h.getStationIdentifier().trim(),
            h.getLocationIdentifier().trim(),
            h.getChannelIdentifier().trim());
    TraceHeader header =
        new TraceHeader(
            id.name(), id.component(), start(record), 0, interval, h.getNumSamples(), null, null);
    return Optional.of(new Packed(new Piece(file, at, bytes.length, header), id, record));
  }

  private static double interval(DataRecord record, boolean littleEndian) {
    Blockette[] actual = record.getBlockettes(100);
    if (actual.length > 0) {
      // The library reads this float as big-endian in any file.
      int bits = Float.floatToRawIntBits(((Blockette100) actual[0]).getActualSampleRate());
      return 1.0 / Float.intBitsToFloat(littleEndian ? Integer.reverseBytes(bits) : bits);
    }
    DataHeader h = record.getHeader();
    return new SeedRate(h.getSampleRateFactor(), h.getSampleRateMultiplier()).interval();
  }

  /** The library's own start leaves out the corrections, and throws on a leap second. */
  private static Instant start(DataRecord record) {
    DataHeader h = record.getHeader();
    Btime t = h.getStartBtime();
    long tenthMillis = t.getTenthMilli();
    if ((h.getActivityFlags() & CORRECTION_APPLIED) == 0) {
      tenthMillis += h.getTimeCorrection();
    }
    long micros = 100 * tenthMillis;
    for (Blockette fine : record.getBlockettes(1001)) {
      micros += ((Blockette1001) fine).getMicrosecond();
    }
    return LocalDate.ofYearDay(t.getYear(), t.getDayOfYear())
        .atTime(t.getHour(), t.getMin())
        .toInstant(ZoneOffset.UTC)
        .plus(Duration.ofSeconds(t.getSec(), 1000 * micros));
  }

  private static void join(List<Trace> records, Instant zero, List<Trace> traces) {
    records.sort(Comparator.comparing(record -> record.header().origin()));
    int from = 0;
    for (int i = 1; i <= records.size(); i++) {
      if (i == records.size() || !follows(records.get(i - 1).header(), records.get(i).header())) {
        List<Trace> run = records.subList(from, i);
        int count = run.stream().mapToInt(record -> record.header().count()).sum();
        float[] samples = new float[count];
        FloatBuffer filling = FloatBuffer.wrap(samples);
        run.forEach(record -> filling.put(record.samples()));
        TraceHeader h = run.getFirst().header().countedFrom(zero);
        traces.add(
            new Trace(
                new TraceHeader(
                    h.name(), h.component(), zero, h.start(), h.interval(), count, null, null),
                samples));
        from = i;
      }
    }
  }

  private static boolean follows(TraceHeader before, TraceHeader after) {
    double gap = after.countedFrom(before.origin()).start() - before.time(before.count());
    return Math.abs(gap) <= before.interval() / 2
        && Math.abs(after.interval() / before.interval() - 1) < 1e-4;
  }

  private static BadInputException refusal(Path file, long offset, String problem) {
    return new BadInputException(
        "%s, byte %s: %s. Copy the file again, or export it as miniSEED 2."
            .formatted(file, offset, problem));
  }
}
