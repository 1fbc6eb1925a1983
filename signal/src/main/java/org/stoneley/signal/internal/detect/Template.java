package org.stoneley.signal.internal.detect;

import java.io.Serializable;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.PhaseArrival;
import org.stoneley.base.internal.Numbers;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.bulletin.Times;
import org.stoneley.formats.internal.trace.Trace;
import org.stoneley.formats.internal.trace.TraceHeader;

/**
 * The recorded waveforms of one event, whose repeats {@code stoneley detect} looks for. Each
 * channel keeps its own rate and its own start.
 */
public final class Template implements Serializable {
  private static final long serialVersionUID = 1;

  static final int SHORTEST = 8;
  private static final int LONGEST = 1 << 17;

  /** Samples kept on either side of a window, by which glitches are judged and rates changed. */
  static final int CONTEXT = 64;

  /**
   * A window of one channel, as it was recorded.
   *
   * @param around the window, and what a filter needs on either side
   * @param still the samples of a dead run that a window of the data may hold. They are few, unless
   *     the template has such a run itself, as synthetics do
   * @param pick that at which it was cut, if any
   */
  record Channel(
      String id, Segment around, int first, int count, int still, @Nullable PhaseArrival pick)
      implements Serializable {
    double start() {
      return around.clock().time(first);
    }

    double interval() {
      return around.interval();
    }

    /** Its samples at another interval. */
    int countAt(double other) {
      return (int) ((count - 1) * interval() / other + 1e-6) + 1;
    }

    /** The filtered window at some interval, with no mean and of unit length, unless it is flat. */
    Optional<float[]> waveform(double other, @Nullable BandPass band) {
      Segment ready = around.conditioned(other, start(), band);
      int from = (int) Math.round(ready.clock().position(start()));
      return Correlator.standardised(
          ready.samples(), from, Math.min(countAt(other), ready.count() - from));
    }
  }

  private final String name;
  private final List<Channel> channels;
  private final double start;

  /** The instant from which its channels' clocks count. */
  private final Instant zero;

  /** All the picks of its event, or none if it was cut from a file. */
  private final List<PhaseArrival> picks;

  private Template(String name, List<Channel> channels, Instant zero, List<PhaseArrival> picks) {
    this.zero = zero;
    this.picks = picks;
    this.name = name;
    this.channels = channels;
    start = channels.stream().mapToDouble(Channel::start).min().orElseThrow();
  }

  /**
   * Cuts a window from the traces of a file.
   *
   * @param start where to cut, or null for each trace's own start
   * @param seconds how much to keep, or NaN for all that follows
   */
  public static Template cut(
      String name,
      Path file,
      List<Trace> traces,
      @Nullable Instant start,
      double seconds,
      @Nullable BandPass band,
      Consumer<String> warnings) {
    TraceHeader first = traces.getFirst().header();
    DoubleSummaryStatistics intervals =
        traces.stream().mapToDouble(trace -> trace.header().interval()).summaryStatistics();
    if (band != null && !band.fits(intervals.getMin())) {
      throw new BadInputException(
          "The band ends at %s Hz, but the Nyquist frequency of %s is %s Hz. Lower it."
              .formatted(
                  Numbers.number(band.high()), file, Numbers.number(0.5 / intervals.getMin())));
    }
    double margin = CONTEXT * intervals.getMax();
    double all = Double.POSITIVE_INFINITY;
    double before = start == null ? all : margin + (band == null ? 0 : band.settling());
    double after = start == null || Double.isNaN(seconds) ? all : seconds + margin;
    List<Channel> channels = new ArrayList<>();
    List<String> notes = new ArrayList<>();
    Instant zero = start == null ? first.instant(0) : start;
    Excerpt.byChannel(traces, zero, -before, after)
        .forEach((id, excerpts) -> {
          List<Channel> cuts =
              Splicer.join(excerpts).stream()
                  .flatMap(segment ->
                      window(id, segment, start == null ? Double.NaN : 0, seconds, null).stream())
                  .toList();
          if (cuts.size() > 1) {
            throw new BadInputException(
                "%s: %s has a gap. Choose a part without one, with `template_start` and `template_length`."
                    .formatted(file, id));
          } else if (cuts.isEmpty()) {
            notes.add(id + " is dead or does not cover the window");
          } else if (band != null && !band.reaches(cuts.getFirst().interval())) {
            notes.add(id + " is sampled too slowly for the band");
          } else {
            channels.add(cuts.getFirst());
          }
        });
    if (channels.isEmpty()) {
      throw new BadInputException(
          "%s: no live channel covers the template's window with %s samples or more. The first runs from %s to %s."
              .formatted(file, SHORTEST, first.instant(0), first.instant(first.count() - 1)));
    }
    Template template = new Template(name, channels, zero, List.of());
    if (template.span() > LONGEST) {
      throw new BadInputException(
          "%s: a template may span %s samples of its fastest channel. Cut it with `template_start` and `template_length`."
              .formatted(file, LONGEST));
    }
    notes.forEach(note -> warnings.accept("%s: %s, and is left out.".formatted(file, note)));
    return template;
  }

  /** Cuts a template for each event that has waveforms, with a window at each of its picks. */
  public static List<Template> atPicks(
      List<PhaseArrival> picks, Archive archive, Windowing how, Consumer<String> warnings) {
    List<Template> templates = new ArrayList<>();
    List<String> without = new ArrayList<>();
    Windowing.byEvent(picks)
        .forEach((name, own) -> {
          Instant zero = own.getFirst().time();
          List<Channel> channels =
              how.windows(own, archive).stream()
                  .flatMap(at -> channel(at, zero, archive, how.band()).stream())
                  .toList();
          if (channels.isEmpty()) {
            without.add(name);
          } else {
            templates.add(new Template(name, channels, zero, own));
          }
          if (!channels.isEmpty() && templates.getLast().span() > LONGEST) {
            throw new BadInputException(
                "The picks of the event %s span over %s samples. Check their dates."
                    .formatted(name, LONGEST));
          }
        });
    if (templates.isEmpty()) {
      throw new BadInputException(
          "No pick of P or S has a waveform. The picks are at %s, and the waveforms are %s. Check the names and the dates."
              .formatted(
                  Numbers.some(picks.stream().map(PhaseArrival::station).distinct().toList()),
                  Numbers.some(archive.index().keySet())));
    }
    if (!without.isEmpty()) {
      warnings.accept(
          (without.size() == 1
                  ? "%s event has no waveforms at its picks, and gives no template: %s."
                  : "%s events have no waveforms at their picks, and give no template: %s.")
              .formatted(Numbers.count(without.size()), Numbers.some(without)));
    }
    return templates;
  }

  private static Optional<Channel> channel(
      Windowing.Window at, Instant zero, Archive archive, @Nullable BandPass band) {
    double start = Times.seconds(zero, at.start());
    double margin = CONTEXT * archive.interval(at.channel());
    double before = margin + (band == null ? 0 : band.settling());
    return archive
        .segments(at.channel(), zero, start - before, start + at.seconds() + margin)
        .stream()
        .filter(segment -> band == null || band.reaches(segment.interval()))
        .flatMap(segment -> window(at.channel(), segment, start, at.seconds(), at.pick()).stream())
        .findFirst();
  }

  /**
   * The window at a time, or with NaN at the segment's start, if the segment covers it and is live.
   */
  private static Optional<Channel> window(
      String id, Segment segment, double time, double seconds, @Nullable PhaseArrival pick) {
    double first = Double.isNaN(time) ? 0 : Math.rint(segment.clock().position(time));
    double wanted =
        Double.isNaN(seconds)
            ? segment.count() - first
            : Math.rint(seconds / segment.interval()) + 1;
    if (first < 0 || first + wanted > segment.count() || wanted < SHORTEST) {
      return Optional.empty();
    }
    double start = segment.clock().time((int) first);
    int count = (int) wanted;
    int few = Math.min(Segment.DEAD - 1, count / 4);
    int line = segment.slice((int) first, (int) first + count).longestLine();
    int still = line > Math.max(few, SHORTEST) ? count - 1 : few;
    for (Segment part : line < count ? segment.live(still) : List.<Segment>of()) {
      long from = Math.round(part.clock().position(start));
      if (from >= 0 && from + count <= part.count()) {
        Segment around = part.slice(0, (int) Math.min(part.count(), from + count + CONTEXT));
        return Optional.of(new Channel(id, around, (int) from, count, still, pick))
            .filter(channel -> channel.waveform(channel.interval(), null).isPresent());
      }
    }
    return Optional.empty();
  }

  String name() {
    return name;
  }

  List<PhaseArrival> picks() {
    return picks;
  }

  /** When its earliest channel starts. */
  Instant start() {
    return Times.after(zero, start);
  }

  /** From its start to its end. */
  double seconds() {
    return (double) span() * interval();
  }

  /** One of its channels, filtered, at an interval that is no shorter than its own. */
  Optional<Snippet> snippet(Channel channel, double interval, @Nullable BandPass band) {
    Segment ready = channel.around.conditioned(interval, channel.start(), band);
    return Snippet.of(ready, zero, channel.start(), channel.countAt(interval), 0);
  }

  List<Channel> channels() {
    return channels;
  }

  /** Seconds by which a channel starts after the earliest. */
  double lag(Channel channel) {
    return channel.start() - start;
  }

  /** The interval of its fastest channel. */
  double interval() {
    return channels.stream().mapToDouble(Channel::interval).min().orElseThrow();
  }

  /** The samples of its fastest channel from its start to its end. */
  long span() {
    double seconds =
        channels.stream()
            .mapToDouble(channel -> lag(channel) + (channel.count() - 1) * channel.interval())
            .max()
            .orElseThrow();
    return Math.round(seconds / interval()) + 1;
  }
}
