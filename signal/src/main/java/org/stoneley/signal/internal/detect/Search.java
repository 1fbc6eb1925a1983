package org.stoneley.signal.internal.detect;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.bulletin.Times;
import org.stoneley.formats.internal.io.Inputs;
import org.stoneley.formats.internal.tracefile.Piece;
import org.stoneley.parallel.task.Shared;
import org.stoneley.parallel.task.Task;
import org.stoneley.parallel.task.Tasks;

/**
 * Looks for templates in continuous data. Only an index of the files is held: each stretch is read
 * when a worker is free for it.
 *
 * @param separation seconds within which a template's best peak hides others; NaN for its length
 */
public record Search(
    List<Template> templates, @Nullable BandPass band, double threshold, double separation) {
  public static final double DEFAULT_THRESHOLD = 0.5;
  private static final double LONGEST_LEAD = 4e6;

  /** Seconds. It is longer than any record, and can still be added to a time. */
  private static final double WIDEST_SEPARATION = 1e11;

  /** When a template starts in the data, and the mean coefficient of so many channels. */
  public record Hit(Instant time, double correlation, String template, int channels) {}

  /** Hears of the part that is done. */
  @FunctionalInterface
  public interface Progress {
    void reached(int done, int total);
  }

  public Search {
    if (!(threshold > 0 && threshold <= 1) || separation < 0) {
      throw new BadInputException(
          "The threshold must be above 0 and at most 1, and the separation 0 or more.");
    }
    separation = Math.min(separation, WIDEST_SEPARATION);
  }

  /** The detections in order of time. */
  public List<Hit> run(List<Path> data, Tasks tasks, Progress progress, Consumer<String> warnings) {
    Map<String, List<Piece>> index =
        data.stream()
            .flatMap(path -> Piece.index(path).stream())
            .collect(
                Collectors.groupingBy(
                    piece -> piece.header().column(), TreeMap::new, Collectors.toList()));
    Map<Double, List<Template>> byRate = new TreeMap<>();
    for (Template template : templates) {
      check(template, index, warnings);
      byRate.computeIfAbsent(template.interval(), _ -> new ArrayList<>()).add(template);
    }
    List<Hit> hits = new ArrayList<>();
    byRate.values().forEach(group -> hits.addAll(scan(group, index, tasks, progress)));
    hits.sort(Comparator.comparing(Hit::time).thenComparing(Hit::template));
    return hits;
  }

  private static void check(
      Template template, Map<String, List<Piece>> index, Consumer<String> warnings) {
    List<Template.Channel> present =
        template.channels().stream().filter(channel -> index.containsKey(channel.id())).toList();
    List<String> absent =
        template.channels().stream()
            .map(Template.Channel::id)
            .filter(id -> !index.containsKey(id))
            .toList();
    if (present.isEmpty()) {
      throw new BadInputException(
          "The template %s has the channels %s, and the data have %s. Their names must match."
              .formatted(template.name(), absent, index.keySet()));
    }
    if (!absent.isEmpty()) {
      warnings.accept(
          "The data lack %s, so the template %s goes without.".formatted(absent, template.name()));
    }
    for (Template.Channel channel : present) {
      for (Piece piece : Objects.requireNonNull(index.get(channel.id()))) {
        if (!Template.sameRate(piece.header().interval(), template.interval())) {
          throw new BadInputException(
              "%s: %s is sampled at %s Hz, and the template %s at %s Hz. Resample one of them."
                  .formatted(
                      piece.file(),
                      channel.id(),
                      Inputs.number(1 / piece.header().interval()),
                      template.name(),
                      Inputs.number(1 / template.interval())));
        }
      }
    }
  }

  private List<Hit> scan(
      List<Template> group, Map<String, List<Piece>> index, Tasks tasks, Progress progress) {
    double interval = group.getFirst().interval();
    int span = group.stream().mapToInt(Template::span).max().orElseThrow();
    int lead = band == null ? 0 : (int) Math.min(band.settling() / interval, LONGEST_LEAD);
    Scan scan = Scan.of(group, band, threshold, span, lead);
    List<Piece> pieces =
        group.stream()
            .flatMap(template -> template.channels().stream())
            .map(Template.Channel::id)
            .distinct()
            .flatMap(id -> index.getOrDefault(id, List.of()).stream())
            .toList();
    Instant zero =
        pieces.stream()
            .map(piece -> piece.header().instant(0))
            .min(Comparator.naturalOrder())
            .orElseThrow();
    int length = lead + scan.blocks().samples();
    // Stretch n judges starts from n × starts - span on: a template may start before the data.
    long back = span + 1L + lead;
    Map<Long, List<Piece>> stretches = new TreeMap<>();
    for (Piece piece : pieces) {
      long first = Math.round(Times.seconds(zero, piece.header().instant(0)) / interval) + back;
      long end = first + Math.round(piece.header().count() * piece.header().interval() / interval);
      for (long n = Math.max(0, Math.ceilDiv(first - length + 1, scan.starts()));
          n * scan.starts() < end;
          n++) {
        stretches.computeIfAbsent(n, _ -> new ArrayList<>()).add(piece);
      }
    }
    List<Map.Entry<Long, List<Piece>>> work = List.copyOf(stretches.entrySet());
    List<List<Hit>> found = group.stream().<List<Hit>>map(_ -> new ArrayList<>()).toList();
    try (Shared<Scan> shared = tasks.share(scan)) {
      tasks.<List<Scan.Peak>>run(
          work.size(),
          k ->
              task(
                  shared,
                  read(
                      work.get(k).getValue(),
                      zero,
                      work.get(k).getKey() * scan.starts() - back,
                      length,
                      interval)),
          (peaks, k) -> {
            double start = (double) (work.get(k).getKey() * scan.starts() - back + lead) * interval;
            for (Scan.Peak peak : peaks) {
              found
                  .get(peak.template())
                  .add(
                      new Hit(
                          Times.after(zero, start + peak.seconds()),
                          peak.correlation(),
                          group.get(peak.template()).name(),
                          peak.channels()));
            }
            progress.reached(k + 1, work.size());
          });
    }
    return IntStream.range(0, group.size())
        .boxed()
        .flatMap(t ->
            strongest(
                found.get(t),
                Double.isNaN(separation) ? group.get(t).span() * interval : separation)
                .stream())
        .toList();
  }

  private static Map<String, Stretch> read(
      List<Piece> pieces, Instant zero, long first, int length, double interval) {
    Map<String, Stretch> channels = new TreeMap<>();
    Piece.read(pieces).stream()
        .collect(Collectors.groupingBy(trace -> trace.header().column()))
        .forEach(
            (id, traces) -> channels.put(id, Stretch.of(traces, zero, first, length, interval)));
    return channels;
  }

  private static Task<List<Scan.Peak>> task(Shared<Scan> scan, Map<String, Stretch> channels) {
    return () -> scan.get().run(channels);
  }

  private static Collection<Hit> strongest(List<Hit> peaks, double apart) {
    NavigableMap<Instant, Hit> kept = new TreeMap<>();
    for (Hit peak :
        peaks.stream()
            .sorted(
                Comparator.comparingDouble(hit -> -hit.correlation() * Math.sqrt(hit.channels())))
            .toList()) {
      if (kept.subMap(Times.after(peak.time(), -apart), Times.after(peak.time(), apart))
          .isEmpty()) {
        kept.put(peak.time(), peak);
      }
    }
    return kept.values();
  }
}
