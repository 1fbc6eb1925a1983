package org.stoneley.propagation.internal.fd.plan;

import static org.stoneley.base.internal.Numbers.show;

import java.util.Optional;
import java.util.SequencedMap;
import org.stoneley.earth.internal.GriddedModel;
import org.stoneley.formats.BadInputException;
import org.stoneley.propagation.internal.fd.grid.FdGrid;
import org.stoneley.propagation.internal.fd.grid.FdGridDesign;
import org.stoneley.propagation.internal.fd.medium.FdMaterialRange;
import org.stoneley.propagation.internal.fd.medium.Layering;
import org.stoneley.propagation.internal.method.Accuracy;
import org.stoneley.propagation.internal.method.ErrorBudget;
import org.stoneley.propagation.internal.method.MapErrors;
import org.stoneley.propagation.internal.method.Planning;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.propagation.internal.problem.SampledLayers;
import org.stoneley.propagation.internal.signal.Band;
import org.stoneley.propagation.internal.signal.Relaxation;
import org.stoneley.propagation.internal.signal.TimeDispersion;

/** Turns the chosen resolution into a whole plan: grid, time step, attenuation and warnings. */
public final class FdPlanner {
  private static final int MOST_CELLS_AN_AXIS = 100_000;
  private static final double SAFETY = 0.98;

  private final FdAnalysis analysis;
  private final Accuracy accuracy;
  private final ResolutionSearch search;

  /** The misfit of taking a grid for the planes that it samples, if it is so taken. */
  private final Optional<Double> ramps;

  private FdPlanner(Problem problem, Accuracy accuracy, Optional<Double> ramps, boolean graded) {
    this.ramps = ramps;
    analysis = new FdAnalysis(problem, graded, accuracy.tolerance());
    this.accuracy = accuracy;
    search = new ResolutionSearch(analysis, accuracy);
  }

  /** The cheapest plan that meets the tolerance, within the choices that the user has made. */
  public static FdPlan plan(Problem problem, Accuracy accuracy) {
    int order = accuracy.order().orElse(4);
    if (order < 4 || order > 16 || order % 2 != 0) {
      throw new BadInputException(
          "the fd method has no order " + order + "; use an even order from 4 to 16");
    }
    int cells = accuracy.absorbingPoints().orElse(4);
    if (cells < 4 || cells > 200) {
      throw new BadInputException(
          "an absorbing layer cannot have " + cells + " points; use 4 to 200");
    }
    // A sampled plane that dips must run on outside the box as it does in the other methods.
    Optional<SampledLayers> planes =
        problem.model() instanceof GriddedModel grid
                && problem.bounds().isEmpty()
                && !problem.domain().freeTop()
                && grid.count(0) * grid.count(1) > 1
            ? SampledLayers.of(problem, Band.of(problem, 0).rms(w -> w), accuracy.tolerance())
                .filter(layers -> SampledLayers.dips(layers.model()))
            : Optional.empty();
    Problem meant = planes.map(layers -> problem.withModel(layers.model())).orElse(problem);
    Optional<Double> ramps = planes.map(SampledLayers::misfit);
    var plain = new FdPlanner(meant, accuracy, ramps, false);
    return (plain.search.wantsGrading() ? new FdPlanner(meant, accuracy, ramps, true) : plain)
        .plan();
  }

  private FdPlan plan() {
    FdResolution resolution = search.best();
    var absorption = FdAbsorbingDesign.of(analysis, accuracy, resolution.spacing());
    var layout = new GridLayout(analysis, resolution, absorption, accuracy);
    checkSize(layout, resolution.spacing());
    FdGridDesign design = layout.design();
    FdGrid grid = design.grid();
    double lateral = resolution.stencil().largestWavenumber() / resolution.spacing();
    double lossless =
        FdCflLimit.limit(
            resolution,
            b ->
                analysis.form() == Form.CONSTANT_DENSITY
                    ? lateral
                    : FdCflLimit.verticalWavenumber(resolution, grid, b));
    // The mechanisms depend a little on the step, and the step on how they stiffen the rock.
    double guess = step(limit(lossless, resolution.layering(), relaxation(0)), false);
    Relaxation relaxation = relaxation(guess);
    double limit = limit(lossless, resolution.layering(), relaxation);
    double step = step(limit, true);
    var time = new TimeDispersion(Math.min(0, analysis.problem().onset()), step);
    int steps =
        Planning.steps(
            time.stepsToReach(analysis.problem().sampling().end()),
            step,
            () -> "Check the units of the duration and the wavelet, or shorten the duration");
    SequencedMap<String, Double> errors = search.errors(resolution);
    errors.put("ramps", ramps.orElseGet(() -> analysis.rampsAt(resolution.layering())));
    errors.put("absorbing_layers", absorption.error());
    errors.put("attenuation", relaxation.error());
    errors.put(
        "time_step",
        analysis.scales().band().rms(w -> w * step / 2 > TimeDispersion.PASS ? 0.5 : 0));
    errors.put("maps", new MapErrors(analysis.scales(), true).error(step));
    errors.values().removeIf(error -> error < 1e-3 * accuracy.target());
    var budget = new ErrorBudget(errors);
    return new FdDecisions(
            ramps.isPresent(),
            analysis.form(),
            resolution.stencil().coefficients(),
            design,
            resolution.layering().choice(),
            layout.absorbing(),
            relaxation.values(),
            time,
            steps,
            limit,
            layout.cost(relaxation.mechanisms()),
            budget,
            budget.warning(accuracy.tolerance(), cause -> cure(cause, resolution)).stream()
                .toList())
        .build(resolution, grid, accuracy);
  }

  private static void checkSize(GridLayout layout, double spacing) {
    for (int axis = 0; axis < 3; axis++) {
      if (layout.cells(axis) > MOST_CELLS_AN_AXIS) {
        throw new BadInputException(
            "a spacing of %s m needs %s cells along %c, and the limit is %s; check the units of the speeds and the wavelet, or use a smaller domain or a lower frequency"
                .formatted(
                    show(spacing, 3), layout.cells(axis), "xyz".charAt(axis), MOST_CELLS_AN_AXIS));
      }
    }
  }

  private Relaxation relaxation(double step) {
    return analysis.materialRange().isLossy()
        ? Relaxation.fit(
            analysis.scales().band(),
            analysis.problem().referenceFrequency(),
            analysis.materialRange().lowestQ(),
            analysis.scales().travelTime(),
            step,
            ResolutionSearch.ATTENUATION_SHARE * accuracy.target())
        : Relaxation.NONE;
  }

  /** Short waves feel the unrelaxed moduli. */
  private double limit(double lossless, Layering layering, Relaxation relaxation) {
    if (relaxation.mechanisms() == 0) {
      return lossless;
    }
    double fastest = 0;
    for (FdMaterialRange slab : layering.slabs()) {
      double stiffening = Math.max(0, relaxation.stiffening(1 / slab.lowestQ()));
      fastest = Math.max(fastest, stiffening);
    }
    return lossless / Math.sqrt(1 + fastest);
  }

  private double step(double limit, boolean check) {
    double factor = accuracy.refinement().factor();
    double step =
        accuracy.timeStep().isPresent()
            ? accuracy.timeStep().getAsDouble() / factor
            : Math.min(SAFETY * limit, search.longestStep());
    if (check && factor == 1 && step > limit) {
      throw new BadInputException(
          "the time step of %s s is over the CFL limit of %s s for this grid; use a shorter step, or leave it out"
              .formatted(show(step, 6), show(limit, 6)));
    }
    return Math.min(step, factor == 1 ? limit : SAFETY * limit);
  }

  private String cure(String cause, FdResolution resolution) {
    return switch (cause) {
      case "absorbing_layers" -> "the absorbing layers are too thin; give them more points";
      case "attenuation" -> "Q is too low to hold constant over so wide a band";
      case "near_field" -> "a receiver is within a few cells of a source";
      case "time_step", "maps" -> "the time step is too long for the band; use a shorter one";
      default ->
          "a spacing of %s m is too coarse for %s; a spacing of %s m would meet it"
              .formatted(
                  show(resolution.spacing(), 4),
                  cause.equals("dispersion") ? "the band" : "the model's interfaces",
                  show(search.coarsest(resolution.order(), search.budget()), 3));
    };
  }
}
