package org.stoneley.plot.internal;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.stoneley.formats.internal.trace.Trace;

/**
 * The traces of one panel, each at its place along the panel's lower edge.
 *
 * @param quantity what the places measure, with any unit
 * @param places one for each trace, rising
 */
@SuppressWarnings("ArrayRecordComponent")
record Gather(List<Trace> traces, String quantity, double[] places) {
  /** Puts traces in the order of their places. */
  static Gather of(List<Trace> traces, String quantity, double[] places) {
    List<Integer> order =
        IntStream.range(0, places.length)
            .boxed()
            .sorted(Comparator.comparingDouble(t -> places[t]))
            .toList();
    return new Gather(
        order.stream().map(traces::get).toList(),
        quantity,
        order.stream().mapToDouble(t -> places[t]).toArray());
  }

  /** Traces side by side as they come. */
  static Gather numbered(List<Trace> traces) {
    return new Gather(
        traces, "trace", IntStream.rangeClosed(1, traces.size()).asDoubleStream().toArray());
  }

  /** Whether no trace hides another. */
  boolean isSpread() {
    double span = places[places.length - 1] - places[0];
    return places.length > 1 && Arrays.stream(gaps()).allMatch(gap -> gap > 1e-9 * span);
  }

  /** From half a spacing before the first trace to as much after the last. */
  PlotAxis axis() {
    double half = spacing() / 2;
    return PlotAxis.plain(quantity, places[0] - half, places[places.length - 1] + half);
  }

  /**
   * The trace that each of some even columns shows: the nearest, or -1 in a gap of the spread. A
   * gap is over twice the usual spacing, and over twice that on either side of it.
   */
  int[] columns(int count) {
    PlotAxis axis = axis();
    double usual = spacing();
    double[] gaps = gaps();
    int[] shown = new int[count];
    for (int column = 0, t = 0; column < count; column++) {
      double at = axis.from() + (column + 0.5) / count * (axis.to() - axis.from());
      while (t + 1 < places.length && places[t + 1] - at < at - places[t]) {
        t++;
      }
      int behind = at > places[t] ? t - 1 : t;
      double reach = behind >= 0 && behind < gaps.length ? Math.max(usual, gaps[behind]) : usual;
      shown[column] = Math.abs(at - places[t]) <= reach ? t : -1;
    }
    return shown;
  }

  /** The median distance between neighbours. */
  private double spacing() {
    double[] gaps = Arrays.stream(gaps()).sorted().toArray();
    return gaps.length == 0 ? 1 : gaps[(gaps.length - 1) / 2];
  }

  private double[] gaps() {
    return IntStream.range(1, places.length).mapToDouble(t -> places[t] - places[t - 1]).toArray();
  }
}
