package org.stoneley.signal.internal.detect;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Listener;
import org.stoneley.base.internal.Numbers;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.bulletin.Times;
import org.stoneley.formats.internal.trace.Trace;
import org.stoneley.formats.internal.tracefile.Piece;
import org.stoneley.parallel.task.Shared;
import org.stoneley.parallel.task.Task;
import org.stoneley.parallel.task.Tasks;

/**
 * Looks for templates in continuous data. Only an index of the files is held: each stretch is read
 * when a worker is free for it.
 *
 * @param mads how many times the median absolute deviation of its stack a peak must be, or NaN
 * @param separation seconds within which a template's best peak hides others; NaN for its length
 */
public record TemplateSearch(
    List<Template> templates,
    @Nullable BandPass band,
    double threshold,
    double mads,
    double separation) {

  /** Seconds. It is longer than any record, and can still be added to a time. */
  private static final double WIDEST_SEPARATION = 1e11;

  /** When a template starts in the data, and the mean coefficient of so many channels. */
  public record Hit(Instant time, double correlation, String template, int channels, double mads) {
    /** A mean over more channels is less likely to be chance. */
    double significance() {
      return correlation * Math.sqrt(channels);
    }
  }

  public TemplateSearch {
    if (!(threshold > 0 && threshold <= 1) || separation < 0) {
      throw new BadInputException(
          "The threshold must be above 0 and at most 1, and the separation 0 or more.");
    }
    if (mads <= 0 || mads > 1e6) {
      throw new BadInputException("`mad` must be above 0, as in 9.");
    }
    separation = Math.min(separation, WIDEST_SEPARATION);
  }

  /** Each template's detections, all in order of time. */
  public List<Hit> run(Archive data, Tasks tasks, Listener listener) {
    Consumer<String> warnings = listener::warning;
    DamageReport damage = data.damage();
    Map<String, List<Piece>> index = data.index();
    Map<Stretches, List<Template>> groups = new LinkedHashMap<>();
    for (Template template : matched(index, warnings)) {
      groups.computeIfAbsent(Stretches.of(template, band), _ -> new ArrayList<>()).add(template);
    }
    List<Hit> hits = new ArrayList<>();
    groups.forEach(
        (stretches, group) -> hits.addAll(scan(group, stretches, index, tasks, listener, damage)));
    hits.sort(Comparator.comparing(Hit::time).thenComparing(Hit::template));
    return hits;
  }

  /** The templates for which there are data. It says which channels go without. */
  private List<Template> matched(Map<String, List<Piece>> index, Consumer<String> warnings) {
    Map<String, Set<Double>> intervals = new HashMap<>();
    index.forEach((id, pieces) ->
        intervals.put(
            id,
            pieces.stream().map(piece -> piece.header().interval()).collect(Collectors.toSet())));
    List<Template> matched = new ArrayList<>();
    List<String> notes = new ArrayList<>();
    for (Template template : templates) {
      List<String> absent = new ArrayList<>();
      int usable = 0;
      for (Template.Channel wave : template.channels()) {
        Set<Double> own = intervals.getOrDefault(wave.id(), Set.of());
        List<Double> slow =
            own.stream()
                .filter(interval ->
                    !ChannelData.comparable(ChannelData.commonInterval(interval, wave), wave, band))
                .toList();
        if (own.isEmpty()) {
          absent.add(wave.id());
        } else if (!slow.isEmpty()) {
          notes.add(
              "Where %s is sampled at %s Hz, it is too slow for the band or the length of the template %s, which goes without."
                  .formatted(
                      wave.id(), Numbers.number(1 / Collections.min(slow)), template.name()));
        }
        usable += own.size() > slow.size() ? 1 : 0;
      }
      if (absent.size() == template.channels().size()) {
        notes.add(
            "The template %s has the channels %s, and the data have %s. Their names must match."
                .formatted(template.name(), absent, index.keySet()));
      } else if (!absent.isEmpty()) {
        notes.add(
            "The data lack %s, so the template %s goes without."
                .formatted(absent, template.name()));
      }
      if (usable > 0) {
        matched.add(template);
      }
    }
    if (matched.isEmpty() && !notes.isEmpty()) {
      throw new BadInputException("No template can be compared with the data. " + notes.getFirst());
    }
    notes.forEach(warnings);
    return matched;
  }

  private List<Hit> scan(
      List<Template> group,
      Stretches stretches,
      Map<String, List<Piece>> index,
      Tasks tasks,
      Listener listener,
      DamageReport damage) {
    List<Piece> pieces =
        group.stream()
            .flatMap(template -> template.channels().stream())
            .map(Template.Channel::id)
            .distinct()
            .flatMap(id -> index.getOrDefault(id, List.of()).stream())
            .toList();
    List<Map.Entry<Instant, List<Piece>>> work = List.copyOf(stretches.assign(pieces).entrySet());
    List<List<Hit>> found = group.stream().<List<Hit>>map(_ -> new ArrayList<>()).toList();
    Map<Piece, List<Trace>> wholeFiles = new HashMap<>();
    try (Shared<Scan> shared = tasks.share(new Scan(group, band, threshold, mads, stretches))) {
      tasks.<List<Scan.Peak>>run(
          work.size(),
          k ->
              task(
                  shared,
                  Excerpt.byChannel(
                      read(work.get(k).getValue(), wholeFiles, damage),
                      work.get(k).getKey(),
                      stretches.readFrom(),
                      stretches.readTo())),
          (peaks, k) -> {
            for (Scan.Peak peak : peaks) {
              found
                  .get(peak.template())
                  .add(
                      new Hit(
                          work.get(k).getKey().plusNanos(Math.round(1e9 * peak.seconds())),
                          peak.correlation(),
                          group.get(peak.template()).name(),
                          peak.channels(),
                          peak.mads()));
            }
            listener.progress("correlating", k + 1, work.size());
          });
    }
    return IntStream.range(0, group.size())
        .boxed()
        .flatMap(t -> strongest(found.get(t), group.get(t)).stream())
        .toList();
  }

  /** A SAC file can only be read whole, so it is kept for as long as stretches need it. */
  private static List<Trace> read(
      List<Piece> pieces, Map<Piece, List<Trace>> wholeFiles, DamageReport damage) {
    Map<Boolean, List<Piece>> byWholeness =
        pieces.stream().collect(Collectors.partitioningBy(piece -> piece.length() == 0));
    List<Piece> files = byWholeness.getOrDefault(true, List.of());
    wholeFiles.keySet().retainAll(Set.copyOf(files));
    List<Trace> traces =
        new ArrayList<>(Piece.read(byWholeness.getOrDefault(false, List.of()), damage));
    for (Piece file : files) {
      traces.addAll(wholeFiles.computeIfAbsent(file, _ -> Piece.read(List.of(file), damage)));
    }
    return traces;
  }

  private static Task<List<Scan.Peak>> task(
      Shared<Scan> scan, Map<String, List<Excerpt>> excerpts) {
    return () -> scan.get().run(excerpts);
  }

  /** The peaks that have no better one within the separation. */
  private Collection<Hit> strongest(List<Hit> peaks, Template template) {
    double interval = template.interval();
    double wanted = Double.isNaN(separation) ? template.seconds() : separation;
    // Peaks just the separation apart both count. One that two stretches found counts once.
    double apart = Math.max(wanted, interval) - interval / 2;
    NavigableMap<Instant, Hit> kept = new TreeMap<>();
    for (Hit peak :
        peaks.stream().sorted(Comparator.comparingDouble(hit -> -hit.significance())).toList()) {
      if (kept.subMap(Times.after(peak.time(), -apart), Times.after(peak.time(), apart))
          .isEmpty()) {
        kept.put(peak.time(), peak);
      }
    }
    return kept.values();
  }
}
