package org.stoneley.propagation.internal.fd.reach;

import java.util.Arrays;
import org.stoneley.compute.internal.kernel.ActiveRegion;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Shape;
import org.stoneley.propagation.internal.fd.grid.FdGrid;
import org.stoneley.propagation.internal.problem.Problem;

/**
 * The points that a shot must update at each step. A point joins when a wave from the sources can
 * have reached it. If only the traces are wanted, it leaves when no wave from it can get to a
 * receiver before the run ends, and keeps the values that it then has.
 */
public final class ShotWindow implements ActiveRegion.Rectangles {
  /** A run with fewer updates of points takes too little time to repay finding a window. */
  private static final double FEWEST_UPDATES = 3e7;

  /** The window stays the same for one of so many parts of a run. */
  private static final int INTERVALS = 128;

  /** The cells around it, beyond a stencil's radius, for the error of the travel times. */
  private static final int MARGIN = 4;

  /** The steps by which removing time dispersion can spread a sudden onset. */
  private static final int ONSET_STEPS = 16;

  private final Blocks blocks;
  private final int intervalSteps;
  private final int margin;
  private final Span[] alongX;
  private final Span[] alongY;

  /** For each block of an axis, the first and the last step at which any of it is needed. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Span(float[] first, float[] last) {
    Span(int count) {
      this(new float[count], new float[count]);
      Arrays.fill(first, Float.POSITIVE_INFINITY);
      Arrays.fill(last, Float.NEGATIVE_INFINITY);
    }

    void include(int block, float from, float to) {
      first[block] = Math.min(first[block], from);
      last[block] = Math.max(last[block], to);
    }

    /** The first block, going one way, that is needed between two steps, or one past the end. */
    int find(int way, int from, int to) {
      int block = way > 0 ? 0 : first.length - 1;
      while (block >= 0 && block < first.length && (first[block] > to || last[block] < from)) {
        block += way;
      }
      return block;
    }
  }

  /**
   * @param tracesOnly whether nothing but the receivers will look at the wavefield
   */
  public ShotWindow(TravelTimeBounds times, Problem shot, int steps, boolean tracesOnly) {
    blocks = times.blocks();
    intervalSteps = intervalSteps(steps);
    margin = blocks.grid().stencil().radius() + MARGIN;
    float[] arrivals = times.fromSources(shot.sources());
    float[] returns = tracesOnly ? times.toReceivers(shot.receivers()) : new float[blocks.size()];
    alongX = new Span[Math.ceilDiv(blocks.grid().axis(2).cells(), ActiveRegion.PLANES)];
    alongY = new Span[alongX.length];
    for (int band = 0; band < alongX.length; band++) {
      alongX[band] = new Span(blocks.nx());
      alongY[band] = new Span(blocks.ny());
      int top = blocks.holding(2, band * ActiveRegion.PLANES - margin);
      int bottom = blocks.holding(2, (band + 1) * ActiveRegion.PLANES - 1 + margin);
      for (int i = 0; i < blocks.nx(); i++) {
        for (int j = 0; j < blocks.ny(); j++) {
          for (int n = blocks.index(i, j, top); n <= blocks.index(i, j, bottom); n++) {
            float from = arrivals[n] - ONSET_STEPS;
            float to = steps - returns[n];
            if (from <= to) {
              alongX[band].include(i, from, to);
              alongY[band].include(j, from, to);
            }
          }
        }
      }
    }
  }

  /** Whether a run is long enough to have a window. */
  public static boolean repays(FdGrid grid, int steps) {
    return (double) grid.box().points() * steps >= FEWEST_UPDATES;
  }

  /** The shape of the table that holds a window on a back end. */
  public static Shape tableShape(FdGrid grid) {
    return ActiveRegion.shape(grid.axis(2).cells(), INTERVALS);
  }

  public static int intervalSteps(int steps) {
    return Math.ceilDiv(steps, INTERVALS);
  }

  @Override
  public Box of(int interval, int band) {
    int from = interval * intervalSteps;
    int to = from + intervalSteps;
    int x0 = alongX[band].find(1, from, to);
    if (x0 == blocks.nx()) {
      return Box.of(0, 0, 0);
    }
    int side = blocks.side();
    return new Box(
            x0 * side - margin,
            (alongX[band].find(-1, from, to) + 1) * side + margin,
            alongY[band].find(1, from, to) * side - margin,
            (alongY[band].find(-1, from, to) + 1) * side + margin,
            band * ActiveRegion.PLANES,
            (band + 1) * ActiveRegion.PLANES)
        .overlap(blocks.grid().box());
  }

  /** The share of the whole grid's updates that it holds. */
  public double share() {
    double points = 0;
    for (int interval = 0; interval < INTERVALS; interval++) {
      for (int band = 0; band < alongX.length; band++) {
        points += (double) of(interval, band).points();
      }
    }
    return points / INTERVALS / (double) blocks.grid().box().points();
  }
}
