package org.stoneley.tomography.internal.picks;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.internal.Numbers;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.bulletin.StationCode;
import org.stoneley.formats.internal.bulletin.StationList;
import org.stoneley.formats.internal.bulletin.StationSite;
import org.stoneley.formats.internal.bulletin.Times;
import org.stoneley.tomography.internal.ray.SeismicPhase;

/** Checks picks one by one, whatever their file, and gathers them by event. */
public final class PickTableBuilder {
  private static final double DEEPEST = 2800;
  private static final double HIGHEST = 9;

  /** No traced phase takes longer, in seconds. Readings of other phases may. */
  private static final double LONGEST = 86_400;

  private final RequiredColumns required;
  private final @Nullable StationList stations;
  private final Map<Object, Integer> numbers = new HashMap<>();
  private final Map<String, Optional<SeismicPhase>> phases = new HashMap<>();
  private final Map<Position, Position> sites = new HashMap<>();
  private final List<Event> events = new ArrayList<>();
  private final List<Pick> picks = new ArrayList<>();
  private final List<String> rows = new ArrayList<>();

  /** The network of each pick, or empty. */
  private final List<String> networks = new ArrayList<>();

  private final Map<String, Boolean> shared = new HashMap<>();
  private final Set<String> unelevated = new TreeSet<>();

  PickTableBuilder(RequiredColumns required, @Nullable StationList stations) {
    this.required = required;
    this.stations = stations;
  }

  static Position hypocentre(String place, double latitude, double longitude, double depth) {
    if (!(depth >= -HIGHEST && depth <= DEEPEST)) {
      throw error(
          place, "the event's depth is %s km. Give km below sea level, from -9 to 2800.", depth);
    }
    return position(place, "event", latitude, longitude, depth);
  }

  public static Position site(String place, double latitude, double longitude, double elevation) {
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
    return new BadInputException(place + ": " + problem.formatted(Numbers.number(value)));
  }

  /**
   * A pick's station.
   *
   * @param code with the network that the pick or the list gives
   * @param name as typed, or with its network where the list has that code in several
   * @param site null only if the list is absent and no site is needed
   * @param elevation in metres, or NaN if it is not known
   */
  record Station(StationCode code, String name, @Nullable Position site, double elevation) {
    /** One whose row has its coordinates, or needs none. */
    Station(StationCode code, @Nullable Position site) {
      this(code, code.station(), site, Double.NaN);
    }
  }

  /** Looks a station up, as it was at a time. */
  Station find(String place, StationCode code, @Nullable Instant when) {
    if (stations == null && required.needsNoSite()) {
      return new Station(code, null);
    }
    if (stations == null) {
      throw new BadInputException(
          "%s: the station '%s' has no coordinates. Give them with `stations = FILE`."
              .formatted(place, code.station()));
    }
    StationSite site = stations.find(place, code, when);
    if (Double.isNaN(site.elevation())) {
      unelevated.add(code.station());
    }
    StationCode listed = site.code();
    boolean bare = code.station().equals(listed.station());
    return new Station(
        bare && !listed.network().isEmpty() ? listed : code,
        bare && shared.computeIfAbsent(listed.station(), stations::isShared)
            ? listed.qualified()
            : code.station(),
        site(site.place(), site.latitude(), site.longitude(), site.height()),
        site.elevation());
  }

  /** An event's number. One without a name is known by its origin. */
  int number(String place, Event event) {
    // For rays alone, rows need not agree on an event.
    Object key =
        event.name().isEmpty()
                || required == RequiredColumns.RAYS
                || required == RequiredColumns.NOTHING
            ? event
            : event.name();
    int number = numbers.computeIfAbsent(key, _ -> events.size());
    if (number == events.size()) {
      events.add(
          event.name().isEmpty()
              ? new Event(Integer.toString(number + 1), event.position(), event.zero())
              : event);
    } else if (required == RequiredColumns.TRAVEL_TIMES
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
      Station station,
      String phase,
      double time,
      double sigma,
      List<String> cells) {
    if (sigma <= 0
        && (required == RequiredColumns.TRAVEL_TIMES || required == RequiredColumns.ARRIVALS)) {
      throw error(place, "the pick's error is %s s. Give one above 0, or none.", sigma);
    }
    if (required == RequiredColumns.TRAVEL_TIMES && Math.abs(time) > LONGEST) {
      throw error(place, "the arrival is %s s after the origin. Check both dates.", time);
    }
    Position site = station.site();
    Position at = sites.computeIfAbsent(site == null ? Pick.NO_SITE : site, first -> first);
    String name =
        station.name().isEmpty()
            ? Numbers.number(at.latitude()) + "/" + Numbers.number(at.longitude())
            : station.name();
    networks.add(station.code().network().intern());
    picks.add(
        new Pick(
            event,
            name.intern(),
            at,
            phase.intern(),
            phases.computeIfAbsent(phase, SeismicPhase::named).orElse(null),
            time,
            sigma));
    rows.add(String.join(PickTable.JOINT, cells));
  }

  PickTable table(String source, List<String> header, boolean relative, Consumer<String> warnings) {
    if (picks.isEmpty()) {
      throw new BadInputException(source + " holds no picks. Add a row for each.");
    }
    if (!unelevated.isEmpty()) {
      warnings.accept(
          "The list of stations has no elevation for %s, so the ground there is taken at sea level."
              .formatted(String.join(", ", unelevated)));
    }
    nameApart();
    return new PickTable(events, picks, relative, header, rows);
  }

  /** A table of events that have no picks. */
  PickTable eventsAlone(List<String> header) {
    return new PickTable(events, picks, false, header, rows);
  }

  /** Puts the network before a name that two networks use, so that they share no station term. */
  private void nameApart() {
    Map<String, Integer> firsts = new HashMap<>();
    Set<String> clashing = new HashSet<>();
    for (int i = 0; i < picks.size(); i++) {
      Pick pick = picks.get(i);
      int first = Objects.requireNonNullElse(firsts.putIfAbsent(pick.station(), i), i);
      if (!networks.get(first).equals(networks.get(i))
          && !picks.get(first).site().equals(pick.site())) {
        clashing.add(pick.station());
      }
    }
    for (int i = 0; i < picks.size(); i++) {
      Pick p = picks.get(i);
      if (clashing.contains(p.station())) {
        String name = StationCode.of(networks.get(i), p.station()).qualified().intern();
        picks.set(
            i, new Pick(p.event(), name, p.site(), p.phaseName(), p.phase(), p.time(), p.sigma()));
      }
    }
  }
}
