package org.stoneley.propagation.internal.problem;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.Stream;
import org.stoneley.base.Bounds;
import org.stoneley.base.Plane;
import org.stoneley.base.Surface;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.LayeredModel;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.Source;

/**
 * The region that absorbing layers must stay out of: the box, all of an initial pressure, and the
 * places from which a dipping plane reflects waves back into the box. The points of reflection and
 * refraction lie between the feet of the perpendiculars from the sources and the receivers to the
 * plane.
 */
public final class UndampedRegion {
  private UndampedRegion() {}

  /**
   * The domain, widened to hold the initial pressure, those feet and their Fresnel zones.
   *
   * @param zone the radius of a zone in metres, which a wavelength stands for. It counts in full
   *     along an axis that the plane meets at 45 degrees, and not at all along one that it is
   *     parallel or normal to
   */
  public static Bounds of(Problem problem, double zone) {
    Domain domain = problem.domain();
    InitialPressure initial = problem.initialPressure();
    Bounds box = initial == null ? domain.bounds() : domain.bounds().and(initial.extent());
    List<Surface> tops =
        problem.model() instanceof LayeredModel layered ? layered.interfaces() : List.of();
    List<Vec3> points =
        Stream.concat(
                problem.sources().stream().map(Source::position),
                problem.receivers().stream().map(Receiver::position))
            .toList();
    for (Surface top : tops) {
      if (top instanceof Plane plane && crosses(plane, domain)) {
        Vec3 n = plane.normal();
        Vec3 margin = new Vec3(obliquity(n.x()), obliquity(n.y()), obliquity(n.z())).times(zone);
        for (Vec3 point : points) {
          Vec3 foot = point.minus(n.times(point.minus(plane.point()).dot(n)));
          box = box.and(new Bounds(foot.minus(margin), foot.plus(margin)));
        }
      }
    }
    return domain.freeTop()
        ? new Bounds(Bounds.with(box.low(), 2, domain.low().z()), box.high())
        : box;
  }

  private static double obliquity(double cosine) {
    return 2 * Math.abs(cosine) * Math.sqrt(Math.max(0, 1 - cosine * cosine));
  }

  private static boolean crosses(Plane plane, Domain domain) {
    DoubleSummaryStatistics depths =
        domain.places(List.of(plane)).mapToDouble(plane::depthAt).summaryStatistics();
    return depths.getMin() < domain.high().z() && depths.getMax() > domain.low().z();
  }
}
