package org.stoneley.waves.internal.run;

import static java.util.stream.Collectors.toSet;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.stoneley.earth.internal.planet.Planet;
import org.stoneley.propagation.internal.check.Measurement;
import org.stoneley.propagation.internal.method.Scheme;
import org.stoneley.propagation.internal.run.Forecast;
import org.stoneley.propagation.internal.run.Outcome;
import org.stoneley.waves.internal.input.CaseFile;
import org.stoneley.waves.internal.input.SolverOptions;
import org.stoneley.waves.internal.output.RecordSection;
import org.stoneley.waves.internal.output.RunDirectory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The content of {@code run.json}. Scripts read it, so keys are only ever added. */
public record RunRecord(
    CaseFile file,
    SolverOptions options,
    PassSequence.Result result,
    List<PassRecord> passes,
    int firstPass,
    int firstStep) {
  private static final int VERSION = 1;

  static final String RELEASE =
      Objects.requireNonNullElse(
          RunRecord.class.getPackage().getImplementationVersion(), "(unpackaged)");

  /**
   * Whether a record says that this case was done with these settings. The plan may be an earlier
   * release's.
   */
  static boolean showsDone(JsonNode record, CaseFile file, SolverOptions options) {
    return record.path("status").asString("").equals("done")
        && hasSettings(record, options)
        && (record.has("measured_error") || !options.insistsOnCheck())
        && RunFingerprint.isOf(file, record.path("case_sha256").asString(""));
  }

  static boolean hasSettings(JsonNode record, SolverOptions options) {
    return record.at("/case/solver") instanceof ObjectNode solver
        && options.asksFor(record.path("method").asString(""), SolverOptions.of(solver));
  }

  /** The errors in a directory's record, without the differences and orders that they came from. */
  public static Optional<Measurement> measurementIn(Path directory) {
    JsonNode record = new RunDirectory(directory, List.of()).earlierRecord();
    Set<String> quiet =
        record.path("quiet_receivers").valueStream().map(JsonNode::asString).collect(toSet());
    Function<String, List<Measurement.Entry>> entries =
        key ->
            record
                .path(key)
                .propertyStream()
                .map(e ->
                    new Measurement.Entry(
                        e.getKey(),
                        Double.NaN,
                        Double.NaN,
                        e.getValue().asDouble(Double.NaN),
                        record.path("error_bound").asDouble(Double.NaN),
                        quiet.contains(e.getKey())))
                .toList();
    return Optional.of(
            new Measurement(entries.apply("receiver_errors"), entries.apply("map_errors")))
        .filter(measured -> !measured.receivers().isEmpty());
  }

  ObjectNode toJson(List<String> files, Map<String, Map<String, String>> shortCodes) {
    JsonMapper json = JsonMapper.shared();
    Forecast forecast = result.forecast();
    Outcome outcome = result.outcome();
    ObjectNode run = begin(outcome.status().key());
    outcome.failure().ifPresent(cause -> run.put("failure", cause));
    outcome
        .measurement()
        .ifPresent(measured ->
            run.put("measured_error", measured.error()).put("error_bound", measured.bound()));
    addCost(forecast, run)
        .put("loop_seconds", result.loopSeconds())
        .put("wait_seconds", result.waitSeconds())
        .put("resumed_in_pass", firstPass)
        .put("resumed_from_step", firstStep)
        .put("samples", outcome.traces().length());
    run.set("plan", plan(forecast));
    ArrayNode list = run.putArray("passes");
    passes.forEach(pass -> add(pass, list.addObject()));
    outcome.measurement().ifPresent(measured -> add(measured, run));
    run.set("warnings", json.valueToTree(forecast.warnings()));
    run.set("files", json.valueToTree(files));
    run.set("short_codes", json.valueToTree(shortCodes));
    if (file.problem().model() instanceof Planet planet) {
      run.set("record_section", RecordSection.of(file.problem(), planet));
    }
    return addCase(file, RunFingerprint.ofCase(file), options, forecast, run);
  }

  static ObjectNode begin(String status) {
    return JsonMapper.shared()
        .createObjectNode()
        .put("version", VERSION)
        .put("release", RELEASE)
        .put("status", status);
  }

  static ObjectNode addCost(Forecast forecast, ObjectNode run) {
    return run.put("method", forecast.method())
        .put("backend", forecast.backend())
        .put("threads", forecast.threads())
        .put("ranks", forecast.ranks())
        .put("points", forecast.scheme().points())
        .put("steps", forecast.scheme().steps());
  }

  static ObjectNode addCase(
      CaseFile file, String digest, SolverOptions options, Forecast forecast, ObjectNode run) {
    run.put("case_file", file.name()).put("case_sha256", digest);
    run.put("plan_sha256", RunFingerprint.ofPlan(forecast));
    ObjectNode resolved = file.resolved().deepCopy();
    resolved.set("solver", options.resolved().put("method", forecast.method()));
    return run.set("case", resolved);
  }

  private static void add(Measurement measured, ObjectNode run) {
    Measurement.errorsOf(measured.receivers()).forEach(run.putObject("receiver_errors")::put);
    measured.quiet().forEach(run.putArray("quiet_receivers")::add);
    if (!measured.maps().isEmpty()) {
      Measurement.errorsOf(measured.maps()).forEach(run.putObject("map_errors")::put);
    }
  }

  private static void add(PassRecord pass, ObjectNode json) {
    json.put("method", pass.plan().method())
        .put("refinement", pass.plan().factor())
        .put("points", pass.points())
        .put("steps", pass.steps())
        .put("loop_seconds", pass.seconds());
    Measurement measured = pass.measurement();
    if (measured != null) {
      json.put("measured_error", measured.error())
          .put("error_bound", measured.bound())
          .put("worst", measured.worst().name())
          .put("difference", measured.worst().difference())
          .put("convergence_order", measured.worst().order());
    }
    if (pass.failure() != null) {
      json.put("failure", pass.failure());
    }
  }

  static ObjectNode plan(Forecast forecast) {
    JsonMapper json = JsonMapper.shared();
    Scheme scheme = forecast.scheme();
    return json.createObjectNode()
        .put("reason", forecast.reason())
        .put("backend_description", forecast.backendDescription())
        .put("tolerance", forecast.tolerance())
        .putPOJO("band_hz", List.of(forecast.band().lowest(), forecast.band().highest()))
        .put("refinement", forecast.factor())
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
