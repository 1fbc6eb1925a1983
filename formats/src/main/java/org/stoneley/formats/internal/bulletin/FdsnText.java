package org.stoneley.formats.internal.bulletin;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.stoneley.base.internal.Numbers;
import org.stoneley.formats.internal.bulletin.StationSite.Epoch;
import org.stoneley.formats.internal.io.TextLine;

/**
 * Reads what fdsnws-station gives with format=text, at the level of stations or of channels.
 *
 * <p>A channel's elevation should be its sensor's, but many networks give the ground's. The text
 * lacks the station's own elevation, by which {@link StationXml#sensor} tells them apart, so the
 * station's other channels must tell.
 */
final class FdsnText {
  /** Whose elevation a buried channel gives. */
  private enum Elevation {
    SENSOR,
    GROUND
  }

  private FdsnText() {}

  static StationList read(List<TextLine> lines) {
    List<StationSite> rows = rows(lines);
    Map<String, List<StationSite>> stations =
        rows.stream().collect(Collectors.groupingBy(row -> row.code().qualified()));
    StationList list = new StationList();
    for (StationSite row : rows) {
      StationSite site =
          row.burial() == 0
              ? row
              : buried(row, stations.getOrDefault(row.code().qualified(), List.of()), list);
      if (StationList.isSeismometer(site)) {
        list.add(site, List.of());
      } else {
        list.addAlternate(site);
      }
    }
    return list;
  }

  private static StationSite buried(
      StationSite channel, List<StationSite> station, StationList list) {
    // Its own other rows are other epochs, even if nobody closed them.
    Set<Elevation> shown =
        shown(
            channel,
            station.stream()
                .filter(other -> !other.code().equals(channel.code()))
                .filter(other -> other.epoch().overlaps(channel.epoch()))
                .toList());
    boolean deep = channel.burial() > StationList.SAME_PLACE;
    // Elevations are seldom revised for a shallow vault, so other epochs count only for a deep one.
    if (shown.isEmpty() && deep) {
      shown = shown(channel, station);
    }
    if (shown.equals(Set.of(Elevation.SENSOR))) {
      return channel;
    }
    boolean seaFloor = channel.elevation() == -channel.burial();
    if (seaFloor || shown.equals(Set.of(Elevation.GROUND))) {
      return StationXml.sensor(channel, channel.elevation());
    }
    if (deep) {
      list.doubtElevation(
          channel,
          ("%s: the sensor '%s' is %s m deep, so it is at %s m if Elevation is its own, or at %s m if that is the ground's."
                  + " Networks write both, and the station's other channels do not settle it."
                  + " Give the list as StationXML (format=xml), or add a channel with Depth 0 and the ground's Elevation.")
              .formatted(
                  channel.place(),
                  channel.code(),
                  Numbers.number(channel.burial()),
                  Numbers.number(channel.elevation()),
                  Numbers.number(channel.elevation() - channel.burial())));
    }
    return channel;
  }

  /** What channels at the surface, or at clearly other depths, show of a buried one. */
  private static Set<Elevation> shown(StationSite channel, List<StationSite> others) {
    Set<Elevation> shown = EnumSet.noneOf(Elevation.class);
    for (StationSite other : others) {
      double deeper = channel.burial() - other.burial();
      double lower = other.elevation() - channel.elevation();
      if (other.burial() == 0 || Math.abs(deeper) > StationList.SAME_PLACE) {
        if (lower == 0) {
          shown.add(Elevation.GROUND);
        } else if (Math.abs(lower - deeper) < Math.abs(deeper) / 2) {
          shown.add(Elevation.SENSOR);
        }
      }
    }
    return shown;
  }

  private static List<StationSite> rows(List<TextLine> lines) {
    List<StationSite> rows = new ArrayList<>();
    List<String> header =
        StationFiles.cells(lines.getFirst(), "\\|").stream()
            .map(name -> name.toLowerCase(Locale.ROOT).replaceAll("\\W", ""))
            .toList();
    for (TextLine line : lines.subList(1, lines.size())) {
      if (line.words().isEmpty()) {
        continue;
      }
      List<String> cells = StationFiles.cells(line, "\\|");
      if (cells.size() != header.size()) {
        throw line.error("a row needs " + header.size() + " cells, as the header has.");
      }
      Function<String, String> cell =
          name -> header.contains(name) ? cells.get(header.indexOf(name)) : "";
      StationCode station = StationCode.of(cell.apply("network"), cell.apply("station"));
      boolean isChannel = header.contains("channel");
      StationSite site =
          new StationSite(
              line.place(),
              isChannel ? station.at(cell.apply("location"), cell.apply("channel")) : station,
              line.value(cell.apply("latitude"), "the latitude"),
              line.value(cell.apply("longitude"), "the longitude"),
              line.value(cell.apply("elevation"), "the elevation"),
              isChannel ? Math.max(0, line.value(cell.apply("depth"), "the depth")) : 0,
              Epoch.of(
                  StationXml.date(line, cell.apply("starttime")),
                  StationXml.date(line, cell.apply("endtime"))));
      rows.add(site);
    }
    return rows;
  }
}
