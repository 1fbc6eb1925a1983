package org.stoneley.signal.internal.detect;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Listener;
import org.stoneley.base.PhaseArrival;
import org.stoneley.formats.internal.bulletin.Times;
import org.stoneley.signal.internal.detect.TemplateSearch.Hit;

/**
 * An event that template matching has found: its best detection, the templates that found it, and
 * how each channel of the best one matches by itself.
 *
 * @param name that of the template's own event if it is that one, and otherwise its time
 * @param templates the names of all that found it, the best first
 */
public record NetworkEvent(
    String name, Hit hit, Template template, List<String> templates, List<Lag> lags) {
  /** A detection within so many samples of its template's own time is that template's event. */
  private static final double ITSELF = 2;

  /**
   * The error in seconds of a pick that is made from a template's, unless that one's is greater.
   */
  private static final double PICK_ERROR = 0.02;

  /**
   * One channel's own match.
   *
   * @param seconds by which it is later than the detection and the template's moveout put it
   * @param ratio its amplitude over the template's
   */
  public record Lag(
      String channel,
      @Nullable PhaseArrival pick,
      double seconds,
      double correlation,
      double ratio) {}

  /**
   * Makes events of detections, in order of time.
   *
   * @param merged whether detections by several templates are one event, where the templates have a
   *     channel in common and overlap by over half of the shorter one
   */
  public static List<NetworkEvent> of(
      List<Hit> hits,
      List<Template> templates,
      boolean merged,
      Archive data,
      Windowing how,
      Listener listener) {
    Map<String, Template> byName = new HashMap<>();
    templates.forEach(template -> byName.putIfAbsent(template.name(), template));
    Function<Hit, Template> of = hit -> Objects.requireNonNull(byName.get(hit.template()));
    List<List<Hit>> groups = merged ? merge(hits, of) : hits.stream().map(List::of).toList();
    List<NetworkEvent> events = new ArrayList<>();
    Set<String> taken = new HashSet<>(byName.keySet());
    for (List<Hit> group : groups) {
      Hit best = group.getFirst();
      Template template = of.apply(best);
      String stamp = Times.show(best.time()).replaceAll("[-:]|\\dZ", "");
      String name = isItself(best, template) ? template.name() : stamp;
      for (int n = 2; !isItself(best, template) && !taken.add(name); n++) {
        name = stamp + "-" + n;
      }
      events.add(
          new NetworkEvent(
              name,
              best,
              template,
              group.stream().map(Hit::template).distinct().toList(),
              lags(best, template, data, how)));
      listener.progress("measuring lags", events.size(), groups.size());
    }
    return events;
  }

  private static boolean isItself(Hit hit, Template template) {
    return !template.picks().isEmpty()
        && Math.abs(Times.seconds(template.start(), hit.time())) <= ITSELF * template.interval();
  }

  /**
   * Each group has its best detection first. One that a template makes of itself beats any other.
   */
  private static List<List<Hit>> merge(List<Hit> hits, Function<Hit, Template> of) {
    double longest =
        hits.stream().map(of).distinct().mapToDouble(Template::seconds).max().orElse(0);
    NavigableMap<Instant, List<List<Hit>>> groups = new TreeMap<>();
    Comparator<Hit> better =
        Comparator.comparing((Hit hit) -> !isItself(hit, of.apply(hit)))
            .thenComparingDouble(hit -> -hit.significance());
    for (Hit hit : hits.stream().sorted(better).toList()) {
      Optional<List<Hit>> same =
          groups
              .subMap(Times.after(hit.time(), -longest), Times.after(hit.time(), longest))
              .values()
              .stream()
              .flatMap(List::stream)
              .filter(group ->
                  !isItself(hit, of.apply(hit))
                      && group.stream().noneMatch(other -> other.template().equals(hit.template())))
              .filter(group -> overlap(hit, group.getFirst(), of))
              .min(
                  Comparator.comparing(
                      group -> Duration.between(group.getFirst().time(), hit.time()).abs()));
      if (same.isPresent()) {
        same.get().add(hit);
      } else {
        groups
            .computeIfAbsent(hit.time(), _ -> new ArrayList<>())
            .add(new ArrayList<>(List.of(hit)));
      }
    }
    return groups.values().stream().flatMap(List::stream).toList();
  }

  private static boolean overlap(Hit a, Hit b, Function<Hit, Template> of) {
    Template first = of.apply(a);
    Template second = of.apply(b);
    double later = Times.seconds(a.time(), b.time());
    double common = Math.min(first.seconds(), later + second.seconds()) - Math.max(0, later);
    Set<String> channels =
        first.channels().stream().map(Template.Channel::id).collect(Collectors.toSet());
    return 2 * common > Math.min(first.seconds(), second.seconds())
        && second.channels().stream().map(Template.Channel::id).anyMatch(channels::contains);
  }

  private static List<Lag> lags(Hit hit, Template template, Archive data, Windowing how) {
    double shift = Times.seconds(template.start(), hit.time());
    List<Lag> lags = new ArrayList<>();
    for (Template.Channel channel : template.channels()) {
      Instant start = Times.after(hit.time(), template.lag(channel));
      Snippet.cut(
              data,
              channel.id(),
              start,
              (channel.count() - 1) * channel.interval(),
              channel.interval(),
              how)
          .flatMap(found ->
              template.snippet(channel, found.interval(), how.band()).flatMap(own -> own.in(found)))
          .ifPresent(match ->
              lags.add(
                  new Lag(
                      channel.id(),
                      channel.pick(),
                      match.shift() - shift,
                      match.correlation(),
                      match.ratio())));
    }
    return lags;
  }

  /**
   * Its magnitude less its template's: the median logarithm of the amplitude ratios, over the
   * better half of the channels and any other that matches well. It is NaN if no channel has a
   * match.
   */
  public double relativeMagnitude(double least) {
    List<Lag> best =
        lags.stream()
            .filter(lag -> lag.ratio > 0)
            .sorted(Comparator.comparingDouble(lag -> -lag.correlation))
            .toList();
    double[] logs =
        IntStream.range(0, best.size())
            .filter(i -> 2 * i < best.size() || best.get(i).correlation >= least)
            .mapToDouble(i -> Math.log10(best.get(i).ratio))
            .sorted()
            .toArray();
    return logs.length == 0
        ? Double.NaN
        : (logs[(logs.length - 1) / 2] + logs[logs.length / 2]) / 2;
  }

  /**
   * The template's picks, each moved by the lag of its best channel. The event has the template's
   * place.
   */
  public List<PhaseArrival> picks(double least) {
    if (isItself(hit, template)) {
      return template.picks();
    }
    double shift = Times.seconds(template.start(), hit.time());
    Map<PhaseArrival, Lag> best = new LinkedHashMap<>();
    for (Lag lag : lags) {
      if (lag.pick != null && lag.correlation >= least) {
        best.merge(lag.pick, lag, (a, b) -> b.correlation > a.correlation ? b : a);
      }
    }
    List<PhaseArrival> picks = new ArrayList<>();
    best.forEach((pick, lag) -> {
      PhaseArrival.Hypocentre at = pick.origin();
      picks.add(
          new PhaseArrival(
              name,
              pick.station(),
              pick.phase(),
              Times.after(pick.time(), shift + lag.seconds),
              (pick.sigma() > PICK_ERROR ? pick.sigma() : PICK_ERROR)
                  / (lag.correlation * lag.correlation),
              at == null
                  ? null
                  : new PhaseArrival.Hypocentre(
                      at.latitude(), at.longitude(), at.depthKm(), Times.after(at.time(), shift)),
              pick.site()));
    });
    return picks;
  }
}
