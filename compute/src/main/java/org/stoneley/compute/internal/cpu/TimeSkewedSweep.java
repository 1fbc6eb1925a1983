package org.stoneley.compute.internal.cpu;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.compute.internal.analysis.Access;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Field;

/**
 * The kernels of several steps, skewed so that one pass over the grid runs them all.
 *
 * <p>Each kernel trails the front of the pass by a lag along y and another along z. The lags are
 * such that everything that a point depends on is at the same or a lower position on both axes. So
 * any order of tiles that goes up both axes gives the bits of running the kernels one by one.
 */
final class TimeSkewedSweep {
  /** A stage, with its number among the {@link StageGaps}, at one step of the sweep. */
  record Pass(Stage stage, int number, int yLag, int zLag) {
    /** The positions of the front at which this has work. */
    Box front() {
      Box box = stage.points();
      return new Box(0, 1, box.y0() + yLag, box.y1() + yLag, box.z0() + zLag, box.z1() + zLag);
    }

    int lag(Axis axis) {
      return axis == Axis.Y ? yLag : zLag;
    }
  }

  private final Pass[][] byStep;

  TimeSkewedSweep(StageGaps gaps, int firstPhase, int steps) {
    byStep = new Pass[steps][];
    List<Pass> all = new ArrayList<>();
    for (int step = 0; step < steps; step++) {
      int first = all.size();
      for (int number : gaps.ofStep(firstPhase + step)) {
        all.add(earliest(number, all, gaps));
      }
      for (int n = all.size() - 1; n >= first; n--) {
        all.set(n, latest(all.get(n), all.subList(n + 1, all.size()), gaps));
      }
      byStep[step] = all.subList(first, all.size()).toArray(Pass[]::new);
    }
  }

  List<Pass> passes() {
    return Stream.of(byStep).flatMap(Stream::of).toList();
  }

  /** How far beyond a position one sweep must have come before the next may run there. */
  static int lead(List<Pass> passes, Axis axis) {
    Set<Field> written = new HashSet<>();
    for (Pass pass : passes) {
      pass.stage().accesses().stream().filter(Access::writes).forEach(a -> written.add(a.field()));
    }
    int lag = 0;
    int reach = 0;
    for (Pass pass : passes) {
      lag = Math.max(lag, pass.lag(axis));
      for (Access access : pass.stage().accesses()) {
        // A field that ignores an axis is written at index 0 of it, and read from any other.
        boolean flat = !access.field().shape().varies().contains(axis);
        Box span = flat && written.contains(access.field()) ? access.points() : access.offsets();
        reach = Math.max(reach, Math.max(-span.low(axis), span.high(axis) - 1));
      }
    }
    return lag + reach;
  }

  /** Runs one of the steps in a part of a tile, whose bounds are positions of the front. */
  void run(
      int firstStep,
      int step,
      @Nullable ActiveBounds active,
      int y0,
      int y1,
      int z0,
      int z1,
      int worker) {
    long row = active == null ? 0 : active.row(firstStep + step);
    for (Pass pass : byStep[step]) {
      Box points = pass.stage().points();
      int top = Math.max(points.z0(), z0 - pass.zLag());
      int bottom = Math.min(points.z1(), z1 - pass.zLag());
      int first = Math.max(points.y0(), y0 - pass.yLag());
      int last = Math.min(points.y1(), y1 - pass.yLag());
      if (top < bottom && first < last) {
        Launch launch = pass.stage().launch();
        if (active == null) {
          launch.run(firstStep + step, first, last, top, bottom, worker);
        } else {
          launch.runActive(row, firstStep + step, first, last, top, bottom, worker);
        }
      }
    }
  }

  private static Pass earliest(int number, List<Pass> before, StageGaps gaps) {
    int y = 0;
    int z = 0;
    for (Pass pass : before) {
      StageGaps.Gap gap = gaps.gap(pass.number(), number);
      if (gap != null) {
        y = Math.max(y, pass.yLag() + gap.y());
        z = Math.max(z, pass.zLag() + gap.z());
      }
    }
    return new Pass(gaps.stage(number), number, y, z);
  }

  /** A kernel that ran further ahead than its step needs would find nothing in the cache. */
  private static Pass latest(Pass pass, List<Pass> after, StageGaps gaps) {
    int y = Integer.MAX_VALUE;
    int z = Integer.MAX_VALUE;
    for (Pass later : after) {
      StageGaps.Gap gap = gaps.gap(pass.number(), later.number());
      if (gap != null) {
        y = Math.min(y, later.yLag() - gap.y());
        z = Math.min(z, later.zLag() - gap.z());
      }
    }
    return y == Integer.MAX_VALUE ? pass : new Pass(pass.stage(), pass.number(), y, z);
  }
}
