package org.stoneley.signal.internal.detect;

import java.io.Serializable;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stoneley.signal.internal.detect.Timeline.Curve;
import org.stoneley.signal.internal.detect.Timeline.Section;

/**
 * The work of one task of template matching ({@code stoneley detect}). It correlates some templates
 * with one stretch of continuous data, stacks each template's coefficients over its channels, and
 * returns the peaks that reach the threshold.
 */
final class Scan implements Serializable {
  private static final long serialVersionUID = 1;

  /** What a perfect match is sure to reach, after the rounding of floats. */
  private static final double PERFECT = 0.9999;

  /** The values of the stack that give its median, to about 2%. */
  private static final int NOISE_SAMPLES = 3000;

  /**
   * A peak, so many seconds after the stretch's start, and so many times the stack's MAD or NaN.
   */
  record Peak(int template, double seconds, double correlation, int channels, double mads)
      implements Serializable {}

  private record Waveform(int template, int channel, double interval) implements Serializable {}

  private final List<Template> templates;
  private final @Nullable BandPass band;
  private final double threshold;
  private final double mads;
  private final Stretches stretches;

  /** Made when first needed, since they depend on the data's rate. They serve every stretch. */
  private final Map<Waveform, float[]> spectra = new ConcurrentHashMap<>();

  Scan(
      List<Template> templates,
      @Nullable BandPass band,
      double threshold,
      double mads,
      Stretches stretches) {
    this.mads = mads;
    this.templates = templates;
    this.band = band;
    this.threshold = threshold;
    this.stretches = stretches;
  }

  /** The peaks in each channel's excerpts. One at the stretch's edge is its neighbour's too. */
  List<Peak> run(Map<String, List<Excerpt>> excerpts) {
    // What is filtered and transformed is ten times the samples' size. If a large network's does
    // not fit in memory, it is made again for each template.
    Map<String, SoftReference<ChannelData>> kept = new HashMap<>();
    Function<String, ChannelData> data =
        id -> {
          ChannelData channel = kept.containsKey(id) ? kept.get(id).get() : null;
          if (channel == null) {
            channel =
                new ChannelData(
                    excerpts.getOrDefault(id, List.of()),
                    band,
                    -stretches.margin(),
                    stretches.length() + 1.5 * stretches.margin());
            if (templates.size() > 1) {
              kept.put(id, new SoftReference<>(channel));
            }
          }
          return channel;
        };
    List<Peak> peaks = new ArrayList<>();
    IntStream.range(0, templates.size())
        .boxed()
        .sorted(Comparator.comparingInt(t -> templates.get(t).channels().getFirst().count()))
        .forEachOrdered(t -> findPeaks(t, correlate(t, data), peaks));
    return peaks;
  }

  private Timeline correlate(int number, Function<String, ChannelData> data) {
    Template template = templates.get(number);
    Timeline timeline = new Timeline();
    for (int c = 0; c < template.channels().size(); c++) {
      Template.Channel wave = template.channels().get(c);
      ChannelData channel = data.apply(wave.id());
      timeline.nextChannel();
      List<ChannelData.Group> groups = channel.groups(wave);
      for (int g = 0; g < groups.size(); g++) {
        ChannelData.Group group = groups.get(g);
        double interval = group.interval();
        BlockFft transforms = BlockFft.ofLength(stretches.blockLength(interval));
        float[] spectrum =
            spectra.computeIfAbsent(
                new Waveform(number, c, interval),
                _ -> transforms.spectrumOf(wave.waveform(interval, band).orElse(new float[0])));
        Correlator correlator = channel.correlator(g, group, wave.countAt(interval), transforms);
        float[][] values = correlator.correlate(spectrum);
        for (int s = 0; s < values.length; s++) {
          Clock clock = group.segments().get(s).clock();
          int from = 0;
          for (int to : correlator.breaks(s)) {
            timeline.add(
                new Curve(values[s], from, to), clock, template.lag(wave), group.resampled());
            from = to;
          }
        }
      }
    }
    return timeline;
  }

  private void findPeaks(int number, Timeline timeline, List<Peak> peaks) {
    double margin = stretches.margin();
    List<Section> sections = timeline.sections(-margin / 2, stretches.length() + margin / 2);
    double noise = Double.isNaN(mads) ? Double.NaN : noise(sections);
    for (int s = 0; s < sections.size(); s++) {
      Section section = sections.get(s);
      int live = section.live().size();
      double mad = noise * Math.sqrt(live);
      double least = leastSum(live, templates.get(number).channels().size());
      new Stack(section)
          .findPeaks(
              Double.isNaN(mad) ? least : Math.max(least, mads * mad),
              s > 0 && sections.get(s - 1).runsInto(section),
              s + 1 < sections.size() && section.runsInto(sections.get(s + 1)),
              (time, sum) -> {
                if (time > -margin / 4 && time < stretches.length() + margin / 4) {
                  peaks.add(new Peak(number, time, Math.min(1, sum / live), live, sum / mad));
                }
              });
    }
  }

  /**
   * The median size of the stack over the stretch, as that of one channel: a sum of n is √n times
   * as noisy. The stack's median is as good as 0, so this is its median absolute deviation.
   */
  private static double noise(List<Section> sections) {
    double seconds = sections.stream().mapToDouble(section -> section.to() - section.from()).sum();
    double[] sizes =
        sections.stream()
            .flatMapToDouble(section ->
                new Stack(section)
                    .sample(
                        (int) Math.round(NOISE_SAMPLES * (section.to() - section.from()) / seconds))
                    .map(sum -> Math.abs(sum) / Math.sqrt(section.live().size())))
            .sorted()
            .toArray();
    return sizes.length == 0 ? 1 : Math.max(sizes[sizes.length / 2], Float.MIN_NORMAL);
  }

  /**
   * The least sum of some of a template's channels. The mean of fewer is noisier by the root of the
   * ratio, so the threshold rises by that in Fisher's z, where a close match stays within reach.
   */
  private double leastSum(int live, int all) {
    double least = Math.min(threshold, PERFECT);
    double z = 0.5 * Math.log((1 + least) / (1 - least));
    return live * Math.min(Math.tanh(z * Math.sqrt((double) all / live)), PERFECT);
  }
}
