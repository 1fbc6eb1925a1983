package org.stoneley.signal.internal.detect;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;

/**
 * The normalised cross-correlation of template matching: Pearson's coefficient between every window
 * of one channel's segments and template waveforms of one length, by FFT and overlap-save. The data
 * are transformed once, and their blocks fill the FFT's lanes.
 *
 * <p>An FFT spreads the rounding of its largest samples over the whole block. So the windows that
 * are faint beside the rest of theirs get a block of their own, and so on down. A coefficient is
 * then good to about 0.0001 whatever lies outside its window. It serves one thread.
 */
final class Correlator {
  /** Below this part of its block's energy, a window would feel the rounding of floats. */
  private static final double FAINT = 1e-7;

  /** Windows up to this part go along with faint neighbours, which keeps the new blocks few. */
  private static final double DIM = 100 * FAINT;

  /** A sample that changes a window's energy by this factor breaks the coefficients' curve. */
  private static final float ABRUPT = 1.5f;

  /**
   * The spectrum of the samples under windows {@code from} to {@code to} of a segment.
   *
   * <p>HotSpot vectorises a loop only if all its arrays have one index. So the factors of a complex
   * product are laid out in advance: a block's spectrum as it is and times -i, and a waveform's
   * real and imaginary parts twice each.
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Block(int segment, int from, int to, float[] plain, float[] turned) {}

  private final List<Segment> segments;
  private final int length;
  private final BlockFft transforms;
  private final List<Block> blocks = new ArrayList<>();
  private int transformed;

  /** For each segment's windows: what normalises them, and their latest coefficients. */
  private final float[][] scales;

  private final float[][] coefficients;

  private final List<NavigableSet<Integer>> breaks = new ArrayList<>();

  /** Each segment must hold a window of the length. */
  Correlator(List<Segment> segments, int length, BlockFft transforms) {
    this.segments = segments;
    this.length = length;
    this.transforms = transforms;
    scales = new float[segments.size()][];
    coefficients = new float[segments.size()][];
    // Blocks share a window, so that a break between two is seen.
    int hop = transforms.length() - length;
    for (int s = 0; s < segments.size(); s++) {
      int windows = segments.get(s).count() - length + 1;
      breaks.add(new TreeSet<>(List.of(windows)));
      scales[s] = new float[windows];
      coefficients[s] = new float[windows];
      for (int from = 0; from < windows; from += hop) {
        cover(s, from, Math.min(from + hop + 1, windows));
      }
    }
    transformLoaded();
  }

  /**
   * The windows of a segment at which something far larger enters or leaves, and then their count.
   * The coefficients jump there, and must not be interpolated across.
   */
  NavigableSet<Integer> breaks(int segment) {
    return breaks.get(segment);
  }

  boolean serves(List<Segment> others, int otherLength, BlockFft otherTransforms) {
    return length == otherLength && transforms.equals(otherTransforms) && segments.equals(others);
  }

  /**
   * The coefficients of each segment's windows, which last until the next call.
   *
   * @param spectrum of a waveform with no mean and of unit length
   */
  float[][] correlate(float[] spectrum) {
    float[] re = new float[spectrum.length];
    float[] im = new float[spectrum.length];
    float[] product = new float[spectrum.length];
    spread(spectrum, re, im);
    for (int first = 0; first < blocks.size(); first += BlockFft.BATCH) {
      int lanes = Math.min(BlockFft.BATCH, blocks.size() - first);
      for (int lane = 0; lane < lanes; lane++) {
        Block block = blocks.get(first + lane);
        multiply(block.plain(), block.turned(), re, im, product);
        transforms.spectrum(lane).copyFrom(MemorySegment.ofArray(product));
      }
      transforms.inverse();
      // A block of faint windows comes after the one that it corrects.
      for (int lane = 0; lane < lanes; lane++) {
        Block block = blocks.get(first + lane);
        float[] into = coefficients[block.segment()];
        MemorySegment.copy(
            transforms.block(lane), JAVA_FLOAT, 0, into, block.from(), block.to() - block.from());
      }
    }
    for (int s = 0; s < scales.length; s++) {
      normalise(coefficients[s], scales[s]);
    }
    return coefficients;
  }

  /** Makes the block of some windows, and then those of the faint ones among them. */
  private void cover(int segment, int from, int to) {
    float[] samples = new float[to - from + length - 1];
    if (!standardise(segments.get(segment).samples(), from, samples)) {
      Arrays.fill(scales[segment], from, to, 0);
      return;
    }
    float[] energies = energies(samples);
    for (int i = 0; i < energies.length; i++) {
      scales[segment][from + i] = 1 / ((float) Math.sqrt(energies[i]) * transforms.length());
    }
    for (int i = 1; i < energies.length; i++) {
      float larger = Math.max(energies[i], energies[i - 1]);
      if (larger >= FAINT && larger > ABRUPT * Math.min(energies[i], energies[i - 1])) {
        breaks.get(segment).add(from + i);
      }
    }
    transforms.load(blocks.size() - transformed, samples);
    int floats = transforms.spectrumLength();
    blocks.add(new Block(segment, from, to, new float[floats], new float[floats]));
    if (blocks.size() - transformed == BlockFft.BATCH) {
      transformLoaded();
    }
    for (int first = 0, end; first < energies.length; first = end + 1) {
      boolean faint = false;
      for (end = first; end < energies.length && energies[end] < DIM; end++) {
        faint |= energies[end] < FAINT;
      }
      if (faint && end - first == energies.length) {
        cover(segment, from, (from + to) / 2);
        cover(segment, (from + to) / 2, to);
      } else if (faint) {
        cover(segment, from + first, from + end);
      }
    }
  }

  /** Copies samples with no mean and an energy of 1, unless they are all equal. */
  private static boolean standardise(double[] samples, int from, float[] into) {
    double sum = 0;
    for (int i = 0; i < into.length; i++) {
      sum += samples[from + i] - samples[from];
    }
    double mean = samples[from] + sum / into.length;
    double energy = 0;
    for (int i = 0; i < into.length; i++) {
      energy += (samples[from + i] - mean) * (samples[from + i] - mean);
    }
    double scale = 1 / Math.sqrt(energy);
    for (int i = 0; i < into.length; i++) {
      into[i] = (float) ((samples[from + i] - mean) * scale);
    }
    return energy > 0;
  }

  /** A waveform with no mean and of unit length, or none if its samples are all equal. */
  static Optional<float[]> standardised(double[] samples, int from, int count) {
    float[] waveform = new float[count];
    return standardise(samples, from, waveform) ? Optional.of(waveform) : Optional.empty();
  }

  /** The energy of each window about its own mean. */
  private float[] energies(float[] samples) {
    float[] energies = new float[samples.length - length + 1];
    double share = 1.0 / length;
    double sum = 0;
    double squares = 0;
    for (int i = 0; i < length - 1; i++) {
      sum += samples[i];
      squares += (double) samples[i] * samples[i];
    }
    double leaving = 0;
    for (int i = 0; i < energies.length; i++) {
      double entering = samples[i + length - 1];
      sum += entering - leaving;
      squares += entering * entering - leaving * leaving;
      energies[i] = (float) (squares - sum * sum * share);
      leaving = samples[i];
    }
    return energies;
  }

  private void transformLoaded() {
    if (transformed < blocks.size()) {
      transforms.forward();
    }
    for (int lane = 0; transformed < blocks.size(); lane++) {
      Block block = blocks.get(transformed++);
      float[] plain = block.plain();
      float[] turned = block.turned();
      MemorySegment.ofArray(plain).copyFrom(transforms.spectrum(lane));
      for (int k = 0; k < plain.length; k += 2) {
        turned[k] = plain[k + 1];
        turned[k + 1] = -plain[k];
      }
    }
  }

  private static void spread(float[] spectrum, float[] re, float[] im) {
    for (int k = 0; k < spectrum.length; k += 2) {
      re[k] = re[k + 1] = spectrum[k];
      im[k] = im[k + 1] = spectrum[k + 1];
    }
  }

  /** A block's spectrum times the conjugate of the waveform's. */
  private static void multiply(
      float[] plain, float[] turned, float[] re, float[] im, float[] product) {
    for (int k = 0; k < product.length; k++) {
      product[k] = plain[k] * re[k] + turned[k] * im[k];
    }
  }

  private static void normalise(float[] values, float[] scale) {
    for (int i = 0; i < values.length; i++) {
      values[i] *= scale[i];
    }
  }
}
