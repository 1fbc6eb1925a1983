package org.stoneley.waves.internal.kspace.plan;

import java.util.List;
import org.stoneley.waves.internal.kspace.physics.Medium;
import org.stoneley.waves.internal.method.ErrorBudget;
import org.stoneley.waves.internal.problem.Maps;

/** The limit and the error of a time step, on a grid of some spacing. */
record Stepping(Survey survey, double spacing) {
  /** The largest phase of any wave in half a step. Beyond it the absorbing layers grow unstable. */
  private static final double WIDEST_PHASE = 1.1;

  /** Room for rounding, and for the speed that nonlinearity adds. */
  private static final double SAFETY = 0.95;

  /** Makes the phase errors of the slowest and the fastest waves equal and opposite. */
  double referenceSpeed() {
    Range speed = survey.fluids.speed();
    return speed.ratio() == 1
        ? speed.least()
        : Math.sqrt(2)
            * speed.least()
            * speed.most()
            / StrictMath.hypot(speed.least(), speed.most());
  }

  private double largestWavenumber() {
    return Math.sqrt(3) * Math.PI / spacing;
  }

  double longest() {
    return Planner.largest(
        2 * WIDEST_PHASE / (referenceSpeed() * largestWavenumber()), this::isStable);
  }

  /** By the growth of the shortest wave, with the loss and dispersion of a power law. */
  private boolean isStable(double step) {
    double k = largestWavenumber();
    double c = survey.fluids.boundingSpeed();
    double y = survey.problem.absorptionPower();
    double loss = survey.fluids.absorption() == 0 ? 0 : 2 * nepers(c * k) / k;
    double stiffer = 1 + loss * (2 / (c * k * step) + Math.abs(StrictMath.tan(Math.PI * y / 2)));
    return c * Math.sqrt(stiffer) * StrictMath.sin(referenceSpeed() * k * step / 2)
        <= SAFETY * referenceSpeed();
  }

  /** The strongest absorption, a metre. */
  double nepers(double frequency) {
    double y = survey.problem.absorptionPower();
    return Medium.PowerLaw.nepers(survey.fluids.absorption(), y) * StrictMath.pow(frequency, y);
  }

  double error(double step) {
    Range speed = survey.fluids.speed();
    double mismatch = 1 - StrictMath.pow(referenceSpeed() / speed.most(), 2);
    double time = survey.travelTime;
    // Away from the reference speed, waves keep a part of leapfrog's dispersion.
    double dispersion =
        survey.misfit(w -> Math.min(1.5, mismatch * (3 + w * time) * w * w * step * step / 24));
    // The loss, and the density that carries a wave, are taken half a step early.
    double lag =
        survey.fluids.absorption() == 0
            ? 0
            : survey.misfit(
                w -> Math.min(3, nepers(w) * speed.least() * time) * Math.min(1, w * step / 2));
    double steepening =
        survey.ofHarmonics(w -> Math.min(1, w * step / 8 + w * w * step * step / 12));
    // A map sees a crest only at the steps.
    double missed =
        survey.problem.maps().has(Maps.Kind.PEAK_PRESSURE)
            ? survey.misfit(w -> Math.min(1, w * w * step * step / 16))
            : 0;
    return ErrorBudget.combined(List.of(dispersion, lag, steepening, missed));
  }
}
