package org.stoneley.files.internal;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.stoneley.base.internal.Numbers;
import org.stoneley.formats.internal.bulletin.DelayFiles;
import org.stoneley.formats.internal.bulletin.StationList;
import org.stoneley.formats.internal.bulletin.StationSite;
import org.stoneley.tomography.internal.picks.Event;
import org.stoneley.tomography.internal.picks.Pick;
import org.stoneley.tomography.internal.picks.PickTable;

/** Describes tables of picks, delays and lists of stations for {@code stoneley info}. */
final class PickFacts {
  private PickFacts() {}

  static Map<String, String> ofPicks(PickTable table) {
    Map<String, String> facts = new LinkedHashMap<>();
    facts.put("picks", Numbers.count(table.picks().size()));
    facts.put("events", Numbers.count(table.events().stream().map(Event::name).distinct().count()));
    facts.put(
        "stations", Numbers.count(table.picks().stream().map(Pick::station).distinct().count()));
    facts.put("phases", phases(table.picks().stream().filter(pick -> pick.phase() != null)));
    facts.put("not traced", phases(table.picks().stream().filter(pick -> pick.phase() == null)));
    return facts;
  }

  static Map<String, String> ofDelays(Path file) {
    Set<String> events = new HashSet<>();
    Map<String, Long> byStation = new HashMap<>();
    DelayFiles.read(
        file,
        delay -> {
          events.add(delay.first());
          events.add(delay.second());
          byStation.merge(delay.station(), 1L, Long::sum);
        });
    Map<String, String> facts = new LinkedHashMap<>();
    facts.put("delays", Numbers.count(byStation.values().stream().reduce(0L, Long::sum)));
    facts.put("events", Numbers.count(events.size()));
    facts.put("stations", Numbers.count(byStation.size()));
    return facts;
  }

  private static String phases(Stream<Pick> picks) {
    String listed =
        picks
            .collect(Collectors.groupingBy(Pick::phaseName, TreeMap::new, Collectors.counting()))
            .entrySet()
            .stream()
            .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
            .map(phase ->
                (phase.getKey().isEmpty() ? "(unnamed)" : phase.getKey()) + " " + phase.getValue())
            .collect(Collectors.joining(", "));
    return listed.isEmpty() ? "none" : listed;
  }

  static Map<String, String> ofStations(StationList list, Consumer<String> warnings) {
    list.doubts().forEach(warnings);
    List<StationSite> sites = list.sites();
    Map<String, String> facts = new LinkedHashMap<>();
    facts.put("format", "list of stations");
    facts.put("stations", Numbers.count(list.size()));
    facts.put("latitudes", Numbers.range(sites.stream().mapToDouble(StationSite::latitude)));
    facts.put("longitudes", Numbers.range(sites.stream().mapToDouble(StationSite::longitude)));
    facts.put(
        "elevations", Numbers.range(sites.stream().mapToDouble(StationSite::elevation)) + " m");
    return facts;
  }
}
