package org.stoneley.waves.internal.sem.plan;

import static org.stoneley.earth.internal.Numbers.show;
import static org.stoneley.earth.internal.Numbers.showBytes;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stoneley.compute.internal.HostMemory;
import org.stoneley.earth.internal.LayeredModel;
import org.stoneley.earth.internal.MeshModel;
import org.stoneley.earth.internal.planet.Planet;
import org.stoneley.formats.BadInputException;
import org.stoneley.parallel.Ranks;
import org.stoneley.waves.internal.method.Accuracy;
import org.stoneley.waves.internal.method.ErrorBudget;
import org.stoneley.waves.internal.method.Planning;
import org.stoneley.waves.internal.problem.Maps;
import org.stoneley.waves.internal.problem.Plate;
import org.stoneley.waves.internal.problem.Problem;
import org.stoneley.waves.internal.problem.Receiver;
import org.stoneley.waves.internal.sem.mesh.HexMesh;
import org.stoneley.waves.internal.sem.mesh.Lobatto;
import org.stoneley.waves.internal.sem.mesh.Quality;
import org.stoneley.waves.internal.sem.physics.Gravity;
import org.stoneley.waves.internal.sem.physics.Layers;
import org.stoneley.waves.internal.sem.physics.Setting;
import org.stoneley.waves.internal.signal.Band;
import org.stoneley.waves.internal.signal.Relaxation;
import org.stoneley.waves.internal.signal.TimeDispersion;

/** Plans a run of the method {@code sem}. The plan does not depend on the machine. */
public final class Planner {
  static final int MOST_ELEMENTS = 50_000_000;
  private static final long MOST_NODES = 2_000_000_000;
  private static final int LARGE = 500_000;

  /** The share of the stability limit that is used. The limit comes from the worst few elements. */
  private static final double SAFETY = 0.95;

  private final Problem problem;
  private final Accuracy accuracy;
  private final Survey survey;
  private final Absorption absorption;
  private final Draft draft;

  /** Where the mesh's speeds are phase speeds, in Hz. */
  private final double reference;

  private Planner(
      Survey survey, Accuracy accuracy, double reference, Function<Search, Draft> choose) {
    this.reference = reference;
    this.survey = survey;
    this.accuracy = accuracy;
    problem = survey.problem();
    absorption = new Absorption(survey, accuracy);
    draft = choose.apply(new Search(survey, accuracy, absorption));
  }

  public static Design plan(Problem problem, Accuracy accuracy) {
    int degree = accuracy.order().orElse(Search.LOWEST);
    if (degree < Search.LOWEST || degree > Search.HIGHEST) {
      throw new BadInputException(
          "the order of sem is the degree of its elements, from %s to %s, and cannot be %s."
              .formatted(Search.LOWEST, Search.HIGHEST, degree));
    }
    if (problem.model() instanceof MeshModel model) {
      if (accuracy.spacing().isPresent()) {
        throw new BadInputException(
            "a mesh sets its own spacing. Leave spacing out, or give an order.");
      }
      Linings mesh = new Linings(model);
      return new Planner(
              mesh.survey(problem),
              accuracy,
              problem.referenceFrequency(),
              search -> search.among(mesh))
          .design();
    }
    if (problem.model() instanceof Planet planet) {
      Survey survey = Survey.of(problem, GlobeMesher.speeds(planet), true, true);
      double centre = survey.band().rms(w -> w) / (2 * Math.PI);
      GlobeMesher mesher = new GlobeMesher(planet, centre / problem.referenceFrequency());
      return new Planner(survey, accuracy, centre, search -> search.among(mesher)).design();
    }
    Strata strata = new Strata(problem);
    if (problem.model() instanceof LayeredModel layers) {
      Plate.in(layers, problem.domain()).stream()
          .filter(Plate::afloat)
          .forEach(plate -> strata.bend(plate, Band.of(problem, 0).upperEdge(0.3)));
    }
    return new Planner(
            Survey.of(problem, strata.speeds(), problem.domain().freeTop(), false),
            accuracy,
            problem.referenceFrequency(),
            search -> search.among(strata))
        .design();
  }

  private Design design() {
    Lobatto basis = draft.basis();
    refuseAtOnceIfFarTooLarge();
    if (isPastLimit()) {
      throw new BadInputException(
          "the mesh would need %s elements of degree %s, and the limit is %s nodes. Check the units, or use %s."
              .formatted(draft.elements(), basis.degree(), MOST_NODES, smaller()));
    }
    HexMesh mesh = draft.mesh();
    if (problem.maps().has(Maps.Kind.PGV)
        && IntStream.range(0, mesh.elements()).allMatch(e -> mesh.filling(e).isFluid())) {
      throw new BadInputException("a map of peak ground velocity needs a solid inside the domain.");
    }
    Quality quality = Quality.of(mesh);
    Stability stability = Stability.of(mesh, basis);
    double lowestQ = survey.speeds().lowestQ();
    Relaxation relaxation =
        Double.isInfinite(lowestQ)
            ? Relaxation.NONE
            : Relaxation.fit(
                survey.band(),
                reference,
                lowestQ,
                // Where the ground varies, no path keeps to the lowest Q.
                survey.travelTime() / (survey.uniform() ? 1 : 2),
                step(stability.limit(), false),
                0.3 * accuracy.tolerance());
    double limit =
        stability.limit() / Math.sqrt(1 + Math.max(0, relaxation.stiffening(1 / lowestQ)));
    TimeDispersion time = new TimeDispersion(Math.min(0, problem.onset()), step(limit, true));
    int steps =
        Planning.steps(
            time.stepsToReach(problem.sampling().end()),
            time.step(),
            () -> "Element " + describe(stability.element()) + " sets the step");
    Layers layers =
        draft.sides().isEmpty()
            ? Layers.NONE
            : absorption.layers(
                draft.sides(),
                IntStream.range(0, mesh.elements()).mapToObj(e -> mesh.filling(e).typical()));
    SequencedMap<String, Double> errors = new LinkedHashMap<>();
    errors.put("dispersion", draft.resolution().dispersion(draft.transit()));
    errors.put("interpolation", draft.resolution().interpolation(draft.transit()));
    errors.put("relief", draft.relief());
    errors.put("attenuation", relaxation.error());
    errors.put("absorbing_layers", draft.echo());
    ErrorBudget budget = new ErrorBudget(errors);

    SequencedMap<String, Object> details = new LinkedHashMap<>();
    details.put("smallest_side_m", quality.smallest());
    details.put("largest_side_m", quality.largest());
    details.put("worst_aspect_ratio", quality.aspect());
    details.put("worst_scaled_jacobian", quality.squareness());
    details.put("worst_element", describe(quality.worst()));
    details.put("stability_limit_s", limit);
    details.put("limiting_element", describe(stability.element()));
    if (!draft.sides().isEmpty()) {
      details.put(
          "absorbing_thickness_m",
          draft.sides().stream().map(Layers.Side::thickness).filter(t -> t > 0).toList());
    }
    details.put("relaxation_mechanisms", relaxation.mechanisms());

    double density = mesh.filling(0).typical().density();
    Setting setting =
        new Setting(
            mesh, basis, layers, relaxation, time.step(), draft.size() / 2, density, gravity());
    return new Design(problem, setting, time, steps, budget, details, warnings(budget, layers));
  }

  /** Counting a large mesh's memory exactly would take minutes, and much of that memory. */
  private void refuseAtOnceIfFarTooLarge() {
    boolean globe = problem.model() instanceof Planet;
    // The geometry, moduli, numbering and points; then gravity; then two mechanisms. This leaves
    // out up to half: anisotropy, more mechanisms and the whole mesh's tables.
    int values =
        (globe ? 16 : 5)
            + (gravity() == null ? 0 : 6)
            + (Double.isFinite(survey.speeds().lowestQ()) ? 12 : 0);
    double bytes = (double) Float.BYTES * values * draft.basis().nodes() * draft.elements();
    long free = HostMemory.availableBytes();
    if (draft.elements() > LARGE && bytes > free && !Ranks.underMpi()) {
      throw new BadInputException(
          "the run needs at least %s of memory for %s elements, and %s is free. Use %s, or a larger tolerance or spacing. Under MPI it would take about %s ranks, each with this much memory%s."
              .formatted(
                  showBytes((long) bytes),
                  draft.elements(),
                  showBytes(free),
                  smaller(),
                  (long) Math.ceil(2 * bytes / free),
                  isPastLimit() ? ", but the limit is " + MOST_NODES + " nodes" : ""));
    }
  }

  private String smaller() {
    return problem.model() instanceof Planet
        ? "a longer period (a larger sigma)"
        : "a smaller domain or a lower frequency";
  }

  private boolean isPastLimit() {
    return draft.elements() > Math.min(MOST_ELEMENTS, MOST_NODES / draft.basis().nodes());
  }

  private @Nullable Gravity gravity() {
    return problem.model() instanceof Planet planet && planet.options().gravity()
        ? new Gravity(planet)
        : null;
  }

  /** The step, which must also be short enough for its dispersion to be undone. */
  private double step(double limit, boolean checked) {
    double sampled = TimeDispersion.longestStep(survey.band(), accuracy.tolerance());
    if (checked && accuracy.timeStep().orElse(0) > limit) {
      throw new BadInputException(
          "a time_step of %s s is past the stability limit of %s s. Shorten it, or leave it out."
              .formatted(show(accuracy.timeStep().orElse(0)), show(limit, 4)));
    }
    return accuracy.timeStep().orElse(Math.min(SAFETY * limit, sampled));
  }

  private String describe(int element) {
    return "%s at %s m".formatted(draft.mesh().number(element), show(draft.mesh().centre(element)));
  }

  private static String cure(String cause) {
    return switch (cause) {
      case "absorbing_layers" -> "allow more absorbing_points";
      case "attenuation" -> "Q is too low to hold constant over so wide a band";
      case "relief" -> "the elements miss a rough surface; use a smaller spacing, or smooth it";
      default -> "use smaller elements or a higher order";
    };
  }

  private List<String> warnings(ErrorBudget errors, Layers layers) {
    List<String> warnings = new ArrayList<>();
    errors.warning(accuracy.tolerance(), Planner::cure).ifPresent(warnings::add);
    double reach = 0.99 * survey.nearField() * draft.size();
    List<String> near =
        problem.receivers().stream()
            .filter(
                receiver -> survey.nearest() < reach && Survey.distance(problem, receiver) < reach)
            .map(Receiver::name)
            .toList();
    Planning.tooNear("a source", reach, near).ifPresent(warnings::add);
    if (layers.drag() > 0.01 && !layers.sides().isEmpty()) {
      warnings.add(
          "This anisotropy would make the absorbing layers unstable, so they also brake the motion. They may return a few per cent of grazing waves.");
    }
    return warnings;
  }
}
