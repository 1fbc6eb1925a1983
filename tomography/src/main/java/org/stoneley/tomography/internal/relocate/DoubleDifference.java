package org.stoneley.tomography.internal.relocate;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.stoneley.base.Listener;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.globe.ReferenceEllipsoid;
import org.stoneley.parallel.task.Tasks;
import org.stoneley.tomography.internal.locate.Hampel;
import org.stoneley.tomography.internal.locate.Solution;
import org.stoneley.tomography.internal.picks.Event;
import org.stoneley.tomography.internal.ray.RayMedium;

/**
 * Moves events until their differential times fit, by Gauss-Newton steps with new weights at each
 * (Waldhauser and Ellsworth 2000). For two events i and j and one phase at one station, the
 * residual is
 *
 * <pre>r = (tᵢ - tⱼ) - (τᵢ + T(xᵢ) - τⱼ - T(xⱼ))</pre>
 *
 * <p>with t the observed time, τ the shift of the origin time and T the ray's time. Each event is
 * also drawn towards its start, by as much as the moves so far show the starts to be trusted.
 */
final class DoubleDifference {
  private static final int MOST_ITERATIONS = 25;

  /** Each step's equations are solved to this part, and the next step goes on from there. */
  private static final double TOLERANCE = 1e-3;

  /** The error of a start in km: as it is first taken, and at the least. */
  private static final double FIRST_DOUBT = 2;

  private static final double LEAST_DOUBT = 0.05;

  /** That of an origin time, in s. */
  private static final double TIME_DOUBT = 2;

  /** In km. No event moves further in one step, since its rays would not hold. */
  private static final double LONGEST_STEP = 2;

  /** The steps have settled when nine in ten are under so many km, or this part of their error. */
  private static final double SETTLED = 0.001;

  private static final double SETTLED_PART = 0.3;

  final EventClusters clusters;
  final Weighting weighting;
  final PathTimes times;

  /** The events that are in a cluster. */
  final int[] clustered;

  /** For each event, its move north, east and down in km, and that of its origin time in s. */
  final double[] moves;

  private final Differences differences;
  private final List<Event> events;
  private final ReferenceEllipsoid ellipsoid;
  private final PairEquations equations;
  private final double ceiling;
  private final double[] prior;

  /** The last change of the moves. */
  private double[] step;

  DoubleDifference(LinkedEvents linked, List<Event> events, RayMedium medium, Tasks tracing) {
    differences = linked.differences;
    this.events = events;
    ellipsoid = medium.ellipsoid();
    clusters = linked.clusters;
    clustered = clusters.members();
    weighting = new Weighting(differences, clusters);
    times = new PathTimes(differences.paths, events, medium, tracing);
    equations = new PairEquations(differences, clusters);
    moves = new double[4 * events.size()];
    step = new double[moves.length];
    prior = new double[moves.length];
    ceiling =
        IntStream.range(0, differences.paths.count())
            .mapToDouble(ray -> differences.paths.site(ray).depth())
            .reduce(medium.surfaceDepth(), Math::min);
  }

  /** Iterates to the end, and leaves the residuals and the equations at the last places. */
  void run(Listener listener) {
    for (int iteration = 0; iteration < MOST_ITERATIONS && clustered.length > 0; iteration++) {
      double[] right = linearise(iteration == 0 ? FIRST_DOUBT : doubt());
      Arrays.setAll(right, i -> right[i] - prior[i] * moves[i]);
      take(equations.solve(right, TOLERANCE));
      listener.progress("relocating", iteration + 1, MOST_ITERATIONS);
      long moving = IntStream.of(clustered).filter(event -> isMoving(event, 1)).count();
      if (iteration > 2 && 10 * moving <= clustered.length) {
        break;
      }
    }
    listener.progress("relocating", MOST_ITERATIONS, MOST_ITERATIONS);
    var _ = linearise(doubt());
  }

  IntFunction<Solution.Errors> errors(Tasks tasks, Listener listener) {
    return new Jackknife(differences.paths, equations, times.slopes)
        .run(clustered, prior, tasks, listener);
  }

  private double[] linearise(double doubt) {
    times.moveTo(moves, clustered);
    Vec3[] places = new Vec3[events.size()];
    for (int event : clustered) {
      places[event] = times.position(event, moves).point(ellipsoid);
    }
    weighting.update(times.predicted, places);
    for (int event = 0; event < events.size(); event++) {
      // One that has gone far shows that its own start was poor.
      double own = Math.max(doubt, length(moves, event));
      for (int k = 0; k < 4; k++) {
        int i = 4 * event + k;
        prior[i] = k < 3 ? 1 / (own * own) : 1 / (TIME_DOUBT * TIME_DOUBT + moves[i] * moves[i]);
      }
    }
    return equations.assemble(differences, weighting, times.slopes, prior);
  }

  /**
   * The error of the starts in km, along the worst axis, as the moves so far show it. Events also
   * stay where the data cannot place them, so what those leave open counts too.
   */
  private double doubt() {
    double moved =
        Hampel.spread(IntStream.of(clustered).mapToDouble(event -> length(moves, event)));
    double open =
        Math.min(
            FIRST_DOUBT, Hampel.median(IntStream.of(clustered).mapToDouble(this::formalError)));
    return Math.max(LEAST_DOUBT, Math.hypot(moved, open));
  }

  /** In km, with the other events held still. */
  private double formalError(int event) {
    return Math.sqrt(
        equations.ownCovariance(event, 0, 0)
            + equations.ownCovariance(event, 1, 1)
            + equations.ownCovariance(event, 2, 2));
  }

  private void take(double[] next) {
    for (int event : clustered) {
      int at = 4 * event;
      double part = Math.min(1, LONGEST_STEP / length(next, event));
      double turn = next[at] * step[at] + next[at + 1] * step[at + 1] + next[at + 2] * step[at + 2];
      // At a kink in the times, as on a layer's top, an event would swing from side to side.
      boolean swings =
          turn < -0.5 * length(step, event) * length(step, event) && isMoving(event, 1);

      part *= swings ? 0.5 : 1;
      for (int i = at; i < at + 4; i++) {
        next[i] *= part;
      }
      next[at + 2] = Math.max(next[at + 2], headroom(event));
      for (int i = at; i < at + 4; i++) {
        moves[i] += next[i];
      }
    }
    step = next;
  }

  /**
   * How far an event may still rise, as a depth: up to the highest station, or to its own start.
   */
  private double headroom(int event) {
    double start = Objects.requireNonNull(events.get(event).position()).depth();
    return Math.min(ceiling - start, 0) - moves[4 * event + 2];
  }

  boolean isAtCeiling(int event) {
    return headroom(event) > -SETTLED;
  }

  /** Whether its last step was over so many times what counts as settled. */
  boolean isMoving(int event, double factor) {
    return length(step, event) > factor * Math.max(SETTLED, SETTLED_PART * formalError(event));
  }

  static double length(double[] moves, int event) {
    return new Vec3(moves[4 * event], moves[4 * event + 1], moves[4 * event + 2]).length();
  }
}
