package org.stoneley.waves.internal.fd.plan;

import java.util.DoubleSummaryStatistics;
import java.util.OptionalInt;
import java.util.stream.DoubleStream;
import org.stoneley.waves.internal.fd.physics.AbsorbingLayers;
import org.stoneley.waves.internal.method.Accuracy;
import org.stoneley.waves.internal.problem.Source;

/**
 * Sizes the absorbing layers of each axis.
 *
 * <p>A layer that returns R of a wave head on returns {@code R^cos θ} at an angle, so the most
 * grazing path between the sources and receivers sets the strength. The grid itself reflects where
 * the damping grows fast from cell to cell, and that sets the thickness.
 */
final class Absorption {
  private static final int THICKEST = 40;

  private final Survey survey;
  private final OptionalInt fixed;
  private final double target;
  private final double spacing;

  Absorption(Survey survey, Accuracy accuracy, double spacing) {
    this.survey = survey;
    this.spacing = spacing;
    fixed = accuracy.absorbingPoints();
    target = Math.min(accuracy.tolerance(), 0.1) / 8;
  }

  boolean isFixed() {
    return fixed.isPresent();
  }

  int cells(int axis) {
    int cells = fixed.orElse(6);
    while (fixed.isEmpty() && cells < THICKEST && gridEcho(axis, cells) > target) {
      cells++;
    }
    return cells;
  }

  /** The misfit that the layers are expected to cost. */
  double error() {
    double worst = 0;
    for (int axis = 0; axis < 3; axis++) {
      worst = Math.max(worst, gridEcho(axis, cells(axis)));
    }
    return Math.min(1, StrictMath.hypot(target, worst));
  }

  private double gridEcho(int axis, int cells) {
    // The damping suits the fastest wave, so slower ones meet it more abruptly.
    double spread = Math.sqrt(survey.extremes().fastest() / survey.extremes().slowest());
    return 0.25 * strength(axis, cells) * spread / (cells * cells * cells);
  }

  /** {@code -ln R}. */
  private double strength(int axis, int cells) {
    double furthest = survey.extremes().fastest() * survey.problem().sampling().end();
    return -StrictMath.log(target / 2) / survey.spread().grazing(axis, cells * spacing, furthest);
  }

  AbsorbingLayers.Side side(int axis, boolean high, int cells, double cell) {
    double damping = 1.5 * survey.extremes().fastest() * strength(axis, cells) / (cells * cell);
    return new AbsorbingLayers.Side(axis, high, cells, damping);
  }

  /** When the slowest wave could have crossed the box and come back, after the sources' end. */
  double dragAfter() {
    if (survey.form() != Form.ELASTIC || survey.isUniform()) {
      return Double.POSITIVE_INFINITY;
    }
    DoubleSummaryStatistics active =
        survey.problem().sources().stream()
            .map(Source::wavelet)
            .flatMapToDouble(wavelet -> DoubleStream.of(wavelet.onset(), wavelet.end()))
            .summaryStatistics();
    double time = active.getMax() + survey.roundTrip();
    return time < survey.problem().sampling().end()
        ? time - Math.min(0, active.getMin())
        : Double.POSITIVE_INFINITY;
  }

  /** Below the band, where damping gives way to stretching, which keeps long runs stable. */
  double shift() {
    return 0.5 * survey.band().lowerEdge(0.1);
  }
}
