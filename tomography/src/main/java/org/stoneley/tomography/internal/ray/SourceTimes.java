package org.stoneley.tomography.internal.ray;

import org.stoneley.base.Vec3;

/**
 * Travel times with their derivatives at the source, which is all that location needs of a ray. In
 * a radial model local arrivals come from {@link LocalRays}, and all others are bent. It serves one
 * thread.
 */
public final class SourceTimes {
  private final LocalRays local;
  private final Tracer tracer;
  private final boolean radial;
  private RayStatus status = RayStatus.OK;

  public SourceTimes(RayMedium medium) {
    local = new LocalRays(medium);
    tracer = new Tracer(medium);
    radial = medium.reference().isRadial();
  }

  public LocalRays.End end(Vec3 point) {
    return local.end(point);
  }

  /**
   * Seconds, or NaN if there is no ray. A phase whose branch does not exist is taken without it.
   *
   * @param moves gets the time's derivatives for a move of the source north, east and down, in s/km
   */
  public double time(
      SeismicPhase phase, LocalRays.End source, LocalRays.End station, double[] moves) {
    status = RayStatus.OK;
    double time = radial ? local.time(phase, source, station, moves) : Double.NaN;
    if (!Double.isNaN(time)) {
      return time;
    }
    Tracer.Outcome outcome = tracer.trace(phase, source.point(), station.point());
    status = outcome.status();
    TracedRay ray = outcome.ray();
    if (ray == null) {
      SeismicPhase plain = phase.withoutBranch();
      return plain.equals(phase) ? Double.NaN : time(plain, source, station, moves);
    }
    System.arraycopy(ray.sourceDerivatives(), 0, moves, 0, 3);
    return ray.time();
  }

  /** How the last call of {@link #time} went. */
  public RayStatus status() {
    return status;
  }
}
