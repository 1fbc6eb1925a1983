package org.stoneley.formats.internal.bulletin;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A station or one of its channels, as far as a file names it.
 *
 * @param network empty if it is not given
 * @param location null if it is not given, since an empty one is a code
 * @param channel empty if it is not given
 */
public record StationCode(
    String network, String station, @Nullable String location, String channel) {
  public StationCode {
    location = Objects.equals(location, "--") ? "" : location;
  }

  public static StationCode of(String network, String station) {
    return new StationCode(network, station, null, "");
  }

  /** A channel of this station. */
  public StationCode at(@Nullable String location, String channel) {
    return new StationCode(network, station, location, channel);
  }

  /** Takes apart a station's name of the form {@code NET.STA}, or up to {@code NET.STA.LOC.CHA}. */
  StationCode split() {
    List<String> parts = List.of(station.split("\\.", -1));
    return parts.size() < 2 || parts.size() > 4
        ? this
        : new StationCode(
            parts.get(0).isEmpty() ? network : parts.get(0),
            parts.get(1),
            parts.size() > 2 ? parts.get(2) : location,
            parts.size() > 3 ? parts.get(3) : channel);
  }

  /** The station with its network, if it has one. */
  public String qualified() {
    return network.isEmpty() ? station : network + "." + station;
  }

  @Override
  public String toString() {
    return location == null
        ? qualified() + (channel.isEmpty() ? "" : " " + channel)
        : String.join(".", network, station, location) + (channel.isEmpty() ? "" : "." + channel);
  }
}
