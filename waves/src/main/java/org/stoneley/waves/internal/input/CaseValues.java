package org.stoneley.waves.internal.input;

import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.stoneley.earth.VelocityModel;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.BadValueException;
import org.stoneley.propagation.Acquisition;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.Shot;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.internal.problem.Feature;
import org.stoneley.propagation.internal.problem.Maps;
import org.stoneley.propagation.internal.problem.Models;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.propagation.internal.problem.Siting;
import org.stoneley.waves.internal.survey.SurveyLayout;
import org.stoneley.waves.internal.survey.SurveyShots;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/** Builds a case from the Java API's values, as {@link CaseReader} does from a file. */
public final class CaseValues {
  private static final String NAME = "case";

  private CaseValues() {}

  /** The case has a survey, which may be of one shot. */
  public static CaseFile of(VelocityModel given, Acquisition acquisition) {
    Domain domain = acquisition.domain();
    Set<String> warnings = new LinkedHashSet<>();
    EarthModel model = Models.within(given, domain, warnings::add);
    Siting siting = new Siting(domain, model);
    List<Shot> shots = new ArrayList<>();
    boolean several = acquisition.shots().size() > 1;
    for (Shot shot : acquisition.shots()) {
      try {
        shots.add(siting.place(shot));
      } catch (BadValueException e) {
        throw several
            ? new BadInputException("shot " + (shots.size() + 1) + ", " + e.getMessage(), e)
            : e;
      }
      warnings.addAll(siting.doubts(shots.getLast()));
    }
    Shot first = shots.getFirst();
    List<SourceGroup> groups = shots.stream().map(shot -> SourceGroup.of(shot.sources())).toList();
    SourceGroup.aliasing(groups, acquisition.time()).ifPresent(warnings::add);
    boolean powerLaw = Feature.of(model, domain).containsKey(Feature.POWER_LAW);
    double reference =
        given.referenceFrequency() == 0 && powerLaw
            ? SourceGroup.together(groups).centreFrequency(model)
            : given.referenceFrequency();
    Problem problem =
        new Problem(
            domain,
            acquisition.time(),
            model,
            reference,
            first.sources(),
            first.receivers(),
            powerLaw ? given.absorptionPower() : 0,
            null,
            Maps.NONE);
    ObjectNode tree = tree(problem);
    return new CaseFile(
        NAME,
        problem,
        Instant.EPOCH,
        SolverOptions.of(tree.withObjectProperty("solver")),
        Optional.empty(),
        tree,
        List.of(groups.getFirst()),
        new SurveyLayout(new SurveyShots.Listed(List.copyOf(shots)), List.of()),
        List.copyOf(warnings),
        List.of());
  }

  /** What a run's record says of the case. The model's arrays and the wavelets are left out. */
  private static ObjectNode tree(Problem problem) {
    ObjectNode tree = JsonMapper.shared().createObjectNode().put("version", CaseReader.VERSION);
    Domain domain = problem.domain();
    ObjectNode box = tree.putObject("domain");
    for (int axis : domain.axes()) {
      box.putArray("xyz".substring(axis, axis + 1))
          .add(domain.low().get(axis))
          .add(domain.high().get(axis));
    }
    box.put("top", domain.freeTop() ? "free" : "absorbing");
    tree.putObject("time")
        .put("duration", problem.sampling().end())
        .put("sample_interval", problem.sampling().interval())
        .put("origin", Instant.EPOCH.toString());
    putShot(tree, problem);
    return tree;
  }

  /** Lists a problem's sources and receivers where they stand, in place of any survey. */
  static void putShot(ObjectNode tree, Problem problem) {
    Domain domain = problem.domain();
    JsonNode tables =
        tree.remove("survey") == null ? MissingNode.getInstance() : tree.get("sources");
    ArrayNode sources = tree.putArray("sources");
    for (Source source : problem.sources()) {
      ObjectNode table =
          tables.path(sources.size()) instanceof ObjectNode given
              ? given.deepCopy()
              : tree.objectNode();
      sources.add(table);
      put(
          table.put("type", source.getClass().getSimpleName().toLowerCase(Locale.ROOT)),
          domain.coordinates(source.position()));
    }
    ArrayNode list = tree.putArray("receivers");
    for (Receiver r : problem.receivers()) {
      ObjectNode entry =
          put(list.addObject().put("name", r.name()), problem.domain().coordinates(r.position()))
              .put("record", r.recording().key());
      if (!r.gauge().isEmpty()) {
        entry.putPOJO("gauge", r.gauge().stream().map(problem.domain()::coordinates).toList());
      }
    }
  }

  private static ObjectNode put(ObjectNode table, List<Double> position) {
    position.forEach(table.putArray("position")::add);
    return table;
  }
}
