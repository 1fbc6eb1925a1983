package org.stoneley.propagation;

import java.util.ArrayList;
import java.util.List;
import org.stoneley.base.Vec3;

/** The path of a DAS fibre: straight pieces between points, measured from the first. */
final class FibrePath {
  private final List<Vec3> points;

  /** The distance along the path to each point. */
  private final double[] distances;

  FibrePath(List<Vec3> points) {
    this.points = points;
    distances = new double[points.size()];
    for (int n = 1; n < distances.length; n++) {
      distances[n] = distances[n - 1] + points.get(n).minus(points.get(n - 1)).length();
    }
  }

  double length() {
    return distances.length == 0 ? 0 : distances[distances.length - 1];
  }

  Vec3 at(double distance) {
    for (int n = 1; n < distances.length; n++) {
      if (distance < distances[n]) {
        double share = (distance - distances[n - 1]) / (distances[n] - distances[n - 1]);
        return points.get(n - 1).plus(points.get(n).minus(points.get(n - 1)).times(share));
      }
    }
    return points.getLast();
  }

  /** The ends of the part between two distances, and the bends between them. */
  List<Vec3> between(double from, double to) {
    // A piece of no real length would have no direction.
    double hair = 1e-6 * (to - from);
    List<Vec3> part = new ArrayList<>(List.of(at(from)));
    for (int n = 1; n < distances.length - 1; n++) {
      if (distances[n] > from + hair && distances[n] < to - hair) {
        part.add(points.get(n));
      }
    }
    part.add(at(to));
    return part;
  }
}
