package org.stoneley.signal.internal.detect;

import java.io.Serializable;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.stoneley.compute.internal.fft.RealFft;

/**
 * Correlates one channel's stretch with many waveforms by overlap-save. The data are transformed
 * once, and the blocks of the stretch fill the FFT's lanes. It serves one thread.
 */
final class Correlator implements AutoCloseable {
  /** Below this part of its block's energy, a window is lost in the rounding of floats. */
  private static final double FAINTEST = 1e-10;

  /** The blocks of a stretch: so many of a length, each starting {@code hop} after the last. */
  record Blocks(int length, int hop, int count) implements Serializable {
    static Blocks forSpan(int span) {
      int length = Math.max(4096, Integer.highestOneBit(span) * 8);
      return new Blocks(length, length - span, 16);
    }

    /** The windows that are correlated. */
    int windows() {
      return hop * count;
    }

    int samples() {
      return hop * (count - 1) + length;
    }
  }

  /** Plans are dear to make, and their memory goes only when they are collected. */
  private static final ThreadLocal<Map<Integer, List<RealFft>>> PLANS =
      ThreadLocal.withInitial(HashMap::new);

  private final Arena arena = Arena.ofConfined();
  private final Blocks blocks;
  private final RealFft many;
  private final RealFft one;
  private final MemorySegment real;
  private final MemorySegment spectra;
  private final float[] dataSpectra;

  private final float[] product;
  private final float[] line;
  private final Map<Integer, float[]> scales = new HashMap<>();
  private float[] data = new float[0];

  Correlator(Blocks blocks) {
    this.blocks = blocks;
    List<RealFft> plans =
        PLANS
            .get()
            .computeIfAbsent(blocks.length(), n -> List.of(new RealFft(n), new RealFft(n, 1)));
    many = plans.getFirst();
    one = plans.getLast();
    product = new float[2 * many.frequencies()];
    dataSpectra = new float[blocks.count() * product.length];
    line = new float[blocks.length()];
    real = arena.allocate(ValueLayout.JAVA_FLOAT, (long) blocks.count() * blocks.length());
    spectra = arena.allocate(ValueLayout.JAVA_FLOAT, dataSpectra.length);
  }

  /** Takes a channel's samples, with NaN in gaps. */
  void load(float[] samples) {
    data = samples;
    scales.clear();
    float[] filled = new float[samples.length];
    for (int i = 0; i < filled.length; i++) {
      filled[i] = Float.isNaN(samples[i]) ? 0 : samples[i];
    }
    real.copyFrom(MemorySegment.ofArray(filled));
    many.forward(real, blocks.hop(), spectra, blocks.count());
    MemorySegment.ofArray(dataSpectra).copyFrom(spectra);
  }

  /**
   * For each window of a length: what normalises its correlation, or 0 if it is not whole and live.
   */
  float[] scales(int length) {
    return scales.computeIfAbsent(length, this::measure);
  }

  /** A waveform's spectrum, which serves every stretch. */
  float[] spectrum(Template.Channel wave) {
    float[] waveSpectrum = new float[product.length];
    real.copyFrom(MemorySegment.ofArray(Arrays.copyOf(wave.samples(), blocks.length())));
    one.forward(real, blocks.length(), spectra, 1);
    MemorySegment.copy(spectra, ValueLayout.JAVA_FLOAT, 0, waveSpectrum, 0, waveSpectrum.length);
    return waveSpectrum;
  }

  /** Adds a waveform's coefficients to sums that are counted from the template's start. */
  void add(Template.Channel wave, float[] waveSpectrum, float[] sums) {
    for (int block = 0; block < blocks.count(); block++) {
      multiply(block * product.length, waveSpectrum);
      MemorySegment.copy(
          product,
          0,
          spectra,
          ValueLayout.JAVA_FLOAT,
          (long) block * product.length * Float.BYTES,
          product.length);
    }
    many.inverse(spectra, real, blocks.length(), blocks.count());
    float[] scale = scales(wave.samples().length);
    for (int block = 0; block < blocks.count(); block++) {
      MemorySegment.copy(
          real,
          ValueLayout.JAVA_FLOAT,
          (long) block * line.length * Float.BYTES,
          line,
          0,
          blocks.hop());
      accumulate(scale, block * blocks.hop(), wave.lag(), sums);
    }
  }

  private void multiply(int at, float[] waveSpectrum) {
    for (int k = 0; k < product.length; k += 2) {
      float re = dataSpectra[at + k];
      float im = dataSpectra[at + k + 1];
      product[k] = re * waveSpectrum[k] + im * waveSpectrum[k + 1];
      product[k + 1] = im * waveSpectrum[k] - re * waveSpectrum[k + 1];
    }
  }

  private void accumulate(float[] scale, int first, int lag, float[] sums) {
    int end = Math.min(blocks.hop(), sums.length + lag - first);
    for (int i = Math.max(0, lag - first); i < end; i++) {
      sums[first - lag + i] += line[i] * scale[first + i];
    }
  }

  private float[] measure(int length) {
    float[] scale = new float[blocks.windows()];
    double[] sums = new double[blocks.length() + 1];
    double[] squares = new double[sums.length];
    int[] gaps = new int[sums.length];
    for (int first = 0; first < scale.length; first += blocks.hop()) {
      for (int i = 0; i < blocks.length(); i++) {
        boolean gap = Float.isNaN(data[first + i]);
        double value = gap ? 0 : data[first + i];
        sums[i + 1] = sums[i] + value;
        squares[i + 1] = squares[i] + value * value;
        gaps[i + 1] = gaps[i] + (gap ? 1 : 0);
      }
      for (int i = 0; i < blocks.hop(); i++) {
        double sum = sums[i + length] - sums[i];
        double energy = squares[i + length] - squares[i] - sum * sum / length;
        boolean live = gaps[i + length] == gaps[i] && energy > FAINTEST * squares[blocks.length()];
        scale[first + i] = live ? (float) (1 / (Math.sqrt(energy) * blocks.length())) : 0;
      }
    }
    return scale;
  }

  @Override
  public void close() {
    arena.close();
  }
}
