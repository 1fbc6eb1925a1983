package org.stoneley.signal.internal.detect;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.stoneley.base.PhaseArrival;
import org.stoneley.base.internal.Numbers;
import org.stoneley.formats.internal.bulletin.DelayFiles;
import org.stoneley.formats.internal.bulletin.Times;
import org.stoneley.formats.internal.table.TableWriter;

/**
 * Writes the tables of template matching: events, their lags, their picks, and delays between them.
 */
public final class DetectionFiles {
  private DetectionFiles() {}

  /** Takes the correlation that a channel needs, to count in a magnitude. */
  public static void writeEvents(Path file, List<NetworkEvent> events, double least) {
    TableWriter.write(
        file,
        List.of(
            "time",
            "correlation",
            "template",
            "channels",
            "event",
            "templates",
            "mad",
            "relative_magnitude"),
        rows ->
            events.forEach(event ->
                rows.add(
                    Times.show(event.hit().time()),
                    TableWriter.fixed(event.hit().correlation(), 4),
                    event.hit().template(),
                    Integer.toString(event.hit().channels()),
                    event.name(),
                    Integer.toString(event.templates().size()),
                    TableWriter.fixed(event.hit().mads(), 1),
                    TableWriter.fixed(event.relativeMagnitude(least), 2))));
  }

  public static void writeLags(Path file, List<NetworkEvent> events) {
    TableWriter.write(
        file,
        List.of("event", "template", "channel", "phase", "lag_s", "correlation", "amplitude_ratio"),
        rows -> {
          for (NetworkEvent event : events) {
            for (NetworkEvent.Lag lag : event.lags()) {
              PhaseArrival pick = lag.pick();
              rows.add(
                  event.name(),
                  event.hit().template(),
                  lag.channel(),
                  pick == null ? "" : pick.phase(),
                  TableWriter.fixed(lag.seconds(), 4),
                  TableWriter.fixed(lag.correlation(), 3),
                  Numbers.show(lag.ratio(), 4));
            }
          }
        });
  }

  /**
   * The columns of origins are there if any pick has one, and those of stations' places if every
   * pick has one.
   */
  public static void writePicks(Path file, List<PhaseArrival> picks) {
    boolean origins = picks.stream().anyMatch(pick -> pick.origin() != null);
    boolean sites = picks.stream().allMatch(pick -> pick.site() != null);
    List<String> header =
        new ArrayList<>(List.of("event", "station", "phase", "arrival_time", "sigma_s"));
    header.addAll(
        origins ? List.of("event_lat", "event_lon", "event_depth_km", "origin_time") : List.of());
    header.addAll(sites ? List.of("station_lat", "station_lon", "station_elevation_m") : List.of());
    TableWriter.write(
        file, header, rows -> picks.forEach(pick -> rows.add(cells(pick, origins, sites))));
  }

  private static List<String> cells(PhaseArrival pick, boolean origins, boolean sites) {
    List<String> cells =
        new ArrayList<>(
            List.of(
                pick.event(),
                pick.station(),
                pick.phase(),
                Times.show(pick.time()),
                TableWriter.fixed(pick.sigma(), 4)));
    PhaseArrival.Hypocentre at = pick.origin();
    if (at != null) {
      cells.addAll(
          List.of(
              TableWriter.fixed(at.latitude(), 6),
              TableWriter.fixed(at.longitude(), 6),
              TableWriter.fixed(at.depthKm(), 4),
              Times.show(at.time())));
    } else if (origins) {
      cells.addAll(List.of("", "", "", ""));
    }
    PhaseArrival.Site site = pick.site();
    if (sites && site != null) {
      cells.addAll(
          List.of(
              TableWriter.fixed(site.latitude(), 6),
              TableWriter.fixed(site.longitude(), 6),
              TableWriter.fixed(site.elevationM(), 1)));
    }
    return cells;
  }

  /** Writes the delays that a source passes on, and gives their number. */
  public static long writeDelays(Path file, Consumer<Consumer<PairDelays.Delay>> source) {
    long[] count = {0};
    TableWriter.write(
        file,
        DelayFiles.COLUMNS,
        rows ->
            source.accept(delay -> {
              count[0]++;
              rows.add(
                  delay.first(),
                  delay.second(),
                  delay.station(),
                  delay.phase(),
                  Times.show(delay.firstTime()),
                  Times.show(delay.secondTime()),
                  TableWriter.fixed(delay.correlation(), 3));
            }));
    return count[0];
  }
}
