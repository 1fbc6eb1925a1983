package org.stoneley.signal.internal.detect;

import java.lang.ref.SoftReference;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.stoneley.formats.internal.bulletin.Times;
import org.stoneley.formats.internal.trace.Trace;
import org.stoneley.formats.internal.tracefile.Piece;

/**
 * Continuous data, of which only an index is held: where each channel's records lie in the files.
 */
public final class Archive {
  private final Map<String, List<Piece>> index;
  private final DamageReport damage;

  private final Map<String, List<Piece>> byTime = new HashMap<>();

  /** For each channel, the seconds of its longest piece. */
  private final Map<String, Double> longest = new HashMap<>();

  /** The channels of each name by which a pick may call a station. */
  private final Map<String, List<String>> byStation = new HashMap<>();

  /** A SAC file can only be read whole, and the next window is often in it too. */
  private final Map<Piece, SoftReference<List<Trace>>> wholeFiles = new HashMap<>();

  /** Indexes miniSEED and SAC files. A damaged record is a gap. */
  public Archive(List<Path> files, Consumer<String> warnings) {
    damage = new DamageReport(warnings);
    index =
        files.stream()
            .flatMap(path -> Piece.index(path, damage).stream())
            .collect(
                Collectors.groupingBy(
                    piece -> piece.header().column(), TreeMap::new, Collectors.toList()));
    index.forEach((id, pieces) ->
        names(pieces.getFirst().header().name())
            .forEach(name -> byStation.computeIfAbsent(name, _ -> new ArrayList<>()).add(id)));
  }

  /** {@code NET.STA.LOC} and its parts, also joined as in the files of hypoDD and NonLinLoc. */
  private static Stream<String> names(String sensor) {
    String[] codes = sensor.split("\\.", -1);
    if (codes.length < 3) {
      return Stream.of(sensor);
    }
    String joined = codes[0] + "_" + codes[1];
    return Stream.of(
            sensor,
            codes[1],
            codes[0] + "." + codes[1],
            codes[0] + codes[1],
            joined,
            joined + "_" + (codes[2].isEmpty() ? "--" : codes[2]))
        .distinct();
  }

  Map<String, List<Piece>> index() {
    return index;
  }

  DamageReport damage() {
    return damage;
  }

  /** Warns of the damaged records that were not named one by one. */
  public void finish() {
    damage.countTheRest();
  }

  /** The channels of the station that a pick names. */
  List<String> channels(String station) {
    return byStation.getOrDefault(
        station, index.containsKey(station) ? List.of(station) : List.of());
  }

  /** The interval of a channel's first samples, or 0 if it has none. */
  double interval(String channel) {
    return index.getOrDefault(channel, List.of()).stream()
        .limit(1)
        .mapToDouble(piece -> piece.header().interval())
        .sum();
  }

  /** What a channel has between two times, in seconds after an instant. */
  List<Segment> segments(String channel, Instant zero, double from, double to) {
    List<Piece> pieces = sorted(channel);
    double earliest = from - longest.getOrDefault(channel, 0.0);
    int first = 0;
    for (int past = pieces.size(); first < past; ) {
      int middle = (first + past) >>> 1;
      if (start(pieces.get(middle), zero) < earliest) {
        first = middle + 1;
      } else {
        past = middle;
      }
    }
    List<Trace> traces = new ArrayList<>();
    List<Piece> records = new ArrayList<>();
    for (int i = first; i < pieces.size() && start(pieces.get(i), zero) <= to; i++) {
      Piece piece = pieces.get(i);
      if (start(piece, zero) + seconds(piece) < from) {
        continue;
      }
      if (piece.length() == 0) {
        traces.addAll(whole(piece));
      } else {
        records.add(piece);
      }
    }
    traces.addAll(Piece.read(records, damage));
    return Splicer.join(Excerpt.byChannel(traces, zero, from, to).getOrDefault(channel, List.of()));
  }

  /** The search reads the pieces in the order of their files, so they are sorted in a copy. */
  private List<Piece> sorted(String channel) {
    return byTime.computeIfAbsent(
        channel,
        _ -> {
          List<Piece> pieces = index.getOrDefault(channel, List.of());
          longest.put(channel, pieces.stream().mapToDouble(Archive::seconds).max().orElse(0));
          return pieces.stream()
              .sorted(Comparator.comparing(piece -> piece.header().instant(0)))
              .toList();
        });
  }

  private List<Trace> whole(Piece file) {
    List<Trace> traces = wholeFiles.containsKey(file) ? wholeFiles.get(file).get() : null;
    if (traces == null) {
      traces = Piece.read(List.of(file), damage);
      wholeFiles.put(file, new SoftReference<>(traces));
    }
    return traces;
  }

  private static double start(Piece piece, Instant zero) {
    return Times.seconds(zero, piece.header().instant(0));
  }

  private static double seconds(Piece piece) {
    return piece.header().count() * piece.header().interval();
  }
}
