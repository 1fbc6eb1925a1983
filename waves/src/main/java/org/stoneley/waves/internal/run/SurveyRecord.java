package org.stoneley.waves.internal.run;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.stoneley.base.internal.AtomicFile;
import org.stoneley.formats.BadInputException;
import org.stoneley.propagation.internal.run.Forecast;
import org.stoneley.propagation.internal.run.Outcome;
import org.stoneley.waves.internal.input.CaseFile;
import org.stoneley.waves.internal.input.SolverOptions;
import org.stoneley.waves.internal.output.RunDirectory;
import org.stoneley.waves.internal.survey.SurveyFile;
import org.stoneley.waves.internal.survey.SurveyFile.ShotError;
import org.stoneley.waves.internal.survey.SurveyTraces;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A survey's {@code run.json}, and the record in the same form that holds its plan while it is
 * unfinished. Shots count from 1 in both.
 */
public final class SurveyRecord {
  /** The plan on which an unfinished survey's shots have run. */
  public record Stored(String method, double refinement, String digest) {}

  private final CaseFile file;
  private final SolverOptions options;
  private final SurveyTraces traces;
  private final String caseDigest;

  public SurveyRecord(CaseFile file, SolverOptions options, SurveyTraces traces) {
    this.file = file;
    this.options = options;
    this.traces = traces;
    caseDigest = RunFingerprint.ofSurvey(file, traces);
  }

  public static String digest(Forecast plan) {
    return RunFingerprint.ofPlan(plan);
  }

  /** The likely error of each measured shot, counted from 0. */
  public static SortedMap<Integer, Double> errorsIn(RunDirectory directory) {
    SortedMap<Integer, Double> errors = new TreeMap<>();
    for (JsonNode shot : directory.earlierRecord().path("checked_shots")) {
      errors.put(shot.path("shot").asInt(0) - 1, shot.path("measured_error").asDouble(Double.NaN));
    }
    return errors;
  }

  public boolean isDoneIn(RunDirectory directory) {
    JsonNode record = directory.earlierRecord();
    return record.path("status").asString("").equals("done") && isOfThisSurvey(record);
  }

  /**
   * The plan of this survey, if it lies unfinished in a directory.
   *
   * @throws BadInputException if another does, unless that may be replaced
   */
  public Optional<Stored> progressIn(RunDirectory directory, boolean replaceable) {
    Path path = directory.checkpoint();
    if (!Files.exists(path) || directory.earlierRecord().isObject()) {
      return Optional.empty();
    }
    JsonNode record = read(path);
    if (isOfThisSurvey(record)) {
      return Optional.of(
          new Stored(
              record.path("method").asString(""),
              record.at("/plan/refinement").asDouble(1),
              record.path("plan_sha256").asString("")));
    }
    if (!replaceable) {
      throw new BadInputException(
          "%s is damaged, or is of a survey with another case, tolerance or solver settings. Give those again, or replace it with `force`."
              .formatted(path));
    }
    return Optional.empty();
  }

  private static JsonNode read(Path path) {
    try {
      return JsonMapper.shared().readTree(path);
    } catch (JacksonException damaged) {
      return MissingNode.getInstance();
    }
  }

  private boolean isOfThisSurvey(JsonNode record) {
    return record.path("case_sha256").asString("").equals(caseDigest)
        && record.path("check").asString("").equals(check())
        && RunRecord.hasSettings(record, options);
  }

  private String check() {
    return options.insistsOnCheck() ? "all" : options.verifies() ? "sample" : "none";
  }

  /** From here on the survey can be resumed. */
  public void writeProgress(RunDirectory directory, Forecast plan) {
    AtomicFile.write(directory.checkpoint(), withPlan(begin("unfinished"), plan).toPrettyString());
  }

  /**
   * The record of a survey that has ended.
   *
   * @param failures why some shots blew up or missed the tolerance
   */
  public ObjectNode ended(
      Forecast plan,
      int processes,
      SurveyFile segy,
      SortedMap<Integer, String> failures,
      List<String> pictures) {
    Outcome.Status status =
        failures.isEmpty()
            ? Outcome.Status.DONE
            : segy.missing().isEmpty() ? Outcome.Status.INACCURATE : Outcome.Status.FAILED;
    ObjectNode run = begin(status.key());
    if (!failures.isEmpty()) {
      int first = failures.firstKey();
      run.put(
          "failure",
          "%s of the shots failed or missed the tolerance. Shot %s: %s"
              .formatted(failures.size(), first + 1, failures.get(first)));
      ObjectNode causes = run.putObject("failed_shots");
      failures.forEach((shot, cause) -> causes.put(Integer.toString(shot + 1), cause));
    }
    SortedMap<Integer, ShotError> errors = segy.errors();
    errors.values().stream()
        .mapToDouble(ShotError::likely)
        .max()
        .ifPresent(e -> run.put("measured_error", e));
    errors.values().stream()
        .mapToDouble(ShotError::bound)
        .max()
        .ifPresent(e -> run.put("error_bound", e));
    ArrayNode checked = run.putArray("checked_shots");
    errors.forEach((shot, error) ->
        checked
            .addObject()
            .put("shot", shot + 1)
            .put("measured_error", error.likely())
            .put("error_bound", error.bound()));
    pictures.forEach(run.putArray("files").add(SurveyFile.WHOLE)::add);
    return withPlan(run, plan).put("ranks", Math.max(processes, plan.ranks()));
  }

  private ObjectNode begin(String status) {
    ObjectNode run =
        RunRecord.begin(status)
            .put("shots", traces.shots().count())
            .put("traces", traces.count())
            .put("samples", file.problem().sampling().count())
            .put("check", check());
    int across = file.problem().domain().axes().size() - 1;
    traces.binning().size().subList(0, across).forEach(run.putArray("bin")::add);
    ArrayNode first = run.putArray("first_bin");
    for (int axis = 0; axis < across; axis++) {
      first.add(traces.binning().midpoints().low().get(axis));
    }
    return run;
  }

  private ObjectNode withPlan(ObjectNode run, Forecast plan) {
    RunRecord.addCost(plan, run).set("plan", RunRecord.plan(plan));
    plan.warnings().forEach(run.putArray("warnings")::add);
    return RunRecord.addCase(file, caseDigest, options, plan, run);
  }
}
