package org.stoneley.waves.internal.sem.plan;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import org.stoneley.earth.internal.Vec3;
import org.stoneley.waves.internal.problem.Domain;
import org.stoneley.waves.internal.problem.Problem;
import org.stoneley.waves.internal.problem.Receiver;
import org.stoneley.waves.internal.problem.Source;

/** How far the sources and the receivers spread along each axis. */
record Reach(Domain domain, List<DoubleSummaryStatistics> from, List<DoubleSummaryStatistics> to) {
  static Reach of(Problem problem) {
    return new Reach(
        problem.domain(),
        ranges(problem.sources().stream().map(Source::position).toList()),
        ranges(problem.receivers().stream().map(Receiver::position).toList()));
  }

  double apart(int axis) {
    return Math.max(
        from.get(axis).getMax() - to.get(axis).getMin(),
        to.get(axis).getMax() - from.get(axis).getMin());
  }

  /** The longest way up to the top and down again. */
  double viaTop() {
    return from.get(2).getMax() + to.get(2).getMax() - 2 * domain.low().z();
  }

  /** The cosine of the most grazing path by way of the far end of a layer this thick. */
  double grazing(int axis, double thickness) {
    double gap = 2 * domain.high().get(axis) - from.get(axis).getMax() - to.get(axis).getMax();
    if (axis < 2 || !domain.freeTop()) {
      gap =
          Math.min(
              gap, from.get(axis).getMin() + to.get(axis).getMin() - 2 * domain.low().get(axis));
    }
    double across = gap + 2 * thickness;
    return across / new Vec3(apart((axis + 1) % 3), apart((axis + 2) % 3), across).length();
  }

  private static List<DoubleSummaryStatistics> ranges(List<Vec3> positions) {
    return IntStream.range(0, 3)
        .mapToObj(axis -> positions.stream().mapToDouble(at -> at.get(axis)).summaryStatistics())
        .toList();
  }
}
