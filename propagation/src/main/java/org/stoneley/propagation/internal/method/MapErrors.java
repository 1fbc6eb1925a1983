package org.stoneley.propagation.internal.method;

import java.util.List;
import org.stoneley.propagation.internal.problem.Maps;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.propagation.internal.signal.Band;

/**
 * Estimates the misfit that a time step costs a problem's maps of peak or rms values, beyond what
 * it costs the traces.
 */
public record MapErrors(ProblemScales scales, boolean leapfrog) {
  /** The maps' share of the tolerance. */
  private static final double SHARE = 0.4;

  /** The share of a crest that is missed, at an angular frequency, by seeing it only at steps. */
  public static double missedCrest(double w, double step) {
    return Math.min(1, w * w * step * step / 12);
  }

  /** The error of an rms whose window is a whole number of steps. */
  public static double ofWindow(Problem problem, double step) {
    Maps maps = problem.maps();
    return maps.has(Maps.Kind.RMS_PRESSURE)
        ? step / (2 * (problem.sampling().end() - maps.start()))
        : 0;
  }

  public double error(double step) {
    Maps maps = scales.problem().maps();
    boolean peaks = maps.has(Maps.Kind.PEAK_PRESSURE) || maps.has(Maps.Kind.PGV);
    return ErrorBudget.combined(
        List.of(
            peaks ? scales.band().rms(w -> missedCrest(w, step)) : 0,
            peaks && leapfrog ? distortion(step) : 0,
            ofWindow(scales.problem(), step)));
  }

  /**
   * The longest step that keeps the maps to their share of a misfit. It is infinite with no map.
   */
  public double longestStep(double misfit) {
    if (scales.problem().maps().quantities().isEmpty()) {
      return Double.POSITIVE_INFINITY;
    }
    double period = 2 * Math.PI / scales.band().median();
    return Planning.largest(1e-4 * period, period, 1.01, step -> error(step) <= SHARE * misfit);
  }

  /**
   * The dispersion of leapfrog steps is removed from traces after the run, but not from a map. It
   * adds the phase {@code ω³ dt² t / 24}. The part of that which only delays a pulse changes no
   * peak.
   */
  private double distortion(double step) {
    Band band = scales.band();
    double mean = band.rms(w -> w * w) / band.rms(w -> w);
    double time = scales.travelTime();
    return band.rms(w ->
        Math.min(
            Planning.OUT_OF_PHASE, Math.abs(w * (w * w - mean * mean)) * step * step * time / 24));
  }
}
