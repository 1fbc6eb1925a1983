package org.stoneley.tomography.internal.picks;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.internal.Numbers;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.bulletin.StationCode;
import org.stoneley.formats.internal.bulletin.StationFiles;
import org.stoneley.formats.internal.bulletin.Times;
import org.stoneley.formats.internal.io.TextLine;
import org.stoneley.formats.internal.table.Row;
import org.stoneley.formats.internal.table.Table;
import org.stoneley.formats.internal.table.TableWriter;
import org.stoneley.tomography.internal.picks.PickTableBuilder.Station;

/** Reads picks from Stoneley's own CSV table, as opposed to an ISF bulletin or CSS3.0 tables. */
final class CsvPicks {
  private static final List<String> NUMBERS =
      List.of(
          "event_lat",
          "event_lon",
          "event_depth_km",
          "station_lat",
          "station_lon",
          "station_elevation_m",
          "sigma_s",
          "travel_time_s",
          "residual_s");

  private static final List<String> SITE = NUMBERS.subList(3, 6);

  /** How R, pandas and spreadsheets write a cell that has no value. */
  private static final Pattern ABSENT = Pattern.compile("(?i)|na|nan|#?n/a|null");

  private final String source;
  private final RequiredColumns need;
  private final PickTableBuilder builder;
  private final Table table;
  private final List<String> header;

  /** Whether a copy of the table gets the coordinates that a list of stations gives. */
  private final boolean copiesSites;

  /** Whether an event that lacks its origin time, among others that have theirs, is located. */
  private final boolean locates;

  private final Map<String, Instant> firstArrivals = new HashMap<>();

  /** The column that holds the picks' times, or empty. */
  private final String timing;

  /** Takes what messages call the table, and a way to open it with the columns that it needs. */
  CsvPicks(
      String source,
      Function<String[], Table> open,
      RequiredColumns need,
      boolean hasList,
      boolean locates,
      PickTableBuilder builder) {
    this.source = source;
    this.need = need;
    this.locates = locates;
    this.builder = builder;

    List<String> required = new ArrayList<>(List.of("phase"));
    if (need == RequiredColumns.WAVEFORMS) {
      required.addAll(List.of("event", "station", "arrival_time"));
    } else if (need != RequiredColumns.NOTHING) {
      required.addAll(
          need == RequiredColumns.ARRIVALS
              ? List.of("event", "arrival_time")
              : NUMBERS.subList(0, 3));
      required.addAll(hasList ? List.of("station") : NUMBERS.subList(3, 5));
    }
    table = open.apply(required.toArray(String[]::new));
    copiesSites = hasList && need == RequiredColumns.NOTHING;
    header = new ArrayList<>(table.header());
    header.replaceAll(TableWriter::unguarded);
    SITE.stream().filter(column -> copiesSites && !table.has(column)).forEach(header::add);
    table.preferExact("arrival_time", "travel_time_s", "residual_s");
    boolean dated = table.has("arrival_time") && (table.has("origin_time") || countsFromArrivals());
    timing =
        dated
            ? "arrival_time"
            : table.has("travel_time_s")
                ? "travel_time_s"
                : table.has("residual_s") ? "residual_s" : "";
    if (timing.isEmpty() && need == RequiredColumns.TRAVEL_TIMES) {
      throw table.error(
          "the header has no times. Add origin_time and arrival_time, or travel_time_s, or residual_s.");
    }
    NUMBERS.stream().filter(table::has).forEach(column -> table.expectUnit(column, units(column)));
  }

  /** Whether an event that has no origin time still has times, from its first arrival. */
  private boolean countsFromArrivals() {
    return need == RequiredColumns.ARRIVALS || need == RequiredColumns.WAVEFORMS;
  }

  private static String[] units(String column) {
    return switch (column.substring(column.lastIndexOf('_') + 1)) {
      case "km" -> new String[] {"km"};
      case "m" -> new String[] {"m"};
      case "s" -> new String[] {"s", "sec"};
      default -> new String[] {"degrees", "deg", "°"};
    };
  }

  PickTable read(Consumer<String> warnings) {
    if (table.has("station_lat")) {
      if (need != RequiredColumns.NOTHING) {
        table.refusePassedOver("station_elevation_m");
      }
      table.passedOver("station_elevation_m").ifPresent(warnings);
    }
    if (!timing.equals("arrival_time")) {
      table.passedOver("travel_time_s").ifPresent(warnings);
    }
    if (need == RequiredColumns.TRAVEL_TIMES || need == RequiredColumns.ARRIVALS) {
      table.refusePassedOver("sigma_s");
    }
    table.passedOver("sigma_s").ifPresent(warnings);
    table.forEach(this::add);
    PickTable read = builder.table(source, header, timing.equals("residual_s"), warnings);
    if (need == RequiredColumns.TRAVEL_TIMES
        && read.picks().stream().allMatch(pick -> Double.isNaN(pick.time()))) {
      throw new BadInputException(
          source
              + ": no row has a time. Fill origin_time and arrival_time, or travel_time_s. For residual_s, remove those columns.");
    }
    return read;
  }

  private void add(Row row) {
    String place = table.where(row.line());
    Instant origin = need == RequiredColumns.ARRIVALS ? null : instant(row, "origin_time");
    Instant arrival = instant(row, "arrival_time");
    String name = TableWriter.unguarded(row.text("event"));
    if (name.isEmpty() && countsFromArrivals()) {
      throw row.error("column event is empty. Name the event in every row.");
    }
    boolean undated = false;
    if (locates
        && origin == null
        && arrival != null
        && !name.isEmpty()
        && timing.equals("arrival_time")
        && isAbsent(row, "travel_time_s")) {
      undated = true;
      origin = firstArrivals.computeIfAbsent(name, _ -> arrival);
    }
    boolean placed =
        !undated
            && (origin != null || !countsFromArrivals())
            && NUMBERS.subList(0, 3).stream().noneMatch(column -> isAbsent(row, column));
    Position position =
        placed
            ? PickTableBuilder.hypocentre(
                place,
                row.degrees("event_lat"),
                row.degrees("event_lon"),
                row.number("event_depth_km"))
            : null;
    Instant zero =
        origin == null && countsFromArrivals() && arrival != null
            ? arrival
            : Objects.requireNonNullElse(origin, Instant.EPOCH);
    int event = builder.number(place, new Event(name, position, zero));
    StationCode code = StationFiles.code(row);
    boolean listed = isAbsent(row, "station_lat") && isAbsent(row, "station_lon");
    Station station =
        listed
            ? builder.find(place, code, arrival != null ? arrival : origin)
            : new Station(
                code,
                PickTableBuilder.site(
                    place,
                    row.degrees("station_lat"),
                    row.degrees("station_lon"),
                    isAbsent(row, "station_elevation_m") ? 0 : row.number("station_elevation_m")));
    double time =
        timing.equals("arrival_time")
            ? builder.since(event, origin == null && !countsFromArrivals() ? null : arrival)
            : optional(row, timing);
    if (Double.isNaN(time) && need == RequiredColumns.TRAVEL_TIMES) {
      time = optional(row, "travel_time_s");
    }
    builder.add(
        place,
        event,
        station,
        row.text("phase"),
        time,
        optional(row, "sigma_s"),
        cells(row, copiesSites && listed ? station : null));
  }

  /** The row as typed, but with decimal points, and with a site if one is to be filled in. */
  private List<String> cells(Row row, @Nullable Station station) {
    String[] cells = new String[header.size()];
    Arrays.setAll(cells, i -> TableWriter.unguarded(row.text(i)));
    for (String column : NUMBERS) {
      if (!isAbsent(row, column)
          && (table.separator() != ',' || !TextLine.isNumber(row.text(column)))) {
        try {
          cells[table.index(column)] =
              Numbers.number(
                  column.matches(".*_(lat|lon)") ? row.degrees(column) : row.number(column));
        } catch (BadInputException unneeded) {
          // Every cell that the command needs has been read by now. The others pass through.
        }
      }
    }
    Position site = station == null ? null : station.site();
    if (station != null && site != null) {
      if (table.has("station")) {
        cells[table.index("station")] = station.name();
      }
      double[] values = {site.latitude(), site.longitude(), station.elevation()};
      for (int k = 0; k < values.length; k++) {
        String column = SITE.get(k);
        cells[table.has(column) ? table.index(column) : header.indexOf(column)] =
            PickFiles.cell(values[k]);
      }
    }
    return List.of(cells);
  }

  private static boolean isAbsent(Row row, String column) {
    return ABSENT.matcher(row.text(column)).matches();
  }

  private static double optional(Row row, String column) {
    return column.isEmpty() || isAbsent(row, column) ? Double.NaN : row.number(column);
  }

  private static @Nullable Instant instant(Row row, String column) {
    return isAbsent(row, column) ? null : Times.inCell(row, column);
  }
}
