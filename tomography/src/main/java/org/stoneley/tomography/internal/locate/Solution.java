package org.stoneley.tomography.internal.locate;

import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;
import org.stoneley.tomography.internal.picks.Position;
import org.stoneley.tomography.internal.ray.RayStatus;

/**
 * The result of locating one event: its hypocentre and origin time, their errors, and each pick's
 * fit.
 *
 * @param position null if it could not be located
 * @param time seconds from the event's zero
 * @param gap the widest azimuth without a used station, in degrees
 * @param fits one for each of the event's picks, in order
 */
public record Solution(
    Outcome outcome,
    @Nullable Position position,
    double time,
    Errors errors,
    double rms,
    double gap,
    List<Fit> fits)
    implements Serializable {
  public enum Outcome {
    OK,
    /** The picks would fit better at a depth that the ground does not allow. */
    DEPTH_AT_BOUND,
    /**
     * The picks put it above every station near it, where the model shows no ground either: in a
     * summit, over boreholes, in the air or in the sea.
     */
    ABOVE_STATIONS,
    /** Fewer usable picks than unknowns, or fewer than three stations. */
    TOO_FEW_PICKS,
    /** The last origin is given, but it was still moving. */
    NOT_CONVERGED;

    /** Whether the origin is the best that the ground allows. */
    public boolean isSettled() {
      return this != TOO_FEW_PICKS && this != NOT_CONVERGED;
    }

    public String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Half-widths at 95% confidence, in km and s, and the major axis's azimuth in degrees. */
  public record Errors(double major, double minor, double azimuth, double depth, double time)
      implements Serializable {
    static final Errors UNKNOWN =
        new Errors(Double.NaN, Double.NaN, Double.NaN, Double.NaN, Double.NaN);
  }

  /** How a pick fits. Its weight runs from 0 for an outlier to 1, and angles are in degrees. */
  public record Fit(
      RayStatus status, double residual, double weight, double distance, double azimuth)
      implements Serializable {
    static Fit unused(RayStatus status) {
      return new Fit(status, Double.NaN, 0, Double.NaN, Double.NaN);
    }
  }

  /** The widest angle between some azimuths in degrees, of which there is at least one. */
  public static double gap(DoubleStream directions) {
    double[] azimuths = directions.sorted().toArray();
    double gap = azimuths[0] + 360 - azimuths[azimuths.length - 1];
    for (int i = 1; i < azimuths.length; i++) {
      gap = Math.max(gap, azimuths[i] - azimuths[i - 1]);
    }
    return gap;
  }

  public int picksUsed() {
    return (int) fits.stream().filter(fit -> fit.weight() > 0).count();
  }
}
