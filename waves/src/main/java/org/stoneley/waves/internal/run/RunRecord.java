package org.stoneley.waves.internal.run;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.stoneley.earth.internal.planet.Planet;
import org.stoneley.waves.internal.input.CaseFile;
import org.stoneley.waves.internal.input.SolverOptions;
import org.stoneley.waves.internal.method.Scheme;
import org.stoneley.waves.internal.output.RecordSection;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** The content of {@code run.json}. Scripts read it, so keys are only ever added. */
record RunRecord(
    CaseFile file,
    SolverOptions options,
    Forecast forecast,
    Outcome outcome,
    int firstStep,
    double loopSeconds,
    double waitSeconds) {
  private static final int VERSION = 1;

  static final String RELEASE =
      Objects.requireNonNullElse(
          RunRecord.class.getPackage().getImplementationVersion(), "(unpackaged)");

  /** Whether a record is of this very run, and says that it was done. */
  static boolean showsDone(JsonNode record, CaseFile file, Forecast forecast) {
    return record.path("status").asString("").equals("done")
        && record.path("plan_sha256").asString("").equals(Fingerprint.ofPlan(forecast))
        && record.path("case_sha256").asString("").equals(Fingerprint.ofCase(file));
  }

  ObjectNode toJson(List<String> files, Map<String, Map<String, String>> shortCodes) {
    JsonMapper json = JsonMapper.shared();
    Scheme scheme = forecast.scheme();
    ObjectNode run = json.createObjectNode().put("version", VERSION).put("release", RELEASE);
    run.put("status", outcome.failure().isEmpty() ? "done" : "failed");
    outcome.failure().ifPresent(cause -> run.put("failure", cause));
    run.put("method", forecast.method())
        .put("backend", forecast.backend())
        .put("threads", forecast.threads())
        .put("ranks", forecast.ranks())
        .put("points", scheme.points())
        .put("steps", scheme.steps())
        .put("loop_seconds", loopSeconds)
        .put("wait_seconds", waitSeconds)
        .put("resumed_from_step", firstStep)
        .put("samples", outcome.traces().length());
    run.set("plan", plan(forecast));
    run.set("warnings", json.valueToTree(forecast.warnings()));
    run.set("files", json.valueToTree(files));
    run.set("short_codes", json.valueToTree(shortCodes));
    run.put("case_file", file.name()).put("case_sha256", Fingerprint.ofCase(file));
    run.put("plan_sha256", Fingerprint.ofPlan(forecast));
    if (file.problem().model() instanceof Planet planet) {
      run.set("record_section", RecordSection.of(file.problem(), planet));
    }
    ObjectNode resolved = file.resolved().deepCopy();
    resolved.set("solver", options.resolved().put("method", forecast.method()));
    return run.set("case", resolved);
  }

  static ObjectNode plan(Forecast forecast) {
    JsonMapper json = JsonMapper.shared();
    Scheme scheme = forecast.scheme();
    return json.createObjectNode()
        .put("reason", forecast.reason())
        .put("backend_description", forecast.backendDescription())
        .put("tolerance", forecast.tolerance())
        .put("expected_error", scheme.errors().total())
        .put("spacing", scheme.spacing())
        .put("order", scheme.order())
        .put("time_step", scheme.timeStep())
        .put("start_time", scheme.startTime())
        .put("field_bytes", forecast.fieldBytes())
        .putPOJO("partition", forecast.partition())
        .set("details", json.valueToTree(scheme.details()));
  }
}
