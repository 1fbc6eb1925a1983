package org.stoneley.formats.internal.segy;

import java.util.Arrays;
import java.util.Optional;

/**
 * The geometry of a SEG-Y file whose traces fill a grid of evenly numbered inlines and crosslines.
 * It finds the trace at each place, in whatever order they are stored.
 */
public final class SegyGeometry {
  private final Lines inlines;
  private final Lines crosslines;
  private final int[] traces;

  /** The line numbers {@code first}, {@code first + step} and so on, rising. */
  public record Lines(int first, long step, int count) {
    public long last() {
      return first + step * (count - 1);
    }

    private int index(int number) {
      return (int) (((long) number - first) / step);
    }

    private static Optional<Lines> of(int[] numbers) {
      int[] lines = Arrays.stream(numbers).sorted().distinct().toArray();
      long step = lines.length > 1 ? (long) lines[1] - lines[0] : 1;
      for (int i = 0; i < lines.length; i++) {
        if (lines[i] != lines[0] + i * step) {
          return Optional.empty();
        }
      }
      return Optional.of(new Lines(lines[0], step, lines.length));
    }
  }

  private SegyGeometry(Lines inlines, Lines crosslines, int[] traces) {
    this.inlines = inlines;
    this.crosslines = crosslines;
    this.traces = traces;
  }

  static Optional<SegyGeometry> of(SegyFile file) {
    int count = file.traceCount();
    int[] inline = new int[count];
    int[] crossline = new int[count];
    for (int t = 0; t < count; t++) {
      SegyHeader header = file.header(t);
      inline[t] = header.inline();
      crossline[t] = header.crossline();
    }
    Lines inlines = Lines.of(inline).orElse(null);
    Lines crosslines = Lines.of(crossline).orElse(null);
    if (inlines == null
        || crosslines == null
        || (long) inlines.count() * crosslines.count() != count) {
      return Optional.empty();
    }
    int[] traces = new int[count];
    Arrays.fill(traces, -1);
    for (int t = 0; t < count; t++) {
      int cell = inlines.index(inline[t]) * crosslines.count() + crosslines.index(crossline[t]);
      if (traces[cell] >= 0) {
        return Optional.empty();
      }
      traces[cell] = t;
    }
    return Optional.of(new SegyGeometry(inlines, crosslines, traces));
  }

  public Lines inlines() {
    return inlines;
  }

  public Lines crosslines() {
    return crosslines;
  }

  /** The trace at the {@code i}th inline and {@code j}th crossline, all counted from 0. */
  int trace(int i, int j) {
    return traces[i * crosslines.count() + j];
  }
}
