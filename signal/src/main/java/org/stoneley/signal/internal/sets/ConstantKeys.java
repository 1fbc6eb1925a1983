package org.stoneley.signal.internal.sets;

import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Collectors;
import org.stoneley.base.Listener;
import org.stoneley.base.internal.Numbers;
import org.stoneley.base.internal.PlainText;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.dataset.Schema;
import org.stoneley.formats.internal.dataset.TraceSource;
import org.stoneley.parallel.Communicator;
import org.stoneley.parallel.Decomposition;
import org.stoneley.parallel.Range;

/**
 * Finds a sort's keys that are the same in all traces, as a header is that was never filled in. The
 * first key makes the gathers, so it is refused. A later one only breaks ties, and gets a warning.
 */
final class ConstantKeys {
  private final TraceSource source;
  private final Schema schema;

  /** Every header of one number. */
  private final List<Key> headers;

  private final ByteBuffer firstTrace;
  private final BitSet varying = new BitSet();

  private ConstantKeys(TraceSource source) {
    this.source = source;
    schema = source.schema();
    headers =
        schema.fields().stream()
            .filter(field -> field.count() == 1)
            .map(field -> new Key(field, false))
            .toList();
    firstTrace = schema.allocate(1);
    source.read(0, 1, firstTrace, false);
  }

  /** Collective. A set of one trace is in order by any key. */
  static void check(Communicator ranks, TraceSource source, List<Key> keys, Listener listener) {
    if (source.traces() > 1) {
      new ConstantKeys(source).check(ranks, keys, listener);
    }
  }

  private void check(Communicator ranks, List<Key> keys, Listener listener) {
    // The last trace mostly settles it. All headers are read only if a key may be constant.
    ByteBuffer records = schema.allocate(schema.batch());
    compare(source.traces() - 1, 1, records);
    Range own = Decomposition.BLOCK.range(source.traces(), ranks.rank(), ranks.size());
    for (long done = 0;
        done < own.count() && !keys.stream().allMatch(this::varies);
        done += schema.batch()) {
      compare(own.get(done), (int) Math.min(schema.batch(), own.count() - done), records);
    }
    ranks.gatherObjects((BitSet) varying.clone()).forEach(varying::or);
    if (!varies(keys.getFirst())) {
      String others =
          varying.stream()
              .mapToObj(h -> headers.get(h).field().label())
              .collect(Collectors.joining(", "));
      throw new BadInputException(
          "%s, so it cannot order them. %s"
              .formatted(
                  describe(keys.getFirst()),
                  others.isEmpty()
                      ? "No header varies, so fill one in first."
                      : "Sort by headers that vary: " + others + "."));
    }
    if (ranks.rank() == 0) {
      keys.stream()
          .filter(key -> !varies(key))
          .forEach(key ->
              listener.warning(PlainText.of(describe(key) + ", so that key has no effect.")));
    }
  }

  private void compare(long first, int count, ByteBuffer records) {
    source.read(first, count, records, false);
    for (int h = varying.nextClearBit(0); h < headers.size(); h = varying.nextClearBit(h + 1)) {
      Key header = headers.get(h);
      long value = header.rank(firstTrace, 0);
      for (int i = 0; i < count && !varying.get(h); i++) {
        varying.set(h, header.rank(records, i * schema.recordBytes()) != value);
      }
    }
  }

  private boolean varies(Key key) {
    return varying.get(headers.indexOf(new Key(key.field(), false)));
  }

  private String describe(Key key) {
    return "%s: %s is %s in all %s traces"
        .formatted(
            source.path(),
            key.field().label(),
            Numbers.number(key.field().get(firstTrace, 0)),
            Numbers.count(source.traces()));
  }
}
