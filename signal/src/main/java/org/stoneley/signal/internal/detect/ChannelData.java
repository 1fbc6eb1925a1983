package org.stoneley.signal.internal.detect;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One channel's continuous data in one task of template matching. It keeps what it has filtered and
 * transformed, for the next template that needs the same.
 */
final class ChannelData {
  /** The samples by which a template and its data may drift apart over its length, each way. */
  private static final double DRIFT = 0.05;

  /**
   * Segments of one rate, ready for a waveform.
   *
   * @param interval at which the waveform is to be sampled
   * @param resampled whether the data or the waveform changes its rate
   */
  record Group(List<Segment> segments, double interval, boolean resampled) {}

  private record Recipe(int segment, double interval, int kept) {}

  private record Rate(double interval, boolean resampled) {}

  private record Windows(List<Segment> parts, int length) {}

  private final List<Segment> recorded;
  private final @Nullable BandPass band;
  private final double from;
  private final double to;
  private final Map<Windows, List<Segment>> filled = new HashMap<>();
  private final Map<Recipe, List<Segment>> ready = new HashMap<>();
  private final Map<Integer, Correlator> correlators = new HashMap<>();

  /** Samples before {@code from} only let the filter settle, and gaps after {@code to} are left. */
  ChannelData(List<Excerpt> excerpts, @Nullable BandPass band, double from, double to) {
    recorded = Splicer.join(excerpts);
    this.band = band;
    this.from = from;
    this.to = to;
  }

  /** The interval at which data and a template's channel are compared: that of the slower. */
  static double commonInterval(double data, Template.Channel wave) {
    return data * SegmentResampler.NEARLY_EQUAL < wave.interval() ? wave.interval() : data;
  }

  /** Whether enough is left of a template's channel and of the band at some interval. */
  static boolean comparable(double interval, Template.Channel wave, @Nullable BandPass band) {
    return wave.countAt(interval) >= Template.SHORTEST && (band == null || band.reaches(interval));
  }

  /** The segments that hold a window of a template's channel. */
  List<Group> groups(Template.Channel wave) {
    Map<Rate, List<Segment>> byRate = new LinkedHashMap<>();
    for (int s = 0; s < recorded.size(); s++) {
      double own = recorded.get(s).interval();
      double common = commonInterval(own, wave);
      // Rates that differ too little to matter share a waveform, and so its spectrum.
      double grain = 2 * DRIFT / wave.count();
      double grains = Math.rint((common / wave.interval() - 1) / grain);
      double interval = wave.interval() * (1 + grains * grain);
      if (comparable(common, wave, band)) {
        int kept = (int) (wave.still() * wave.interval() / own + DRIFT);
        byRate
            .computeIfAbsent(
                new Rate(interval, common != own || grains != 0), _ -> new ArrayList<>())
            .addAll(ready.computeIfAbsent(new Recipe(s, common, kept), this::prepare));
      }
    }
    List<Group> groups = new ArrayList<>();
    byRate.forEach((rate, parts) -> {
      List<Segment> holding = holding(parts, wave.countAt(rate.interval()));
      if (!holding.isEmpty()) {
        groups.add(new Group(holding, rate.interval(), rate.resampled()));
      }
    });
    return groups;
  }

  /**
   * The segments, with their gaps filled, that hold a window. Only the latest length's are kept.
   */
  private List<Segment> holding(List<Segment> parts, int length) {
    filled.keySet().removeIf(windows -> windows.length() != length);
    return filled.computeIfAbsent(
        new Windows(parts, length),
        _ ->
            GapFiller.forWindow(length, band != null).fill(parts, from, to).stream()
                .filter(part -> part.count() >= length)
                .toList());
  }

  /**
   * The correlator for a template's group. Only the latest of each number is kept, since templates
   * of one length come in a row.
   */
  Correlator correlator(int number, Group group, int length, BlockFft transforms) {
    Correlator correlator = correlators.get(number);
    if (correlator == null || !correlator.serves(group.segments(), length, transforms)) {
      correlator = new Correlator(group.segments(), length, transforms);
      correlators.put(number, correlator);
    }
    return correlator;
  }

  private List<Segment> prepare(Recipe recipe) {
    List<Segment> parts = new ArrayList<>();
    for (Segment live : recorded.get(recipe.segment()).live(recipe.kept())) {
      Segment part = live.conditioned(recipe.interval(), 0, band);
      double first = Math.max(0, Math.ceil(part.clock().position(from)));
      if (first < part.count()) {
        parts.add(part.slice((int) first, part.count()));
      }
    }
    return parts;
  }
}
