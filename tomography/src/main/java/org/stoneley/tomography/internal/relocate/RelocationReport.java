package org.stoneley.tomography.internal.relocate;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.globe.ReferenceEllipsoid;
import org.stoneley.earth.internal.globe.Sphere;
import org.stoneley.tomography.internal.locate.Catalogue;
import org.stoneley.tomography.internal.locate.Solution;
import org.stoneley.tomography.internal.picks.Pick;
import org.stoneley.tomography.internal.picks.PickTable;
import org.stoneley.tomography.internal.picks.Position;
import org.stoneley.tomography.internal.ray.RayStatus;
import org.stoneley.tomography.internal.relocate.Relocation.Links;
import org.stoneley.tomography.internal.relocate.Relocation.Tally;

/** Gathers the fit of the differential times by event and by pick, at the end of a relocation. */
final class RelocationReport {
  /** An event has not converged if its last step is so many times what counts as settled. */
  private static final double UNSETTLED = 10;

  private final PickTable table;
  private final Paths paths;
  private final PickPairs pairs;
  private final DoubleDifference solver;
  private final ReferenceEllipsoid ellipsoid;
  private final Tally allDelays = new Tally();
  private final Tally allPairs = new Tally();
  private final List<Tally> delays;
  private final List<Tally> times;

  /** For each ray: its pairs of picks, their summed trust, and their summed residuals. */
  private final int[] counts;

  private final double[] trusts;
  private final double[] residuals;
  private final BitSet used = new BitSet();

  RelocationReport(
      PickTable table,
      Differences differences,
      PickPairs pairs,
      DoubleDifference solver,
      ReferenceEllipsoid ellipsoid) {
    this.table = table;
    this.pairs = pairs;
    this.solver = solver;
    this.ellipsoid = ellipsoid;
    paths = differences.paths;
    delays = table.events().stream().map(_ -> new Tally()).toList();
    times = table.events().stream().map(_ -> new Tally()).toList();
    counts = new int[paths.count()];
    trusts = new double[counts.length];
    residuals = new double[counts.length];
    for (int k = 0; k < differences.count(); k++) {
      double residual = solver.weighting.residuals[k];
      double trust = solver.weighting.trust[k];
      (differences.isPicked(k) ? allPairs : allDelays).add(residual, trust);
      add(differences.first(k), differences.isPicked(k), residual, trust);
      add(differences.second(k), differences.isPicked(k), -residual, trust);
    }
  }

  private void add(int ray, boolean picked, double residual, double trust) {
    times.get(paths.event(ray)).add(residual, trust);
    if (trust > 0) {
      used.set(ray);
    }
    if (!picked) {
      delays.get(paths.event(ray)).add(residual, trust);
    } else if (!Double.isNaN(residual)) {
      counts[ray]++;
      trusts[ray] += trust;
      residuals[ray] += residual;
    }
  }

  Relocation with(IntFunction<Solution.Errors> errors) {
    List<Solution> solutions = new ArrayList<>();
    List<Links> links = new ArrayList<>();
    for (int[] picks : table.byEvent()) {
      int event = solutions.size();
      Solution solution = solution(event, picks, errors);
      boolean moved = !Double.isNaN(solution.rms());
      solutions.add(solution);
      links.add(
          new Links(
              moved ? solver.clusters.of()[event] + 1 : 0,
              delays.get(event),
              moved ? DoubleDifference.length(solver.moves, event) : 0));
    }
    return new Relocation(new Catalogue(table, solutions), links, allDelays, allPairs);
  }

  private Solution solution(int event, int[] picks, IntFunction<Solution.Errors> errors) {
    Position start = table.events().get(event).position();
    int[] rays = IntStream.of(paths.of(event)).filter(used::get).toArray();
    if (start == null || rays.length < EventClusters.FEWEST_TIMES) {
      return new Solution(
          start == null ? Solution.Outcome.TOO_FEW_PICKS : Solution.Outcome.TOO_FEW_LINKS,
          start,
          0,
          Solution.Errors.UNKNOWN,
          Double.NaN,
          Double.NaN,
          Collections.nCopies(picks.length, Solution.Fit.unused(RayStatus.NO_ORIGIN)));
    }
    Position at = solver.times.position(event, solver.moves);
    Vec3 source = at.point(ellipsoid);
    return new Solution(
        solver.isMoving(event, UNSETTLED)
            ? Solution.Outcome.NOT_CONVERGED
            : solver.isAtCeiling(event) ? Solution.Outcome.DEPTH_AT_BOUND : Solution.Outcome.OK,
        at,
        solver.moves[4 * event + 3],
        errors.apply(event),
        times.get(event).rms(),
        Solution.gap(IntStream.of(rays).mapToDouble(ray -> azimuth(source, paths.site(ray)))),
        IntStream.of(picks).mapToObj(i -> fit(table.picks().get(i), source)).toList());
  }

  /** A pick's residual and weight are the means over its pairs. */
  private Solution.Fit fit(Pick pick, Vec3 source) {
    int ray = pairs.ray(pick);
    if (ray < 0 || counts[ray] == 0) {
      return Solution.Fit.unused(pick.readiness());
    }
    return new Solution.Fit(
        RayStatus.OK,
        residuals[ray] / counts[ray],
        trusts[ray] / counts[ray],
        Math.toDegrees(Sphere.angle(source, pick.site().point(ellipsoid))),
        azimuth(source, pick.site()));
  }

  private double azimuth(Vec3 source, Position site) {
    return Math.toDegrees(Sphere.azimuth(source, site.point(ellipsoid)));
  }
}
