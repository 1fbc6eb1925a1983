package org.stoneley.signal.internal.sets;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongBiFunction;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.dataset.Dimension;
import org.stoneley.formats.internal.dataset.Framework;
import org.stoneley.formats.internal.dataset.HeaderField;
import org.stoneley.formats.internal.dataset.TraceSource;
import org.stoneley.formats.internal.segy.Scalar;
import org.stoneley.parallel.Communicator;

/** Refuses traces whose headers show that they do not lie on the even grid of a transform. */
public final class Regularity {
  /** A number that traces must share to be transformed together, and what to say if they do not. */
  private record Rule(ToLongBiFunction<ByteBuffer, Integer> value, String fault, Trend trend) {}

  private Regularity() {}

  /** Whether an axis only counts what is stored, and so says nothing of where it lies. */
  public static boolean isCounted(String axis) {
    return axis.equals(Framer.TRACE) || axis.equals(Framer.FRAME);
  }

  /** Checks each volume, or else each frame. Collective. */
  public static void require(
      Communicator ranks, TraceSource source, Framework framework, boolean volumes) {
    List<Rule> rules = new ArrayList<>();
    Dimension traces = framework.axes().getFirst();
    Dimension frames = framework.axes().get(1);
    if (volumes
        && isCounted(frames.label())
        && (frames.length() == 1 || source.framework().isEmpty())) {
      throw new BadInputException(
          source.path()
              + " has no frames that DY could lie between. Sort it by the headers that hold its lines, as with sort `by = 9,21`, or give `spacing = DX` if it is one line.");
    }
    if (volumes && (isCounted(traces.label()) || isCounted(frames.label()))) {
      for (String line : List.of(HeaderField.INLINE, HeaderField.CROSSLINE)) {
        String fault =
            "its axes are %s and %s, so traces cannot be placed by their %s. Sort it with `by = inline,crossline`, leave one trace in each bin of an even grid, or give `spacing = DX` to filter each frame as it is stored."
                .formatted(traces.label(), frames.label(), line);
        source
            .schema()
            .field(line)
            .filter(_ -> !traces.field().equals(line) && !frames.field().equals(line))
            .ifPresent(field -> rules.add(new Rule(field::whole, fault, new Trend())));
      }
    }
    delay(source).ifPresent(rules::add);
    if (!rules.isEmpty()) {
      check(ranks, source, framework, volumes ? frames.length() : 1, rules);
    }
  }

  private static Optional<Rule> delay(TraceSource source) {
    Optional<HeaderField> scalar = source.schema().field("SCALT");
    return source
        .schema()
        .field("DELRT")
        .map(delay ->
            new Rule(
                (records, start) -> {
                  double by = scalar.map(field -> field.get(records, start)).orElse(0.0);
                  return Math.round(1e4 * Scalar.apply(by, delay.get(records, start)));
                },
                "traces that would be filtered together start at different times (DELRT). Shift them to one start first.",
                new Trend()));
  }

  private static void check(
      Communicator ranks, TraceSource source, Framework framework, long frames, List<Rule> rules) {
    Optional<HeaderField> kind = source.schema().field(HeaderField.KIND);
    TraceSources.scan(
        ranks,
        source,
        false,
        (first, count, records) -> {
          for (int i = 0; i < count; i++) {
            int start = i * source.schema().recordBytes();
            if (kind.isEmpty() || kind.get().whole(records, start) != HeaderField.DEAD) {
              long group = framework.frameOf(first + i) / frames;
              rules.forEach(rule -> rule.trend.add(group, rule.value.applyAsLong(records, start)));
            }
          }
        });
    for (Rule rule : rules) {
      Trend trend = ranks.reduceObjects(rule.trend, Trend::then);
      if (trend.rises || trend.falls) {
        throw new BadInputException(source.path() + ": " + rule.fault);
      }
    }
  }
}
