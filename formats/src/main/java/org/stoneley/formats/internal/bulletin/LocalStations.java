package org.stoneley.formats.internal.bulletin;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.stoneley.formats.internal.io.TextLine;

/** The lists of stations that hypoDD, NonLinLoc and VELEST read, and the delays in the last two. */
public final class LocalStations {
  /** A code may be a whole number, but a row that starts with a decimal is of some other table. */
  private static final Pattern HYPODD =
      Pattern.compile(
          "(?!\\s*-?\\d*\\.\\d)\\h*[^#*\\s]\\S*(\\h+[-+]?\\d*\\.\\d*){2}(\\h+[-+.\\d]+){0,2}\\h*(#.*)?");

  private static final Pattern NONLINLOC = Pattern.compile("\\h*(GT|LOC)SRCE\\h.*");

  /** The first line of VELEST's list is the Fortran format of the others. */
  private static final Pattern VELEST_FORMAT = Pattern.compile("(?i)\\h*\\(a(\\d),f7\\.4,a1,.*");

  private static final Pattern VELEST_ROW =
      Pattern.compile(
          " *([\\d.]+)([NS]) *([\\d.]+)([EW]) *(-?\\d+) +\\d+ +\\d+ *(-?[\\d.]+) *(-?[\\d.]+)?.*");

  /** hypoDD's elevation for a station whose own is not known. */
  private static final double NO_ELEVATION = -999;

  /** Seconds by which a wave, "P" or "S", comes later at a station than a model predicts. */
  public record Delay(String station, String wave, double seconds) {}

  private LocalStations() {}

  static boolean isList(List<TextLine> lines) {
    return isVelest(lines) || isNonLinLoc(lines) || isHypoDd(lines);
  }

  /** Reads lines that {@link #isList}. */
  static StationList read(List<TextLine> lines) {
    StationList list = new StationList();
    if (isVelest(lines)) {
      velest(lines, list::add, _ -> {});
    } else if (isNonLinLoc(lines)) {
      lines.stream().filter(is(NONLINLOC)).forEach(line -> list.add(nonLinLoc(line)));
    } else {
      lines.stream().filter(LocalStations::hasData).forEach(line -> list.add(hypoDd(line)));
    }
    return list;
  }

  /**
   * The delays of VELEST's list or of NonLinLoc's {@code LOCDELAY} lines. Other files have none.
   */
  public static List<Delay> delays(List<TextLine> lines) {
    List<Delay> delays = new ArrayList<>();
    if (isVelest(lines)) {
      velest(lines, _ -> {}, delays::add);
    }
    for (TextLine line : lines) {
      List<String> words = line.words();
      if (!words.isEmpty() && words.getFirst().equals("LOCDELAY")) {
        if (words.size() < 5) {
          throw line.error("LOCDELAY needs a station, a phase, a count and a delay.");
        }
        if (words.get(2).matches("[PS]")) {
          delays.add(new Delay(words.get(1), words.get(2), line.value(words.get(4), "the delay")));
        }
      }
    }
    return delays;
  }

  private static boolean isVelest(List<TextLine> lines) {
    return lines.stream().filter(LocalStations::hasData).limit(1).anyMatch(is(VELEST_FORMAT));
  }

  private static boolean isNonLinLoc(List<TextLine> lines) {
    return lines.stream().anyMatch(is(NONLINLOC));
  }

  static boolean isHypoDd(List<TextLine> lines) {
    return lines.stream().filter(LocalStations::hasData).limit(1).anyMatch(is(HYPODD));
  }

  private static boolean hasData(TextLine line) {
    return !line.words().isEmpty() && !line.text().startsWith("*");
  }

  private static Predicate<TextLine> is(Pattern form) {
    return line -> form.matcher(line.text()).matches();
  }

  private static StationSite hypoDd(TextLine line) {
    List<String> words = line.words();
    if (words.size() < 3 || words.size() > 5) {
      throw line.error("a row needs station, latitude and longitude, and may add the elevation.");
    }
    double elevation = words.size() > 3 ? line.value(words.get(3), "the elevation") : 0;
    return site(
        line,
        words.getFirst(),
        line.value(words.get(1), "the latitude"),
        line.value(words.get(2), "the longitude"),
        elevation == NO_ELEVATION ? Double.NaN : elevation);
  }

  /** Its depth and its elevation are in km, and the one is taken from the other. */
  private static StationSite nonLinLoc(TextLine line) {
    List<String> words = line.words();
    int each =
        switch (words.size() > 2 ? words.get(2) : "") {
          case "LATLON" -> 1;
          case "LATLONDM" -> 3;
          case "LATLONDS" -> 4;
          default ->
              throw line.error(
                  "give the station as LATLON, LATLONDM or LATLONDS. XYZ depends on a projection.");
        };
    int depth = 3 + 2 * each;
    if (words.size() < depth + 2) {
      throw line.error("a station needs its latitude, longitude, depth and elevation.");
    }
    double height =
        line.value(words.get(depth + 1), "the elevation")
            - line.value(words.get(depth), "the depth");
    return site(
        line,
        words.get(1),
        degrees(line, words.subList(3, 3 + each), "NS"),
        degrees(line, words.subList(3 + each, depth), "EW"),
        Math.rint(1e6 * height) / 1000);
  }

  /** Decimal degrees, or degrees, minutes and perhaps seconds before one of two letters. */
  private static double degrees(TextLine line, List<String> words, String letters) {
    if (words.size() == 1) {
      return line.value(words.getFirst(), "a coordinate");
    }
    if (!words.getLast().matches("[" + letters + "]")) {
      throw line.error(
          "'%s' should be %s or %s."
              .formatted(words.getLast(), letters.charAt(0), letters.charAt(1)));
    }
    double sum = 0;
    for (int k = 0; k < words.size() - 1; k++) {
      sum += line.value(words.get(k), "a coordinate") / Math.pow(60, k);
    }
    return letters.startsWith(words.getLast()) ? sum : -sum;
  }

  private static void velest(
      List<TextLine> lines, Consumer<StationSite> sites, Consumer<Delay> delays) {
    List<TextLine> rows = lines.stream().filter(LocalStations::hasData).toList();
    int width = Integer.parseInt(VELEST_FORMAT.matcher(rows.getFirst().text()).replaceFirst("$1"));
    for (TextLine line : rows.subList(1, rows.size())) {
      String name = line.columns(1, width);
      Matcher row = VELEST_ROW.matcher(line.columns(width + 1, line.text().length()));
      if (!row.matches()) {
        throw line.error("the row does not follow the format on the first line.");
      }
      sites.accept(
          site(
              line,
              name,
              degrees(line, List.of(row.group(1), row.group(2)), "NS"),
              degrees(line, List.of(row.group(3), row.group(4)), "EW"),
              line.value(row.group(5), "the elevation")));
      delays.accept(new Delay(name, "P", line.value(row.group(6), "the P delay")));
      if (row.group(7) != null) {
        delays.accept(new Delay(name, "S", line.value(row.group(7), "the S delay")));
      }
    }
  }

  private static StationSite site(
      TextLine line, String name, double latitude, double longitude, double elevation) {
    return new StationSite(
        line.place(),
        StationCode.of("", name),
        latitude,
        longitude,
        elevation,
        0,
        StationSite.Epoch.ALWAYS);
  }
}
