package org.stoneley.formats.internal.tracefile;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.function.Consumer;
import java.util.function.ObjLongConsumer;
import java.util.stream.LongStream;
import org.stoneley.base.internal.Channels;
import org.stoneley.base.internal.Inputs;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.io.Signatures;
import org.stoneley.formats.internal.trace.Trace;
import org.stoneley.formats.internal.trace.TraceHeader;

/**
 * Reads miniSEED 2 and 3, and the data of a full SEED volume. Records that follow on make one
 * trace, and time 0 is the earliest sample.
 */
public final class MiniSeedReader {
  /** A file's time series, and the text of each channel that holds a log. */
  public record Contents(List<Trace> traces, SequencedMap<String, String> logs) {}

  private MiniSeedReader() {}

  /** Reads a whole file, which holds samples or text. */
  public static Contents contents(Path file) {
    Inputs.requireHeap(file, Inputs.size(file));
    Map<SeedId, List<Trace>> channels = new LinkedHashMap<>();
    Map<String, StringBuilder> texts = new LinkedHashMap<>();
    scan(
        file,
        DamagedRecord::refuse,
        (record, _) -> {
          if (record.isSeries()) {
            channels.computeIfAbsent(record.id(), _ -> new ArrayList<>()).add(record.unpack());
          } else if (record.isText()) {
            texts
                .computeIfAbsent(record.id().dotted(), _ -> new StringBuilder())
                .append(record.text());
          }
        });
    if (channels.isEmpty() && texts.isEmpty()) {
      throw new BadInputException(
          file
              + " holds no time series: it is empty, a dataless SEED volume, or has only records without samples or a rate. Give a file of waveforms.");
    }
    Instant zero =
        channels.values().stream()
            .flatMap(List::stream)
            .map(record -> record.header().origin())
            .min(Comparator.naturalOrder())
            .orElse(Instant.EPOCH);
    SequencedMap<String, String> logs = new LinkedHashMap<>();
    texts.forEach((channel, text) -> logs.put(channel, text.toString()));
    return new Contents(
        channels.values().stream()
            .flatMap(records -> runs(records).stream())
            .map(run -> joined(run, zero))
            .toList(),
        logs);
  }

  static List<Trace> read(Path file) {
    Contents contents = contents(file);
    if (contents.traces().isEmpty()) {
      throw new BadInputException(
          "%s holds only the text of %s, and no samples. stoneley info prints it."
              .formatted(file, String.join(", ", contents.logs().keySet())));
    }
    return contents.traces();
  }

  static List<Piece> index(Path file, Consumer<DamagedRecord> damaged) {
    List<Piece> pieces = new ArrayList<>();
    scan(
        file,
        damaged,
        (record, at) -> {
          if (record.isSeries()) {
            pieces.add(new Piece(file, at, record.length(), record.header()));
          }
        });
    return pieces;
  }

  /** Whether a sound record lies where a second one would, as when the first is damaged. */
  static boolean hasSecondRecord(Path file) {
    try (FileChannel channel = FileChannel.open(file);
        Arena arena = Arena.ofConfined()) {
      MemorySegment bytes = channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size(), arena);
      return LongStream.iterate(
              2L * MiniSeed2.BLOCK, at -> at < bytes.byteSize() && at <= 1 << 16, at -> 2 * at)
          .anyMatch(at -> startsSoundSeries(from(bytes, at)));
    } catch (IOException e) {
      throw Inputs.unreadable(file, e);
    }
  }

  /** Some of a file's records, each as a trace. */
  static List<Trace> read(Path file, List<Piece> pieces, Consumer<DamagedRecord> damaged) {
    List<Trace> traces = new ArrayList<>();
    try (FileChannel channel = FileChannel.open(file)) {
      for (Piece piece : pieces) {
        ByteBuffer bytes = ByteBuffer.allocate(piece.length());
        Channels.read(channel, piece.offset(), bytes);
        try {
          traces.add(parse(bytes.flip()).unpack());
        } catch (BadRecord e) {
          damaged.accept(e.at(file, piece.offset()));
        }
      }
    } catch (IOException e) {
      throw Inputs.unreadable(file, e);
    }
    return traces;
  }

  /**
   * Visits each data record with its offset. A record's payload lasts for the visit. Damage is told
   * of where it starts, and lasts until the next sound record.
   */
  private static void scan(
      Path file, Consumer<DamagedRecord> damaged, ObjLongConsumer<SeedRecord> visit) {
    try (FileChannel channel = FileChannel.open(file);
        Arena arena = Arena.ofConfined()) {
      MemorySegment bytes = channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size(), arena);
      SeedFiller filler = new SeedFiller();
      long at = 0;
      while (at < bytes.byteSize()) {
        ByteBuffer rest = from(bytes, at);
        if (!startsData(rest) && filler.covers(rest, at)) {
          at += MiniSeed2.BLOCK;
          continue;
        }
        try {
          SeedRecord record = parse(rest);
          visit.accept(record, at);
          at += record.length();
        } catch (BadRecord e) {
          damaged.accept(e.at(file, at));
          at = nextSound(bytes, at);
        }
      }
    } catch (IOException e) {
      throw Inputs.unreadable(file, e);
    }
  }

  /** It may start at any byte: version 3 has any length, and a record may have been cut short. */
  private static long nextSound(MemorySegment bytes, long damage) {
    long at = damage + 1;
    while (at < bytes.byteSize() && !startsSoundSeries(from(bytes, at))) {
      at++;
    }
    return at;
  }

  private static boolean startsSoundSeries(ByteBuffer rest) {
    try {
      return startsData(rest) && parse(rest).isSeries();
    } catch (BadRecord stillDamaged) {
      return false;
    }
  }

  private static ByteBuffer from(MemorySegment bytes, long at) {
    return bytes.asSlice(at, Math.min(bytes.byteSize() - at, 1 << 30)).asByteBuffer();
  }

  private static boolean startsData(ByteBuffer rest) {
    return Signatures.startsMiniSeed2(rest) || Signatures.startsMiniSeed3(rest);
  }

  private static SeedRecord parse(ByteBuffer rest) {
    if (Signatures.startsMiniSeed3(rest)) {
      return MiniSeed3.parse(rest);
    }
    if (Signatures.startsMiniSeed2(rest)) {
      return MiniSeed2.parse(rest);
    }
    throw new BadRecord(
        rest.limit() < MiniSeed2.BLOCK
            ? SeedRecord.TRUNCATED
            : "that should start here has no miniSEED header");
  }

  /** One channel's records, as runs without a gap. Where records overlap, so do the runs. */
  private static List<List<Trace>> runs(List<Trace> records) {
    records.sort(Comparator.comparing(record -> record.header().origin()));
    List<List<Trace>> runs = new ArrayList<>();
    List<List<Trace>> open = new ArrayList<>();
    for (Trace record : records) {
      TraceHeader next = record.header();
      open.removeIf(run -> gap(run, next) > 0.5);
      List<Trace> followed =
          open.stream()
              .filter(run -> gap(run, next) >= -0.5)
              .filter(
                  run -> Math.abs(next.interval() / run.getFirst().header().interval() - 1) < 1e-4)
              .findFirst()
              .orElseGet(ArrayList::new);
      if (followed.isEmpty()) {
        runs.add(followed);
        open.add(followed);
      }
      followed.add(record);
    }
    return runs;
  }

  /** The samples that are missing between a run and a record. */
  private static double gap(List<Trace> run, TraceHeader next) {
    TraceHeader last = run.getLast().header();
    return (next.countedFrom(last.origin()).start() - last.time(last.count())) / last.interval();
  }

  private static Trace joined(List<Trace> run, Instant zero) {
    float[] samples = new float[run.stream().mapToInt(record -> record.header().count()).sum()];
    FloatBuffer filling = FloatBuffer.wrap(samples);
    run.forEach(record -> filling.put(record.samples()));
    TraceHeader h = run.getFirst().header().countedFrom(zero);
    return new Trace(
        new TraceHeader(
            h.name(), h.component(), zero, h.start(), h.interval(), samples.length, null, null),
        samples);
  }
}
