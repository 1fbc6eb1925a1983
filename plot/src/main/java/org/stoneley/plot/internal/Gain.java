package org.stoneley.plot.internal;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stoneley.formats.internal.trace.Trace;
import org.stoneley.formats.internal.trace.TraceHeader;
import org.stoneley.formats.internal.trace.TracePosition;

/**
 * The value of each trace that gets the full colour. Components of one kind, such as the three of
 * velocity, always share it, so that one which holds only noise stays pale.
 *
 * @param note says so to the reader
 */
record Gain(ToDoubleFunction<Trace> full, String note) {
  /** A receiver under this part of the loud ones is not raised any further. */
  private static final double FLOOR = 1e-3;

  /** The quantile of the peaks that counts as loud. A receiver on the source is far above it. */
  private static final double LOUD = 0.95;

  /** The quantile of the samples at which a common scale ends. */
  private static final double CLIP = 0.99;

  private static final int MOST_SAMPLES = 1 << 20;

  /** A receiver's components of one kind, in one shot. It is known by its name or its position. */
  private record Sensor(String kind, Object receiver, @Nullable TracePosition source) {}

  /** Scales each receiver to its peak, so that far ones can be seen beside near ones. */
  static Gain byReceiver(List<Trace> traces) {
    // Field files name each channel apart, and only the position shows which belong together.
    boolean placed =
        ReceiverLines.arePlaced(traces)
            && traces.stream().map(t -> t.header().receiver()).distinct().count() > 1;
    Function<Trace, Sensor> sensor =
        trace -> {
          TraceHeader h = trace.header();
          TracePosition at = h.receiver();
          return new Sensor(kind(trace), placed && at != null ? at : h.name(), h.source());
        };
    Map<Sensor, Double> peaks = new HashMap<>();
    traces.forEach(trace -> peaks.merge(sensor.apply(trace), (double) trace.peak(), Math::max));
    Map<String, Double> floors = new HashMap<>();
    peaks.entrySet().stream()
        .collect(Collectors.groupingBy(entry -> entry.getKey().kind))
        .forEach((kind, own) ->
            floors.put(
                kind,
                FLOOR * quantile(own.stream().mapToDouble(Map.Entry::getValue).toArray(), LOUD)));
    return new Gain(
        trace ->
            Math.max(
                peaks.getOrDefault(sensor.apply(trace), 0.0),
                floors.getOrDefault(kind(trace), 1.0)),
        "Each receiver is scaled to its peak, and its components of one kind together. Red is positive.");
  }

  /** One scale for all traces of a kind, which a few large samples overrun. */
  static Gain common(List<Trace> traces) {
    Map<String, Double> clips = new HashMap<>();
    List<String> told =
        traces.stream()
            .map(Gain::kind)
            .distinct()
            .map(kind -> {
              double clip = clip(traces.stream().filter(t -> kind(t).equals(kind)).toList());
              clips.put(kind, clip);
              return Scale.sized(clip, kind, 3);
            })
            .toList();
    return new Gain(
        trace -> clips.getOrDefault(kind(trace), 1.0),
        "Red is " + String.join(" or ", told) + " or more, and blue its negative.");
  }

  private static double clip(List<Trace> traces) {
    int stride =
        (int) Math.ceilDiv(traces.stream().mapToLong(t -> t.samples().length).sum(), MOST_SAMPLES);
    double clip =
        quantile(
            IntStream.iterate(0, t -> t < traces.size(), t -> t + stride)
                .mapToObj(t -> traces.get(t).samples())
                .flatMapToDouble(samples ->
                    IntStream.range(0, samples.length).mapToDouble(n -> Math.abs(samples[n])))
                .toArray(),
            CLIP);
    // Where the signal is brief, that quantile lies in the noise.
    return Math.max(
        clip, FLOOR * quantile(traces.stream().mapToDouble(Trace::peak).toArray(), LOUD));
  }

  /** Of the sizes that are finite and not 0. With none it is 1. */
  private static double quantile(double[] sizes, double part) {
    double[] sorted =
        Arrays.stream(sizes).filter(size -> size > 0 && Double.isFinite(size)).sorted().toArray();
    return sorted.length == 0 ? 1 : sorted[(int) Math.round(part * (sorted.length - 1))];
  }

  /** The unit, or a recorded channel's code without its direction, such as BH of BHZ. */
  private static String kind(Trace trace) {
    String unit = trace.header().unit();
    String component = trace.header().component();
    return unit.isEmpty() && !component.isEmpty()
        ? component.substring(0, component.length() - 1)
        : unit;
  }
}
