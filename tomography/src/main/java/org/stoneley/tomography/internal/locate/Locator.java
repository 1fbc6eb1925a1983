package org.stoneley.tomography.internal.locate;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.stoneley.earth.internal.Vec3;
import org.stoneley.earth.internal.globe.Figure;
import org.stoneley.earth.internal.globe.Sphere;
import org.stoneley.earth.internal.model.Probe;
import org.stoneley.formats.BadInputException;
import org.stoneley.parallel.task.Shared;
import org.stoneley.parallel.task.Task;
import org.stoneley.parallel.task.Tasks;
import org.stoneley.tomography.internal.locate.Solution.Fit;
import org.stoneley.tomography.internal.locate.Solution.Outcome;
import org.stoneley.tomography.internal.picks.Pick;
import org.stoneley.tomography.internal.picks.PickTable;
import org.stoneley.tomography.internal.picks.Position;
import org.stoneley.tomography.internal.predict.Observer;
import org.stoneley.tomography.internal.predict.Predictor;
import org.stoneley.tomography.internal.ray.Medium;
import org.stoneley.tomography.internal.ray.Status;
import org.stoneley.tomography.internal.ray.Tracer;

/** Locates one event at a time, by Levenberg-Marquardt on a robust loss. Threads may share it. */
public final class Locator implements Serializable {
  private static final long serialVersionUID = 1;

  /** No earthquake is known deeper, in km. */
  static final double DEEPEST = 750;

  private static final int MOST_TRIALS = 60;
  private static final double LONGEST_STEP = 300;

  /** A step has settled below this many km. */
  private static final double SETTLED = 0.02;

  /** How many picks' worth of belief the default errors get (Jordan and Sverdrup 1981). */
  private static final double PRIOR_PICKS = 2;

  private final Predictor predictor;
  private final TimeTables tables;

  public Locator(Predictor predictor) {
    this.predictor = predictor;
    tables = new TimeTables(predictor.medium());
  }

  /** Gives each event's solution, one event a task. */
  public List<Solution> locateAll(
      PickTable table, IntFunction<Request> requests, Tasks tasks, Observer observer) {
    List<int[]> byEvent = table.byEvent();
    List<Solution> solutions = new ArrayList<>();
    try (Shared<Locator> shared = tasks.share(this)) {
      tasks.<Solution>run(
          byEvent.size(),
          event ->
              task(
                  shared,
                  Arrays.stream(byEvent.get(event)).mapToObj(table.picks()::get).toList(),
                  requests.apply(event)),
          (solution, event) -> {
            solutions.add(solution);
            observer.progress("locating", event + 1, byEvent.size());
          });
    }
    return solutions;
  }

  /**
   * How to locate one event.
   *
   * @param start where to start, or null to search the globe
   * @param fixedDepth in km, or NaN to solve for depth
   */
  public record Request(@Nullable Position start, double fixedDepth) implements Serializable {
    /** With no start and a free depth. */
    public static final Request ANYWHERE = new Request(null, Double.NaN);

    public static Request atDepth(double depth) {
      if (!(depth >= -9 && depth <= DEEPEST)) {
        throw new BadInputException(
            "The fixed depth is " + depth + ". Give km below sea level, from -9 to 750.");
      }
      return new Request(null, depth);
    }
  }

  private static Task<Solution> task(Shared<Locator> locator, List<Pick> picks, Request request) {
    return () -> locator.get().locate(picks, request);
  }

  public Solution locate(List<Pick> picks, Request request) {
    boolean fixed = !Double.isNaN(request.fixedDepth());
    List<Pick> ready = picks.stream().filter(pick -> pick.readiness() == Status.OK).toList();
    if (!suffice(ready, fixed)) {
      return unlocated(picks);
    }
    Figure figure = predictor.medium().figure();
    Tracer tracer = new Tracer(predictor.medium());
    Position start = request.start();
    double time = 0;
    if (start == null) {
      Search.Guess guess = new Search(ready, tables, figure, request.fixedDepth()).best();
      start =
          new Position(
              figure.latitude(guess.direction()),
              figure.longitude(guess.direction()),
              guess.depth());
      time = guess.time();
    }
    Trial trial = new Trial(start, time, picks, predictor, tracer);
    double damping = 1e-4;
    // The scale only falls, so that the loss cannot be lowered by widening it.
    double scale = Double.POSITIVE_INFINITY;
    boolean settled = false;
    for (int trials = 0; trials < MOST_TRIALS && !settled; trials++) {
      scale = Math.max(1, Math.min(scale, trial.spread()));
      double[] step = step(trial, scale, damping, fixed);
      double length = new Vec3(step[0], step[1], step[Normals.DOWN]).length();
      double part = Math.min(1, LONGEST_STEP / length);
      Trial next =
          new Trial(
              moved(trial.position, step, part),
              trial.time + part * step[Normals.TIME],
              picks,
              predictor,
              tracer);
      double gain = trial.loss(scale) - next.loss(scale);
      settled =
          (length < SETTLED && Math.abs(step[Normals.TIME]) < SETTLED)
              || (gain >= 0 && gain < 1e-3 && damping < 1e-3)
              || damping > 100;
      trial = gain > 0 ? next : trial;
      damping = gain > 0 ? damping / 5 : Math.max(10 * damping, 1e-3);
    }
    return solution(trial, picks, Math.max(1, Math.min(scale, trial.spread())), fixed, settled);
  }

  private static boolean suffice(List<Pick> picks, boolean fixed) {
    return picks.size() >= (fixed ? 3 : 4)
        && picks.stream().map(Pick::site).distinct().count() >= 3;
  }

  private static Solution unlocated(List<Pick> picks) {
    List<Fit> fits =
        picks.stream()
            .map(pick ->
                Fit.unused(pick.readiness() == Status.OK ? Status.NO_ORIGIN : pick.readiness()))
            .toList();
    return new Solution(
        Outcome.TOO_FEW_PICKS,
        null,
        Double.NaN,
        Solution.Errors.UNKNOWN,
        Double.NaN,
        Double.NaN,
        fits);
  }

  /** A step that would leave the range of depths stops at its end. */
  private double[] step(Trial trial, double scale, double damping, boolean fixed) {
    Normals normals = trial.normals(scale);
    double[] step = normals.step(damping, fixed ? 0 : Double.NaN);
    double depth = trial.position.depth();
    double allowed =
        Math.clamp(
            depth + step[Normals.DOWN],
            Math.min(shallowest(trial.position), depth),
            Math.max(DEEPEST, depth));
    return allowed == depth + step[Normals.DOWN] ? step : normals.step(damping, allowed - depth);
  }

  /** Just under the model's surface, where depth phases still exist. */
  private double shallowest(Position position) {
    Medium medium = predictor.medium();
    Probe probe = new Probe(medium.model()).at(position.point(medium.figure()));
    return Figure.RADIUS - probe.boundary(medium.model().layers().size()) + 0.01;
  }

  private Position moved(Position from, double[] step, double part) {
    Figure figure = predictor.medium().figure();
    Vec3 point = from.point(figure);
    Vec3 to = Sphere.moved(point, part * step[0] / point.length(), part * step[1] / point.length());
    return new Position(
        figure.latitude(to), figure.longitude(to), from.depth() + part * step[Normals.DOWN]);
  }

  private Solution solution(
      Trial trial, List<Pick> picks, double scale, boolean fixed, boolean settled) {
    Figure figure = predictor.medium().figure();
    Vec3 source = trial.position.point(figure);
    List<Fit> fits = new ArrayList<>();
    List<Pick> used = new ArrayList<>();
    double squares = 0;
    double seconds = 0;
    double weights = 0;
    for (int i = 0; i < picks.size(); i++) {
      Vec3 station = picks.get(i).site().point(figure);
      double weight = trial.weight(i, scale);
      fits.add(
          new Fit(
              trial.statuses[i],
              trial.residuals[i],
              weight,
              Math.toDegrees(Sphere.angle(source, station)),
              Math.toDegrees(Sphere.azimuth(source, station))));
      if (weight > 0) {
        used.add(picks.get(i));
        squares += weight * Math.pow(trial.scaled(i), 2);
        seconds += weight * Math.pow(trial.residuals[i], 2);
        weights += weight;
      }
    }
    if (!suffice(used, fixed)) {
      return unlocated(picks);
    }
    int freedom = used.size() - (fixed ? 3 : 4);
    // Stated errors are believed, unless the residuals refute them at about 99%.
    boolean believed =
        used.stream().allMatch(pick -> pick.sigma() > 0)
            && squares <= freedom + 2.33 * Math.sqrt(2.0 * freedom) + 3;
    Solution.Errors errors =
        believed
            ? trial.normals(scale).errors(1, Double.POSITIVE_INFINITY, fixed)
            : trial
                .normals(scale)
                .errors(
                    (PRIOR_PICKS + squares) / (PRIOR_PICKS + freedom),
                    PRIOR_PICKS + freedom,
                    fixed);
    return new Solution(
        settled ? Outcome.OK : Outcome.NOT_CONVERGED,
        trial.position,
        trial.time,
        errors,
        Math.sqrt(seconds / weights),
        gap(fits),
        fits);
  }

  private static double gap(List<Fit> fits) {
    double[] azimuths =
        fits.stream().filter(fit -> fit.weight() > 0).mapToDouble(Fit::azimuth).sorted().toArray();
    double gap = azimuths[0] + 360 - azimuths[azimuths.length - 1];
    for (int i = 1; i < azimuths.length; i++) {
      gap = Math.max(gap, azimuths[i] - azimuths[i - 1]);
    }
    return gap;
  }
}
