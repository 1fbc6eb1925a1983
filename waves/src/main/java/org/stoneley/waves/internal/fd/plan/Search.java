package org.stoneley.waves.internal.fd.plan;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.SequencedMap;
import java.util.function.DoublePredicate;
import java.util.stream.IntStream;
import org.stoneley.waves.internal.method.Accuracy;
import org.stoneley.waves.internal.method.ErrorBudget;
import org.stoneley.waves.internal.method.Planning;
import org.stoneley.waves.internal.signal.TimeDispersion;

/**
 * Finds the spacing and order that meet a tolerance for the least work.
 *
 * <p>The waves are always resolved. Errors that shrink slowly, at a staircase or right beside a
 * source, could ask for any amount of work, so they get a bounded amount, and a warning past it.
 */
final class Search {
  /** The shares of the tolerance. With the absorbing layers', their squares add to under 1. */
  static final double ATTENUATION_SHARE = 0.3;

  private static final double GRID_SHARE = 0.8;

  /** Slow errors may multiply the work by this, or raise it to some minutes of one core. */
  private static final double MOST_EXTRA_WORK = 16;

  private static final double FREE_NANOSECONDS = 1.2e11;

  private final Survey survey;
  private final Accuracy accuracy;
  private final NearField nearField;

  Search(Survey survey, Accuracy accuracy) {
    this.survey = survey;
    this.accuracy = accuracy;
    nearField = new NearField(survey);
  }

  NearField nearField() {
    return nearField;
  }

  Resolution best() {
    IntStream orders =
        accuracy.order().isPresent()
            ? accuracy.order().stream()
            : IntStream.rangeClosed(2, 8).map(radius -> 2 * radius);
    if (accuracy.spacing().isPresent()) {
      // The lowest order that is good enough, or else about as good as any.
      var all =
          orders
              .mapToObj(o -> new Resolution(survey, accuracy.spacing().getAsDouble(), o))
              .toList();
      double least = all.stream().mapToDouble(this::error).min().orElseThrow();
      double enough = Math.max(budget() / 2, 1.15 * least);
      return all.stream().filter(r -> error(r) <= enough).findFirst().orElseThrow();
    }
    var waves = orders.mapToObj(o -> new Resolution(survey, coarsest(o, false), o)).toList();
    double least = waves.stream().mapToDouble(this::work).min().orElseThrow();
    double allowed = Math.max(MOST_EXTRA_WORK * least, FREE_NANOSECONDS);
    double finest = largest(h -> work(new Resolution(survey, h, 8)) > allowed);
    double cells = NearField.cellsFor(budget() / 2, survey.form());
    double nearest = nearField.closestBeyond(cells * finest) / cells;
    return waves.stream()
        .map(r -> {
          double wanted = Math.min(coarsest(r.order(), true), nearest);
          return new Resolution(survey, Math.min(r.spacing(), Math.max(wanted, finest)), r.order());
        })
        .min(Comparator.comparingDouble(r -> work(r) * Math.max(1, error(r) / budget())))
        .orElseThrow();
  }

  private double budget() {
    return GRID_SHARE * accuracy.tolerance();
  }

  /** The largest spacing at which an order meets the budget, with or without the interfaces. */
  double coarsest(int order, boolean interfaces) {
    return largest(h -> {
      var r = new Resolution(survey, h, order);
      return (interfaces ? error(r) : StrictMath.hypot(r.dispersion(), r.surfaces())) <= budget();
    });
  }

  /**
   * Bisects for the largest spacing that passes, from two points a wavelength at the band's edge.
   */
  private double largest(DoublePredicate passes) {
    double edge = survey.band().upperEdge(Math.min(0.3, 3 * accuracy.tolerance()));
    double box = survey.problem().domain().bounds().longestSide();
    double high = Math.min(2.5 * survey.slowest() / edge, box / 8);
    double low = high;
    for (int halvings = 0; halvings < 12 && !passes.test(low); halvings++) {
      high = low;
      low /= 2;
    }
    return Planning.largest(low, high, 1.01, passes);
  }

  private double error(Resolution resolution) {
    return ErrorBudget.combined(errors(resolution).values());
  }

  /** The misfits that the grid costs, by cause. */
  SequencedMap<String, Double> errors(Resolution resolution) {
    SequencedMap<String, Double> errors = new LinkedHashMap<>();
    errors.put("dispersion", resolution.dispersion());
    errors.put("surfaces", resolution.surfaces());
    errors.put("interfaces", resolution.interfaces());
    return errors;
  }

  /** The longest step that lets the whole band through the correction of time dispersion. */
  double longestStep() {
    return TimeDispersion.longestStep(survey.band(), accuracy.tolerance());
  }

  private double work(Resolution resolution) {
    var absorption = new Absorption(survey, accuracy, resolution.spacing());
    var layout = new Layout(survey, resolution, absorption, accuracy);
    double step = Math.min(longestStep(), Stability.roughLimit(resolution, layout.slabs(2)));
    double zones = 1;
    for (int axis = 0; axis < 3; axis++) {
      zones += Math.min(1, 2.0 * absorption.cells(axis) / layout.cells(axis));
    }
    double cost = survey.form().cost(resolution.order(), survey.extremes().isLossy() ? 2 : 0);
    return layout.points() * zones * cost * (survey.problem().sampling().end() / step + 50);
  }
}
