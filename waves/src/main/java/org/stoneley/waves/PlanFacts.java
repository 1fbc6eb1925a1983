package org.stoneley.waves;

import static java.util.stream.Collectors.joining;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import org.stoneley.base.internal.Numbers;

/** Turns a {@link Plan} into labelled lines for users to read. */
final class PlanFacts {
  private PlanFacts() {}

  static SequencedMap<String, String> of(Plan plan, Map<String, String> ofSurvey) {
    SequencedMap<String, String> facts = new LinkedHashMap<>();
    facts.put("method", plan.method() + ". " + plan.reason());
    facts.put("back end", plan.backendDescription());
    if (plan.ranks() > 1 && plan.partition().isEmpty()) {
      facts.put("ranks", Integer.toString(plan.ranks()));
    } else if (plan.ranks() > 1) {
      facts.put("ranks along x, y, z", text(plan.partition()));
    }
    facts.put("tolerance", Numbers.show(plan.tolerance(), 6));
    facts.put(
        "band",
        Numbers.show(plan.lowestFrequency(), 2)
            + " to "
            + Numbers.show(plan.highestFrequency(), 2)
            + " Hz");
    facts.put("expected error", Numbers.show(plan.expectedError(), 2));
    facts.put(
        "check", plan.verifies() ? "a coarser run first, counted in memory and time" : "none");
    facts.put("spacing", Numbers.show(plan.spacing(), 4) + " m");
    facts.put("order", plan.order() == 0 ? "spectral" : Integer.toString(plan.order()));
    facts.put("points", Numbers.count(plan.points()));
    plan.details()
        .forEach((key, value) -> {
          // A key may end in its unit.
          String name = key.replaceFirst("_[ms]$", "");
          facts.putIfAbsent(
              name.replace('_', ' '), text(value) + key.substring(name.length()).replace('_', ' '));
        });
    facts.put("time step", Numbers.show(plan.timeStep(), 4) + " s");
    facts.put("steps", Numbers.count(plan.steps()));
    facts.putAll(ofSurvey);
    facts.put("memory", Numbers.showBytes(plan.bytes()));
    facts.put("expected time", "about " + Numbers.duration(plan.expectedSeconds()));
    return facts;
  }

  private static String text(Object value) {
    return switch (value) {
      case Double number -> Numbers.show(number, 4);
      case List<?> list -> list.stream().map(PlanFacts::text).collect(joining(", "));
      default -> value.toString();
    };
  }
}
