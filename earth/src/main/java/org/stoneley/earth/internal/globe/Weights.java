package org.stoneley.earth.internal.globe;

import org.stoneley.base.Vec3;

/**
 * Linear interpolation on a {@link Tessellation} of the sphere: the weights of a triangle's corners
 * at a direction, and their gradients. It remembers the triangle, so points along a path are found
 * at once. It serves one thread.
 */
public final class Weights {
  private final Tessellation tessellation;
  private final double[] normals;
  private int triangle = -1;
  private int square;
  private double first;
  private double second;
  private double third;
  private double scale;

  public Weights(Tessellation tessellation) {
    this.tessellation = tessellation;
    normals = tessellation.normals;
  }

  /** Makes what follows independent of earlier points, even on an edge. */
  public void forget() {
    triangle = -1;
  }

  public Weights at(Vec3 point) {
    moveTo(point.x(), point.y(), point.z());
    return this;
  }

  /** Moves to a direction of any length but 0. */
  public void moveTo(double x, double y, double z) {
    if (triangle < 0 || !weigh(x, y, z)) {
      // From one end of a ray to the other would be a long walk.
      int now = tessellation.square(x, y, z);
      int near = triangle >= 0 && now == square ? triangle : tessellation.seed(now);
      triangle = tessellation.find(x, y, z, near);
      square = now;
      weigh(x, y, z);
    }
    scale = 1 / (first + second + third);
    first *= scale;
    second *= scale;
    third *= scale;
  }

  private boolean weigh(double x, double y, double z) {
    int n = 9 * triangle;
    first = normals[n] * x + normals[n + 1] * y + normals[n + 2] * z;
    second = normals[n + 3] * x + normals[n + 4] * y + normals[n + 5] * z;
    third = normals[n + 6] * x + normals[n + 7] * y + normals[n + 8] * z;
    return first >= 0 && second >= 0 && third >= 0;
  }

  public int vertex(int corner) {
    return tessellation.corner(triangle, corner);
  }

  public double weight(int corner) {
    return corner == 0 ? first : corner == 1 ? second : third;
  }

  /** The size of the triangle, in radians. */
  public double size() {
    return tessellation.size(triangle);
  }

  /** The value here of what the corners hold. It is exact if they agree. */
  public double blend(double a, double b, double c) {
    return a + second * (b - a) + third * (c - a);
  }

  /** Sets the derivatives of {@link #blend} with respect to x, y and z. */
  public void gradient(double a, double b, double c, double[] gradient) {
    double mean = blend(a, b, c);
    double p = scale * (a - mean);
    double q = scale * (b - mean);
    double r = scale * (c - mean);
    int n = 9 * triangle;
    gradient[0] = p * normals[n] + q * normals[n + 3] + r * normals[n + 6];
    gradient[1] = p * normals[n + 1] + q * normals[n + 4] + r * normals[n + 7];
    gradient[2] = p * normals[n + 2] + q * normals[n + 5] + r * normals[n + 8];
  }
}
