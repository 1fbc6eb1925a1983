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
    /** No other event is tied to it by enough differential times, so it keeps its place. */
    TOO_FEW_LINKS,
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
    public static final Errors UNKNOWN =
        new Errors(Double.NaN, Double.NaN, Double.NaN, Double.NaN, Double.NaN);

    /**
     * From a covariance of north, east, down and time, row by row (Flinn 1965).
     *
     * @param freedom the degrees of freedom with which that is known, which may be infinite
     */
    public static Errors of(double[] c, double freedom) {
      // Twice the F distribution's 95% point for two unknowns, and Student's t by Fisher's series.
      double area =
          Double.isInfinite(freedom)
              ? -2 * Math.log(0.05)
              : freedom * (Math.pow(0.05, -2 / freedom) - 1);
      double line = 1.95996 + (2.37227 + (2.8225 + 2.5559 / freedom) / freedom) / freedom;
      double mean = (c[0] + c[5]) / 2;
      double half = Math.hypot((c[0] - c[5]) / 2, c[1]);
      return new Errors(
          Math.sqrt(area * (mean + half)),
          Math.sqrt(area * Math.max(mean - half, 0)),
          (Math.toDegrees(Math.atan2(2 * c[1], c[0] - c[5]) / 2) + 180) % 180,
          line * Math.sqrt(c[10]),
          line * Math.sqrt(c[15]));
    }
  }

  /** How a pick fits. Its weight runs from 0 for an outlier to 1, and angles are in degrees. */
  public record Fit(
      RayStatus status, double residual, double weight, double distance, double azimuth)
      implements Serializable {
    public static Fit unused(RayStatus status) {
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
