package org.stoneley.tomography.internal.picks;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.bulletin.StationList;
import org.stoneley.formats.internal.bulletin.Times;
import org.stoneley.formats.internal.io.Inputs;
import org.stoneley.tomography.internal.ray.Phase;

/** Checks picks one by one, whatever their file, and gathers them by event. */
final class Gatherer {
  private static final double DEEPEST = 2800;
  private static final double HIGHEST = 9;

  /** No traced phase takes longer, in seconds. Readings of other phases may. */
  private static final double LONGEST = 86_400;

  private final Need need;
  private final @Nullable StationList stations;
  private final Map<Object, Integer> numbers = new HashMap<>();
  private final Map<String, Optional<Phase>> phases = new HashMap<>();
  private final Map<Position, Position> sites = new HashMap<>();
  private final List<Event> events = new ArrayList<>();
  private final List<Pick> picks = new ArrayList<>();
  private final List<String> rows = new ArrayList<>();

  Gatherer(Need need, @Nullable StationList stations) {
    this.need = need;
    this.stations = stations;
  }

  static Position hypocentre(String place, double latitude, double longitude, double depth) {
    if (!(depth >= -HIGHEST && depth <= DEEPEST)) {
      throw error(
          place, "the event's depth is %s km. Give km below sea level, from -9 to 2800.", depth);
    }
    return position(place, "event", latitude, longitude, depth);
  }

  static Position site(String place, double latitude, double longitude, double elevation) {
    if (!(elevation <= 1000 * HIGHEST && elevation >= -1000 * DEEPEST)) {
      throw error(
          place,
          "the station's elevation is %s m. Give metres above sea level, up to 9000.",
          elevation);
    }
    return position(place, "station", latitude, longitude, -elevation / 1000);
  }

  private static Position position(
      String place, String what, double latitude, double longitude, double depth) {
    if (!(Math.abs(latitude) <= 90)) {
      throw error(
          place,
          "the "
              + what
              + "'s latitude is %s. Give degrees from -90 to 90, and check that latitude and longitude are not swapped.",
          latitude);
    }
    if (!(Math.abs(longitude) <= 360)) {
      throw error(
          place,
          "the " + what + "'s longitude is %s. Give degrees east, from -360 to 360.",
          longitude);
    }
    return new Position(latitude, longitude, depth);
  }

  private static BadInputException error(String place, String problem, double value) {
    return new BadInputException(place + ": " + problem.formatted(Inputs.number(value)));
  }

  /** Looks a station up. It is null only if the list is absent and no site is needed. */
  @Nullable Position find(String place, String station, @Nullable Instant when) {
    if (stations == null && need == Need.NOTHING) {
      return null;
    }
    if (stations == null) {
      throw new BadInputException(
          "%s: the station '%s' has no coordinates. Give them with --stations FILE."
              .formatted(place, station));
    }
    StationList.Site site =
        stations
            .find(station, when)
            .orElseThrow(() ->
                new BadInputException(
                    "%s: the station '%s' is not in the list of stations. Add it there, or remove the pick."
                        .formatted(place, station)));
    return site(site.place(), site.latitude(), site.longitude(), site.elevation());
  }

  /** An event's number. One without a name is known by its origin. */
  int number(String place, Event event) {
    // For rays alone, rows need not agree on an event.
    Object key =
        event.name().isEmpty() || need == Need.RAYS || need == Need.NOTHING ? event : event.name();
    int number = numbers.computeIfAbsent(key, _ -> events.size());
    if (number == events.size()) {
      events.add(
          event.name().isEmpty()
              ? new Event(Integer.toString(number + 1), event.position(), event.zero())
              : event);
    } else if (need == Need.TRAVEL_TIMES
        && !event.name().isEmpty()
        && !events.get(number).equals(event)) {
      boolean blank = (event.position() == null) != (events.get(number).position() == null);
      throw new BadInputException(
          (blank
                  ? "%s: the event '%s' has a position in only one of this row and its first. Fill the empty cells."
                  : "%s: the event '%s' has another origin here than in its first row. Make them agree, or rename one.")
              .formatted(place, event.name()));
    }
    return number;
  }

  /** Seconds from an event's zero, or NaN. */
  double since(int event, @Nullable Instant arrival) {
    return arrival == null ? Double.NaN : Times.seconds(events.get(event).zero(), arrival);
  }

  void add(
      String place,
      int event,
      String station,
      @Nullable Position site,
      String phase,
      double time,
      double sigma,
      List<String> cells) {
    if (sigma <= 0 && (need == Need.TRAVEL_TIMES || need == Need.ARRIVALS)) {
      throw error(place, "the pick's error is %s s. Give one above 0, or none.", sigma);
    }
    if (need == Need.TRAVEL_TIMES && Math.abs(time) > LONGEST) {
      throw error(place, "the arrival is %s s after the origin. Check both dates.", time);
    }
    Position at =
        sites.computeIfAbsent(site == null ? new Position(0, 0, 0) : site, first -> first);
    String name =
        station.isEmpty()
            ? Inputs.number(at.latitude()) + "/" + Inputs.number(at.longitude())
            : station;
    picks.add(
        new Pick(
            event,
            name.intern(),
            at,
            phase.intern(),
            phases.computeIfAbsent(phase, Phase::named).orElse(null),
            time,
            sigma));
    rows.add(String.join(PickTable.JOINT, cells));
  }

  PickTable table(Path file, List<String> header, boolean relative) {
    if (picks.isEmpty()) {
      throw new BadInputException(file + " holds no picks. Add a row for each.");
    }
    return new PickTable(events, picks, relative, header, rows);
  }
}
