package org.stoneley.formats.internal.bulletin;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.stoneley.formats.internal.io.TextLine;

/** The Global CMT project's two text formats, whose moments are in dyne cm. */
final class GlobalCmt {
  private static final double DYNE_CM = 1e-7;

  /** The catalogue's code may touch the year. */
  private static final Pattern HYPOCENTRE =
      Pattern.compile(
          "\\s*(?:[A-Za-z][A-Za-z-]*\\d?\\s*)??(\\d{4})[\\s/]+(\\d\\d?)[\\s/]+(\\d\\d?)\\s+(\\d\\d?)[\\s:]+(\\d\\d?)[\\s:]+(\\d\\d?(?:\\.\\d*)?)(\\s.*)?");

  private static final Pattern ENTRY =
      Pattern.compile("\\s*([A-Za-z][A-Za-z ]*?)\\s*:\\s*(.*?)\\s*");
  private static final Pattern DURATION = Pattern.compile("(TRIHD|BOXHD):\\s*(\\S+)");

  /** Fixed columns may leave no space before a minus sign. */
  private static final Pattern TOUCHING = Pattern.compile("\\s+|(?<=\\d)(?=-)");

  private GlobalCmt() {}

  /** A line for the hypocentre, and then lines of a key, a colon and a value. */
  static List<Centroid> solutions(Path file) {
    List<List<TextLine>> events = new ArrayList<>();
    for (TextLine line : lines(file)) {
      if (HYPOCENTRE.matcher(line.text()).matches()) {
        events.add(new ArrayList<>(List.of(line)));
      } else if (!events.isEmpty()) {
        events.getLast().add(line);
      } else if (line.text().matches("(?i)\\s*(event name|time shift|mrr)\\s*:.*")) {
        throw line.error("the hypocentre's line must come first, as in PDE 1994 6 9 0 33 16.40.");
      }
    }
    return events.stream().map(GlobalCmt::solution).toList();
  }

  private static Centroid solution(List<TextLine> lines) {
    Map<String, TextLine> values = new HashMap<>();
    for (TextLine line : lines.subList(1, lines.size())) {
      Matcher entry = ENTRY.matcher(line.text());
      if (!entry.matches()
          || values.put(
                  entry.group(1).toLowerCase(Locale.ROOT),
                  new TextLine(line.file(), line.number(), entry.group(2)))
              != null) {
        throw line.error(
            "each line of an event needs its own key, a colon and a value, as in Mrr: 1.4e+25.");
      }
    }
    ToDoubleFunction<String> number =
        key -> {
          TextLine line = values.get(key);
          if (line == null) {
            throw lines.getFirst().error("this event has no line \"" + key + ":\". Add it.");
          }
          return line.value(line.text(), key);
        };
    TextLine name = values.get("event name");
    return new Centroid(
        name == null ? "" : name.text(),
        time(lines.getFirst(), number.applyAsDouble("time shift")),
        number.applyAsDouble(values.containsKey("latorutm") ? "latorutm" : "latitude"),
        number.applyAsDouble(values.containsKey("longorutm") ? "longorutm" : "longitude"),
        1000 * number.applyAsDouble("depth"),
        number.applyAsDouble("half duration"),
        Centroid.PARTS.stream().map(part -> DYNE_CM * number.applyAsDouble("m" + part)).toList());
  }

  /**
   * Five lines an event: hypocentre, name, centroid, tensor and axes. Values alternate with errors.
   */
  static List<Centroid> ndk(Path file) {
    List<TextLine> lines = lines(file);
    List<Centroid> events = new ArrayList<>();
    for (int at = 0; at < lines.size(); at += 5) {
      if (at + 4 > lines.size() || !lines.get(at + 2).text().strip().startsWith("CENTROID:")) {
        throw lines
            .get(at)
            .error(
                "an event of five lines should start here, with CENTROID: on its third. Download it again.");
      }
      TextLine second = lines.get(at + 1);
      double[] centroid = numbers(lines.get(at + 2), 8);
      double[] tensor = numbers(lines.get(at + 3), 13);
      Matcher duration = DURATION.matcher(second.text());
      // A boxcar is as wide as a triangle that lasts longer by the root of 2.
      double half =
          duration.find()
              ? second.value(duration.group(2), "the half duration")
                  * (duration.group(1).equals("BOXHD") ? Math.sqrt(2) : 1)
              : 0;
      events.add(
          new Centroid(
              second.words().getFirst(),
              time(lines.get(at), centroid[0]),
              centroid[2],
              centroid[4],
              1000 * centroid[6],
              half,
              IntStream.range(0, 6)
                  .mapToObj(n -> tensor[2 * n + 1] * StrictMath.pow(10, tensor[0] - 7))
                  .toList()));
    }
    return events;
  }

  private static double[] numbers(TextLine line, int count) {
    double[] values =
        TOUCHING
            .splitAsStream(line.text().replace("CENTROID:", "").strip())
            .limit(count)
            .mapToDouble(word -> line.value(word, "a value"))
            .toArray();
    if (values.length < count) {
      throw line.error("this line needs " + count + " numbers. Download the event again.");
    }
    return values;
  }

  private static Instant time(TextLine line, double shift) {
    Matcher m = HYPOCENTRE.matcher(line.text());
    Optional<Instant> minute =
        m.matches() && Math.abs(shift) < 1e6
            ? Times.parse(
                String.format(
                    Locale.ROOT,
                    "%s-%s-%s %s:%02d:00",
                    m.group(1),
                    m.group(2),
                    m.group(3),
                    m.group(4),
                    Integer.parseInt(m.group(5))))
            : Optional.empty();
    Instant start =
        minute.orElseThrow(() ->
            line.error(
                "this is no date and time of a hypocentre, or the shift from it is too large. Correct it."));
    return Times.after(Times.after(start, Double.parseDouble(m.group(6))), shift);
  }

  private static List<TextLine> lines(Path file) {
    return TextLine.read(file).stream()
        .filter(line -> !line.words().isEmpty())
        .map(line -> new TextLine(file, line.number(), String.join(" ", line.words())))
        .toList();
  }
}
