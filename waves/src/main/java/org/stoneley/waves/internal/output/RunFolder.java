package org.stoneley.waves.internal.output;

import static java.util.stream.Collectors.joining;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.internal.Numbers;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.trace.Trace;
import org.stoneley.formats.internal.trace.TraceHeader;
import org.stoneley.formats.internal.trace.TracePosition;
import org.stoneley.formats.internal.tracefile.TraceFormat;
import org.stoneley.propagation.internal.method.Planning;
import org.stoneley.waves.internal.survey.SurveyFile;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The results of a run, read back through its {@code run.json}. */
public final class RunFolder {
  public static final String RECORD = "run.json";
  private static final int VERSION = 1;

  private final Path file;
  private final JsonNode record;

  public RunFolder(Path file) {
    this.file = file;
    try {
      record = JsonMapper.shared().readTree(file);
    } catch (JacksonException e) {
      throw damaged(e.getOriginalMessage());
    }
    if (!record.path("version").isInt() || !record.path("case").isObject()) {
      throw damaged("it has no version and case");
    }
    if (record.path("version").asInt() > VERSION) {
      throw new BadInputException(file + " is from a later Stoneley. Use that one to read it.");
    }
  }

  public static boolean isRun(Path directory) {
    return Files.isRegularFile(directory.resolve(RECORD));
  }

  /** Whether it is done, and was checked. */
  public boolean metTolerance() {
    return record.path("status").asString("").equals("done") && record.has("measured_error");
  }

  public String method() {
    return record.path("method").asString("");
  }

  public double refinement() {
    return record.at("/plan/refinement").asDouble(1);
  }

  public SequencedMap<String, String> describe() {
    SequencedMap<String, String> facts = new LinkedHashMap<>();
    facts.put("format", "Stoneley run, version " + VERSION);
    for (String key :
        List.of(
            "case_file",
            "status",
            "failure",
            "shots",
            "traces",
            "measured_error",
            "error_bound",
            "method",
            "backend",
            "threads",
            "ranks",
            "points",
            "steps",
            "loop_seconds",
            "samples")) {
      add(facts, record, key);
    }
    for (String key :
        List.of("tolerance", "refinement", "expected_error", "spacing", "order", "time_step")) {
      add(facts, record.path("plan"), key);
    }
    if (record.has("shots")) {
      addSurvey(facts);
    } else {
      facts.put("receivers", Integer.toString(record.at("/case/receivers").size()));
    }
    addErrors(facts);
    for (int i = 0; i < record.path("warnings").size(); i++) {
      facts.put("warning " + (i + 1), record.path("warnings").path(i).asString(""));
    }
    return facts;
  }

  private void addSurvey(Map<String, String> facts) {
    facts.put("format", "Stoneley survey, version " + VERSION);
    if (record.path("status").asString("").equals("unfinished")) {
      facts.put("finished shots", Long.toString(SurveyFile.finishedIn(file.resolveSibling(""))));
    }
    facts.put(
        "CDP bin",
        record
            .path("bin")
            .valueStream()
            .map(size -> Numbers.show(size.asDouble(0), 4))
            .collect(joining(" by ", "", " m")));
    List<String> errors =
        record
            .path("checked_shots")
            .valueStream()
            .sorted(Comparator.comparingDouble(shot -> -shot.path("measured_error").asDouble(0)))
            .map(shot ->
                "shot %s %s"
                    .formatted(
                        shot.path("shot").asInt(0),
                        Numbers.show(shot.path("measured_error").asDouble(0), 2)))
            .toList();
    if (!errors.isEmpty()) {
      facts.put("checked shots", Integer.toString(errors.size()));
      facts.put("largest errors", Planning.some(errors));
    }
  }

  private void addErrors(Map<String, String> facts) {
    List<String> errors =
        Stream.of("receiver_errors", "map_errors")
            .flatMap(key -> record.path(key).propertyStream())
            .sorted(Comparator.comparingDouble(entry -> -entry.getValue().asDouble(0)))
            .map(entry -> entry.getKey() + " " + Numbers.show(entry.getValue().asDouble(0), 2))
            .toList();
    List<String> quiet =
        record.path("quiet_receivers").valueStream().map(name -> name.asString("")).toList();
    if (!errors.isEmpty()) {
      facts.put("largest errors", Planning.some(errors));
    }
    if (!quiet.isEmpty()) {
      facts.put("judged against the floor", Planning.some(quiet));
    }
    for (int i = 0; i < record.path("passes").size(); i++) {
      SequencedMap<String, String> pass = new LinkedHashMap<>();
      for (String key :
          List.of("method", "refinement", "points", "steps", "measured_error", "error_bound")) {
        add(pass, record.path("passes").path(i), key);
      }
      facts.put(
          "pass " + (i + 1),
          pass.entrySet().stream()
              .map(e -> e.getKey() + " " + e.getValue())
              .collect(joining(", ")));
    }
  }

  /** The traces, with the positions and origin time that the CSV file cannot hold. */
  public List<Trace> traces() {
    if (record.has("shots")) {
      throw new BadInputException(
          "This is a survey's directory. Name its file, "
              + file.resolveSibling(SurveyFile.WHOLE)
              + ".");
    }
    return placed(TraceFormat.CSV.read(file.resolveSibling("traces.csv")));
  }

  /** Gives traces of this run their positions and origin time. */
  public List<Trace> placed(List<Trace> traces) {
    Map<String, JsonNode> receivers = new HashMap<>();
    record
        .at("/case/receivers")
        .forEach(r -> receivers.put(r.path("name").asString(""), r.path("position")));
    TracePosition source = position(record.at("/case/sources/0/position"));
    Instant origin = origin();
    return traces.stream()
        .map(trace -> {
          TraceHeader h = trace.header();
          TracePosition receiver = position(receivers.get(h.name()));
          return new Trace(
              new TraceHeader(
                  h.name(),
                  h.component(),
                  origin,
                  h.start(),
                  h.interval(),
                  h.count(),
                  receiver,
                  source),
              trace.samples());
        })
        .toList();
  }

  private Instant origin() {
    try {
      return Instant.parse(record.at("/case/time/origin").asString(""));
    } catch (DateTimeParseException e) {
      throw damaged("its origin time is not a time");
    }
  }

  /** What a globe's record section needs, or a missing node. */
  public JsonNode section() {
    return record.path("record_section");
  }

  private static @Nullable TracePosition position(@Nullable JsonNode xyz) {
    if (xyz != null && xyz.has("latitude")) {
      return new TracePosition(
          xyz.path("latitude").asDouble(0),
          xyz.path("longitude").asDouble(0),
          xyz.path("depth").asDouble(0),
          true);
    }
    if (xyz == null || !xyz.isArray() || !xyz.valueStream().allMatch(JsonNode::isNumber)) {
      return null;
    }
    // A 2D case gives [x, z].
    return xyz.size() == 2 || xyz.size() == 3
        ? new TracePosition(
            xyz.path(0).asDouble(),
            xyz.size() == 2 ? 0 : xyz.path(1).asDouble(),
            xyz.path(xyz.size() - 1).asDouble())
        : null;
  }

  private static void add(Map<String, String> facts, JsonNode parent, String key) {
    JsonNode value = parent.path(key);
    if (value.isValueNode()) {
      facts.put(
          key.replace('_', ' '),
          value.isFloatingPointNumber() ? Numbers.show(value.asDouble(), 4) : value.asString(""));
    }
  }

  private BadInputException damaged(@Nullable String cause) {
    return new BadInputException(
        "%s: this is not a run's record (%s). Restore it, or name the run's traces.csv."
            .formatted(file, cause));
  }
}
