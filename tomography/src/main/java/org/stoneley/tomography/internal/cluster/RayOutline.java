package org.stoneley.tomography.internal.cluster;

import java.io.Serializable;
import org.stoneley.base.Vec3;
import org.stoneley.tomography.internal.ray.TracedRay;

/**
 * A coarse copy of a ray, by which clustering compares it with others: a few points at equal parts
 * of its length, from the source on.
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record RayOutline(float[] points) implements Serializable {
  private static final int POINTS = 8;

  /** The station's end is left out: only rays to one station are compared. */
  public static RayOutline of(TracedRay ray) {
    double[] gone = new double[ray.pointCount()];
    for (int i = 1; i < gone.length; i++) {
      gone[i] = gone[i - 1] + ray.point(i).minus(ray.point(i - 1)).length();
    }
    float[] points = new float[3 * POINTS];
    for (int k = 0, i = 0; k < POINTS; k++) {
      double wanted = gone[gone.length - 1] * k / POINTS;
      while (gone[i + 1] < wanted) {
        i++;
      }
      Vec3 point =
          ray.point(i).plus(ray.point(i + 1).minus(ray.point(i)).unit().times(wanted - gone[i]));
      for (int axis = 0; axis < 3; axis++) {
        points[3 * k + axis] = (float) point.get(axis);
      }
    }
    return new RayOutline(points);
  }

  /** That of the straight line, which will do where rays to one station lie as their sources do. */
  public static RayOutline between(Vec3 source, Vec3 station) {
    float[] points = new float[3 * POINTS];
    for (int k = 0; k < POINTS; k++) {
      Vec3 point = source.plus(station.minus(source).times((double) k / POINTS));
      for (int axis = 0; axis < 3; axis++) {
        points[3 * k + axis] = (float) point.get(axis);
      }
    }
    return new RayOutline(points);
  }

  /** Whether each point lies within a distance of the other ray's. */
  boolean isNear(RayOutline other, double distance) {
    for (int at = 0; at < points.length; at += 3) {
      double x = points[at] - other.points[at];
      double y = points[at + 1] - other.points[at + 1];
      double z = points[at + 2] - other.points[at + 2];
      if (x * x + y * y + z * z > distance * distance) {
        return false;
      }
    }
    return true;
  }
}
