package org.stoneley.formats.internal.bulletin;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One arrival in a bulletin, with its event's preferred origin. An absent number is NaN.
 *
 * @param place the file and line, for messages
 */
public record Reading(
    String place,
    Origin origin,
    StationCode station,
    String phase,
    @Nullable Instant arrival,
    double sigma) {
  /**
   * An event's place and time.
   *
   * @param depth in km
   */
  public record Origin(
      String place, String event, double latitude, double longitude, double depth, Instant time) {
    /** The time of an origin that has none. */
    public static final Instant UNDATED = Instant.MIN;
  }
}
