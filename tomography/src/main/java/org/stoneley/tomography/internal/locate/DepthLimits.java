package org.stoneley.tomography.internal.locate;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.globe.ReferenceEllipsoid;
import org.stoneley.earth.internal.globe.Sphere;
import org.stoneley.earth.internal.model.Probe;
import org.stoneley.tomography.internal.picks.Pick;
import org.stoneley.tomography.internal.picks.Position;
import org.stoneley.tomography.internal.ray.RayMedium;

/**
 * The depths that an event may have at an epicentre, as the model and the stations show them. All
 * are in km below sea level. A station shows that there is rock at its depth, but not what is
 * above: air, the sea, the rest of a mountain, or the rock round a borehole.
 *
 * @param ceiling no event is sought above this
 * @param summit a mountain that has no station on its top may reach up to this
 * @param cover rock is known to reach up to this, so an event lies above it only if its picks
 *     insist
 * @param open above this, neither the stations nor the model rule out air or water
 * @param nearest the distance to the nearest station, in km
 */
record DepthLimits(
    double ceiling, double summit, double cover, double open, double deepest, double nearest) {
  /** No earthquake is known deeper. */
  static final double DEEPEST_ON_EARTH = 750;

  /**
   * Beyond this many km, the nearest station says nothing of the land's height at the epicentre.
   */
  private static final double NEARBY = 50;

  /** Stations within this many km show how high the region is. */
  private static final double REGION = 200;

  /**
   * A summit may stand over the highest station by the network's relief, or twice that where the
   * ground rises towards it, up to this.
   */
  private static final double SUMMIT = 2;

  /** The ground rises if the stations' depths have this correlation with their distances. */
  private static final double RISING = 0.7;

  /** Depth phases exist from this far under the model's surface. */
  private static final double BURIED = 0.01;

  static DepthLimits at(Position epicentre, List<Pick> picks, RayMedium medium) {
    ReferenceEllipsoid ellipsoid = medium.ellipsoid();
    Vec3 point = epicentre.point(ellipsoid);
    double surface =
        ellipsoid.radius()
            - new Probe(medium.model()).at(point).boundary(medium.model().layers().size());
    List<Position> sites = picks.stream().map(Pick::site).distinct().toList();
    ToDoubleFunction<Position> distance =
        site -> ellipsoid.radius() * Sphere.angle(point, site.point(ellipsoid));
    double[] closest = sites.stream().mapToDouble(distance).sorted().limit(3).toArray();
    double around = 2 * closest[closest.length - 1];
    DoubleSummaryStatistics region = depths(sites, distance, REGION);
    boolean rising = risesTowards(sites, distance);
    double relief = region.getMax() - region.getMin();
    double summit = region.getMin() - Math.clamp(rising ? 2 * relief : relief, 0, SUMMIT);
    double ceiling = summit < surface - BURIED ? summit : surface + BURIED;
    // A model whose surface is at sea level knows no sea floor, so the stations must show it.
    boolean level = Math.abs(surface) < BURIED;
    double cover = surface + BURIED;
    if (closest[0] < NEARBY) {
      cover = depths(sites, distance, Math.min(around, REGION)).getMin();
    } else if (level) {
      cover = Math.max(cover, depths(sites, distance, around).getMin());
    }
    cover = Math.max(cover, ceiling);
    return new DepthLimits(
        ceiling,
        rising || cover < surface ? summit : cover,
        cover,
        level ? cover : Math.min(cover, surface),
        deepest(medium),
        closest[0]);
  }

  /** Whether the region's stations stand higher the nearer they are, as on a volcano's flanks. */
  private static boolean risesTowards(List<Position> sites, ToDoubleFunction<Position> distance) {
    List<Position> region =
        sites.stream().filter(site -> distance.applyAsDouble(site) <= REGION).toList();
    double meanDistance = region.stream().mapToDouble(distance).average().orElse(0);
    double meanDepth = region.stream().mapToDouble(Position::depth).average().orElse(0);
    double product = 0;
    double distances = 0;
    double depths = 0;
    for (Position site : region) {
      double further = distance.applyAsDouble(site) - meanDistance;
      double lower = site.depth() - meanDepth;
      product += further * lower;
      distances += further * further;
      depths += lower * lower;
    }
    return product > RISING * Math.sqrt(distances * depths);
  }

  /** On another planet, events are sought throughout the mantle. */
  static double deepest(RayMedium medium) {
    ReferenceEllipsoid ellipsoid = medium.ellipsoid();
    double core = medium.reference().boundary(medium.reference().zones().mantle());
    return ellipsoid.isEarth() ? DEEPEST_ON_EARTH : 0.99 * (ellipsoid.radius() - core);
  }

  private static DoubleSummaryStatistics depths(
      List<Position> sites, ToDoubleFunction<Position> distance, double within) {
    return sites.stream()
        .filter(site -> distance.applyAsDouble(site) <= within)
        .mapToDouble(Position::depth)
        .summaryStatistics();
  }
}
