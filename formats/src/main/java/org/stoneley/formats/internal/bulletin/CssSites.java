package org.stoneley.formats.internal.bulletin;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.stoneley.formats.internal.bulletin.CssTable.Entry;
import org.stoneley.formats.internal.bulletin.StationSite.Epoch;

/** Reads a CSS3.0 site table, with the sensors' depths from a sitechan table beside it. */
final class CssSites {
  private CssSites() {}

  static StationList read(Path file) {
    Path channelFile =
        file.resolveSibling(
            String.valueOf(file.getFileName()).replaceFirst("site(s?(\\.\\w+)?)$", "sitechan$1"));
    Map<String, List<Entry>> channels =
        channelFile.equals(file) || !Files.isRegularFile(channelFile)
            ? Map.of()
            : CssTable.read(channelFile, "sitechan").stream()
                .collect(Collectors.groupingBy(row -> row.text("sta")));
    StationList list = new StationList();
    for (Entry row : CssTable.read(file, "site")) {
      StationSite site =
          new StationSite(
              row.line().place(),
              StationCode.of("", row.text("sta")),
              row.optional("lat"),
              row.optional("lon"),
              1000 * row.optional("elev"),
              0,
              epoch(row));
      if (Double.isNaN(site.latitude() + site.longitude())) {
        list.addBroken(
            row.text("sta"),
            "%s: the station '%s' has a null lat or lon. Fill it in, or remove the row."
                .formatted(site.place(), row.text("sta")));
      } else {
        list.add(
            site,
            channels.getOrDefault(row.text("sta"), List.of()).stream()
                .map(channel -> sensor(site, channel))
                .filter(sensor -> overlap(sensor.epoch(), site.epoch()))
                .toList());
      }
    }
    return list;
  }

  private static boolean overlap(Epoch a, Epoch b) {
    return a.within(b).start().isBefore(a.within(b).end());
  }

  /** The emplacement depth is in km below the site, and any value under 0 is a null. */
  private static StationSite sensor(StationSite site, Entry channel) {
    double depth = channel.optional("edepth") > 0 ? 1000 * channel.optional("edepth") : 0;
    return new StationSite(
        channel.line().place(),
        site.code().at(null, channel.text("chan")),
        site.latitude(),
        site.longitude(),
        site.elevation() - depth,
        depth,
        epoch(channel));
  }

  /** Both days are included. */
  private static Epoch epoch(Entry row) {
    return Epoch.of(day(row, "ondate", 0), day(row, "offdate", 1));
  }

  /** The start of a day that is given as its year times 1000 plus its number, or of a later one. */
  private static @Nullable Instant day(Entry row, String column, int later) {
    double date = row.optional(column);
    return date >= 1000 && date < 1e7
        ? LocalDate.ofYearDay((int) date / 1000, 1)
            .plusDays((long) date % 1000 - 1 + later)
            .atStartOfDay()
            .toInstant(ZoneOffset.UTC)
        : null;
  }
}
