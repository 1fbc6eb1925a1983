package org.stoneley.waves.internal.input;

import static org.stoneley.earth.internal.Numbers.show;

import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.earth.internal.Vec3;
import org.stoneley.formats.BadInputException;
import org.stoneley.waves.internal.problem.Domain;
import org.stoneley.waves.internal.problem.Problem;
import org.stoneley.waves.internal.problem.Receiver;
import org.stoneley.waves.internal.problem.Sampling;
import org.stoneley.waves.internal.problem.Source;
import tools.jackson.core.JacksonException;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.dataformat.toml.TomlMapper;

/** Reads a case file's top level, its domain and its time axis, and hands on the other tables. */
final class CaseReader {
  static final int VERSION = 1;

  private static final int MAX_SAMPLES = 10_000_000;

  private CaseReader() {}

  static CaseFile read(Path file) {
    return parse(Texts.read(file), file.toString(), file.resolveSibling(""));
  }

  static CaseFile parse(String toml, String name, Path directory) {
    ObjectNode tree = tree(toml, name);
    Document document = new Document(name, toml, directory);
    TomlTable root = new TomlTable(tree, "", document);
    int version = root.byDefault("version", VERSION).integer("version", 1, Integer.MAX_VALUE);
    if (version > VERSION) {
      throw root.error(
          "version", "this Stoneley reads cases of version " + VERSION + ". Use a later one.");
    }
    root.allow("version", "domain", "time", "model", "sources", "receivers", "solver", "snapshots");
    Domain domain = domain(root.table("domain"));
    TomlTable time = root.table("time").allow("duration", "sample_interval", "origin");
    Sampling sampling = sampling(time);
    Instant origin = origin(time);
    TomlTable solver = root.byDefault("solver", Map.of()).table("solver");
    SolverOptions options = new SolverOptions(tree.withObjectProperty("solver"), solver);
    TomlTable modelTable = root.table("model");
    EarthModel model = ModelReader.read(modelTable, domain);
    double reference = ModelReader.referenceFrequency(modelTable, model);
    Ground ground = new Ground(domain, model);
    List<Source> sources = SourceReader.read(root, ground, sampling);
    List<Receiver> receivers = ReceiverReader.read(root, ground);
    Problem problem = new Problem(domain, sampling, model, reference, sources, receivers);
    Optional<SnapshotRequest> snapshots =
        root.has("snapshots")
            ? Optional.of(SnapshotRequest.read(root.table("snapshots"), problem))
            : Optional.empty();
    return new CaseFile(name, problem, origin, options, snapshots, tree, document.warnings());
  }

  private static ObjectNode tree(String toml, String name) {
    try {
      return (ObjectNode) TomlMapper.shared().readTree(toml);
    } catch (JacksonException e) {
      TokenStreamLocation at = e.getLocation();
      throw new BadInputException(
          "%s%s: this is not valid TOML (%s). Use plain spaces and straight quotes, write decimals as 0.5, and give each key once."
              .formatted(
                  name, at == null ? "" : ", line " + at.getLineNr(), e.getOriginalMessage()),
          e);
    }
  }

  private static Domain domain(TomlTable table) {
    table.allow("x", "y", "z", "top", "shape");
    if (table.has("shape") && table.choice("shape", "box", "globe").equals("globe")) {
      throw table.error(
          "shape",
          "a globe is not in this version: it needs the method sem, and fd runs only boxes. Give x, y and z as [low, high].");
    }
    double[] x = range(table, "x");
    double[] y = range(table, "y");
    double[] z = range(table, "z");
    String top = table.byDefault("top", "free").choice("top", "free", "absorbing");
    return new Domain(new Vec3(x[0], y[0], z[0]), new Vec3(x[1], y[1], z[1]), top.equals("free"));
  }

  private static double[] range(TomlTable table, String axis) {
    double[] range = table.numbers(axis, 2, "two numbers in metres, [low, high]");
    if (!(range[0] < range[1] && range[1] - range[0] <= 1e9)) {
      throw table.error(
          axis,
          "found [%s, %s]. Give [low, high] with low under high, 1e9 m apart at most; z points down."
              .formatted(show(range[0]), show(range[1])));
    }
    return range;
  }

  private static Sampling sampling(TomlTable time) {
    double duration = time.positive("duration");
    double interval = time.positive("sample_interval");
    double count = Math.rint(duration / interval) + 1;
    if (count < 2 || count > MAX_SAMPLES) {
      throw time.error(
          "sample_interval",
          "%s s over a duration of %s s gives %s samples. Choose both, in seconds, for 2 to %s."
              .formatted(show(interval), show(duration), show(count), MAX_SAMPLES));
    }
    return new Sampling(interval, (int) count);
  }

  /** A date, or a date and time that is UTC unless it has an offset. */
  private static Instant origin(TomlTable time) {
    String given = time.byDefault("origin", "1970-01-01T00:00:00Z").text("origin");
    String text = given.strip().replace(' ', 'T');
    try {
      Instant origin =
          text.length() <= 10
              ? LocalDate.parse(text).atStartOfDay().toInstant(ZoneOffset.UTC)
              : text.matches("(?i).*T.*[-+Z].*")
                  ? OffsetDateTime.parse(text).toInstant()
                  : LocalDateTime.parse(text).toInstant(ZoneOffset.UTC);
      time.set("origin", origin.toString());
      return origin;
    } catch (DateTimeParseException e) {
      throw time.error("origin", "found \"" + given + "\". Write it as 2024-03-01T12:30:00Z.");
    }
  }
}
