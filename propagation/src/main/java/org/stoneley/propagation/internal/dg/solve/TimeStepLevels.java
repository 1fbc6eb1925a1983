package org.stoneley.propagation.internal.dg.solve;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.stoneley.propagation.internal.dg.mesh.TetMesh;
import org.stoneley.propagation.internal.dg.mesh.Tetrahedron;

/**
 * The local time steps (Gödel et al. 2010). A cell on level l takes {@code 2^l} ticks at a time,
 * and neighbours are at most one level apart. The last level's step is the time loop's.
 */
public final class TimeStepLevels {
  private static final int MOST = 16;

  /** Third-order Adams-Bashforth is stable this far along the real axis, and further elsewhere. */
  private static final double REACH = 6.0 / 11;

  private static final int TRIALS_AN_OCTAVE = 12;

  /** By degree, a bound on a cell's eigenvalues in units of its speed over its inradius. */
  private static final double[] RADII = {0, 5.1, 8.4, 11.5, 16.2, 20.6, 26.2, 32.5, 39.8};

  private final byte[] levels;
  private final int last;
  private final double step;

  /** The longest steps that some limits allow, from a tick up to a highest level. */
  public TimeStepLevels(TetMesh mesh, double[] limits, double tick, int highest) {
    levels = new byte[limits.length];
    for (int cell = 0; cell < levels.length; cell++) {
      levels[cell] = (byte) Math.clamp(Math.getExponent(limits[cell] / tick), 0, highest);
    }
    int top = 0;
    for (int level = 0; level <= highest; level++) {
      for (int cell = 0; cell < levels.length; cell++) {
        for (int face = 0; face < 4 && levels[cell] == level; face++) {
          top = level;
          int other = mesh.across(cell, face) >> 2;
          if (other >= 0 && levels[other] > level + 1) {
            levels[other] = (byte) (level + 1);
          }
        }
      }
    }
    last = top;
    step = Math.scalb(tick, last);
  }

  /** The stable step of a cell with no damping. */
  public static double limit(int degree, double inradius, double speed) {
    return REACH * inradius / (RADII[degree] * speed);
  }

  /** Each cell's stable step. */
  public static double[] limits(TetMesh mesh, int degree, DgPml pml) {
    double[] limits = new double[mesh.cells()];
    for (int cell = 0; cell < limits.length; cell++) {
      Tetrahedron shape = mesh.shape(cell);
      double radius = REACH / limit(degree, shape.inradius(), mesh.material(cell).vp());
      for (int axis = 0; axis < 3; axis++) {
        radius += pml.rate(shape.centre(), axis);
      }
      limits[cell] = REACH / radius;
    }
    return limits;
  }

  /** The levels with the least work, whose steps are no longer than this. */
  public static TimeStepLevels cheapest(TetMesh mesh, double[] limits, double longest) {
    double shortest = Math.min(longest, Arrays.stream(limits).min().orElseThrow());
    return IntStream.range(0, TRIALS_AN_OCTAVE)
        .mapToDouble(n -> shortest * StrictMath.pow(0.5, (double) n / TRIALS_AN_OCTAVE))
        .mapToObj(tick ->
            new TimeStepLevels(
                mesh, limits, tick, Math.min(MOST - 1, Math.getExponent(longest / tick))))
        .min(Comparator.comparingDouble(trial -> trial.updates() / trial.step))
        .orElseThrow();
  }

  /** This step wherever it is stable, and as few halvings of it as will do elsewhere. */
  public static TimeStepLevels within(TetMesh mesh, double[] limits, double step) {
    double shortest = Arrays.stream(limits).min().orElseThrow();
    int halvings = 0;
    while (Math.scalb(step, -halvings) > shortest) {
      halvings++;
    }
    return new TimeStepLevels(
        mesh, limits, Math.scalb(step, -halvings), Math.min(MOST - 1, halvings));
  }

  int of(int cell) {
    return levels[cell];
  }

  public int last() {
    return last;
  }

  public double step() {
    return step;
  }

  public double step(int level) {
    return Math.scalb(step, level - last);
  }

  /** The cells on each level. */
  public List<Long> counts() {
    long[] counts = new long[last + 1];
    for (byte level : levels) {
      counts[level]++;
    }
    return Arrays.stream(counts).boxed().toList();
  }

  /** The right-hand sides of single cells in one step of the time loop. */
  public double updates() {
    return counts().stream().mapToDouble(count -> count).reduce(0, (sum, n) -> 2 * sum + n);
  }
}
