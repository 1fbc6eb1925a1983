package org.stoneley.tomography.internal.picks;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;
import org.stoneley.earth.internal.model.Wave;
import org.stoneley.tomography.internal.ray.RayStatus;
import org.stoneley.tomography.internal.ray.SeismicPhase;

/**
 * One phase's arrival from an event at a station: a row of a {@link PickTable}.
 *
 * @param event its event's number in the table
 * @param time seconds from the event's zero, or a residual, or NaN
 * @param sigma the stated error in seconds, or NaN
 */
public record Pick(
    int event,
    String station,
    Position site,
    String phaseName,
    @Nullable SeismicPhase phase,
    double time,
    double sigma)
    implements Serializable {
  /** The site of a station whose place is neither known nor needed. */
  public static final Position NO_SITE = new Position(0, 0, 0);

  /** The stated error or, without one, a second for a first P and two for the rest. */
  public double error() {
    if (sigma > 0) {
      return sigma;
    }
    return phase != null
            && phase.up() == Wave.P
            && phase.upFirst() == null
            && !phase.twice()
            && phase.withoutBranch().bottom() == SeismicPhase.Bottom.FIRST
        ? 1
        : 2;
  }

  public Pick at(double seconds) {
    return new Pick(event, station, site, phaseName, phase, seconds, sigma);
  }

  /** The same with no phase, so that it gets no ray. */
  public Pick withoutPhase() {
    return new Pick(event, station, site, phaseName, null, time, sigma);
  }

  public Pick withSigma(double seconds) {
    return new Pick(event, station, site, phaseName, phase, time, seconds);
  }

  /** Why the pick cannot be compared with a ray, or OK. */
  public RayStatus readiness() {
    return phase == null
        ? RayStatus.UNKNOWN_PHASE
        : Double.isNaN(time) ? RayStatus.NO_TIME : RayStatus.OK;
  }
}
