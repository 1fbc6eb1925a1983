package org.stoneley.signal.internal.detect;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;

import java.io.Serializable;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Gatherers;
import org.stoneley.compute.internal.fft.RealFft;

/**
 * Correlates one channel's stretch with many waveforms by overlap-save. The data are transformed
 * once, and the blocks of the stretch fill the FFT's lanes. It serves one thread.
 */
final class Correlator implements AutoCloseable {
  /** Below this part of its block's energy, a window is lost in the rounding of floats. */
  private static final double FAINTEST = 1e-10;

  /** As many as the widest vector has lanes. */
  private static final int BLOCKS = 16;

  /** The blocks of a stretch: so many of a length, each starting {@code hop} after the last. */
  record Blocks(int length, int hop, int count) implements Serializable {
    static Blocks forSpan(int span) {
      int length = Math.max(4096, Integer.highestOneBit(span) * 8);
      return new Blocks(length, length - span, BLOCKS);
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
  private static final ThreadLocal<Map<Integer, RealFft>> PLANS =
      ThreadLocal.withInitial(HashMap::new);

  // HotSpot counts calls more than turns of loops, so many short transforms get the FFT optimised
  // with a small part of the slow work that long ones would do.
  static {
    RealFft brief = new RealFft(128);
    int stride = 2 * brief.frequencies();
    MemorySegment zeros = Arena.ofAuto().allocate(JAVA_FLOAT, (long) BLOCKS * stride);
    for (int i = 0; i < 2000; i++) {
      brief.forward(zeros, stride, zeros, BLOCKS);
    }
  }

  private final Arena arena = Arena.ofConfined();
  private final Blocks blocks;
  private final RealFft fft;
  private final MemorySegment real;
  private final MemorySegment spectra;

  // HotSpot vectorises a loop only if all its arrays have one index. So the factors of a complex
  // product are laid out in advance: each block's spectrum as it is and times -i, and a waveform's
  // real and imaginary parts twice each.
  private final float[][] plain;
  private final float[][] turned;
  private final float[] waveRe;
  private final float[] waveIm;

  private final float[] product;
  private final float[] line;
  private final Map<Integer, float[]> scales = new HashMap<>();
  private float[] data = new float[0];

  Correlator(Blocks blocks) {
    this.blocks = blocks;
    fft = PLANS.get().computeIfAbsent(blocks.length(), RealFft::new);
    product = new float[2 * fft.frequencies()];
    plain = new float[blocks.count()][product.length];
    turned = new float[blocks.count()][product.length];
    waveRe = new float[product.length];
    waveIm = new float[product.length];
    line = new float[blocks.windows()];
    real = arena.allocate(JAVA_FLOAT, (long) blocks.count() * blocks.length());
    spectra = arena.allocate(JAVA_FLOAT, (long) blocks.count() * product.length);
  }

  /** The spectra of some waveforms, which serve every stretch. */
  Map<Template.Channel, float[]> spectra(List<Template.Channel> waves) {
    Map<Template.Channel, float[]> all = new HashMap<>();
    for (List<Template.Channel> batch :
        waves.stream().gather(Gatherers.windowFixed(blocks.count())).toList()) {
      real.fill((byte) 0);
      for (int i = 0; i < batch.size(); i++) {
        real.asSlice(4L * i * blocks.length())
            .copyFrom(MemorySegment.ofArray(batch.get(i).samples()));
      }
      fft.forward(real, blocks.length(), spectra, blocks.count());
      for (int i = 0; i < batch.size(); i++) {
        all.put(batch.get(i), spectrum(i).toArray(JAVA_FLOAT));
      }
    }
    return all;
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
    fft.forward(real, blocks.hop(), spectra, blocks.count());
    for (int block = 0; block < blocks.count(); block++) {
      MemorySegment.ofArray(plain[block]).copyFrom(spectrum(block));
      for (int k = 0; k < product.length; k += 2) {
        turned[block][k] = plain[block][k + 1];
        turned[block][k + 1] = -plain[block][k];
      }
    }
  }

  /**
   * For each window of a length: what normalises its correlation, or 0 if it is not whole and live.
   */
  float[] scales(int length) {
    return scales.computeIfAbsent(length, this::measure);
  }

  /** Adds a waveform's coefficients to sums that are counted from the template's start. */
  void add(Template.Channel wave, float[] waveSpectrum, float[] sums) {
    spread(waveSpectrum);
    for (int block = 0; block < blocks.count(); block++) {
      multiply(plain[block], turned[block]);
      spectrum(block).copyFrom(MemorySegment.ofArray(product));
    }
    fft.inverse(spectra, real, blocks.length(), blocks.count());
    for (int block = 0; block < blocks.count(); block++) {
      MemorySegment.copy(
          real, JAVA_FLOAT, 4L * block * blocks.length(), line, block * blocks.hop(), blocks.hop());
    }
    normalise(scales(wave.samples().length));
    System.arraycopy(line, wave.lag(), line, 0, sums.length);
    accumulate(sums);
  }

  private MemorySegment spectrum(int block) {
    return spectra.asSlice(4L * block * product.length, 4L * product.length);
  }

  private void spread(float[] waveSpectrum) {
    for (int k = 0; k < product.length; k += 2) {
      waveRe[k] = waveRe[k + 1] = waveSpectrum[k];
      waveIm[k] = waveIm[k + 1] = waveSpectrum[k + 1];
    }
  }

  /** A block's spectrum times the conjugate of the waveform's. */
  private void multiply(float[] asItIs, float[] timesMinusI) {
    for (int k = 0; k < product.length; k++) {
      product[k] = asItIs[k] * waveRe[k] + timesMinusI[k] * waveIm[k];
    }
  }

  private void normalise(float[] scale) {
    for (int i = 0; i < line.length; i++) {
      line[i] *= scale[i];
    }
  }

  private void accumulate(float[] sums) {
    for (int i = 0; i < sums.length; i++) {
      sums[i] += line[i];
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
