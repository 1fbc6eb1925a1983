package org.stoneley.propagation.internal.fd.reach;

import java.util.List;
import org.stoneley.base.Vec3;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.internal.fd.grid.FdGrid;
import org.stoneley.propagation.internal.fd.plan.FdPlan;
import org.stoneley.propagation.internal.signal.TimeDispersion;

/**
 * Lower bounds on the steps that waves take between a shot's points and each block of a grid. One
 * serves all the shots in a model, and every rank finds the same.
 */
public final class TravelTimeBounds {
  /**
   * Waves are taken to be this much faster than any is. That covers the stencil's own dispersion.
   * It also lets the closing edge of a window outrun a wave, which it would otherwise leave frozen
   * all along its way. The wave's energy then counts at most 1.06 / 0.06 = 18 times, which is under
   * what the watch on energy allows.
   */
  private static final double HASTE = 1.06;

  /** The band's edge lies where losing all above it would cost this misfit. */
  private static final double BEYOND_BAND = 1e-3;

  private final Blocks blocks;
  private final float[] speeds;
  private final TimeDispersion time;

  /** The seconds of travel at those speeds that a wave gains in a step. */
  private final double pace;

  /** How much sooner leapfrog steps bring the highest frequencies: cos(ω Δt / 2). */
  private final double sooner;

  public TravelTimeBounds(FdPlan plan) {
    blocks = Blocks.of(plan.discretization().grid());
    speeds = FastestSpeeds.of(blocks, plan.analysis().model(), plan.analysis().problem().domain());
    time = plan.time();
    var relaxation = plan.discretization().relaxation();
    double stiffening =
        relaxation.mechanisms() == 0
            ? 0
            : Math.max(0, relaxation.stiffening(1 / plan.analysis().materialRange().lowestQ()));
    pace = HASTE * Math.sqrt(1 + stiffening) * time.step();
    double edge = plan.analysis().scales().band().upperEdge(BEYOND_BAND);
    double sine = Math.min(TimeDispersion.STOP, edge * time.step() / 2);
    sooner = Math.sqrt(1 - sine * sine);
  }

  Blocks blocks() {
    return blocks;
  }

  /** For each block, the first step at which a wave can be there. */
  float[] fromSources(List<Source> sources) {
    var marching = new FastMarching(blocks, speeds);
    for (Source source : sources) {
      double steps = Math.max(0, source.wavelet().onset() - time.start()) / time.step();
      start(marching, source.position(), steps * pace);
    }
    return steps(marching, sooner / pace);
  }

  /**
   * For each block, the fewest steps to a receiver. What leapfrog steps bring sooner is delayed
   * again in the traces, so it needs no allowance here.
   */
  float[] toReceivers(List<Receiver> receivers) {
    var marching = new FastMarching(blocks, speeds);
    receivers.forEach(receiver -> start(marching, receiver.position(), 0));
    return steps(marching, 1 / pace);
  }

  private static float[] steps(FastMarching marching, double perSecond) {
    float[] times = marching.times();
    for (int n = 0; n < times.length; n++) {
      times[n] = (float) (times[n] * perSecond);
    }
    return times;
  }

  /** Starts a wave in all the blocks that a point's weights cover. */
  private void start(FastMarching marching, Vec3 point, double seconds) {
    FdGrid grid = blocks.grid();
    Vec3 coordinates = grid.coordinates(point);
    int[] first = new int[3];
    int[] last = new int[3];
    for (int axis : grid.spanned()) {
      int cell = grid.axis(axis).cellAt(coordinates.get(axis));
      first[axis] = blocks.holding(axis, cell - grid.sinc().radius());
      last[axis] = blocks.holding(axis, cell + grid.sinc().radius());
    }
    for (int i = first[0]; i <= last[0]; i++) {
      for (int j = first[1]; j <= last[1]; j++) {
        for (int k = first[2]; k <= last[2]; k++) {
          marching.reach(blocks.index(i, j, k), (float) seconds);
        }
      }
    }
  }
}
