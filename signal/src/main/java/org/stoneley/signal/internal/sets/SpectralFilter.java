package org.stoneley.signal.internal.sets;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;

import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.function.DoubleBinaryOperator;
import org.stoneley.compute.internal.HostMemory;
import org.stoneley.compute.internal.fft.Fft;
import org.stoneley.compute.internal.fft.RealFft;
import org.stoneley.formats.BadInputException;
import org.stoneley.parallel.Communicator;
import org.stoneley.parallel.DistributedArray;
import org.stoneley.parallel.Element;
import org.stoneley.parallel.MultiArray;
import org.stoneley.parallel.Transpose;
import org.stoneley.parallel.internal.transport.Launcher;

/**
 * Multiplies a volume's spectrum by a gain of frequency and wavenumber, by the transform-transpose
 * pattern. Each axis is padded with zeros, so that little wraps around. The frames' axis is padded
 * a plane at a time, and so costs no memory.
 */
public final class SpectralFilter {
  private static final double PADDING = 1.25;

  private final Path input;
  private final long[] lengths;
  private final double[] steps;
  private final int[] padded = new int[3];
  private final RealFft time;
  private final Fft traces;
  private final Fft frames;
  private final int frequencies;

  /** Takes the seconds and metres along each axis. One with a step of 0 is not transformed. */
  public SpectralFilter(Communicator ranks, Path input, long[] lengths, double[] steps) {
    this.input = input;
    this.lengths = lengths;
    this.steps = steps;
    for (int axis = 0; axis < 3; axis++) {
      if (lengths[axis] > Fft.LONGEST / 2) {
        throw new BadInputException(
            "%s has an axis of %s, and an f-k filter takes %s at most."
                .formatted(input, lengths[axis], Fft.LONGEST / 2));
      }
      padded[axis] =
          steps[axis] == 0
              ? (int) lengths[axis]
              : Fft.fastLength((int) Math.ceil(PADDING * lengths[axis]));
    }
    frequencies = padded[0] / 2 + 1;
    double bytes =
        (4.0 * lengths[0] * lengths[1] + 8.0 * frequencies * padded[1])
            * Math.ceilDiv(lengths[2], ranks.size())
            * Launcher.sharingHost(ranks.size());
    long free = HostMemory.availableBytes();
    if (bytes > (double) free) {
      throw new BadInputException(
          "%s: a volume needs %.0f MB on this machine, and %s MB are free. Use more machines, under MPI."
              .formatted(input, bytes / 1e6, free / 1_000_000));
    }
    time = new RealFft(padded[0]);
    traces = new Fft(padded[1]);
    frames = new Fft(steps[2] == 0 ? 1 : padded[2]);
  }

  /** The gain takes hertz and cycles a metre. Collective. */
  public void apply(DistributedArray volume, DoubleBinaryOperator gain) {
    try (DistributedArray spectrum =
        DistributedArray.of(
            volume.communicator(),
            Element.COMPLEX,
            volume.decomposition(),
            frequencies,
            padded[1],
            lengths[2])) {
      withinFrames(volume, spectrum, true);
      if (steps[2] == 0) {
        for (long frame = 0; frame < spectrum.owned().count(); frame++) {
          weigh(plane(spectrum, frame), 1, 0, gain);
        }
      } else {
        spectrum.transpose(Transpose.T132);
        acrossFrames(spectrum, gain);
        spectrum.transpose(Transpose.T132);
      }
      withinFrames(volume, spectrum, false);
    }
  }

  /** Transforms in place in the spectrum's rows, which have room for the padded traces. */
  private void withinFrames(DistributedArray volume, DistributedArray spectrum, boolean forward) {
    long bytes = Float.BYTES * lengths[0];
    for (long frame = 0; frame < volume.owned().count(); frame++) {
      MemorySegment samples = plane(volume, frame);
      MemorySegment plane = plane(spectrum, frame);
      if (!forward) {
        traces.inverse(plane, frequencies, 1);
        time.inverse(plane, plane, 2L * frequencies, lengths[1]);
      }
      for (long trace = 0; trace < lengths[1]; trace++) {
        MemorySegment own = samples.asSlice(trace * bytes, bytes);
        MemorySegment row = plane.asSlice(8L * frequencies * trace, bytes);
        (forward ? row : own).copyFrom(forward ? own : row);
      }
      if (forward) {
        time.forward(plane, 2L * frequencies, plane, lengths[1]);
        traces.forward(plane, frequencies, 1);
        // One bad sample spoils the whole spectrum, so its first value shows it.
        if (!Float.isFinite(plane.get(JAVA_FLOAT, 0))) {
          throw new BadInputException(
              "%s: frame %s of a volume has a sample that is not finite, which the filter would spread to all. Mend that trace."
                  .formatted(input, volume.owned().get(frame) + 1));
        }
      }
    }
  }

  private void acrossFrames(DistributedArray spectrum, DoubleBinaryOperator gain) {
    try (MultiArray work = MultiArray.of(Element.COMPLEX, frequencies, padded[2])) {
      MemorySegment wide = work.storage();
      for (long own = 0; own < spectrum.owned().count(); own++) {
        MemorySegment plane = plane(spectrum, own);
        wide.fill((byte) 0).copyFrom(plane);
        frames.forward(wide, frequencies, 1);
        weigh(wide, 2, wavenumber(1, spectrum.owned().get(own)), gain);
        frames.inverse(wide, frequencies, 1);
        plane.copyFrom(wide.asSlice(0, plane.byteSize()));
      }
    }
  }

  /** Weighs a plane whose rows lie along an axis, at one wavenumber of the other. */
  private void weigh(MemorySegment plane, int axis, double across, DoubleBinaryOperator gain) {
    double scale = 1 / ((double) padded[0] * padded[1] * frames.length());
    double hertz = 1 / (padded[0] * steps[0]);
    long at = 0;
    for (int row = 0; row < padded[axis]; row++) {
      double wavenumber = StrictMath.hypot(across, wavenumber(axis, row));
      for (int f = 0; f < frequencies; f++, at += 2) {
        float weight = (float) (scale * gain.applyAsDouble(f * hertz, wavenumber));
        plane.setAtIndex(JAVA_FLOAT, at, weight * plane.getAtIndex(JAVA_FLOAT, at));
        plane.setAtIndex(JAVA_FLOAT, at + 1, weight * plane.getAtIndex(JAVA_FLOAT, at + 1));
      }
    }
  }

  private double wavenumber(int axis, long index) {
    return index == 0 ? 0 : Math.min(index, padded[axis] - index) / (padded[axis] * steps[axis]);
  }

  private static MemorySegment plane(DistributedArray array, long own) {
    MultiArray local = array.local();
    long bytes = Float.BYTES * local.length(0) * local.length(1) * array.element().values();
    return local.storage().asSlice(own * bytes, bytes);
  }
}
