package org.stoneley.pool.internal.policy;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.stoneley.pool.internal.Refusal;

/**
 * The schedule of how many processors a host lends to its pool. The last rule that covers a time
 * wins, and with none it gives all.
 *
 * @param override a number that stands in place of the rules, until an instant or for good
 */
public record Policy(List<Rule> rules, @Nullable Integer override, @Nullable Instant until) {
  public static final Policy EVERYTHING = new Policy(List.of(), null, null);

  public int processors(Instant now, ZoneId zone) {
    LocalDateTime time = LocalDateTime.ofInstant(now, zone);
    return overrideAt(now)
        .orElseGet(() ->
            rules.reversed().stream()
                .filter(rule -> rule.covers(time))
                .findFirst()
                .map(Rule::processors)
                .orElse(Rule.ALL));
  }

  public Optional<Integer> overrideAt(Instant now) {
    return Optional.ofNullable(override).filter(_ -> until == null || now.isBefore(until));
  }

  /**
   * With new rules, a new override, or both.
   *
   * @param count a number of processors, {@code all}, or {@code none} to end an override
   */
  public Policy changed(
      @Nullable List<String> texts, @Nullable String count, @Nullable Long seconds, Instant now) {
    if (texts != null && texts.size() > 100) {
      throw new Refusal("A policy has 100 rules at most.");
    }
    if (seconds != null && (seconds < 1 || seconds > Duration.ofDays(3660).toSeconds())) {
      throw new Refusal("An override lasts from a second to ten years.");
    }
    List<Rule> next = texts == null ? rules : texts.stream().map(Rule::parse).toList();
    if (count == null) {
      return new Policy(next, override, until);
    }
    return count.strip().equalsIgnoreCase("none")
        ? new Policy(next, null, null)
        : new Policy(next, Rule.count(count), seconds == null ? null : now.plusSeconds(seconds));
  }

  public List<String> texts() {
    return rules.stream().map(Rule::text).toList();
  }
}
