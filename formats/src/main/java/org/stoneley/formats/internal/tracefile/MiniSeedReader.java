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
import java.util.function.ObjLongConsumer;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.io.Channels;
import org.stoneley.formats.internal.io.Inputs;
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

  static List<Piece> index(Path file) {
    List<Piece> pieces = new ArrayList<>();
    scan(
        file,
        (record, at) -> {
          if (record.isSeries()) {
            pieces.add(new Piece(file, at, record.length(), record.header()));
          }
        });
    return pieces;
  }

  /** Some of a file's records, each as a trace. */
  static List<Trace> read(Path file, List<Piece> pieces) {
    List<Trace> traces = new ArrayList<>();
    try (FileChannel channel = FileChannel.open(file)) {
      for (Piece piece : pieces) {
        ByteBuffer bytes = ByteBuffer.allocate(piece.length());
        Channels.read(channel, piece.offset(), bytes);
        try {
          traces.add(parse(bytes.flip()).unpack());
        } catch (BadRecord e) {
          throw refusal(file, piece.offset(), e);
        }
      }
    } catch (IOException e) {
      throw Inputs.unreadable(file, e);
    }
    return traces;
  }

  /** Visits each data record with its offset. A record's payload lasts for the visit. */
  private static void scan(Path file, ObjLongConsumer<SeedRecord> visit) {
    long at = 0;
    try (FileChannel channel = FileChannel.open(file);
        Arena arena = Arena.ofConfined()) {
      long size = channel.size();
      MemorySegment bytes = channel.map(FileChannel.MapMode.READ_ONLY, 0, size, arena);
      // Control headers and noise records do not give their lengths, so they last until data.
      boolean amongOthers = false;
      while (at < size) {
        ByteBuffer rest = bytes.asSlice(at, Math.min(size - at, 1 << 30)).asByteBuffer();
        boolean data = Signatures.startsMiniSeed2(rest) || Signatures.startsMiniSeed3(rest);
        amongOthers = !data && (amongOthers || MiniSeed2.startsOther(rest));
        if (amongOthers || (!data && MiniSeed2.isBlank(rest))) {
          at += MiniSeed2.BLOCK;
        } else {
          SeedRecord record = parse(rest);
          visit.accept(record, at);
          at += record.length();
        }
      }
    } catch (BadRecord e) {
      throw refusal(file, at, e);
    } catch (IOException e) {
      throw Inputs.unreadable(file, e);
    }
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

  private static BadInputException refusal(Path file, long offset, BadRecord cause) {
    return new BadInputException(
        "%s, byte %s: the record %s. Copy or export the file again%s."
            .formatted(
                file,
                offset,
                cause.getMessage(),
                offset == 0 ? "" : ", or keep only its first " + offset + " bytes"));
  }
}
