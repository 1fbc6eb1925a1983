package org.stoneley.signal.internal.sets;

import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;
import org.stoneley.formats.internal.dataset.Framework;
import org.stoneley.formats.internal.dataset.Schema;
import org.stoneley.formats.internal.dataset.TraceSource;
import org.stoneley.parallel.Communicator;
import org.stoneley.parallel.Decomposition;
import org.stoneley.parallel.Element;
import org.stoneley.parallel.RaggedArray;
import org.stoneley.parallel.Range;

/**
 * Sorts a data set of any size over ranks. Sampled keys give each rank a span of the result. Ranks
 * read their blocks of the input and send each trace to its span's rank, which sorts what it gets,
 * on disk if need be, and writes its part.
 */
public final class Sorter {
  private static final int SAMPLES = 128;

  private final Communicator ranks;
  private final TraceSource source;
  private final List<Key> keys;
  private final Framer framer;
  private final Schema schema;

  /** An entry is the keys, the trace's place in the input to part equal ones, and its record. */
  private final int keyBytes;

  public Sorter(Communicator ranks, TraceSource source, List<Key> keys) {
    this.ranks = ranks;
    this.source = source;
    this.keys = keys;
    framer = Framer.sortedBy(source, keys);
    schema = source.schema();
    keyBytes = Long.BYTES * (keys.size() + 1);
  }

  public void run(Target target, long bytes, Path scratch) {
    // The output comes first, so that one that cannot be written is refused before the work.
    try (StagedOutput output = new StagedOutput(ranks, target, framer.plain());
        ExternalSort runs =
            new ExternalSort(
                keys.size() + 1,
                keyBytes + schema.recordBytes(),
                bytes,
                source.traces(),
                scratch)) {
      ConstantKeys.check(ranks, source, keys, target.listener());
      distribute(runs, bytes, ranks.rank() == 0 ? target::progress : _ -> {});
      framer.total(ranks);
      Framing framing = framer.framing(false);
      long first =
          ranks.gatherObjects(runs.entries()).stream().limit(ranks.rank()).mapToLong(n -> n).sum();
      output.reframe(framing);
      write(runs, first, framing.framework(), output);
      output.commit(framer.traceAxis(ranks, framing.framework()));
    }
  }

  private void distribute(ExternalSort runs, long bytes, DoubleConsumer progress) {
    List<long[]> splitters = splitters();
    Range own = Decomposition.BLOCK.range(source.traces(), ranks.rank(), ranks.size());
    long longest = Math.ceilDiv(source.traces(), ranks.size());
    // In one round, all ranks may send to the same one.
    int batch = Math.clamp(bytes / 8 / ranks.size() / schema.recordBytes(), 1, schema.batch());
    ByteBuffer records = schema.allocate(batch);
    MemorySegment entry = MemorySegment.ofArray(new byte[keyBytes + schema.recordBytes()]);
    for (long done = 0; done < longest; done += batch) {
      int count = Math.clamp(own.count() - done, 0, batch);
      source.read(count == 0 ? 0 : own.get(done), count, records, true);
      int[] owners = new int[count];
      try (RaggedArray leaving = RaggedArray.of(Element.BYTE)) {
        for (int i = 0; i < count; i++) {
          int start = i * schema.recordBytes();
          framer.count(records, start);
          long[] mark = mark(own.get(done + i), records, start);
          MemorySegment.copy(mark, 0, entry, JAVA_LONG_UNALIGNED, 0, mark.length);
          MemorySegment.copy(
              MemorySegment.ofBuffer(records), start, entry, keyBytes, schema.recordBytes());
          int found = Collections.binarySearch(splitters, mark, Arrays::compare);
          int owner = found < 0 ? -found - 1 : found;
          if (owner == ranks.rank()) {
            runs.add(entry);
          } else {
            owners[leaving.rows()] = owner;
            leaving.add(entry);
          }
        }
        try (RaggedArray arrived = leaving.transpose(ranks, row -> owners[row])) {
          IntStream.range(0, arrived.rows()).forEach(row -> runs.add(arrived.row(row)));
        }
      }
      progress.accept(0.5 * done / longest);
    }
  }

  private List<long[]> splitters() {
    if (ranks.size() == 1 || source.traces() == 0) {
      return List.of();
    }
    ByteBuffer record = schema.allocate(1);
    List<long[]> own = new ArrayList<>();
    for (long trace : new Random(ranks.rank()).longs(SAMPLES, 0, source.traces()).toArray()) {
      source.read(trace, 1, record, false);
      own.add(mark(trace, record, 0));
    }
    List<long[]> all =
        ranks.gatherObjects(own).stream().flatMap(List::stream).sorted(Arrays::compare).toList();
    return IntStream.range(1, ranks.size()).mapToObj(rank -> all.get(rank * SAMPLES)).toList();
  }

  private long[] mark(long trace, ByteBuffer records, int start) {
    long[] mark = new long[keys.size() + 1];
    Arrays.setAll(mark, k -> k < keys.size() ? keys.get(k).rank(records, start) : trace);
    return mark;
  }

  private void write(ExternalSort runs, long first, Framework framework, StagedOutput output) {
    long total = runs.entries();
    int batch = schema.batch();
    ByteBuffer records = schema.allocate(batch);
    long[] done = {0};
    runs.drain(entry -> {
      int place = (int) (done[0] % batch);
      int start = place * schema.recordBytes();
      MemorySegment.copy(
          entry, keyBytes, MemorySegment.ofBuffer(records), start, schema.recordBytes());
      framer.follow(framework.frameOf(first + done[0]++), records, start);
      if (place == batch - 1 || done[0] == total) {
        output.write(first + done[0] - place - 1, place + 1, records);
        output.progress(0.5 + 0.49 * done[0] / total);
      }
    });
  }
}
