package org.stoneley.propagation.internal.kspace.plan;

import java.util.List;
import org.stoneley.propagation.internal.method.ErrorBudget;
import org.stoneley.propagation.internal.method.MapErrors;
import org.stoneley.propagation.internal.method.Planning;
import org.stoneley.propagation.internal.problem.Maps;

/** The CFL limit of a k-space run at one spacing, and the misfit that a time step would cost. */
record Stepping(KSpaceSpectrum spectrum, PowerLawFit loss, double spacing) {
  /** The largest phase of any wave in half a step. Beyond it the absorbing layers grow unstable. */
  private static final double WIDEST_PHASE = 1.1;

  /** Room for rounding, and for the speed that nonlinearity adds. */
  private static final double SAFETY = 0.95;

  /** A wave that has lost more than this no longer counts in a misfit. */
  private static final double MOST_NEPERS = 3;

  /** Makes the phase errors of the slowest and the fastest waves equal and opposite. */
  double referenceSpeed() {
    PropertyRange speed = spectrum.fluids.speed();
    return speed.ratio() == 1
        ? speed.least()
        : Math.sqrt(2)
            * speed.least()
            * speed.most()
            / StrictMath.hypot(speed.least(), speed.most());
  }

  private double largestWavenumber() {
    return Math.sqrt(spectrum.problem.domain().axes().size()) * Math.PI / spacing;
  }

  double longest() {
    return KSpacePlanner.largest(
        2 * WIDEST_PHASE / (referenceSpeed() * largestWavenumber()), this::isStable);
  }

  /** The CFL condition of the shortest wave, in the unrelaxed fluid. */
  private boolean isStable(double step) {
    double fastest = spectrum.fluids.boundingSpeed() * Math.sqrt(loss.stiffening());
    return fastest * StrictMath.sin(referenceSpeed() * largestWavenumber() * step / 2)
        <= SAFETY * referenceSpeed();
  }

  double error(double step) {
    PropertyRange speed = spectrum.fluids.speed();
    double mismatch = 1 - StrictMath.pow(referenceSpeed() / speed.most(), 2);
    double time = spectrum.scales.travelTime();
    // Away from the reference speed, waves keep a part of leapfrog's dispersion.
    double dispersion =
        spectrum.misfit(w ->
            Math.min(Planning.OUT_OF_PHASE, mismatch * (3 + w * time) * w * w * step * step / 24));
    // The k-space correction and the trapezoid rule each misjudge the loss by (ω dt)²/12.
    double lag =
        spectrum.misfit(w ->
            Math.min(MOST_NEPERS, spectrum.decayRate(w) * time)
                * Math.min(1, w * w * step * step / 6));
    // The density that carries a wave is taken half a step early.
    double steepening =
        spectrum.ofHarmonics(w -> Math.min(1, w * step / 8 + w * w * step * step / 12));
    // A map sees a crest only at the steps.
    double missed =
        spectrum.problem.maps().has(Maps.Kind.PEAK_PRESSURE)
            ? spectrum.misfit(w -> MapErrors.missedCrest(w, step))
            : 0;
    double window = MapErrors.ofWindow(spectrum.problem, step);
    return ErrorBudget.combined(List.of(dispersion, lag, steepening, missed, window));
  }
}
