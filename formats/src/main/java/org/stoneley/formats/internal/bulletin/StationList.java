package org.stoneley.formats.internal.bulletin;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.io.TextLine;

/** Where stations stand, and since when. */
public final class StationList {
  /**
   * Where a station stood from some day on.
   *
   * @param elevation in metres
   * @param from the first day at this place, as year times 1000 plus the day of the year
   * @param network empty if the file has none
   * @param burial in metres below the surface
   */
  public record Site(
      String place,
      double latitude,
      double longitude,
      double elevation,
      long from,
      String network,
      double burial) {
    Site(String place, double latitude, double longitude, double elevation, long from) {
      this(place, latitude, longitude, elevation, from, "", 0);
    }

    private boolean isAt(Site other) {
      return latitude == other.latitude
          && longitude == other.longitude
          && elevation == other.elevation;
    }
  }

  private final Map<String, List<Site>> sites = new LinkedHashMap<>();

  /** The ISC's own list has a mistyped row, which should stop only those who need that station. */
  private final Map<String, TextLine> broken = new HashMap<>();

  /** A table has no dates by which to choose between two places of one station. */
  private final Map<String, Site> twice = new HashMap<>();

  StationList() {}

  public int size() {
    return sites.size();
  }

  /** Every site of every station. */
  public List<Site> sites() {
    return sites.values().stream().flatMap(List::stream).toList();
  }

  /** The rows that give no site, or a second one, each with the refusal that its station gets. */
  public List<String> doubts() {
    return Stream.concat(broken.keySet().stream(), twice.keySet().stream())
        .sorted()
        .map(this::doubt)
        .toList();
  }

  private String doubt(String code) {
    TextLine row = broken.get(code);
    return row != null
        ? row.place()
            + ": a row needs a code, an alternate code, latitude, longitude and elevation."
        : "%s: the station '%s' has other coordinates here than in its first row. Remove or rename one."
            .formatted(Objects.requireNonNull(twice.get(code)).place(), code);
  }

  /** A station's latest site that had opened by then, or else its first. */
  public Optional<Site> find(String code, @Nullable Instant when) {
    return find(code, when, _ -> true);
  }

  /** Every station's site then, by its code, or by NETWORK.CODE where networks share a code. */
  public SequencedMap<String, Site> all(@Nullable Instant when) {
    SequencedMap<String, Site> found = new LinkedHashMap<>();
    sites.forEach((code, known) -> {
      List<String> networks = known.stream().map(Site::network).distinct().toList();
      for (String network : networks) {
        found.put(
            networks.size() > 1 ? network + "." + code : code,
            find(code, when, site -> site.network.equals(network)).orElseThrow());
      }
    });
    return found;
  }

  private Optional<Site> find(String code, @Nullable Instant when, Predicate<Site> wanted) {
    if (broken.containsKey(code) || twice.containsKey(code)) {
      throw new BadInputException(doubt(code));
    }
    long day = when == null ? Long.MAX_VALUE : day(when);
    List<Site> all = sites.getOrDefault(code, List.of()).stream().filter(wanted).toList();

    return all.stream()
        .filter(site -> site.from() <= day)
        .max(Comparator.comparingLong(Site::from))
        .or(() -> all.stream().findFirst());
  }

  static long day(Instant when) {
    LocalDate date = LocalDate.ofInstant(when, ZoneOffset.UTC);
    return 1000L * date.getYear() + date.getDayOfYear();
  }

  void add(String code, Site site) {
    sites.computeIfAbsent(code, _ -> new ArrayList<>()).add(site);
  }

  /** Adds a site from a file with no dates, where a network's station can have only one place. */
  void addUndated(String code, Site site) {
    if (sites.getOrDefault(code, List.of()).stream()
        .filter(other -> other.network.equals(site.network))
        .limit(1)
        .anyMatch(first -> !first.isAt(site))) {
      twice.putIfAbsent(code, site);
    }
    add(code, site);
  }

  void addBroken(String code, TextLine row) {
    broken.put(code, row);
  }
}
