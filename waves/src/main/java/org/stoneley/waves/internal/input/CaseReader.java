package org.stoneley.waves.internal.input;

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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.planet.Planet;
import org.stoneley.formats.BadInputException;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.Shot;
import org.stoneley.propagation.TimeAxis;
import org.stoneley.propagation.internal.problem.Feature;
import org.stoneley.propagation.internal.problem.Maps;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.waves.internal.survey.SurveyLayout;
import tools.jackson.core.JacksonException;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.dataformat.toml.TomlMapper;

/** Reads a case file's top level, its time axis and its maps, and hands on the other tables. */
final class CaseReader {
  static final int VERSION = 1;

  private CaseReader() {}

  static CaseFile read(Path file) {
    return parse(Texts.read(file), file.toString(), file.resolveSibling(""));
  }

  static CaseFile parse(String toml, String name, Path directory) {
    ObjectNode tree = tree(toml, name);
    Document document = new Document(name, toml, directory);
    TomlTable root = versioned(new TomlTable(tree, "", document));
    root.refuse(
        List.of("data"),
        "a case with recorded data is for fwi and rtm. To simulate, give [time], [[sources]] and [[receivers]] in its place.");
    root.allow(
        "version",
        "domain",
        "time",
        "model",
        "survey",
        "sources",
        "receivers",
        "solver",
        "snapshots",
        "maps");
    TomlTable time = root.table("time").allow("duration", "sample_interval", "origin");
    TimeAxis sampling = sampling(time);
    boolean dated = time.has("origin");
    Instant origin = origin(time);
    TomlTable solver = root.byDefault("solver", Map.of()).table("solver");
    SolverOptions options = new SolverOptions(tree.withObjectProperty("solver"), solver);
    Maps maps = maps(root, sampling);
    Read read =
        GlobeReader.isGlobe(root)
            ? globe(root, sampling, maps, dated ? origin : null)
            : box(root, sampling, maps, origin);
    time.set("origin", read.origin.toString());
    Optional<SnapshotRequest> snapshots =
        root.has("snapshots")
            ? Optional.of(SnapshotRequest.read(root.table("snapshots"), read.problem))
            : Optional.empty();
    return new CaseFile(
        name,
        read.problem,
        read.origin,
        options,
        snapshots,
        tree,
        read.shots,
        read.survey,
        document.warnings(),
        document.files());
  }

  /** Refuses the top level of a case that a later release wrote. */
  static TomlTable versioned(TomlTable root) {
    int version = root.byDefault("version", VERSION).integer("version", 1, Integer.MAX_VALUE);
    if (version > VERSION) {
      throw root.error(
          "version", "this Stoneley reads cases of version " + VERSION + ". Use a later one.");
    }
    return root;
  }

  private record Read(
      Problem problem, List<SourceGroup> shots, @Nullable SurveyLayout survey, Instant origin) {}

  private static Read globe(
      TomlTable root, TimeAxis sampling, Maps maps, @Nullable Instant origin) {
    root.refuse(
        List.of("survey"), "a globe takes no survey. Give each shot its own [[sources]] table.");
    Planet planet = GlobeReader.read(root);
    GlobeSourceReader sources = new GlobeSourceReader(planet, origin);
    List<SourceGroup> shots = SourceReader.read(root, sources::shot, sampling);
    List<Receiver> receivers =
        ReceiverReader.read(root, new GlobePlacement(planet, sources.origin().orElse(null)));
    Vec3 corner = new Vec3(1, 1, 1).times(planet.radius());
    return new Read(
        new Problem(
            new Domain(corner.times(-1), corner, true),
            sampling,
            planet,
            root.table("model").positive("reference_frequency"),
            SourceGroup.together(shots).points(),
            receivers,
            0,
            null,
            maps),
        shots,
        null,
        sources.origin().orElse(Instant.EPOCH));
  }

  private static Read box(TomlTable root, TimeAxis sampling, Maps maps, Instant origin) {
    Placement placement = DomainReader.read(root);
    TomlTable model = root.table("model");
    Map<Feature, String> traits = Feature.of(placement.model(), placement.domain());
    if (traits.containsKey(Feature.CURVED_INTERFACES)
        && traits.containsKey(Feature.CROSSING_INTERFACES)) {
      model.warn(
          "layers",
          traits.get(Feature.CROSSING_INTERFACES) + ". There the later layer cuts the earlier.");
    }
    double reference = ModelReader.referenceFrequency(model, traits.keySet());
    double power = ModelReader.absorptionPower(model, traits.keySet());
    SurveyLayout survey = root.has("survey") ? SurveyReader.read(root, placement, sampling) : null;
    Shot first = survey == null ? null : survey.shots().get(0).shot();
    List<SourceGroup> shots =
        first == null
            ? SourceReader.read(root, table -> SourceReader.shot(table, placement), sampling)
            : List.of(SourceGroup.of(first.sources()));
    SourceGroup all = SourceGroup.together(shots);
    if (reference == 0 && traits.containsKey(Feature.POWER_LAW)) {
      reference = all.centreFrequency(placement.model());
      model.set("reference_frequency", reference);
    }
    Problem problem =
        new Problem(
            placement.domain(),
            sampling,
            placement.model(),
            reference,
            all.points(),
            first == null ? ReceiverReader.read(root, placement) : first.receivers(),
            power,
            all.initial(),
            maps);
    return new Read(problem, shots, survey, origin);
  }

  static ObjectNode tree(String toml, String name) {
    try {
      return (ObjectNode) TomlMapper.shared().readTree(toml);
    } catch (JacksonException e) {
      TokenStreamLocation at = e.getLocation();
      throw new BadInputException(
          "%s%s: this is not valid TOML (%s). Use plain spaces and straight quotes, write decimals as 0.5 and paths with /, and give each key once."
              .formatted(
                  name, at == null ? "" : ", line " + at.getLineNr(), e.getOriginalMessage()),
          e);
    }
  }

  private static Maps maps(TomlTable root, TimeAxis sampling) {
    if (!root.has("maps")) {
      return new Maps(List.of(), 0, false, root.has("snapshots"));
    }
    TomlTable table = root.table("maps");
    table.alias("quantity", "quantities").allow("quantities", "start", "mesh");
    boolean mesh = table.byDefault("mesh", false).flag("mesh");
    List<Maps.Kind> kinds =
        mesh && !table.has("quantities")
            ? List.of()
            : table
                .choices("quantities", Stream.of(Maps.Kind.values()).map(Maps.Kind::key).toList())
                .stream()
                .map(Maps.Kind::named)
                .toList();
    return new Maps(
        kinds,
        table.byDefault("start", 0).between("start", 0, sampling.end() - sampling.interval()),
        mesh,
        root.has("snapshots"));
  }

  private static TimeAxis sampling(TomlTable time) {
    return time.make(() -> TimeAxis.of(time.number("duration"), time.number("sample_interval")));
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
