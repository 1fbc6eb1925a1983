package org.stoneley.base;

import java.io.Serializable;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A pick, with what is known of its event and its station. It carries picks from the readers of
 * {@code org.stoneley.tomography.Picks} to the templates and delays of {@code org.stoneley.signal}.
 *
 * <pre>{@code
 * var p = new PhaseArrival("main", "BW.UH1", "P", Instant.parse("2010-05-27T16:24:33.21Z"), 0.02, null, null);
 * }</pre>
 *
 * @param sigma the pick's error in seconds, or NaN
 */
public record PhaseArrival(
    String event,
    String station,
    String phase,
    Instant time,
    double sigma,
    @Nullable Hypocentre origin,
    @Nullable Site site)
    implements Serializable {
  /** An event's place, in degrees and in km below sea level, and its origin time. */
  public record Hypocentre(double latitude, double longitude, double depthKm, Instant time)
      implements Serializable {}

  /** A station's place, in degrees and in metres above sea level. */
  public record Site(double latitude, double longitude, double elevationM)
      implements Serializable {}
}
