package org.stoneley.propagation.internal.sem.plan;

import static org.stoneley.base.internal.Numbers.show;
import static org.stoneley.base.internal.Numbers.showBytes;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stoneley.compute.internal.HostMemory;
import org.stoneley.earth.internal.LayeredModel;
import org.stoneley.earth.internal.MeshModel;
import org.stoneley.earth.internal.planet.Planet;
import org.stoneley.formats.BadInputException;
import org.stoneley.parallel.Ranks;
import org.stoneley.propagation.internal.method.Accuracy;
import org.stoneley.propagation.internal.method.ErrorBudget;
import org.stoneley.propagation.internal.method.MapErrors;
import org.stoneley.propagation.internal.method.Planning;
import org.stoneley.propagation.internal.method.ProblemScales;
import org.stoneley.propagation.internal.method.WaveSpeeds;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.propagation.internal.sem.mesh.BoxMesh;
import org.stoneley.propagation.internal.sem.mesh.GllBasis;
import org.stoneley.propagation.internal.sem.mesh.HexMesh;
import org.stoneley.propagation.internal.sem.mesh.Quality;
import org.stoneley.propagation.internal.sem.mesh.SupergridLayer;
import org.stoneley.propagation.internal.sem.supergrid.Incidence;
import org.stoneley.propagation.internal.signal.Relaxation;
import org.stoneley.propagation.internal.signal.TimeDispersion;

/** Plans a run of the method {@code sem}. The plan does not depend on the machine. */
public final class SemPlanner {
  static final int MOST_ELEMENTS = 50_000_000;
  private static final long MOST_NODES = 2_000_000_000;
  private static final int LARGE = 500_000;

  /**
   * The share of the CFL limit that is used. Lanczos's iteration nears its eigenvalue from below.
   */
  private static final double SAFETY = 0.95;

  /** The share of the tolerance for the fit of constant Q. */
  private static final double ATTENUATION_SHARE = 0.3;

  private final Problem problem;
  private final Accuracy accuracy;
  private final ProblemScales scales;
  private final CandidateMesh candidate;
  private final HexMesh mesh;
  private final AbsorbingSides sides;
  private final Alignment seen;
  private final SemCoverage coverage;
  private final @Nullable SemRefill refill;

  /** Where the mesh's speeds are phase speeds, in Hz. */
  private final double reference;

  private SemPlanner(
      Alignment seen,
      Problem problem,
      ProblemScales scales,
      Accuracy accuracy,
      double reference,
      SemMeshSearch.Choice choice,
      @Nullable BoxMesher box) {
    this.problem = problem;
    this.reference = reference;
    this.scales = scales;
    this.accuracy = accuracy;
    candidate = choice.candidate();
    mesh = seen.restored(candidate.mesh());
    sides = choice.sides();
    this.seen = seen;
    coverage = new SemCoverage(problem, accuracy, seen, candidate, box);
    refill =
        box == null || problem.bounds().isEmpty()
            ? null
            : new SemRefill(problem, accuracy, box.strata(), (BoxMesh) mesh);
  }

  public static SemPlan plan(Problem problem, Accuracy accuracy) {
    int degree = accuracy.order().orElse(SemMeshSearch.LOWEST);
    if (degree < SemMeshSearch.LOWEST || degree > SemMeshSearch.HIGHEST) {
      throw new BadInputException(
          "the order of sem is the degree of its elements, from %s to %s, and cannot be %s."
              .formatted(SemMeshSearch.LOWEST, SemMeshSearch.HIGHEST, degree));
    }
    Alignment seen = Alignment.of(problem, accuracy.tolerance());
    double reference = problem.referenceFrequency();
    ProblemScales scales;
    SemMeshSearch.Choice choice;
    BoxMesher box = null;
    switch (problem.model()) {
      case MeshModel model -> {
        if (accuracy.spacing().isPresent()) {
          throw new BadInputException(
              "a mesh sets its own spacing. Leave spacing out, or give an order.");
        }
        UserMesher mesher = new UserMesher(model);
        scales = mesher.scales(problem);
        choice = new SemMeshSearch(scales, accuracy).among(mesher);
      }
      case Planet planet -> {
        scales = scales(problem, GlobeMesher.speeds(planet), true, true);
        reference = scales.band().rms(w -> w) / (2 * Math.PI);
        choice =
            new SemMeshSearch(scales, accuracy)
                .among(new GlobeMesher(planet, reference / problem.referenceFrequency()));
      }
      default -> {
        LayerStack strata = new LayerStack(seen.problem(), problem.bounds().orElse(null));
        scales = scales(seen.problem(), strata.speeds(), problem.domain().freeTop(), false);
        box = new BoxMesher(scales, strata, accuracy);
        choice = new SemMeshSearch(scales, accuracy).among(box);
      }
    }
    return new SemPlanner(seen, problem, scales, accuracy, reference, choice, box).plan();
  }

  /** The model may have a free surface, and may be closed, with no side that absorbs. */
  static ProblemScales scales(Problem problem, WaveSpeeds speeds, boolean free, boolean closed) {
    boolean uniform =
        problem.model() instanceof LayeredModel layered
            && layered.interfaces().isEmpty()
            && problem.bounds().isEmpty()
            && problem.domain().topography() == null;
    boolean ghosts = free && speeds.fluid() && !(problem.model() instanceof Planet);
    ProblemScales scales =
        ProblemScales.of(
            problem, new ProblemScales.Medium(speeds, uniform, free && speeds.solid(), ghosts));
    return closed ? scales.withPath(Double.POSITIVE_INFINITY) : scales;
  }

  private SemPlan plan() {
    GllBasis basis = candidate.basis();
    refuseAtOnceIfFarTooLarge();
    if (isPastLimit()) {
      throw new BadInputException(
          "the mesh would need %s elements of degree %s, and the limit is %s nodes. Check the units, or use %s."
              .formatted(candidate.elements(), basis.degree(), MOST_NODES, smaller()));
    }
    if (!problem.maps().quantities().isEmpty()) {
      long fluid =
          IntStream.range(0, mesh.elements()).filter(e -> mesh.filling(e).isFluid()).count();
      Planning.requireMapped(problem.maps(), fluid < mesh.elements(), fluid > 0);
    }
    Quality quality = Quality.of(mesh);
    SemCflLimit stability = SemCflLimit.of(refill == null ? mesh : refill.stiffest(), basis);
    double lowestQ = scales.speeds().lowestQ();
    Relaxation relaxation =
        Double.isInfinite(lowestQ)
            ? Relaxation.NONE
            : Relaxation.fit(
                scales.band(),
                reference,
                lowestQ,
                // Where the ground varies, no path keeps to the lowest Q.
                scales.travelTime() / (scales.medium().uniform() ? 1 : 2),
                step(stability.limit(), false),
                ATTENUATION_SHARE * accuracy.target());
    double limit =
        stability.limit() / Math.sqrt(1 + Math.max(0, relaxation.stiffening(1 / lowestQ)));
    TimeDispersion time = new TimeDispersion(Math.min(0, problem.onset()), step(limit, true));
    int steps =
        Planning.steps(
            time.stepsToReach(problem.sampling().end()),
            time.step(),
            () -> "Element " + SemDecisions.describe(mesh, stability.element()) + " sets the step");
    SequencedMap<String, Double> errors = new LinkedHashMap<>();
    errors.put("dispersion", candidate.resolution().dispersion(candidate.transit()));
    errors.put("interpolation", candidate.resolution().interpolation(candidate.transit()));
    errors.put("relief", candidate.relief());
    errors.put("averaging", candidate.averaging());
    errors.put("ramps", seen.rampMisfit());
    errors.put("attenuation", relaxation.error());
    errors.put("absorbing_layers", sides.misfit());
    ErrorBudget budget = new ErrorBudget(errors);

    List<SupergridLayer> layers = sides.given().stream().distinct().toList();
    return new SemDecisions(
            basis.degree(),
            seen.choice(),
            candidate.layout() instanceof BoxLayout layout ? layout : null,
            candidate.layout() instanceof GlobeMesher.Sizing sizing ? sizing : null,
            layers.stream().map(SupergridLayer::profile).toList(),
            sides.given().stream().map(layers::indexOf).toList(),
            candidate.size(),
            Incidence.relaxationTime(scales.band()),
            relaxation.values(),
            time,
            steps,
            limit,
            stability.element(),
            budget,
            warnings(budget))
        .build(problem, mesh, quality, coverage, refill);
  }

  /** Counting a large mesh's memory exactly would take minutes, and much of that memory. */
  private void refuseAtOnceIfFarTooLarge() {
    boolean globe = problem.model() instanceof Planet;
    // The geometry, moduli, numbering and points; then gravity; then two mechanisms. This leaves
    // out up to half: anisotropy, more mechanisms and the whole mesh's tables.
    int values =
        (globe ? 16 : 5)
            + (problem.model() instanceof Planet planet && planet.options().gravity() ? 6 : 0)
            + (Double.isFinite(scales.speeds().lowestQ()) ? 12 : 0);
    double bytes = (double) Float.BYTES * values * candidate.basis().nodes() * candidate.elements();
    long free = HostMemory.availableBytes();
    if (candidate.elements() > LARGE && bytes > free && !Ranks.underMpi()) {
      throw new BadInputException(
          "the run needs at least %s of memory for %s elements, and %s is free. Use %s, or a larger tolerance or spacing. Under MPI it would take about %s ranks, each with this much memory%s."
              .formatted(
                  showBytes((long) bytes),
                  candidate.elements(),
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
    return candidate.elements() > Math.min(MOST_ELEMENTS, MOST_NODES / candidate.basis().nodes());
  }

  /** The step, which must also be short enough for its dispersion to be undone. */
  private double step(double limit, boolean checked) {
    double sampled = TimeDispersion.longestStep(scales.band(), accuracy.target());
    if (!problem.maps().ofPressure().isEmpty()) {
      sampled = Math.min(sampled, new MapErrors(scales, true).longestStep(accuracy.target()));
    }
    if (checked && accuracy.timeStep().orElse(0) > limit) {
      throw new BadInputException(
          "a time_step of %s s is past the CFL limit of %s s. Shorten it, or leave it out."
              .formatted(show(accuracy.timeStep().orElse(0)), show(limit, 4)));
    }
    return accuracy.timeStep().orElse(Math.min(SAFETY * limit, sampled));
  }

  private static String cure(String cause) {
    return switch (cause) {
      case "absorbing_layers" -> "allow more absorbing_points";
      case "attenuation" -> "Q is too low to hold constant over so wide a band";
      case "relief" -> "the elements miss a rough surface; use a smaller spacing, or smooth it";
      default -> "use smaller elements or a higher order";
    };
  }

  /** Only a mesh or a spacing that the user fixed can leave anything to warn of. */
  private List<String> warnings(ErrorBudget errors) {
    List<String> warnings = new ArrayList<>();
    errors.warning(accuracy.tolerance(), SemPlanner::cure).ifPresent(warnings::add);
    Planning.tooNear(
            "a source",
            candidate.nearField(),
            SemNearField.unresolved(problem, candidate.nearField()))
        .ifPresent(warnings::add);
    return warnings;
  }
}
