package org.stoneley.formats.internal.dataset;

import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import org.stoneley.formats.BadInputException;

/** How a trace's samples are stored, under JavaSeis's names. */
public enum Encoding {
  FLOAT,

  /**
   * A float scale for each window of 100 samples, then each sample as {@code 32767 + scale x} in 16
   * bits, padded to an even count. The scale takes a window's peak to 32766.
   */
  COMPRESSED_INT16;

  private static final int WINDOW = 100;
  private static final int ZERO = 32767;

  /** The floats at the start of a trace. What follows them is of 16 bits. */
  public int floats(int samples) {
    return this == FLOAT ? samples : Math.ceilDiv(samples, WINDOW);
  }

  int bytes(int samples) {
    return 4 * (floats(samples) + (this == FLOAT ? 0 : Math.ceilDiv(samples, 2)));
  }

  public void decode(ByteBuffer from, int start, float[] samples) {
    if (this == FLOAT) {
      floatsAt(from, start, samples.length).get(samples);
      return;
    }
    int counts = start + 4 * floats(samples.length);
    for (int i = 0; i < samples.length; i++) {
      float scale = from.getFloat(start + 4 * (i / WINDOW));
      samples[i] = scale > 0 ? (from.getChar(counts + 2 * i) - ZERO) / scale : 0;
    }
  }

  public void encode(float[] samples, ByteBuffer to, int start) {
    if (this == FLOAT) {
      floatsAt(to, start, samples.length).put(samples);
      return;
    }
    to.putChar(start + bytes(samples.length) - 2, '\0');
    int counts = start + 4 * floats(samples.length);
    for (int first = 0; first < samples.length; first += WINDOW) {
      int end = Math.min(first + WINDOW, samples.length);
      float peak = 0;
      for (int i = first; i < end; i++) {
        peak = Math.max(peak, Math.abs(samples[i]));
      }
      if (!Float.isFinite(peak)) {
        throw new BadInputException(
            "A trace has the sample " + peak + ", which int16 cannot hold. Use float.");
      }
      float scale = peak > 0 ? Math.min((ZERO - 1) / peak, Float.MAX_VALUE) : 0;
      to.putFloat(start + 4 * (first / WINDOW), scale);
      for (int i = first; i < end; i++) {
        to.putChar(counts + 2 * i, (char) (ZERO + Math.round((double) scale * samples[i])));
      }
    }
  }

  private static FloatBuffer floatsAt(ByteBuffer bytes, int start, int count) {
    return bytes.slice(start, 4 * count).order(bytes.order()).asFloatBuffer();
  }
}
