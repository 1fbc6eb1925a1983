package org.stoneley.tomography.internal.report;

import java.util.LinkedHashMap;
import java.util.SequencedMap;
import org.stoneley.base.internal.Numbers;
import org.stoneley.tomography.internal.invert.Folder;
import tools.jackson.databind.JsonNode;

/** Turns the report in a finished inversion's directory into labelled lines for users to read. */
public final class InversionFacts {
  private InversionFacts() {}

  public static SequencedMap<String, String> of(Folder folder) {
    JsonNode report = folder.report();
    JsonNode misfits = report.path("misfits");
    SequencedMap<String, String> facts = new LinkedHashMap<>();
    facts.put("model", report.path("model").asString(""));
    facts.put(
        "picks",
        "%s with rays, of %s; %s outliers"
            .formatted(
                count(report.path("status").path("ok")),
                count(report.path("picks")),
                count(report.path("outliers"))));
    facts.put(
        "unknowns",
        "%s nodes, %s station terms"
            .formatted(count(report.path("nodes")), count(report.path("station_terms"))));
    facts.put(
        "regularisation",
        "damping %s, smoothing %s"
            .formatted(digits(report.path("damping")), digits(report.path("smoothing"))));
    facts.put("iterations", count(report.path("iterations")));
    facts.put(
        "rms",
        "%s s, from %s s"
            .formatted(
                digits(misfits.path(misfits.size() - 1).path("rms")),
                digits(misfits.path(0).path("rms"))));
    facts.put(
        "weighted rms",
        "%s s, from %s s"
            .formatted(
                digits(misfits.path(misfits.size() - 1).path("weighted_rms")),
                digits(misfits.path(0).path("weighted_rms"))));
    facts.put(
        "variance reduction",
        Numbers.show(100 * report.path("variance_reduction").asDouble(Double.NaN), 3) + "%");
    if (report.has("delays")) {
      facts.put(
          "delays",
          "%s used, which fit to %s s"
              .formatted(count(report.path("delays")), digits(report.path("delay_rms"))));
    }
    if (report.has("checkerboard")) {
      JsonNode test = report.path("checkerboard");
      facts.put(
          "checkerboard",
          "correlation %s, with squares of %s degrees"
                  .formatted(digits(test.path("correlation")), digits(test.path("size_deg")))
              + (test.has("peak_percent")
                  ? "; 3%% comes back as %s%% at most".formatted(digits(test.path("peak_percent")))
                  : ""));
    }
    if (report.has("resolved_nodes")) {
      facts.put("resolved nodes", digits(report.path("resolved_nodes")));
    }
    return facts;
  }

  private static String count(JsonNode number) {
    return Numbers.count(number.asLong(0));
  }

  private static String digits(JsonNode number) {
    return Numbers.show(number.asDouble(Double.NaN), 3);
  }
}
