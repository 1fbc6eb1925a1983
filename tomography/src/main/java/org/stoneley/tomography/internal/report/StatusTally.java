package org.stoneley.tomography.internal.report;

import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.stoneley.base.Listener;
import org.stoneley.base.internal.Numbers;
import org.stoneley.tomography.internal.picks.Plural;

/**
 * Tells the user how many picks or events ended with each status, so that no failed row goes
 * unnoticed.
 */
public final class StatusTally {
  private StatusTally() {}

  /** Gives a notice if all are ok, and otherwise a warning. */
  public static void report(Listener listener, String noun, Stream<String> statuses) {
    Map<String, Long> counts =
        statuses.collect(
            Collectors.groupingBy(Function.identity(), TreeMap::new, Collectors.counting()));
    long all = counts.values().stream().mapToLong(Long::longValue).sum();
    long sound = Objects.requireNonNullElse(counts.remove("ok"), 0L);
    String others =
        counts.entrySet().stream()
            .map(count -> Numbers.count(count.getValue()) + " " + count.getKey())
            .collect(Collectors.joining(", "));
    if (counts.isEmpty()) {
      listener.notice(
          all == 1
              ? "The one %s is ok.".formatted(noun)
              : "All %s are ok.".formatted(Plural.of(all, noun)));
    } else {
      listener.warning(
          "%s of %s %s ok. The rest: %s."
              .formatted(
                  Numbers.count(sound),
                  Plural.of(all, noun),
                  sound == 1 || all == 1 ? "is" : "are",
                  others));
    }
  }
}
