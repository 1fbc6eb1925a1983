package org.stoneley.signal.internal.detect;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;

/**
 * The correlation coefficients of one template's channels, aligned for stacking by the time at
 * which the template would start. Each channel has its own gaps, rate and time stamps, so time is
 * divided into sections in which none of those changes.
 */
final class Timeline {
  /** The coefficients {@code from} to {@code to} of a segment, which may be interpolated. */
  @SuppressWarnings("ArrayRecordComponent") // Compared by identity.
  record Curve(float[] values, int from, int to) {
    float at(double position) {
      return SincInterpolator.at(values, from, to, position);
    }

    void fill(double start, double stride, float[] into, int count) {
      SincInterpolator.fill(values, from, to, start, stride, into, count);
    }
  }

  /**
   * The part of a curve between two times, in which it is evenly spaced.
   *
   * @param zero the time of coefficient 0, as counted back from that part
   * @param resampled whether the template and the data have different rates
   */
  record Series(
      Curve curve, double zero, double interval, double from, double to, boolean resampled) {
    double position(double time) {
      return (time - zero) / interval;
    }
  }

  /** The channels that are live between two times. */
  record Section(double from, double to, List<Series> live) {
    /** Whether the next differs only in a time stamp. */
    boolean runsInto(Section next) {
      return to == next.from && curves().equals(next.curves());
    }

    private List<Curve> curves() {
      return live.stream().map(Series::curve).toList();
    }
  }

  private final List<List<Series>> channels = new ArrayList<>();

  /** Starts the next channel. */
  void nextChannel() {
    channels.add(new ArrayList<>());
  }

  /**
   * Adds some coefficients of a segment's windows. Each stands for the times nearest to it.
   *
   * @param lag seconds from the template's start to this channel's
   */
  void add(Curve curve, Clock clock, double lag, boolean resampled) {
    double interval = clock.interval();
    double early = lag + interval / 2;
    List<Clock.Stamp> stamps = clock.slice(curve.from(), curve.to()).stamps();
    for (int i = 0; i < stamps.size(); i++) {
      double start = stamps.get(i).time();
      double zero = start - (curve.from() + stamps.get(i).sample()) * interval;
      double end = i + 1 < stamps.size() ? stamps.get(i + 1).time() : clock.time(curve.to());
      channels
          .getLast()
          .add(new Series(curve, zero - lag, interval, start - early, end - early, resampled));
    }
  }

  /** The sections between two times in which some channel is live, in order. */
  List<Section> sections(double from, double to) {
    channels.forEach(channel -> channel.sort(Comparator.comparingDouble(Series::from)));
    double[] edges =
        channels.stream()
            .flatMap(List::stream)
            .flatMapToDouble(series -> DoubleStream.of(series.from(), series.to()))
            .map(time -> Math.clamp(time, from, to))
            .sorted()
            .distinct()
            .toArray();
    List<Section> sections = new ArrayList<>();
    int[] passed = new int[channels.size()];
    for (int e = 0; e + 1 < edges.length; e++) {
      List<Series> live = new ArrayList<>();
      for (int c = 0; c < passed.length; c++) {
        List<Series> channel = channels.get(c);
        while (passed[c] < channel.size() && channel.get(passed[c]).to() <= edges[e]) {
          passed[c]++;
        }
        if (passed[c] < channel.size() && channel.get(passed[c]).from() <= edges[e]) {
          live.add(channel.get(passed[c]));
        }
      }
      if (!live.isEmpty()) {
        sections.add(new Section(edges[e], edges[e + 1], live));
      }
    }
    return sections;
  }
}
