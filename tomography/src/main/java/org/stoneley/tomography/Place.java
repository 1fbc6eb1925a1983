package org.stoneley.tomography;

import java.util.List;
import org.stoneley.formats.BadInputException;
import org.stoneley.tomography.internal.picks.Pick;
import org.stoneley.tomography.internal.picks.PickTable;
import org.stoneley.tomography.internal.picks.Position;

/**
 * A point in the Earth.
 *
 * <pre>{@code
 * Place station = new Place(48.2, 11.3, -0.6);
 * }</pre>
 *
 * @param latitude geographic, in degrees north
 * @param longitude in degrees east
 * @param depthKm below sea level, so that a station on land has a negative one
 */
public record Place(double latitude, double longitude, double depthKm) {
  /**
   * @throws BadInputException if there is no such point
   */
  public Place {
    if (!(Math.abs(latitude) <= 90
        && Double.isFinite(longitude)
        && depthKm > -100
        && depthKm < 6400)) {
      throw new BadInputException(
          "Latitude %s, longitude %s and depth %s km is no place in the Earth."
              .formatted(latitude, longitude, depthKm));
    }
  }

  static List<Place> stationsOf(PickTable table) {
    return table.picks().stream().map(Pick::site).distinct().map(Place::of).toList();
  }

  static Place of(Position position) {
    return new Place(position.latitude(), position.longitude(), position.depth());
  }
}
