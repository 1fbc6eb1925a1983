package org.stoneley.tomography.internal.report;

import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.stoneley.base.Listener;
import org.stoneley.base.internal.Numbers;

/**
 * Tells the user how many picks or events ended with each status, so that no failed row goes
 * unnoticed.
 */
public final class StatusTally {
  private StatusTally() {}

  /** Gives a notice if all are ok, and otherwise a warning. */
  public static void report(Listener listener, String what, Stream<String> statuses) {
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
      listener.notice("All %s %s are ok.".formatted(Numbers.count(all), what));
    } else {
      listener.warning(
          "%s of %s %s are ok. The rest: %s."
              .formatted(Numbers.count(sound), Numbers.count(all), what, others));
    }
  }
}
