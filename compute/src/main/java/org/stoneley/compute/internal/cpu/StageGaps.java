package org.stoneley.compute.internal.cpu;

import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stoneley.compute.internal.analysis.Access;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;

/**
 * How far each stage of a program must trail each other one in a {@link TimeSkewedSweep}, if it
 * comes later. Steps repeat the stages, so each pair is compared once. Stages are numbered through
 * all the phases.
 */
final class StageGaps {
  /** The least that a later stage must trail an earlier one. */
  record Gap(int y, int z) {}

  private final List<List<Stage>> phases;
  private final List<Stage> stages;
  private final @Nullable Gap[] gaps;

  StageGaps(List<List<Stage>> phases) {
    this.phases = phases;
    stages = phases.stream().flatMap(List::stream).toList();
    gaps = new Gap[stages.size() * stages.size()];
    for (int n = 0; n < gaps.length; n++) {
      gaps[n] = between(stages.get(n / stages.size()), stages.get(n % stages.size()));
    }
  }

  /** The numbers of a step's stages. */
  int[] ofStep(int step) {
    int phase = step % phases.size();
    int first = phases.stream().limit(phase).mapToInt(List::size).sum();
    return IntStream.range(first, first + phases.get(phase).size()).toArray();
  }

  Stage stage(int number) {
    return stages.get(number);
  }

  /** Null if neither depends on the other. */
  @Nullable Gap gap(int earlier, int later) {
    return gaps[earlier * stages.size() + later];
  }

  private static @Nullable Gap between(Stage earlier, Stage later) {
    int y = Integer.MIN_VALUE;
    int z = Integer.MIN_VALUE;
    for (Access first : earlier.accesses()) {
      for (Access second : later.accesses()) {
        if (first.field().equals(second.field())
            && (first.writes() || second.writes())
            && meet(first.region(), second.region())) {
          y = Math.max(y, distance(first, second, Axis.Y));
          z = Math.max(z, distance(first, second, Axis.Z));
        }
      }
    }
    return y == Integer.MIN_VALUE ? null : new Gap(y, z);
  }

  /** The furthest that the earlier kernel's point can lie beyond the later one's, on one value. */
  private static int distance(Access earlier, Access later, Axis axis) {
    return later.field().shape().varies().contains(axis)
        ? later.offsets().high(axis) - 1 - earlier.offsets().low(axis)
        : earlier.points().high(axis) - 1 - later.points().low(axis);
  }

  /** It ignores x, since a masked store rewrites whole vectors. */
  private static boolean meet(Box a, Box b) {
    return a.y0() < b.y1() && b.y0() < a.y1() && a.z0() < b.z1() && b.z0() < a.z1();
  }
}
