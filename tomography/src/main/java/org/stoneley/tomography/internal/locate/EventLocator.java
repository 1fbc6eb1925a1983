package org.stoneley.tomography.internal.locate;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Listener;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.globe.ReferenceEllipsoid;
import org.stoneley.earth.internal.globe.Sphere;
import org.stoneley.formats.BadInputException;
import org.stoneley.parallel.task.Shared;
import org.stoneley.parallel.task.Task;
import org.stoneley.parallel.task.Tasks;
import org.stoneley.tomography.internal.locate.Descent.Minimum;
import org.stoneley.tomography.internal.locate.Solution.Fit;
import org.stoneley.tomography.internal.locate.Solution.Outcome;
import org.stoneley.tomography.internal.picks.Pick;
import org.stoneley.tomography.internal.picks.PickTable;
import org.stoneley.tomography.internal.picks.Position;
import org.stoneley.tomography.internal.predict.Predictor;
import org.stoneley.tomography.internal.ray.RayMedium;
import org.stoneley.tomography.internal.ray.RayStatus;

/**
 * Locates one event at a time, by a search, a descent and a scan of depths. Threads may share it.
 */
public final class EventLocator implements Serializable {
  private static final long serialVersionUID = 1;

  /** No mountain on Earth is higher, in km. */
  private static final double HIGHEST = 9;

  /** How many picks' worth of belief the default errors get (Jordan and Sverdrup 1981). */
  private static final double PRIOR_PICKS = 2;

  private final Predictor predictor;
  private final TimeTables tables;

  public EventLocator(Predictor predictor) {
    this.predictor = predictor;
    tables = new TimeTables(predictor.medium());
  }

  /** Gives each event's solution, one event a task. */
  public List<Solution> locateAll(
      PickTable table, IntFunction<Request> requests, Tasks tasks, Listener listener) {
    List<int[]> byEvent = table.byEvent();
    List<Solution> solutions = new ArrayList<>();
    try (Shared<EventLocator> shared = tasks.share(this)) {
      tasks.<Solution>run(
          byEvent.size(),
          event ->
              task(
                  shared,
                  Arrays.stream(byEvent.get(event)).mapToObj(table.picks()::get).toList(),
                  checked(requests.apply(event))),
          (solution, event) -> {
            solutions.add(solution);
            listener.progress("locating", event + 1, byEvent.size());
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
      if (Double.isNaN(depth)) {
        throw new BadInputException("The fixed depth is NaN. Give km below sea level.");
      }
      return new Request(null, depth);
    }
  }

  private static Task<Solution> task(
      Shared<EventLocator> locator, List<Pick> picks, Request request) {
    return () -> locator.get().locate(picks, request);
  }

  public Solution locate(List<Pick> picks, Request request) {
    boolean fixed = !Double.isNaN(request.fixedDepth());
    List<Pick> ready = picks.stream().filter(pick -> pick.readiness() == RayStatus.OK).toList();
    if (!suffice(ready, fixed)) {
      return unlocated(picks);
    }
    RayMedium medium = predictor.medium();
    ReferenceEllipsoid ellipsoid = medium.ellipsoid();
    TrialOrigin.Source rays = TrialOrigin.traced(picks, predictor);
    List<GridSearch.Guess> starts =
        request.start() == null
            ? LocalStart.of(ready, predictor, request.fixedDepth())
                .map(List::of)
                .orElseGet(
                    () -> new GridSearch(ready, tables, ellipsoid, request.fixedDepth()).starts())
            : List.of(
                new GridSearch.Guess(
                    request.start().point(ellipsoid).unit(), request.start().depth(), 0, 0));
    List<Minimum> minima = new ArrayList<>();
    for (GridSearch.Guess guess : starts) {
      Position start =
          new Position(
              ellipsoid.latitude(guess.direction()),
              ellipsoid.longitude(guess.direction()),
              guess.depth());
      minima.add(descend(rays, start, guess.time(), ready, request));
    }
    Minimum first = Minimum.least(minima);
    TrialOrigin known = first.trial();
    Optional<ModelError.Widened> widened =
        ModelError.of(
            picks,
            known,
            (wider, from) ->
                descend(
                    known.estimates(predictor, wider), from.position, from.time, ready, request));
    List<Pick> weighed = widened.map(ModelError.Widened::picks).orElse(picks);
    if (widened.isPresent()) {
      TrialOrigin near = widened.get().origin();
      rays = TrialOrigin.traced(weighed, predictor);
      first = descend(rays, near.position, near.time, ready, request);
    }
    if (fixed) {
      Outcome outcome = first.settled() ? Outcome.OK : Outcome.NOT_CONVERGED;
      return solution(first, weighed, true, widened.isEmpty(), outcome);
    }
    DepthLimits ground = DepthLimits.at(first.trial().position, ready, medium);
    DepthChoice choice = new DepthChoice(rays, predictor, ground);
    if (first.onBound() || first.depth() < ground.ceiling()) {
      // The ground may be higher or lower here than at the start.
      first = choice.descent(ground.ceiling()).from(first.trial().position, first.trial().time);
    }
    Minimum best = choice.best(first);
    return solution(best, weighed, false, widened.isEmpty(), outcome(best, ground));
  }

  private Minimum descend(
      TrialOrigin.Source rays, Position start, double time, List<Pick> ready, Request request) {
    ReferenceEllipsoid ellipsoid = predictor.medium().ellipsoid();
    if (!Double.isNaN(request.fixedDepth())) {
      return new Descent(rays, ellipsoid, request.fixedDepth(), request.fixedDepth())
          .from(start, time);
    }
    DepthLimits ground = DepthLimits.at(start, ready, predictor.medium());
    return new Descent(rays, ellipsoid, ground.ceiling(), ground.deepest()).from(start, time);
  }

  private static Outcome outcome(Minimum minimum, DepthLimits ground) {
    if (!minimum.settled()) {
      return Outcome.NOT_CONVERGED;
    }
    if (minimum.onBound()) {
      return Outcome.DEPTH_AT_BOUND;
    }
    return minimum.depth() < ground.open() ? Outcome.ABOVE_STATIONS : Outcome.OK;
  }

  private Request checked(Request request) {
    double deepest = DepthLimits.deepest(predictor.medium());
    if (request.fixedDepth() < -HIGHEST || request.fixedDepth() > deepest) {
      throw new BadInputException(
          "The fixed depth is %s. Give km below sea level, from -9 to %d."
              .formatted(request.fixedDepth(), (int) deepest));
    }
    return request;
  }

  private static boolean suffice(List<Pick> picks, boolean fixed) {
    return picks.size() >= (fixed ? 3 : 4)
        && picks.stream().map(Pick::site).distinct().count() >= 3;
  }

  private static Solution unlocated(List<Pick> picks) {
    List<Fit> fits =
        picks.stream()
            .map(pick ->
                Fit.unused(
                    pick.readiness() == RayStatus.OK ? RayStatus.NO_ORIGIN : pick.readiness()))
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

  /** The picks' errors are {@code asStated} unless the model's error has been added to them. */
  private Solution solution(
      Minimum minimum, List<Pick> picks, boolean fixed, boolean asStated, Outcome outcome) {
    TrialOrigin trial = minimum.trial();
    double scale = minimum.scale();
    ReferenceEllipsoid ellipsoid = predictor.medium().ellipsoid();
    Vec3 source = trial.position.point(ellipsoid);
    List<Fit> fits = new ArrayList<>();
    List<Pick> used = new ArrayList<>();
    double squares = 0;
    double seconds = 0;
    double weights = 0;
    for (int i = 0; i < picks.size(); i++) {
      Vec3 station = picks.get(i).site().point(ellipsoid);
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
        asStated
            && used.stream().allMatch(pick -> pick.sigma() > 0)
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
        outcome,
        trial.position,
        trial.time,
        errors,
        Math.sqrt(seconds / weights),
        Solution.gap(fits.stream().filter(fit -> fit.weight() > 0).mapToDouble(Fit::azimuth)),
        fits);
  }
}
