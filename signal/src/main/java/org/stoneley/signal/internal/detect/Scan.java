package org.stoneley.signal.internal.detect;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The work of one task: the peaks of every template over one stretch of time.
 *
 * @param lead the samples before the first window, in which the filter settles
 * @param spectra of the templates' channels
 */
record Scan(
    List<Template> templates,
    @Nullable BandPass band,
    double threshold,
    Correlator.Blocks blocks,
    int lead,
    Map<Template.Channel, float[]> spectra)
    implements Serializable {
  /** Templates whose sums are in memory at once. */
  private static final int AT_ONCE = 32;

  /** What a perfect match is sure to reach, after the rounding of floats. */
  private static final double PERFECT = 0.99999;

  /** A peak, so many seconds after the first window. */
  record Peak(int template, double seconds, double correlation, int channels)
      implements Serializable {}

  static Scan of(
      List<Template> templates, @Nullable BandPass band, double threshold, int span, int lead) {
    Correlator.Blocks blocks = Correlator.Blocks.forSpan(span);
    try (Correlator correlator = new Correlator(blocks)) {
      List<Template.Channel> waves =
          templates.stream().flatMap(template -> template.channels().stream()).toList();
      return new Scan(templates, band, threshold, blocks, lead, correlator.spectra(waves));
    }
  }

  /** The starts that are judged. One more is needed on either side, to tell a peak. */
  int starts() {
    return blocks.windows() - (blocks.length() - blocks.hop()) - 2;
  }

  List<Peak> run(Map<String, Stretch> channels) {
    List<Peak> peaks = new ArrayList<>();
    double interval = templates.getFirst().interval();
    try (Correlator correlator = new Correlator(blocks)) {
      float[][] sums = new float[Math.min(AT_ONCE, templates.size())][starts() + 2];
      for (int first = 0; first < templates.size(); first += AT_ONCE) {
        List<Template> batch =
            templates.subList(first, Math.min(first + AT_ONCE, templates.size()));
        Map<Template.Channel, float[]> scales = new HashMap<>();
        for (Map.Entry<String, Stretch> channel : channels.entrySet()) {
          float[] samples = channel.getValue().prepared(band, interval);
          correlator.load(Arrays.copyOfRange(samples, lead, samples.length));
          for (int t = 0; t < batch.size(); t++) {
            for (Template.Channel wave : batch.get(t).channels()) {
              if (wave.id().equals(channel.getKey())) {
                correlator.add(wave, Objects.requireNonNull(spectra.get(wave)), sums[t]);
                scales.put(wave, correlator.scales(wave.samples().length));
              }
            }
          }
        }
        for (int t = 0; t < batch.size(); t++) {
          findPeaks(first + t, sums[t], scales, channels, peaks);
          Arrays.fill(sums[t], 0);
        }
      }
    }
    return peaks;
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

  private void findPeaks(
      int number,
      float[] sums,
      Map<Template.Channel, float[]> scales,
      Map<String, Stretch> channels,
      List<Peak> peaks) {
    Template template = templates.get(number);
    float least = (float) leastSum(1, template.channels().size());
    for (int i = 1; i < sums.length - 1; i++) {
      if (sums[i] >= least && sums[i] > sums[i - 1] && sums[i] >= sums[i + 1]) {
        int at = i;
        List<Template.Channel> live =
            template.channels().stream()
                .filter(wave -> scales.containsKey(wave) && scales.get(wave)[at + wave.lag()] > 0)
                .toList();
        if (!live.isEmpty()
            && sums[i] >= (float) leastSum(live.size(), template.channels().size())) {
          Template.Channel wave = live.getFirst();
          double delay =
              Objects.requireNonNull(channels.get(wave.id())).delay(lead + i + wave.lag());
          peaks.add(
              new Peak(
                  number,
                  i * template.interval() + delay,
                  Math.min(1, sums[i] / live.size()),
                  live.size()));
        }
      }
    }
  }
}
