package org.stoneley.signal.internal.sets;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import org.stoneley.formats.internal.dataset.BinGrid;
import org.stoneley.formats.internal.dataset.Dimension;
import org.stoneley.formats.internal.dataset.Framework;
import org.stoneley.formats.internal.dataset.HeaderField;
import org.stoneley.formats.internal.dataset.Parset;
import org.stoneley.formats.internal.dataset.Schema;
import org.stoneley.formats.internal.dataset.TraceSource;
import org.stoneley.parallel.Communicator;

/**
 * Chooses axes for traces in a given order. The frames are the ensembles of the leading keys, on
 * those keys' own numbers where they fill enough of a grid. Otherwise frames and traces are just
 * counted, on axes named FRAME and TRACE.
 */
final class Framer {
  static final String TRACE = "TRACE";
  static final String FRAME = "FRAME";

  /** Storage may be this many times what the traces need. The rest of it is holes in files. */
  private static final int SPARSEST = 16;

  private static final int ALWAYS_DENSE = 1 << 12;
  private static final long PLAIN_FRAME_BYTES = 1 << 28;

  private final TraceSource source;
  private final List<Key> frameKeys;
  private final Optional<Key> traceKey;
  private final Optional<HeaderField> inline;
  private final Optional<HeaderField> crossline;
  private final Trend withinFrames = new Trend();
  private EnsembleCounter counter = new EnsembleCounter();

  Framer(TraceSource source, List<Key> frameKeys, Optional<Key> traceKey) {
    this.source = source;
    this.frameKeys = frameKeys;
    this.traceKey = traceKey.filter(Key::canNumberAnAxis);
    inline = source.schema().field(HeaderField.INLINE);
    crossline = source.schema().field(HeaderField.CROSSLINE);
  }

  /** For a sort: the last key numbers the traces, or after one line's key, the other line does. */
  static Framer sortedBy(TraceSource source, List<Key> keys) {
    int leading = Math.clamp(keys.size() - 1, 1, 3);
    Map<String, String> across =
        Map.of(
            HeaderField.INLINE, HeaderField.CROSSLINE, HeaderField.CROSSLINE, HeaderField.INLINE);
    Optional<Key> within =
        keys.size() > 1
            ? Optional.of(keys.get(leading))
            : Optional.ofNullable(across.get(keys.getFirst().field().label()))
                .flatMap(source.schema()::field)
                .map(field -> new Key(field, false));
    return new Framer(source, keys.subList(0, leading), within);
  }

  /** Counts a trace. Each must be counted on one rank, in any order. */
  void count(ByteBuffer records, int start) {
    counter.add(
        new EnsembleCounter.Ensemble(
            rank(0, records, start), rank(1, records, start), rank(2, records, start)),
        1);
    traceKey.ifPresent(key -> counter.traceKey.add(key.field().whole(records, start)));
    inline.ifPresent(field -> counter.inlines.add(field.whole(records, start)));
    crossline.ifPresent(field -> counter.crosslines.add(field.whole(records, start)));
  }

  /** Notes a trace in its final order, with a number that it shares with its frame alone. */
  void follow(long frame, ByteBuffer records, int start) {
    traceKey.ifPresent(key -> withinFrames.add(frame, key.field().whole(records, start)));
  }

  /** Joins the ranks' counts, and returns how many ensembles there are, or 0 if too many. */
  int total(Communicator ranks) {
    counter = ranks.size() == 1 ? counter : ranks.reduceObjects(counter, EnsembleCounter::and);
    return counter.counts.size();
  }

  /** The layout after {@link #total}, with the traces just counted. */
  Framing framing(boolean reversed) {
    NavigableMap<EnsembleCounter.Ensemble, Long> counts =
        reversed ? counter.counts.descendingMap() : counter.counts;
    long fold = counts.values().stream().mapToLong(n -> n).max().orElse(0);
    long span = counter.traceKey.length();
    long length =
        traceKey.isPresent() && span >= fold && isDense(span * (double) counts.size())
            ? span
            : fold;
    if (counts.isEmpty()
        || length > Integer.MAX_VALUE
        || !isDense(length * (double) counts.size())) {
      return plain();
    }
    List<Dimension> axes = new ArrayList<>(List.of(counted(TRACE, length)));
    double frames = 1;
    for (int k = frameKeys.size() - 1; k >= 0; k--) {
      Key key = frameKeys.get(k);
      Spacing spacing = new Spacing();
      for (EnsembleCounter.Ensemble ensemble : counts.keySet()) {
        spacing.add(key.canNumberAnAxis() ? key.value(ensemble.rank(k)) : 0);
      }
      axes.add(measured(spacing.axis(key.field().label(), key.descending() != reversed)));
      frames *= key.canNumberAnAxis() ? (double) spacing.length() : Double.POSITIVE_INFINITY;
    }
    if (frames > Framework.MOST_FRAMES || !isDense(frames * length)) {
      int[] folds = counts.values().stream().mapToInt(Long::intValue).toArray();
      return framing(List.of(axes.getFirst(), counted(FRAME, folds.length)), folds);
    }
    int[] folds = new int[(int) frames];
    counts.forEach((ensemble, traces) -> {
      long frame = 0;
      for (int k = 0; k < frameKeys.size(); k++) {
        Dimension axis = axes.get(frameKeys.size() - k);
        frame = frame * axis.length() + axis.index(frameKeys.get(k).value(ensemble.rank(k)));
      }
      folds[(int) frame] = traces.intValue();
    });
    return framing(axes, folds);
  }

  /** The layout after {@link #total}, of ensembles that are stored whole but in no order. */
  Framing unordered(int[] folds) {
    Framing ordered = framing(false);
    long length = ordered.framework().axes().getFirst().length();
    return Arrays.stream(folds).allMatch(fold -> fold <= length)
            && isDense(length * (double) folds.length)
        ? framing(List.of(counted(TRACE, length), counted(FRAME, folds.length)), folds)
        : plain();
  }

  /** Frames of one size, with no meaning. */
  Framing plain() {
    long traces = source.traces();
    long length =
        Math.clamp(
            PLAIN_FRAME_BYTES
                / (4L * source.schema().sampleCount() + source.schema().headerBytes()),
            1,
            Math.max(1, traces));
    int[] folds = new int[(int) Math.max(1, Math.ceilDiv(traces, length))];
    Arrays.setAll(folds, frame -> (int) Math.min(length, traces - frame * length));
    return framing(List.of(counted(TRACE, length), counted(FRAME, folds.length)), folds);
  }

  /** The traces' axis: their key, if that proved to move one way in every frame. Collective. */
  Dimension traceAxis(Communicator ranks, Framework framework) {
    Trend trend = ranks.reduceObjects(withinFrames, Trend::then);
    Dimension counted = framework.axes().getFirst();
    return traceKey
        .filter(_ ->
            trend.isOneWay() && !trend.repeats && counted.length() == counter.traceKey.length())
        .map(key -> measured(counter.traceKey.axis(key.field().label(), trend.falls)))
        .orElse(counted);
  }

  private Framing framing(List<Dimension> axes, int[] folds) {
    Schema schema = source.schema();
    Parset custom = schema.custom();
    if (inline.isPresent() && crossline.isPresent() && source.framework().isEmpty()) {
      // SEG-Y's grid was fitted to a sample of the traces.
      custom =
          BinGrid.of(custom)
              .map(grid ->
                  grid.spanning(counter.inlines.lines(), counter.crosslines.lines())
                      .addedTo(schema.custom()))
              .orElse(custom);
    }
    if (custom.has("PrimaryKey")) {
      custom =
          custom
              .with("PrimaryKey", "string", axes.get(1).field())
              .with(
                  "SecondaryKey", "string", traceKey.map(key -> key.field().label()).orElse(TRACE))
              .with("PrimarySort", "string", "unknown");
    }
    return new Framing(schema.with("CUSTOM", custom), new Framework(axes, folds), true);
  }

  /** Takes the distance between an axis's points from the source's own axis, or its bin grid. */
  private Dimension measured(Dimension axis) {
    for (Dimension old : source.framework().map(Framework::axes).orElse(List.of())) {
      if (old.field().equals(axis.field())) {
        double perNumber = old.delta() / old.step();
        return axis.in(
            old.unit(),
            old.origin() + (axis.first() - old.first()) * perNumber,
            axis.step() * perNumber);
      }
    }
    Parset custom = source.schema().custom();
    return BinGrid.of(custom)
        .map(grid ->
            switch (axis.field()) {
              case HeaderField.INLINE -> grid.perInline().length();
              case HeaderField.CROSSLINE -> grid.perCrossline().length();
              default -> 0.0;
            })
        .filter(distance -> distance > 0)
        .map(distance ->
            axis.in(
                BinGrid.inFeet(custom) ? "feet" : "meters", 0, distance * Math.abs(axis.step())))
        .orElse(axis);
  }

  private boolean isDense(double slots) {
    return slots <= (double) Math.max(ALWAYS_DENSE, SPARSEST * source.traces());
  }

  private long rank(int key, ByteBuffer records, int start) {
    return key < frameKeys.size() ? frameKeys.get(key).rank(records, start) : 0;
  }

  private static Dimension counted(String label, long length) {
    return Dimension.of(label, length, 1, 1);
  }
}
