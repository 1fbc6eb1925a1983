package org.stoneley.tomography.internal.locate;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.globe.ReferenceEllipsoid;
import org.stoneley.earth.internal.globe.Sphere;
import org.stoneley.tomography.internal.picks.Pick;
import org.stoneley.tomography.internal.picks.Position;
import org.stoneley.tomography.internal.predict.Predictor;
import org.stoneley.tomography.internal.ray.LocalRays;
import org.stoneley.tomography.internal.ray.RayMedium;
import org.stoneley.tomography.internal.ray.RayStatus;
import org.stoneley.tomography.internal.ray.SeismicPhase;
import org.stoneley.tomography.internal.ray.SourceTimes;

/**
 * A trial hypocentre and origin time in a location, with the picks' residuals and their derivatives
 * with respect to it.
 */
final class TrialOrigin {
  /** Makes the trial of any origin. */
  interface Source {
    TrialOrigin at(Position position, double time);
  }

  final Position position;
  final double time;
  final RayStatus[] statuses;

  /** Seconds, or NaN. */
  final double[] residuals;

  private final List<Pick> picks;
  private final double[] rayTimes;
  private final double[][] derivatives;

  private final double[] errors;

  /** Gives pick i's time, or NaN, and sets its derivatives. */
  private interface Rays {
    double time(int i, Position at, LocalRays.End source, LocalRays.End site, double[] moves);
  }

  private TrialOrigin(Position position, double time, List<Pick> picks, double[] errors) {
    this.position = position;
    this.time = time;
    this.picks = picks;
    this.errors = errors;
    statuses = new RayStatus[errors.length];
    residuals = new double[errors.length];
    rayTimes = new double[errors.length];
    derivatives = new double[errors.length][];
  }

  /** Trials with the model's true rays, for one thread. */
  static Source traced(List<Pick> picks, Predictor predictor) {
    SourceTimes rays = new SourceTimes(predictor.medium());
    return source(
        picks,
        predictor,
        (i, _, source, site, moves) -> rays.time(phase(picks, i), source, site, moves),
        rays::status);
  }

  /** Trials with local rays in the radial average. A pick that is beyond those has no ray. */
  static Source local(List<Pick> picks, Predictor predictor) {
    LocalRays rays = new LocalRays(predictor.medium());
    return source(
        picks,
        predictor,
        (i, _, source, site, moves) -> rays.time(phase(picks, i), source, site, moves),
        () -> RayStatus.NO_SUCH_RAY);
  }

  /** Quick trials in the radial average, whose times are scaled to agree with this one's here. */
  Source estimates(Predictor predictor) {
    return estimates(predictor, picks);
  }

  /** The same, for this one's picks with other errors. */
  Source estimates(Predictor predictor, List<Pick> weighed) {
    RayMedium medium = predictor.medium();
    LocalRays rays = new LocalRays(medium);
    double[] factors = new double[picks.size()];
    Arrays.fill(factors, 1);
    Source estimates =
        source(
            weighed,
            predictor,
            (i, at, source, site, moves) -> {
              if (statuses[i] != RayStatus.OK) {
                return Double.NaN;
              }
              double seconds = rays.time(phase(picks, i), source, site, moves);
              if (Double.isNaN(seconds)) {
                seconds = estimate(medium, i, at.depth(), source.point(), site.point(), moves);
              }
              for (int axis = 0; axis < NormalEquations.TIME; axis++) {
                moves[axis] *= factors[i];
              }
              return factors[i] * seconds;
            },
            () -> RayStatus.NO_SUCH_RAY);
    TrialOrigin here = estimates.at(position, time);
    Arrays.setAll(factors, i -> here.rayTimes[i] > 0 ? rayTimes[i] / here.rayTimes[i] : 1);
    return estimates;
  }

  private double estimate(
      RayMedium medium, int i, double depth, Vec3 source, Vec3 site, double[] moves) {
    RayMedium.Estimate ray =
        medium.estimate(
            phase(picks, i), depth, picks.get(i).site().depth(), Sphere.angle(source, site));
    if (ray == null) {
      return Double.NaN;
    }
    double azimuth = Sphere.azimuth(source, site);
    double towards = -ray.perAngle() / source.length();
    moves[0] = towards * Math.cos(azimuth);
    moves[1] = towards * Math.sin(azimuth);
    moves[NormalEquations.DOWN] = ray.perDepth();
    return ray.time();
  }

  private static SeismicPhase phase(List<Pick> picks, int i) {
    return Objects.requireNonNull(picks.get(i).phase());
  }

  /** Takes the rays, and why the last of them was not found. */
  private static Source source(
      List<Pick> picks, Predictor predictor, Rays rays, Supplier<RayStatus> failure) {
    ReferenceEllipsoid ellipsoid = predictor.medium().ellipsoid();
    LocalRays ends = new LocalRays(predictor.medium());
    List<LocalRays.End> sites =
        picks.stream().map(pick -> ends.end(pick.site().point(ellipsoid))).toList();
    double[] arrivals =
        picks.stream().mapToDouble(pick -> pick.time() - predictor.terms().of(pick)).toArray();
    double[] errors = picks.stream().mapToDouble(Pick::error).toArray();
    return (position, time) -> {
      TrialOrigin trial = new TrialOrigin(position, time, picks, errors);
      LocalRays.End source = ends.end(position.point(ellipsoid));
      for (int i = 0; i < errors.length; i++) {
        double[] moves = {0, 0, 0, 1};
        RayStatus ready = picks.get(i).readiness();
        double seconds =
            ready == RayStatus.OK
                ? rays.time(i, position, source, sites.get(i), moves)
                : Double.NaN;
        trial.statuses[i] = ready == RayStatus.OK && Double.isNaN(seconds) ? failure.get() : ready;
        trial.rayTimes[i] = seconds;
        trial.residuals[i] = arrivals[i] - time - seconds;
        trial.derivatives[i] = moves;
      }
      return trial;
    };
  }

  double rayTime(int i) {
    return rayTimes[i];
  }

  /** A residual in units of its pick's error. */
  double scaled(int i) {
    return residuals[i] / errors[i];
  }

  double spread() {
    double[] all = new double[errors.length];
    Arrays.setAll(all, this::scaled);
    return Hampel.spread(all);
  }

  double loss(double scale) {
    double loss = 0;
    for (int i = 0; i < errors.length; i++) {
      loss += Hampel.loss(scaled(i) / scale);
    }
    return loss;
  }

  /** The loss that the derivatives foretell after a step. */
  double lossAfter(double[] step, double scale) {
    double loss = 0;
    for (int i = 0; i < residuals.length; i++) {
      double residual = residuals[i];
      for (int k = 0; k < step.length && !Double.isNaN(residual); k++) {
        residual -= derivatives[i][k] * step[k];
      }
      loss += Hampel.loss(residual / (errors[i] * scale));
    }
    return loss;
  }

  /** The loss if every residual were so many seconds. */
  double lossOf(double seconds, double scale) {
    return picks.stream().mapToDouble(pick -> Hampel.loss(seconds / (pick.error() * scale))).sum();
  }

  double weight(int i, double scale) {
    return Hampel.weight(scaled(i) / scale);
  }

  NormalEquations normals(double scale) {
    NormalEquations normals = new NormalEquations();
    for (int i = 0; i < residuals.length; i++) {
      if (weight(i, scale) > 0) {
        normals.add(derivatives[i], residuals[i], weight(i, scale) / (errors[i] * errors[i]));
      }
    }
    return normals;
  }
}
