package org.stoneley.propagation.internal.fd.plan;

import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.function.DoublePredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stoneley.propagation.internal.fd.grid.SourceGrading;
import org.stoneley.propagation.internal.fd.medium.Layering;
import org.stoneley.propagation.internal.method.Accuracy;
import org.stoneley.propagation.internal.method.ErrorBudget;
import org.stoneley.propagation.internal.method.MapErrors;
import org.stoneley.propagation.internal.method.Planning;
import org.stoneley.propagation.internal.method.Refinement;
import org.stoneley.propagation.internal.signal.TimeDispersion;

/**
 * Finds the finite-difference spacing and stencil order that meet a tolerance for the least work,
 * and refines them.
 */
final class ResolutionSearch {
  /** The shares of the tolerance. With the others', their squares add to under 1. */
  static final double ATTENUATION_SHARE = 0.15;

  static final double GRID_SHARE = 0.86;

  /**
   * A fluid of one density is refined everywhere by up to this, rather than graded as any fluid.
   */
  private static final double EVEN_REFINEMENT = 1.5;

  private static final int HIGHEST_ORDER = 16;

  /** A lower order holds the steep field of a source too poorly. */
  private static final int LOWEST_GRADED_ORDER = 6;

  /** Higher orders are not tried once one costs this many times the least work. */
  private static final double PAST_BEST = 1.3;

  /** An order whose error is within this factor of the least counts as equally good. */
  private static final double NEARLY_BEST = 1.15;

  /** The most radians a cell at the band's edge, from which the search starts. */
  private static final double COARSEST_WAVENUMBER = 2.8;

  private final FdAnalysis analysis;
  private final Accuracy accuracy;
  private final Accuracy first;
  private final FdNearField nearField;

  /** The longest step that the traces and the maps allow in the first plan. */
  private final double accurateStep;

  private @Nullable FdResolution unrefined;

  ResolutionSearch(FdAnalysis analysis, Accuracy accuracy) {
    this.analysis = analysis;
    this.accuracy = accuracy;
    first = accuracy.with(Refinement.NONE);
    accurateStep =
        Math.min(
            TimeDispersion.longestStep(analysis.scales().band(), accuracy.tolerance()),
            new MapErrors(analysis.scales(), true).longestStep(accuracy.tolerance()));
    nearField = new FdNearField(analysis, analysis.problem());
  }

  /**
   * The first plan's resolution, refined. Dispersion changes far faster with the spacing than other
   * errors do, so the order changes the other way, and keeps it in step with them.
   */
  FdResolution best() {
    FdResolution plain = unrefined();
    Refinement refinement = accuracy.refinement();
    if (refinement.factor() == 1) {
      return plain;
    }
    double spacing = plain.spacing() / refinement.factor();
    // A check that lost a break would be far worse than the run, and so say little of it.
    Layering layering = refinement.factor() < 1 ? plain.layering() : analysis.layering(spacing, 0);
    double wanted = refinement.errorScale() * waves(plain);
    return orders()
        .filter(order -> refinement.factor() > 1 || order >= plain.order())
        .mapToObj(order ->
            new FdResolution(
                analysis, spacing, order, grading(spacing, refinement, layering), layering))
        .min(Comparator.comparingDouble(r -> Math.abs(StrictMath.log(waves(r) / wanted))))
        .orElseThrow();
  }

  private IntStream orders() {
    return accuracy.order().isPresent()
        ? accuracy.order().stream()
        : IntStream.rangeClosed(2, HIGHEST_ORDER / 2).map(radius -> 2 * radius);
  }

  private FdResolution unrefined() {
    if (unrefined == null) {
      unrefined = search();
    }
    return unrefined;
  }

  private FdResolution search() {
    if (accuracy.spacing().isPresent()) {
      return cheapestAt(accuracy.spacing().getAsDouble(), budget() / 2);
    }
    // A check on a grid that no order can serve would say nothing. Past that edge errors rise so
    // steeply that even a wave with a small share of the record spoils it.
    double checked =
        coarsest(
                accuracy.order().orElse(HIGHEST_ORDER),
                Refinement.CHECK.errorScale() * budget(),
                1 / analysis.slowShare())
            / Refinement.STEP;
    FdResolution best = null;
    double least = Double.POSITIVE_INFINITY;
    for (int order : orders().toArray()) {
      var next = new FdResolution(analysis, Math.min(checked, coarsest(order, budget())), order);
      double work = work(next);
      if (best == null || work < least) {
        best = next;
        least = work;
      }
      if (next.spacing() == checked || work > PAST_BEST * least) {
        break;
      }
    }
    double spacing = Objects.requireNonNull(best).spacing();
    if (analysis.form() != Form.CONSTANT_DENSITY) {
      List<SourceGrading> grading = grading(spacing, Refinement.NONE, best.layering());
      int order =
          grading.getLast().foci().isEmpty()
              ? best.order()
              : accuracy.order().orElse(Math.max(best.order(), LOWEST_GRADED_ORDER));
      return new FdResolution(analysis, spacing, order, grading, best.layering());
    }
    double narrowest = nearField.narrowest(spacing, budget() / 2);
    return narrowest < 1 ? cheapestAt(narrowest * spacing, budget() / 2) : best;
  }

  private List<SourceGrading> grading(double spacing, Refinement refinement, Layering layering) {
    return analysis.form() == Form.CONSTANT_DENSITY || accuracy.spacing().isPresent()
        ? Collections.nCopies(3, SourceGrading.NONE)
        : nearField.grading(
            spacing,
            refinement.factor(),
            budget() / 4,
            z ->
                GridLayout.height(
                    analysis,
                    layering,
                    (int) layering.breaks().stream().filter(top -> top <= z).count()));
  }

  /**
   * Whether a receiver is so near a source that the equations should be those that can be graded.
   */
  boolean wantsGrading() {
    return analysis.form() == Form.CONSTANT_DENSITY
        && accuracy.spacing().isEmpty()
        && nearField.narrowest(
                analysis.scales().slowest() / analysis.scales().band().upperDecile(), budget() / 2)
            < 1 / EVEN_REFINEMENT;
  }

  /** The lowest order that is good enough, or else about as good as any. */
  private FdResolution cheapestAt(double spacing, double misfit) {
    var all = orders().mapToObj(order -> new FdResolution(analysis, spacing, order)).toList();
    double enough =
        Math.max(
            misfit,
            NEARLY_BEST * all.stream().mapToDouble(ResolutionSearch::error).min().orElseThrow());
    return all.stream().filter(r -> error(r) <= enough).findFirst().orElseThrow();
  }

  double budget() {
    return GRID_SHARE * accuracy.tolerance();
  }

  /** The largest spacing at which an order costs no more than a misfit. */
  double coarsest(int order, double misfit) {
    return coarsest(order, misfit, 1);
  }

  private double coarsest(int order, double misfit, double wavesWeight) {
    DoublePredicate passes =
        h -> error(new FdResolution(analysis, h, order), wavesWeight) <= misfit;
    // From two points a wavelength at the band's edge.
    double edge = analysis.scales().band().upperEdge(Math.min(0.3, 3 * misfit));
    double high =
        Math.min(
            COARSEST_WAVENUMBER * analysis.scales().slowest() / edge,
            analysis.problem().domain().bounds().longestSide() / 6);
    double low = high;
    for (int halvings = 0; halvings < 12 && !passes.test(low); halvings++) {
      high = low;
      low /= 2;
    }
    return Planning.largest(low, high, 1.02, passes);
  }

  /** The errors that depend on the order. */
  private static double waves(FdResolution resolution) {
    return StrictMath.hypot(resolution.dispersion(), resolution.surfaces());
  }

  private static double error(FdResolution resolution) {
    return error(resolution, 1);
  }

  private static double error(FdResolution resolution, double wavesWeight) {
    return ErrorBudget.combined(
        List.of(wavesWeight * waves(resolution), resolution.interfaces(), resolution.seabed()));
  }

  /** The misfits that the grid costs, by cause. */
  SequencedMap<String, Double> errors(FdResolution resolution) {
    SequencedMap<String, Double> errors = new LinkedHashMap<>();
    // A check's higher order buys less than its estimate says, since thin slabs cannot use it.
    Refinement refinement = accuracy.refinement();
    double doubt =
        refinement.factor() < 1
            ? Math.max(1, refinement.errorScale() * waves(unrefined()) / waves(resolution))
            : 1;
    errors.put("dispersion", doubt * resolution.dispersion());
    errors.put("surfaces", doubt * resolution.surfaces());
    errors.put("interfaces", resolution.interfaces());
    errors.put("seabed", resolution.seabed());
    // The ripple falls exponentially, but the rest of a near field's error only as a power. A check
    // that counted on the first would make the run seem to converge fast.
    double most =
        refinement.factor() < 1
            ? refinement.errorScale() * nearField(unrefined())
            : Double.MAX_VALUE;
    errors.put("near_field", Math.min(most, nearField(resolution)));
    return errors;
  }

  private double nearField(FdResolution resolution) {
    return nearField.error(resolution.spacing(), resolution.grading());
  }

  /**
   * The longest step that suits the maps, and lets the band through the correction of time
   * dispersion.
   */
  double longestStep() {
    return accurateStep / accuracy.refinement().factor();
  }

  private double work(FdResolution resolution) {
    var layout =
        new GridLayout(
            analysis,
            resolution,
            FdAbsorbingDesign.of(analysis, first, resolution.spacing()),
            first);
    double step = Math.min(accurateStep, FdCflLimit.roughLimit(resolution, layout.slabs(2)));
    return layout.cost(analysis.materialRange().isLossy() ? 2 : 0)
        * (analysis.problem().sampling().end() / step + 50);
  }
}
