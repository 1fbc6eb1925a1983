package org.stoneley.propagation.internal.dg.mesh;

import java.util.List;
import org.stoneley.base.Vec3;

/** A cell's geometry. Face f lies opposite corner f. */
public record Tetrahedron(Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
  static Tetrahedron of(List<Vec3> points, int[] corners) {
    return new Tetrahedron(
        points.get(corners[0]),
        points.get(corners[1]),
        points.get(corners[2]),
        points.get(corners[3]));
  }

  public List<Vec3> corners() {
    return List.of(a, b, c, d);
  }

  /** Positive if the edges from the first corner are right-handed. */
  public double signedVolume() {
    return b.minus(a).cross(c.minus(a)).dot(d.minus(a)) / 6;
  }

  public double volume() {
    return Math.abs(signedVolume());
  }

  public Vec3 centre() {
    return a.plus(b).plus(c).plus(d).times(0.25);
  }

  /** The gradient of each barycentric coordinate: its face's inward normal over its height. */
  public Vec3[] gradients() {
    Vec3 u = b.minus(a);
    Vec3 v = c.minus(a);
    Vec3 w = d.minus(a);
    double scale = 1 / u.cross(v).dot(w);
    Vec3 first = v.cross(w).times(scale);
    Vec3 second = w.cross(u).times(scale);
    Vec3 third = u.cross(v).times(scale);
    return new Vec3[] {first.plus(second).plus(third).times(-1), first, second, third};
  }

  /** The radius of the largest sphere inside, which sets the stable step. */
  public double inradius() {
    double sum = 0;
    for (Vec3 gradient : gradients()) {
      sum += gradient.length();
    }
    return Double.isNaN(sum) ? 0 : 1 / sum;
  }

  /** The longest edge of a cell of the body-centred lattice that has the same second moment. */
  public double size() {
    Vec3 centre = centre();
    double sum = 0;
    for (Vec3 corner : corners()) {
      sum += corner.minus(centre).dot(corner.minus(centre));
    }
    return Math.sqrt(0.8 * sum);
  }

  public double[] barycentric(Vec3 point) {
    Vec3[] gradients = gradients();
    double[] weights = {1, 0, 0, 0};
    for (int corner = 0; corner < 4; corner++) {
      weights[corner] += gradients[corner].dot(point.minus(a));
    }
    return weights;
  }

  public Vec3 at(double[] weights) {
    return a.times(weights[0])
        .plus(b.times(weights[1]))
        .plus(c.times(weights[2]))
        .plus(d.times(weights[3]));
  }
}
