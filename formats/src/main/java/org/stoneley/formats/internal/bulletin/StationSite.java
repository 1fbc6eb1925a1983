package org.stoneley.formats.internal.bulletin;

import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.internal.Numbers;

/**
 * Where a station or a sensor stood during an epoch.
 *
 * @param place the file and line, for messages
 * @param elevation the sensor's own, in metres above sea level, or NaN if it is not known
 * @param burial the sensor's depth in metres below the ground
 */
public record StationSite(
    String place,
    StationCode code,
    double latitude,
    double longitude,
    double elevation,
    double burial,
    Epoch epoch) {
  private static final double METRES_IN_DEGREE = 111_195;

  /** From one instant up to another, which is not included. */
  public record Epoch(Instant start, Instant end) {
    static final Epoch ALWAYS = new Epoch(Instant.MIN, Instant.MAX);
    private static final Instant FAR_AHEAD = Instant.parse("2200-01-01T00:00:00Z");

    static Epoch of(@Nullable Instant start, @Nullable Instant end) {
      return new Epoch(start == null ? Instant.MIN : start, end == null ? Instant.MAX : end);
    }

    /** The part of it that lies within another. */
    Epoch within(Epoch other) {
      return new Epoch(
          start.isAfter(other.start) ? start : other.start,
          end.isBefore(other.end) ? end : other.end);
    }

    boolean overlaps(Epoch other) {
      return start.isBefore(other.end) && other.start.isBefore(end);
    }

    boolean covers(Instant when) {
      return !when.isBefore(start) && when.isBefore(end);
    }

    /** The whole seconds by which an instant misses it. */
    long distance(Instant when) {
      long second = when.getEpochSecond();
      return covers(when)
          ? -1
          : Math.max(start.getEpochSecond() - second, second - end.getEpochSecond());
    }

    /** Data centres write years such as 2599 for an epoch that has not ended. */
    boolean isOpenEnded() {
      return end.isAfter(FAR_AHEAD);
    }

    @Override
    public String toString() {
      return (start.equals(Instant.MIN) ? "" : " from " + start)
          + (isOpenEnded() ? "" : " until " + end);
    }
  }

  StationSite during(Epoch other) {
    return new StationSite(place, code, latitude, longitude, elevation, burial, other);
  }

  /** The sensor's elevation, with the ground at sea level where its own is not known. */
  public double height() {
    return Double.isNaN(elevation) ? 0 - burial : elevation;
  }

  /** Metres to another site, accurate where they are close. */
  double distance(StationSite other) {
    double east =
        Math.IEEEremainder(longitude - other.longitude, 360) * Math.cos(Math.toRadians(latitude));
    return Math.hypot(
        METRES_IN_DEGREE * Math.hypot(latitude - other.latitude, east), height() - other.height());
  }

  @Override
  public String toString() {
    return "%s at %s, %s, %s m%s"
        .formatted(
            code,
            Numbers.number(latitude),
            Numbers.number(longitude),
            Numbers.number(height()),
            epoch);
  }
}
