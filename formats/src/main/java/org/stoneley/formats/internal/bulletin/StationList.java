package org.stoneley.formats.internal.bulletin;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.stoneley.formats.BadInputException;

/** Where stations' sensors stand, by network and epoch. What is ambiguous is refused. */
public final class StationList {
  /**
   * Sensors this many metres apart count as one place. That is 5 ms of a P wave in the crust, and
   * more than rounding to four decimals of a degree moves a channel from its station.
   */
  static final double SAME_PLACE = 30;

  /** The same for a receiver on a globe, where the shortest waves are tens of km long. */
  private static final double SAME_RECEIVER = 300;

  private static final int MOST_NAMED = 4;

  /**
   * A site, with its rank among those that a name could mean.
   *
   * @param fallback whether it is taken only when no other is open
   */
  private record Entry(StationSite site, boolean fallback) {}

  /** By the station's code alone. */
  private final Map<String, List<Entry>> entries = new LinkedHashMap<>();

  /** A mistyped row, as the ISC's own list has, stops only those who need its station. */
  private final Map<String, String> broken = new TreeMap<>();

  /** The refusals of sensors whose elevation is ambiguous. A globe needs only their depth. */
  private final Map<StationSite, String> doubtfulElevations = new HashMap<>();

  /** By code and epoch. */
  private final Map<List<Object>, StationSite> firstRows = new HashMap<>();

  StationList() {}

  /** The number of stations. One code in two networks counts twice. */
  public long size() {
    return sites().stream().map(site -> site.code().qualified()).distinct().count();
  }

  /** Every site of every station. */
  public List<StationSite> sites() {
    return entries.values().stream().flatMap(List::stream).map(Entry::site).toList();
  }

  /** The refusals of the stations whose rows give no site, or two with nothing to choose by. */
  public List<String> doubts() {
    return List.copyOf(broken.values());
  }

  /** Whether stations of different networks, in different places, have this code. */
  public boolean isShared(String station) {
    List<StationSite> sites =
        entries.getOrDefault(station, List.of()).stream().map(Entry::site).toList();
    return sites.stream().map(site -> site.code().network()).distinct().count() > 1
        && !isWithin(sites, SAME_PLACE);
  }

  /** Whether a station of this name is listed at all. {@link #find} may still refuse it. */
  public boolean has(StationCode given) {
    StationCode parts = given.split();
    return isListed(given.station())
        || isListed(given.qualified())
        || isListed(parts.qualified())
        || isListed(parts.station());
  }

  /**
   * The site of a pick's station. Its name may be dotted, up to {@code NET.STA.LOC.CHA}.
   *
   * @param place the pick's file and line
   * @param when null if the pick has no date
   */
  public StationSite find(String place, StationCode given, @Nullable Instant when) {
    StationCode wanted = isListed(given.station()) ? given : given.split();
    String key = isListed(wanted.qualified()) ? wanted.qualified() : wanted.station();
    List<Entry> named =
        entries(key, wanted.network()).stream()
            .filter(entry -> hasLocation(entry.site.code(), wanted.location()))
            .toList();
    String subject = "%s: the station '%s'".formatted(place, wanted.at(wanted.location(), ""));
    if (named.isEmpty()) {
      List<Entry> others = entries.getOrDefault(key, List.of());
      throw new BadInputException(
          "%s is not in the list of stations%s. Add it there, or remove the pick."
              .formatted(subject, others.isEmpty() ? "" : ", which has " + show(others)));
    }
    List<Entry> open = when == null ? named : openAt(named, when);
    if (open.isEmpty()) {
      throw new BadInputException(
          "%s is not open at %s. The list has %s. Give a list that covers that time, or remove the pick."
              .formatted(subject, when, show(named)));
    }
    open =
        preferring(
            open,
            entry ->
                entry.site.code().channel().equalsIgnoreCase(wanted.channel())
                    && !wanted.channel().isEmpty());
    open = preferring(open, entry -> !entry.fallback);
    open =
        preferring(open, entry -> Objects.equals(entry.site.code().location(), wanted.location()));
    StationSite site =
        theOne(
            open,
            SAME_PLACE,
            subject,
            "Give the pick's date, as origin_time or arrival_time",
            when);
    String doubt = doubtfulElevations.get(site);
    if (doubt != null) {
      throw new BadInputException(doubt);
    }
    return site;
  }

  /**
   * Every station's site, for a simulation. A station that was closed then has its nearest epoch.
   * Each is named by its code, by {@code NET.STA} where networks share one, and with its location
   * code after that where it has sensors in several places.
   */
  public SequencedMap<String, StationSite> all(@Nullable Instant when) {
    if (!broken.isEmpty()) {
      throw new BadInputException(doubts().getFirst());
    }
    SequencedMap<String, StationSite> found = new LinkedHashMap<>();
    entries.forEach((code, known) -> {
      List<String> networks =
          known.stream().map(entry -> entry.site.code().network()).distinct().toList();
      for (String network : networks) {
        List<Entry> own =
            known.stream().filter(entry -> entry.site.code().network().equals(network)).toList();
        addReceivers(
            networks.size() > 1 ? StationCode.of(network, code).qualified() : code,
            preferring(when == null ? own : nearest(own, when), entry -> !entry.fallback),
            when,
            found);
      }
    });
    return found;
  }

  private static void addReceivers(
      String name, List<Entry> sensors, @Nullable Instant when, Map<String, StationSite> found) {
    boolean together = isWithin(sensors.stream().map(Entry::site).toList(), SAME_RECEIVER);
    Map<String, List<Entry>> places = new LinkedHashMap<>();
    for (Entry sensor : sensors) {
      StationCode code = sensor.site.code();
      String label = together ? "" : Objects.requireNonNullElse(code.location(), "");
      places.computeIfAbsent(label, _ -> new ArrayList<>()).add(sensor);
    }
    places.forEach((location, those) -> {
      String full = location.isEmpty() || places.size() == 1 ? name : name + "." + location;
      String subject = "%s: the station '%s'".formatted(those.getFirst().site.place(), full);
      found.put(
          full,
          theOne(those, SAME_RECEIVER, subject, "Give the date as origin under [time]", when));
    });
  }

  private boolean isListed(String station) {
    return entries.containsKey(station) || broken.containsKey(station);
  }

  /** A station's entries in a network, or in any if either side names none. */
  private List<Entry> entries(String station, String network) {
    if (broken.containsKey(station)) {
      throw new BadInputException(broken.get(station));
    }
    return entries.getOrDefault(station, List.of()).stream()
        .filter(entry ->
            network.isEmpty()
                || entry.site.code().network().isEmpty()
                || entry.site.code().network().equalsIgnoreCase(network))
        .toList();
  }

  private static boolean hasLocation(StationCode code, @Nullable String location) {
    // An empty location may be a cell that was left out, so it is only preferred.
    return location == null
        || location.isEmpty()
        || code.location() == null
        || location.equals(code.location());
  }

  private static List<Entry> openAt(List<Entry> all, Instant when) {
    List<Entry> open = all.stream().filter(entry -> entry.site.epoch().covers(when)).toList();
    // An epoch that nobody closed ends where the same sensor's next one starts.
    Map<StationCode, Instant> latest = new HashMap<>();
    open.forEach(entry ->
        latest.merge(
            entry.site.code(), entry.site.epoch().start(), (a, b) -> a.isAfter(b) ? a : b));
    return open.stream()
        .filter(entry ->
            !entry.site.epoch().isOpenEnded()
                || entry.site.epoch().start().equals(latest.get(entry.site.code())))
        .toList();
  }

  private static List<Entry> nearest(List<Entry> all, Instant when) {
    long least = all.stream().mapToLong(entry -> entry.site.epoch().distance(when)).min().orElse(0);
    return least < 0
        ? openAt(all, when)
        : all.stream().filter(entry -> entry.site.epoch().distance(when) == least).toList();
  }

  private static List<Entry> preferring(List<Entry> all, Predicate<Entry> better) {
    return all.stream().anyMatch(better) ? all.stream().filter(better).toList() : all;
  }

  /** Of sites in one place, the latest at the first location code, which is the main sensor's. */
  private static StationSite theOne(
      List<Entry> candidates,
      double metres,
      String subject,
      String dateCure,
      @Nullable Instant when) {
    List<StationSite> sites = candidates.stream().map(Entry::site).toList();
    if (isWithin(sites, metres)) {
      return sites.stream()
          .min(
              Comparator.comparing(
                      (StationSite site) -> Objects.requireNonNullElse(site.code().location(), ""))
                  .thenComparing(site -> site.epoch().start(), Comparator.reverseOrder()))
          .orElseThrow();
    }
    String cure =
        sites.stream().map(site -> site.code().network()).distinct().count() > 1
            ? "Name it with its network, as in " + sites.getFirst().code().qualified()
            : when == null && sites.stream().map(StationSite::epoch).distinct().count() > 1
                ? dateCure
                : sites.stream().map(StationSite::code).distinct().count() > 1
                    ? "Name the sensor, as in "
                        + sites.getFirst().code()
                        + ", give a list without channels"
                    : "Correct the dates";
    throw new BadInputException(
        "%s could be %s. %s, or keep only one in the list."
            .formatted(subject, show(candidates).replace("; ", "; or "), cure));
  }

  private static boolean isWithin(List<StationSite> sites, double metres) {
    return sites.stream().allMatch(site -> site.distance(sites.getFirst()) <= metres);
  }

  /** The first few that differ in more than their channels. */
  private static String show(List<Entry> entries) {
    Map<List<Object>, StationSite> distinct = new LinkedHashMap<>();
    for (Entry entry : preferring(entries, each -> !each.fallback)) {
      StationSite site = entry.site;
      distinct.putIfAbsent(
          List.of(
              site.code().qualified(),
              site.latitude(),
              site.longitude(),
              site.height(),
              site.epoch()),
          site);
    }
    return distinct.values().stream()
            .limit(MOST_NAMED)
            .map(StationSite::toString)
            .collect(Collectors.joining("; "))
        + (distinct.size() > MOST_NAMED ? "; more" : "");
  }

  /** Adds a site. Two of one name and epoch in different places leave the station in doubt. */
  void add(StationSite site) {
    String code = site.code().station();
    StationSite first = firstRows.putIfAbsent(List.of(site.code(), site.epoch()), site);
    if (first != null && first.distance(site) == 0) {
      return;
    }
    if (first != null) {
      addBroken(
          code,
          "%s: the station '%s' has other coordinates here than in its first row. Remove or rename one."
              .formatted(site.place(), site.code()));
    }
    put(site, false);
  }

  /** Adds a site that yields to any other, as an alternate code does to a station's own. */
  void addAlternate(StationSite site) {
    put(site, true);
  }

  /**
   * Adds an epoch of a station with its channels. Its seismometers give its place, or else its
   * hydrophones, or else the station itself.
   */
  void add(StationSite station, List<StationSite> channels) {
    List<StationSite> sensors = channels.stream().filter(StationList::isSeismometer).toList();
    sensors =
        sensors.isEmpty()
            ? channels.stream().filter(site -> site.code().channel().matches(".DH")).toList()
            : sensors;
    if (sensors.isEmpty()) {
      put(station, false);
    }
    for (StationSite sensor : sensors) {
      put(sensor.during(sensor.epoch().within(station.epoch())), false);
    }
    // A pick may be from a channel that the list leaves out, at a time when none of these ran.
    sensors.forEach(sensor -> put(sensor.during(station.epoch()), true));
  }

  /** By SEED's instrument code. A name of another length is not SEED's, and could be anything. */
  static boolean isSeismometer(StationSite site) {
    String channel = site.code().channel();
    return channel.length() != 3 || "HLNPXhlnpx".indexOf(channel.charAt(1)) >= 0;
  }

  private void put(StationSite site, boolean fallback) {
    entries
        .computeIfAbsent(site.code().station(), _ -> new ArrayList<>())
        .add(new Entry(site, fallback));
  }

  void doubtElevation(StationSite sensor, String refusal) {
    doubtfulElevations.put(sensor, refusal);
  }

  void addBroken(String code, String refusal) {
    broken.putIfAbsent(code, refusal);
  }
}
