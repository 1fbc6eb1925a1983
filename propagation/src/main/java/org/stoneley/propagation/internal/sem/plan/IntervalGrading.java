package org.stoneley.propagation.internal.sem.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleUnaryOperator;

/** Cuts an interval into cells that follow a size which varies along it. */
final class IntervalGrading {
  private static final int MOST_CELLS = 100_000;
  private static final int LEAST_STEPS = 128;
  private static final int STEPS_A_CELL = 8;

  /** The share of a cell by which cells may be too long, to save one. */
  private static final double SLACK = 0.02;

  /** Places along the interval, and how many cells it takes to reach each. */
  private final List<double[]> marks = new ArrayList<>();

  IntervalGrading(double from, double to, DoubleUnaryOperator size) {
    double cells = 0;
    marks.add(new double[] {from, 0});
    for (double at = from; at < to; ) {
      double step = Math.min(size.applyAsDouble(at) / STEPS_A_CELL, (to - from) / LEAST_STEPS);
      double next = cells > MOST_CELLS ? to : Math.min(to, at + step);
      cells += (next - at) / size.applyAsDouble((at + next) / 2);
      marks.add(new double[] {next, cells});
      at = next;
    }
  }

  int count() {
    return Math.clamp((long) Math.ceil(marks.getLast()[1] - SLACK), 1, MOST_CELLS);
  }

  /** The share of a cell that the interval could grow by without another one. */
  double spare() {
    return Math.max(0, count() - marks.getLast()[1]);
  }

  double[] edges() {
    double[] edges = new double[count() + 1];
    edges[0] = marks.getFirst()[0];
    for (int n = 1, k = 1; n < count(); n++) {
      double wanted = marks.getLast()[1] * n / count();
      while (marks.get(k)[1] < wanted) {
        k++;
      }
      double[] before = marks.get(k - 1);
      double[] after = marks.get(k);
      edges[n] = before[0] + (after[0] - before[0]) * (wanted - before[1]) / (after[1] - before[1]);
    }
    edges[count()] = marks.getLast()[0];
    return edges;
  }
}
