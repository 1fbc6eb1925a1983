package org.stoneley.formats.internal.dataset;

import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * The layout of a seismic data set as JavaSeis has it: its axes, and how many traces each frame (a
 * gather or a line) holds. A frame's traces come first in it, with no gaps, and are counted from 0
 * through all frames in order.
 */
public final class Framework {
  /** The most frames in a data set. */
  public static final int MOST_FRAMES = 1 << 28;

  private final List<Dimension> axes;

  /** The traces before each frame, and then their total. */
  private final long[] starts;

  /** Takes the axes after the samples', the traces' first, and the traces in each frame. */
  public Framework(List<Dimension> axes, int[] folds) {
    this.axes = List.copyOf(axes);
    starts = new long[folds.length + 1];
    for (int frame = 0; frame < folds.length; frame++) {
      starts[frame + 1] = starts[frame] + folds[frame];
    }
  }

  public List<Dimension> axes() {
    return axes;
  }

  public int frames() {
    return starts.length - 1;
  }

  public long traces() {
    return starts[frames()];
  }

  public long start(int frame) {
    return starts[frame];
  }

  public int fold(int frame) {
    return (int) (starts[frame + 1] - starts[frame]);
  }

  public int[] folds() {
    return IntStream.range(0, frames()).map(this::fold).toArray();
  }

  public int frameOf(long trace) {
    Objects.checkIndex(trace, traces());
    int low = 0;
    for (int high = frames(); high - low > 1; ) {
      int middle = (low + high) >>> 1;
      if (starts[middle] <= trace) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** Visits the parts of a span of traces that each lie in one frame. */
  public void forEachRun(long first, int count, Run visit) {
    for (int done = 0; done < count; ) {
      int frame = frameOf(first + done);
      int run = (int) Math.min(count - done, starts[frame + 1] - first - done);
      visit.accept(frame * axes.getFirst().length() + first + done - starts[frame], done, run);
      done += run;
    }
  }

  /** Traces that lie side by side in storage. */
  public interface Run {
    /** The slot counts full frames, and {@code before} the traces of the span before these. */
    void accept(long slot, int before, int count);
  }
}
