package org.stoneley.signal.internal.detect;

import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SequencedMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.PhaseArrival;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.bulletin.Times;

/**
 * How windows are cut at picks, and compared.
 *
 * @param length of a window in seconds, or NaN for three of the band's longest periods, and at
 *     least 1 s
 * @param maxLag the most seconds by which a channel may match sooner or later than it is expected
 *     to
 * @param least the correlation that one channel's match needs
 */
public record Windowing(@Nullable BandPass band, double length, double maxLag, double least) {
  public static final double DEFAULT_MAX_LAG = 0.2;
  public static final double DEFAULT_LEAST = 0.6;

  /** In seconds, where there is no band. */
  private static final double PLAIN_LENGTH = 2;

  /** The part of a window that comes before its pick. */
  private static final double LEAD = 0.15;

  /** A window of P ends at the pick of S, but keeps at least this part of its length. */
  private static final double SHORTEST_P = 0.4;

  /** Where one channel holds a pick's wave. */
  record Window(PhaseArrival pick, String channel, Instant start, double seconds) {}

  public Windowing {
    if (Double.isNaN(length)) {
      length = band == null ? PLAIN_LENGTH : Math.max(1, 3 / band.low());
    }
    if (!(length > 0 && length <= 3600)) {
      throw new BadInputException("A window's length must be above 0 and at most 3600 s.");
    }
    if (!(maxLag > 0 && maxLag <= 60)) {
      throw new BadInputException("`max_lag` must be above 0 and at most 60 s.");
    }
    if (!(least > 0 && least <= 1)) {
      throw new BadInputException("`min_correlation` must be above 0 and at most 1.");
    }
  }

  /** The picks of each event, in the order of their first. */
  static SequencedMap<String, List<PhaseArrival>> byEvent(List<PhaseArrival> picks) {
    return picks.stream()
        .collect(
            Collectors.groupingBy(PhaseArrival::event, LinkedHashMap::new, Collectors.toList()));
  }

  /**
   * P is on a station's vertical channels, and S on its others. A station that has only one kind
   * gives that.
   */
  List<Window> windows(List<PhaseArrival> event, Archive archive) {
    Map<List<String>, PhaseArrival> firsts = new LinkedHashMap<>();
    event.stream()
        .filter(pick -> !wave(pick).isEmpty())
        .forEach(pick ->
            firsts.merge(
                List.of(pick.station(), wave(pick)),
                pick,
                (a, b) -> b.time().isBefore(a.time()) ? b : a));
    List<Window> windows = new ArrayList<>();
    for (PhaseArrival pick : firsts.values()) {
      boolean p = wave(pick).equals("P");
      PhaseArrival s = firsts.get(List.of(pick.station(), "S"));
      double seconds =
          p && s != null
              ? Math.clamp(
                  Times.seconds(pick.time(), s.time()) + LEAD * length, SHORTEST_P * length, length)
              : length;
      List<String> all = archive.channels(pick.station());
      List<String> suited = all.stream().filter(id -> id.matches(".*[Zz]") == p).toList();
      for (String channel : suited.isEmpty() ? all : suited) {
        windows.add(new Window(pick, channel, Times.after(pick.time(), -LEAD * length), seconds));
      }
    }
    return windows;
  }

  /** "P" or "S" for a direct wave, and nothing for any other phase. */
  static String wave(PhaseArrival pick) {
    return pick.phase().matches("(?i)[PS][gbn*]?")
        ? pick.phase().substring(0, 1).toUpperCase(Locale.ROOT)
        : "";
  }
}
