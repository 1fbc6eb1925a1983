package org.stoneley.propagation.internal.method;

import org.stoneley.propagation.internal.problem.AcquisitionExtent;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.propagation.internal.signal.Band;

/**
 * The scales that set the resolution of any method: the band of the seismograms, the speed of the
 * slowest wave, and the longest time that a recorded wave travels. The first two give the shortest
 * wavelength. The third gives the number of wavelengths over which phase errors add up.
 *
 * @param slowest the speed of the slowest wave in m/s, surface waves included
 * @param travelTime in seconds
 */
public record ProblemScales(
    Problem problem,
    Medium medium,
    Band band,
    AcquisitionExtent extent,
    double slowest,
    double travelTime) {
  /** The speed of a Rayleigh or Scholte wave, over that of the slowest body wave. */
  private static final double GUIDED_SPEED = 0.9;

  /**
   * The kinds of wave that a model carries.
   *
   * @param uniform whether it is one material under a flat top
   * @param solidSurface whether a solid has a free surface
   * @param ghosts whether a fluid has a free surface, which reflects with the opposite sign
   */
  public record Medium(WaveSpeeds speeds, boolean uniform, boolean solidSurface, boolean ghosts) {
    /** Whether Rayleigh or Scholte waves can run. */
    public boolean guided() {
      return solidSurface || (speeds.solid() && speeds.fluid());
    }

    /**
     * The most time derivatives that a path adds to a pulse, which shift its band upwards. A ghost
     * adds one, and a guided wave a half.
     */
    public double tilt() {
      return ghosts ? 1 : guided() || !uniform ? 0.5 : 0;
    }

    /** How many times longer the slowest wave takes than the slowest body wave. */
    public double slowing() {
      return guided() ? 1 / GUIDED_SPEED : 1;
    }
  }

  /** Among reflectors, a recorded wave is taken to cross the domain twice. */
  public static ProblemScales of(Problem problem, Medium medium) {
    return of(problem, medium, medium.tilt());
  }

  /** For a planner with its own estimate of {@link Medium#tilt}. */
  public static ProblemScales of(Problem problem, Medium medium, double tilt) {
    AcquisitionExtent extent = AcquisitionExtent.of(problem);
    if (!problem.maps().ofPressure().isEmpty()) {
      extent = extent.toEverywhere();
    }
    double slowest = medium.speeds.slowest() * (medium.guided() ? GUIDED_SPEED : 1);
    return new ProblemScales(problem, medium, Band.of(problem, tilt), extent, slowest, 0)
        .withPath(medium.uniform ? extent.longestPath() : 2 * problem.domain().diagonal());
  }

  /** With another longest path, in metres. It is infinite where no side absorbs. */
  public ProblemScales withPath(double path) {
    return withTravelTime(Math.clamp(recordLength(), 0, path / slowest));
  }

  public ProblemScales withTravelTime(double seconds) {
    return new ProblemScales(problem, medium, band, extent, slowest, seconds);
  }

  /** With a wave of this speed too, such as the flexural wave of a plate. */
  public ProblemScales withWave(double speed) {
    return new ProblemScales(problem, medium, band, extent, Math.min(slowest, speed), travelTime);
  }

  /** With every point of the domain as a receiver. The travel time stays as it is. */
  public ProblemScales toEverywhere() {
    return new ProblemScales(problem, medium, band, extent.toEverywhere(), slowest, travelTime);
  }

  public WaveSpeeds speeds() {
    return medium.speeds;
  }

  public double fastest() {
    return medium.speeds.fastest();
  }

  /** The seconds from the first wave's onset to the last sample. */
  public double recordLength() {
    return problem.sampling().end() - problem.onset();
  }

  /** The metres that the fastest wave runs within the record. */
  public double furthest() {
    return fastest() * recordLength();
  }
}
