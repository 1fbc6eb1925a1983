package org.stoneley.waves.internal.input;

import static org.stoneley.base.internal.Numbers.show;

import java.io.Serializable;
import java.nio.file.Path;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.internal.Require;
import org.stoneley.earth.ModelBounds;
import org.stoneley.earth.internal.GlobeModel;
import org.stoneley.earth.internal.GriddedModel;
import org.stoneley.earth.internal.LayeredModel;
import org.stoneley.earth.internal.MeshModel;
import org.stoneley.earth.internal.planet.Planet;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.BadValueException;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.Shot;
import org.stoneley.propagation.TimeAxis;
import org.stoneley.propagation.internal.problem.Envelope;
import org.stoneley.propagation.internal.problem.Maps;
import org.stoneley.propagation.internal.problem.MaterialBounds;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.waves.internal.survey.SurveyLayout;
import org.stoneley.waves.internal.survey.SurveyShots;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A parsed and checked case file: its problem, solver options and outputs.
 *
 * @param name what messages call the file
 * @param origin the instant of time 0
 * @param resolved the same case with defaults filled in, and receivers and tensors spelled out
 * @param shots what each table of sources adds to the problem, or the sources of a survey's first
 *     shot
 * @param survey the shots of a {@code [survey]} or of an acquisition. The problem then has the
 *     first
 * @param inputs the files that it names, which no result may replace
 */
public record CaseFile(
    String name,
    Problem problem,
    Instant origin,
    SolverOptions options,
    Optional<SnapshotRequest> snapshots,
    ObjectNode resolved,
    List<SourceGroup> shots,
    @Nullable SurveyLayout survey,
    List<String> warnings,
    List<Path> inputs)
    implements Serializable {
  /** What travels to another process. The options are read again from the resolved case. */
  private record Sent(
      String name,
      Problem problem,
      Instant origin,
      @Nullable SnapshotRequest snapshots,
      ObjectNode resolved,
      List<SourceGroup> shots,
      @Nullable SurveyLayout survey,
      List<String> warnings)
      implements Serializable {
    private Object readResolve() {
      return new CaseFile(
          name,
          problem,
          origin,
          SolverOptions.of(resolved.withObjectProperty("solver")),
          Optional.ofNullable(snapshots),
          resolved,
          shots,
          survey,
          warnings,
          List.of());
    }
  }

  private Object writeReplace() {
    return new Sent(
        name, problem, origin, snapshots.orElse(null), resolved, shots, survey, warnings);
  }

  public static CaseFile read(Path file) {
    return CaseReader.read(file);
  }

  public static CaseFile parse(String toml, String name, Path directory) {
    return CaseReader.parse(toml, name, directory);
  }

  /** The same case with other maps, which are named as in a case file. */
  public CaseFile withMaps(List<String> quantities, double start) {
    TimeAxis sampling = problem.sampling();
    Require.between("start", start, 0, sampling.end() - sampling.interval());
    Maps earlier = problem.maps();
    List<Maps.Kind> kinds = quantities.stream().distinct().map(Maps.Kind::named).toList();
    ObjectNode tree = resolved.objectNode().setAll(resolved);
    ArrayNode keys =
        tree.putObject("maps")
            .put("start", start)
            .put("mesh", earlier.mesh())
            .putArray("quantities");
    kinds.forEach(kind -> keys.add(kind.key()));
    Problem mapped = problem.withMaps(new Maps(kinds, start, earlier.mesh(), earlier.snapshots()));
    return new CaseFile(
        name, mapped, origin, options, snapshots, tree, shots, survey, warnings, inputs);
  }

  /** The shots of its survey, or else its tables of sources. */
  public int shotCount() {
    return survey == null ? shots.size() : survey.shots().count();
  }

  /** The same case with one of those, counted from 0. */
  public CaseFile onlySource(int index) {
    Shot surveyed = survey == null ? null : survey.shots().get(index).shot();
    SourceGroup source = surveyed == null ? shots.get(index) : SourceGroup.of(surveyed.sources());
    String shot = name + ", source " + (index + 1);
    if (source.onset() >= problem.sampling().end()) {
      throw new BadInputException(
          shot + ": it starts after the traces end. Shorten its delay or lengthen the duration.");
    }
    ObjectNode tree = resolved.objectNode().setAll(resolved);
    Problem alone =
        surveyed == null
            ? problem.withSources(source.points(), source.initial())
            : problem.only(surveyed);
    if (surveyed == null) {
      tree.putArray("sources").add(resolved.path("sources").path(index));
    } else {
      CaseValues.putShot(tree, alone);
    }
    return new CaseFile(
        shot, alone, origin, options, snapshots, tree, List.of(source), null, warnings, inputs);
  }

  /** The same case with other shots for a propagator to plan for, in place of its survey's. */
  public CaseFile plannedFor(List<Shot> others) {
    SurveyLayout listed = new SurveyLayout(new SurveyShots.Listed(List.copyOf(others)), List.of());
    return new CaseFile(
        name, problem, origin, options, snapshots, resolved, shots, listed, warnings, inputs);
  }

  /**
   * The same case, to be planned once for each of its shots in turn, and with no snapshots.
   *
   * @param bounds those of the models to come, or null if the model stays
   */
  public CaseFile forPropagator(@Nullable ModelBounds bounds) {
    if (problem.initialPressure() != null) {
      throw new BadInputException(
          name + ": a propagator takes no initial pressure. Run it as a simulation.");
    }
    if (bounds != null
        && !(problem.model() instanceof LayeredModel || problem.model() instanceof GriddedModel)) {
      throw new BadInputException(
          name + ": only a model of layers or on a grid can change. Leave the bounds out.");
    }
    MaterialBounds ranges = bounds == null ? null : MaterialBounds.of(problem.model(), bounds);
    if (ranges != null && ranges.isLossy() && problem.referenceFrequency() == 0) {
      throw new BadValueException(
          "reference_frequency",
          "missing. The bounds allow Q, so give the model the frequency at which its speeds hold.");
    }
    Envelope all =
        new Envelope(
            survey != null
                ? List.copyOf(survey.shots().asList())
                : shots.stream()
                    .map(group -> new Shot(group.points(), problem.receivers()))
                    .toList(),
            ranges);
    return new CaseFile(
        name,
        problem.serving(all),
        origin,
        options,
        Optional.empty(),
        resolved,
        shots,
        survey,
        warnings,
        inputs);
  }

  public SequencedMap<String, String> describe() {
    Domain domain = problem.domain();
    TimeAxis sampling = problem.sampling();
    SequencedMap<String, String> facts = new LinkedHashMap<>();
    facts.put("format", "Stoneley case, version " + CaseReader.VERSION);
    facts.put(
        "domain",
        "%s to %s m, %s top"
            .formatted(
                domain.describe(domain.low()),
                domain.describe(domain.high()),
                domain.freeTop() ? "free" : "absorbing"));
    if (domain.topography() != null || problem.model() instanceof MeshModel) {
      facts.put("domain", "within %s to %s m".formatted(show(domain.low()), show(domain.high())));
    }
    if (problem.model() instanceof Planet planet) {
      facts.put(
          "domain",
          "a globe"
              + (planet.options().ellipsoid().flattened() ? ", elliptical" : "")
              + (planet.options().topography() == null ? "" : ", with topography"));
    }
    facts.put(
        "time",
        "%s samples %s s apart, from %s"
            .formatted(sampling.count(), show(sampling.interval()), origin));
    facts.put(
        "model",
        switch (problem.model()) {
          case LayeredModel model ->
              model.layers().size() == 1 ? "uniform" : model.layers().size() + " layers";
          case GriddedModel model ->
              "a grid, with vp from %s to %s m/s in the domain"
                  .formatted(show(model.vp().min()), show(model.vp().max()));
          case MeshModel model ->
              "a mesh of %s cells and %s materials"
                  .formatted(model.cellCount(), model.materials().size());
          case GlobeModel globe -> describe((Planet) globe);
        });
    if (shotCount() > shots.size()) {
      facts.put("shots", shotCount() + ", of which the first has these");
    }
    facts.put(
        "sources",
        shots.size()
            + (problem.sources().size() > shots.size()
                ? ", as " + problem.sources().size() + " points"
                : ""));
    facts.put("receivers", Integer.toString(problem.receivers().size()));
    snapshots.ifPresent(
        request -> facts.put("snapshots", Integer.toString(request.times().size())));
    return facts;
  }

  private static String describe(Planet planet) {
    return "%s: %s shells, %s, %s, %s"
        .formatted(
            planet.name(),
            planet.shells().size() + (planet.isRadial() ? " radial" : " 3D"),
            planet.isAnisotropic() ? "transversely isotropic" : "isotropic",
            planet.options().attenuation() ? "with Q" : "elastic",
            planet.options().gravity() ? "with gravity" : "no gravity");
  }
}
