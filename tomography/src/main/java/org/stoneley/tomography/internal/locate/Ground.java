package org.stoneley.tomography.internal.locate;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.stoneley.earth.internal.Vec3;
import org.stoneley.earth.internal.globe.Figure;
import org.stoneley.earth.internal.globe.Sphere;
import org.stoneley.earth.internal.model.Probe;
import org.stoneley.tomography.internal.picks.Pick;
import org.stoneley.tomography.internal.picks.Position;
import org.stoneley.tomography.internal.ray.Medium;

/**
 * The depths that an event may have at an epicentre, as the model and the stations show them. All
 * are in km below sea level. A station shows that there is rock at its depth, but not what is
 * above: air, the sea, the rest of a mountain, or the rock round a borehole.
 *
 * @param ceiling no event is sought above this
 * @param cover rock is known to reach up to this, so an event lies above it only if its picks
 *     insist
 * @param surface the model's own
 * @param nearest the distance to the nearest station, in km
 */
record Ground(double ceiling, double cover, double surface, double deepest, double nearest) {
  /** No earthquake is known deeper. */
  static final double DEEPEST_ON_EARTH = 750;

  /** Beyond this many km, the nearest station says nothing of the ground at the epicentre. */
  private static final double NEARBY = 50;

  /** Stations within this many km show how high the region is. */
  private static final double REGION = 200;

  /** A summit may stand over the highest station by the network's relief, up to this. */
  private static final double SUMMIT = 2;

  /** Depth phases exist from this far under the model's surface. */
  private static final double BURIED = 0.01;

  static Ground at(Position epicentre, List<Pick> picks, Medium medium) {
    Figure figure = medium.figure();
    Vec3 point = epicentre.point(figure);
    double surface =
        figure.radius()
            - new Probe(medium.model()).at(point).boundary(medium.model().layers().size());
    List<Position> sites = picks.stream().map(Pick::site).distinct().toList();
    ToDoubleFunction<Position> distance =
        site -> figure.radius() * Sphere.angle(point, site.point(figure));
    double[] closest = sites.stream().mapToDouble(distance).sorted().limit(3).toArray();
    double around = Math.min(2 * closest[closest.length - 1], REGION);
    DoubleSummaryStatistics region = depths(sites, distance, REGION);
    double summit = region.getMin() - Math.clamp(region.getMax() - region.getMin(), 0, SUMMIT);
    double ceiling = summit < surface - BURIED ? summit : surface + BURIED;
    double cover =
        closest[0] < NEARBY ? depths(sites, distance, around).getMin() : surface + BURIED;
    return new Ground(ceiling, Math.max(cover, ceiling), surface, deepest(medium), closest[0]);
  }

  /** On another planet, events are sought throughout the mantle. */
  static double deepest(Medium medium) {
    Figure figure = medium.figure();
    double core = medium.reference().boundary(medium.reference().zones().mantle());
    return figure.isEarth() ? DEEPEST_ON_EARTH : 0.99 * (figure.radius() - core);
  }

  private static DoubleSummaryStatistics depths(
      List<Position> sites, ToDoubleFunction<Position> distance, double within) {
    return sites.stream()
        .filter(site -> distance.applyAsDouble(site) <= within)
        .mapToDouble(Position::depth)
        .summaryStatistics();
  }
}
