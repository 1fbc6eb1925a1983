package org.stoneley.parallel;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.stoneley.compute.internal.fft.Fft;
import org.stoneley.compute.internal.fft.RealFft;

/**
 * The 3D Fourier transform of distributed arrays of one shape, with any lengths up to 2^22.
 *
 * <p>The forward transform has exp(-2πi jk/n) and no scale, and the inverse undoes it. Spectra have
 * their axes in the first order, with frequency 0 at index 0. The bits do not depend on the number
 * of ranks. Each rank needs its own instance, and each transform is collective.
 *
 * <pre>{@code
 * Fourier.of(512, 256, 128).forward(array);
 * }</pre>
 */
public final class Fourier {
  private final int[] lengths;
  private final RealFft real;
  private final Fft[] plans;

  private Fourier(int[] lengths) {
    this.lengths = lengths;
    real = new RealFft(lengths[0]);
    plans = Arrays.stream(lengths).mapToObj(Fft::new).toArray(Fft[]::new);
  }

  /** A plan for data of these lengths. Those with no prime factor over 7 are fastest. */
  public static Fourier of(int samples, int traces, int frames) {
    return new Fourier(new int[] {samples, traces, frames});
  }

  /** Transforms an array of {@link Element#COMPLEX} in place. */
  public void forward(DistributedArray array) {
    require(array, Element.COMPLEX, lengths[0]);
    for (long frame = 0; frame < array.owned().count(); frame++) {
      MemorySegment plane = plane(array, frame);
      plans[0].forward(plane, 1, lengths[1]);
      plans[1].forward(plane, lengths[0], 1);
    }
    acrossFrames(array, true);
  }

  public void inverse(DistributedArray array) {
    require(array, Element.COMPLEX, lengths[0]);
    acrossFrames(array, false);
    for (long frame = 0; frame < array.owned().count(); frame++) {
      MemorySegment plane = plane(array, frame);
      plans[1].inverse(plane, lengths[0], 1);
      plans[0].inverse(plane, 1, lengths[1]);
      scale(plane);
    }
  }

  /**
   * Transforms an array of {@link Element#FLOAT} into a complex one with the same decomposition,
   * whose first axis has the {@code samples / 2 + 1} frequencies from 0 up.
   */
  public void forward(DistributedArray data, DistributedArray spectrum) {
    requirePair(data, spectrum);
    for (long frame = 0; frame < data.owned().count(); frame++) {
      MemorySegment plane = plane(spectrum, frame);
      real.forward(plane(data, frame), lengths[0], plane, lengths[1]);
      plans[1].forward(plane, real.frequencies(), 1);
    }
    acrossFrames(spectrum, true);
  }

  /** Undoes the transform of real data, and overwrites the spectrum as it does. */
  public void inverse(DistributedArray spectrum, DistributedArray data) {
    requirePair(data, spectrum);
    acrossFrames(spectrum, false);
    for (long frame = 0; frame < data.owned().count(); frame++) {
      MemorySegment plane = plane(spectrum, frame);
      plans[1].inverse(plane, real.frequencies(), 1);
      real.inverse(plane, plane(data, frame), lengths[0], lengths[1]);
      scale(plane(data, frame));
    }
  }

  private void acrossFrames(DistributedArray array, boolean forward) {
    boolean shared = array.communicator().size() > 1;
    if (shared) {
      array.transpose(Transpose.T132);
    }
    long inner = array.length(0) * (shared ? 1 : lengths[1]);
    long outer = shared ? array.owned().count() : 1;
    if (forward) {
      plans[2].forward(array.local().dense(), inner, outer);
    } else {
      plans[2].inverse(array.local().dense(), inner, outer);
    }
    if (shared) {
      array.transpose(Transpose.T132);
    }
  }

  private void scale(MemorySegment plane) {
    float factor = (float) (1 / ((double) lengths[0] * lengths[1] * lengths[2]));
    for (long i = 0, count = plane.byteSize() / Float.BYTES; i < count; i++) {
      plane.setAtIndex(JAVA_FLOAT, i, factor * plane.getAtIndex(JAVA_FLOAT, i));
    }
  }

  private static MemorySegment plane(DistributedArray array, long frame) {
    return array.local().slice(MultiArray.FRAME, frame).dense();
  }

  private void requirePair(DistributedArray data, DistributedArray spectrum) {
    require(data, Element.FLOAT, lengths[0]);
    require(spectrum, Element.COMPLEX, real.frequencies());
    if (data.decomposition() != spectrum.decomposition()) {
      throw new IllegalArgumentException("The data and the spectrum need one decomposition");
    }
  }

  private void require(DistributedArray array, Element element, int first) {
    long[] wanted = {first, lengths[1], lengths[2]};
    if (!array.element().equals(element) || !Arrays.equals(array.lengths(), wanted)) {
      throw new IllegalArgumentException(
          "This transform takes " + element + Arrays.toString(wanted) + ", not " + array);
    }
  }
}
