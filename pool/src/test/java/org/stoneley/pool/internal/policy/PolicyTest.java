package org.stoneley.pool.internal.policy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.stoneley.pool.internal.Refusal;

class PolicyTest {
  private static final ZoneId OSLO = ZoneId.of("Europe/Oslo");

  private static Policy of(String... rules) {
    return Policy.EVERYTHING.changed(List.of(rules), null, null, Instant.EPOCH);
  }

  private static int at(Policy policy, String instant) {
    return policy.processors(Instant.parse(instant), OSLO);
  }

  @Test
  void rulesFollowTheHostsOwnClockThroughSummerTime() {
    Policy office = of("mon-fri 8:00-18:00 2");
    assertThat(at(office, "2025-01-06T06:59:00Z")).isEqualTo(Rule.ALL);
    assertThat(at(office, "2025-01-06T07:00:00Z")).isEqualTo(2);
    assertThat(at(office, "2025-07-07T06:00:00Z")).isEqualTo(2);
    assertThat(at(office, "2025-07-07T16:00:00Z")).isEqualTo(Rule.ALL);
    assertThat(at(office, "2025-07-05T12:00:00Z")).isEqualTo(Rule.ALL);
  }

  @Test
  void aNightBelongsToTheDayOnWhichItStartsAndTheLastRuleWins() {
    Policy nights = of("0", "fri-sun 22-6 8", "sun 23:00-24:00 1");
    assertThat(at(nights, "2025-01-10T03:00:00Z")).as("early on Friday").isZero();
    assertThat(at(nights, "2025-01-11T03:00:00Z")).isEqualTo(8);
    assertThat(at(nights, "2025-01-12T22:30:00Z")).isEqualTo(1);
    assertThat(at(nights, "2025-01-13T03:00:00Z")).as("early on Monday").isEqualTo(8);
  }

  @Test
  void anOverrideEndsByItselfOrWhenTold() {
    Instant now = Instant.parse("2025-01-06T12:00:00Z");
    Policy hour = of("3").changed(null, "0", 3600L, now);
    assertThat(at(hour, "2025-01-06T12:59:59Z")).isZero();
    assertThat(at(hour, "2025-01-06T13:00:00Z")).isEqualTo(3);
    assertThat(hour.changed(null, "None", null, now).processors(now, OSLO)).isEqualTo(3);
  }

  @Test
  void rulesAreReadAsPeopleTypeThem() {
    assertThat(Rule.parse(" Monday \u2013 Friday,\u00a0Sun  08:00 - 18:00 = ALL ").text())
        .isEqualTo("monday-friday,sun 08:00-18:00 all");
    Map.of(
            "mon-fry 2",
            "'fry' is not a day",
            "8-25 2",
            "past 24:00",
            "9-9 1",
            "span nothing",
            "mon 8-18",
            "not understood",
            "99999",
            "from 0 to 9999")
        .forEach((rule, cause) ->
            assertThatThrownBy(() -> Rule.parse(rule))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining(cause));
  }
}
