package org.stoneley.tomography.internal.locate;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.DoubleStream;
import org.stoneley.tomography.internal.locate.Descent.Minimum;
import org.stoneley.tomography.internal.picks.Position;
import org.stoneley.tomography.internal.predict.Predictor;
import org.stoneley.tomography.internal.ray.RayMedium;

/**
 * Looks for the other minima that a local event's loss has in depth: its mirror image in the plane
 * of the stations, and those that a model's layers make. It steps up and down from a known minimum,
 * with times from the radial average, and lets the epicentre follow.
 */
final class DepthScan {
  /** The cells grow by this part of their distance from the stations' level. */
  private static final double GROWTH = 0.2;

  /** The scan goes this many km down, or twice as deep as the known minimum. */
  private static final double CRUSTAL = 60;

  /** A table of many thin layers adds no more cells than this. */
  private static final int MOST_BOUNDARIES = 24;

  /** Minima closer than this many km are not told apart. */
  private static final double CLOSEST = 0.02;

  /** Well below the stations, the scan ends at residuals of so many seconds. */
  private static final double HOPELESS = 0.5;

  private static final int MOST_DESCENTS = 5;

  /** The origin of least loss within one cell of depths, by a linear step. */
  private record Cell(Position position, double time, double loss, boolean inside) {}

  private final Minimum known;
  private final DepthLimits ground;
  private final RayMedium medium;
  private final TrialOrigin.Source estimates;
  private final List<Cell> cells = new ArrayList<>();

  DepthScan(Minimum known, DepthLimits ground, Predictor predictor) {
    this.known = known;
    this.ground = ground;
    medium = predictor.medium();
    estimates = known.trial().estimates(predictor);
    double[] edges = edges();
    cells.addAll(
        walk(DoubleStream.of(edges).filter(z -> z <= known.depth()).boxed().toList().reversed())
            .reversed());
    cells.add(
        new Cell(known.trial().position, known.trial().time, known.trial().loss(wide()), false));
    cells.addAll(walk(DoubleStream.of(edges).filter(z -> z >= known.depth()).boxed().toList()));
  }

  /** The minima in the radial average that lie below a depth, the best first. */
  List<Minimum> minima(double top) {
    List<Cell> below = cells.stream().filter(cell -> cell.position.depth() >= top).toList();
    List<Cell> dips = new ArrayList<>();
    for (int i = 0; i < below.size(); i++) {
      Cell cell = below.get(i);
      boolean lowest =
          cell.loss <= below.get(Math.max(i - 1, 0)).loss
              && cell.loss <= below.get(Math.min(i + 1, below.size() - 1)).loss;
      if ((lowest || cell.inside) && cell.position.depth() != known.depth()) {
        dips.add(cell);
      }
    }
    Descent descent = new Descent(estimates, medium.ellipsoid(), top, ground.deepest());
    return dips.stream()
        .sorted(Comparator.comparingDouble(Cell::loss))
        .limit(MOST_DESCENTS)
        .map(cell -> descent.from(cell.position, cell.time))
        .sorted(Comparator.comparingDouble(found -> found.trial().loss(known.scale())))
        .toList();
  }

  private double[] edges() {
    double finest = Math.clamp(ground.nearest() / 4, 0.05, 3);
    double bottom = Math.min(ground.deepest(), Math.max(CRUSTAL, 2 * known.depth()));
    DoubleStream.Builder edges =
        DoubleStream.builder().add(known.depth()).add(ground.ceiling()).add(bottom);
    for (double away = 0;
        away < bottom - ground.ceiling();
        away += Math.max(finest, GROWTH * away)) {
      edges.add(ground.cover() - away).add(ground.cover() + away);
    }
    // A kink in the times can hide a second minimum close to the first.
    for (double away = finest / 4; away > CLOSEST; away /= 4) {
      edges.add(known.depth() - away).add(known.depth() + away);
    }
    double[] boundaries =
        medium
            .reference()
            .floors()
            .map(radius -> medium.ellipsoid().radius() - radius)
            .filter(z -> z < bottom)
            .toArray();
    for (int i = 0; i < boundaries.length; i += Math.ceilDiv(boundaries.length, MOST_BOUNDARIES)) {
      edges.add(boundaries[i]);
    }
    return edges
        .build()
        .filter(z -> z >= ground.ceiling() && z <= bottom)
        .sorted()
        .distinct()
        .toArray();
  }

  /** The cells between depths that lead away from the known minimum. */
  private List<Cell> walk(List<Double> edges) {
    List<Cell> walked = new ArrayList<>();
    Position at = known.trial().position;
    double time = known.trial().time;
    for (int i = 1; i < edges.size(); i++) {
      double top = Math.min(edges.get(i - 1), edges.get(i));
      double bottom = Math.max(edges.get(i - 1), edges.get(i));
      TrialOrigin trial =
          estimates.at(new Position(at.latitude(), at.longitude(), (top + bottom) / 2), time);
      Descent within = new Descent(estimates, medium.ellipsoid(), top, bottom);
      double[] step = within.step(trial, Math.max(wide(), trial.spread()), 1e-4);
      at = within.moved(trial.position, step, 1);
      time += step[NormalEquations.TIME];
      walked.add(
          new Cell(
              at,
              time,
              trial.lossAfter(step, wide()),
              Math.min(at.depth() - top, bottom - at.depth()) > 1e-6));
      boolean pastMirror =
          top - ground.cover() > ground.nearest() + Math.abs(known.depth() - ground.cover()) + 5;
      if (pastMirror
          && walked.getLast().loss
              > Math.max(0.8 * trial.lossOf(HOPELESS, wide()), 10 * known.trial().loss(wide()))) {
        break;
      }
    }
    return walked;
  }

  /** A scale at which the picks that a wrong depth has made outliers still count. */
  private double wide() {
    return 3 * known.scale();
  }
}
