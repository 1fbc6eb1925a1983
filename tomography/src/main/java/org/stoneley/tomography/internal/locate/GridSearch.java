package org.stoneley.tomography.internal.locate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.globe.ReferenceEllipsoid;
import org.stoneley.earth.internal.globe.Sphere;
import org.stoneley.tomography.internal.picks.Pick;
import org.stoneley.tomography.internal.picks.Position;

/**
 * Finds roughly where an event is, with no guess: a coarse grid over the globe that is fine around
 * the first station to hear it, then a pattern search from the best few points. The misfit grows as
 * the logarithm of a large residual, so that bad picks have little pull.
 */
final class GridSearch {
  private static final int PICKS_ON_GRID = 40;
  private static final int STARTS = 6;
  private static final List<Vec3> GLOBE = Sphere.spread(400);

  /** Half of a local network's stations are within this many km of any one. */
  private static final double LOCAL = 100;

  /** What a pick costs whose phase does not reach its station, in units of its error. */
  private static final double ABSENT = 100;

  /** An origin, its time counted from the event's zero. */
  record Guess(Vec3 direction, double depth, double time, double misfit) {}

  private final List<Pick> picks;
  private final List<Vec3> stations;
  private final List<double[][]> tables;
  private final TimeTables times;
  private final double fixedDepth;

  /** The angle of a km. */
  private final double km;

  /** The depth and direction of the second station to hear it: the very first may be a blunder. */
  private final double level;

  private final Vec3 near;

  GridSearch(List<Pick> picks, TimeTables times, ReferenceEllipsoid ellipsoid, double fixedDepth) {
    this.picks = picks;
    this.times = times;
    this.fixedDepth = fixedDepth;
    km = 1 / ellipsoid.radius();
    Position early =
        picks.stream().sorted(Comparator.comparingDouble(Pick::time)).toList().get(1).site();
    level = Math.min(early.depth(), times.deepest - 1);
    near = early.point(ellipsoid).unit();
    stations = picks.stream().map(pick -> pick.site().point(ellipsoid).unit()).toList();
    tables = picks.stream().map(pick -> times.of(Objects.requireNonNull(pick.phase()))).toList();
  }

  /**
   * The best guess and, if that is outside a local network, one inside it. The tables are too rough
   * to tell an event under a small network from a distant one.
   */
  List<Guess> starts() {
    Guess best = best();
    double[] apart =
        stations.stream().mapToDouble(station -> Sphere.angle(near, station)).sorted().toArray();
    double width = apart[apart.length / 2];
    if (width > LOCAL * km || Sphere.angle(near, best.direction()) < width) {
      return List.of(best);
    }
    Vec3 middle =
        IntStream.range(0, picks.size())
            .boxed()
            .sorted(Comparator.comparingDouble(i -> picks.get(i).time()))
            .map(stations::get)
            .distinct()
            .limit(3)
            .reduce(Vec3::plus)
            .orElseThrow()
            .unit();
    return List.of(
        best,
        judge(
            middle,
            Double.isNaN(fixedDepth) ? level + Math.min(width / (2 * km), 10) : fixedDepth,
            1));
  }

  private Guess best() {
    List<Vec3> grid = new ArrayList<>(GLOBE);
    for (int ring = 0; ring < 20; ring++) {
      for (int spoke = 0; spoke < 16; spoke++) {
        double angle = 2 * km * Math.pow(1.5, ring);
        double azimuth = (spoke + ring / 2.0) * Math.PI / 8;
        grid.add(Sphere.moved(near, angle * Math.cos(azimuth), angle * Math.sin(azimuth)));
      }
    }
    boolean free = Double.isNaN(fixedDepth);
    int stride = Math.ceilDiv(picks.size(), PICKS_ON_GRID);
    Comparator<Guess> better = Comparator.comparingDouble(Guess::misfit);
    List<Guess> found = new ArrayList<>();
    for (double depth :
        free
            ? new double[] {Math.min(level + 10, times.deepest), 0.4 * times.deepest}
            : new double[] {fixedDepth}) {
      grid.stream()
          .map(direction -> judge(direction, depth, stride))
          .sorted(better)
          .limit(depth > level + 10 && free ? STARTS / 3 : STARTS)
          .map(guess ->
              descend(
                  guess,
                  Math.clamp(Sphere.angle(near, guess.direction()) / (4 * km), 2, 500),
                  stride))
          .forEach(found::add);
    }
    return found.stream()
        .map(guess -> judge(guess.direction(), guess.depth(), 1))
        .min(better)
        .map(guess -> descend(guess, 16, 1))
        .orElseThrow();
  }

  private Guess descend(Guess from, double firstStep, int stride) {
    Guess best = judge(from.direction(), from.depth(), stride);
    int moves = 0;
    for (double step = firstStep; step > 0.5 && moves < 200; moves++) {
      Guess centre = best;
      for (int way = 0; way < (Double.isNaN(fixedDepth) ? 12 : 8); way++) {
        // Depth is the least certain, so it takes longer steps too.
        Guess next =
            way < 8
                ? judge(
                    Sphere.moved(
                        centre.direction(),
                        step * km * Math.cos(way * Math.PI / 4),
                        step * km * Math.sin(way * Math.PI / 4)),
                    centre.depth(),
                    stride)
                : judge(
                    centre.direction(),
                    Math.clamp(
                        centre.depth() + step * (way % 2 == 0 ? 1 : -1) * (way < 10 ? 1 : 4),
                        level + 1,
                        times.deepest),
                    stride);
        best = next.misfit() < best.misfit() ? next : best;
      }
      step = best.equals(centre) ? step / 2 : step;
    }
    return best;
  }

  private Guess judge(Vec3 direction, double depth, int stride) {
    double[] delays = new double[Math.ceilDiv(picks.size(), stride)];
    int reached = 0;
    for (int k = 0; k < delays.length; k++) {
      int i = k * stride;
      double distance = Math.acos(Math.clamp(direction.dot(stations.get(i)), -1, 1));
      delays[k] =
          picks.get(i).time()
              - times.time(tables.get(i), depth - picks.get(i).site().depth(), distance);
      reached += Double.isNaN(delays[k]) ? 0 : 1;
    }
    double[] sorted = delays.clone();
    Arrays.sort(sorted);
    double time = reached == 0 ? 0 : (sorted[(reached - 1) / 2] + sorted[reached / 2]) / 2;
    double misfit = 0;
    for (int k = 0; k < delays.length; k++) {
      double residual = Math.abs(delays[k] - time) / Math.max(picks.get(k * stride).error(), 0.3);
      misfit += Math.log1p((Double.isNaN(residual) ? ABSENT : residual) / 2);
    }
    return new Guess(direction, depth, time, misfit);
  }
}
