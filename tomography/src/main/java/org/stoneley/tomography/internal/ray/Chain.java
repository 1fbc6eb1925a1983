package org.stoneley.tomography.internal.ray;

import java.util.List;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.globe.ReferenceEllipsoid;
import org.stoneley.earth.internal.model.Probe;

/**
 * A trial ray path for bending, as straight segments between nodes. Each leg ends at a node on a
 * boundary, and its other nodes stay inside its layer. Bending moves the nodes in place.
 */
final class Chain {
  final List<Leg> legs;

  /** The first node of each leg, and then the last node of all. */
  final int[] first;

  /** x, y and z of each node. */
  final double[] xyz;

  /** The normal of the plane through both ends and the Earth's centre. */
  final Vec3 pole;

  /**
   * Whether it passes the antipode, beyond which a ray is slower than the paths beside its plane.
   */
  final boolean longWay;

  /** Rounds off the corner that a segment's length has at 0, where a layer pinches out. In km. */
  final double rounding;

  /** The mean radii of the ends, which may stand above the model's surface. */
  private final double startRadius;

  private final double endRadius;

  Chain(
      List<Leg> legs,
      int[] first,
      double[] xyz,
      Vec3 pole,
      boolean longWay,
      ReferenceEllipsoid ellipsoid,
      boolean level) {
    this.legs = legs;
    this.first = first;
    this.xyz = xyz;
    this.pole = pole;
    this.longWay = longWay;
    startRadius = ellipsoid.meanRadius(node(0));
    endRadius = ellipsoid.meanRadius(node(nodes() - 1));
    double chord = node(0).minus(node(nodes() - 1)).length();
    rounding = Math.clamp(1e-3 * chord, 1e-6, level ? 1e-3 : 1e-2);
  }

  int nodes() {
    return xyz.length / 3;
  }

  Vec3 node(int i) {
    return new Vec3(xyz[3 * i], xyz[3 * i + 1], xyz[3 * i + 2]);
  }

  double length(int leg) {
    double length = 0;
    for (int i = first[leg]; i < first[leg + 1]; i++) {
      length += node(i + 1).minus(node(i)).length();
    }
    return length;
  }

  /** The greatest mean radius that a leg may have where the probe is. */
  double ceiling(int leg, Probe probe) {
    double top = probe.boundary(legs.get(leg).layer() + 1);
    top = leg == 0 ? Math.max(top, startRadius) : top;
    return leg == legs.size() - 1 ? Math.max(top, endRadius) : top;
  }

  /** Moves a point of a leg up or down into its layer, and leaves the probe there. */
  void confine(int leg, double[] points, int at, Probe probe) {
    probe.moveTo(points[at], points[at + 1], points[at + 2]);
    double floor = probe.boundary(legs.get(leg).layer());
    double ceiling = ceiling(leg, probe);
    if (probe.meanRadius() < floor || probe.meanRadius() > ceiling) {
      lift(probe.meanRadius() < floor ? floor : ceiling, points, at, probe);
    }
  }

  /** Moves a point, where the probe is, up or down to a mean radius. The probe follows. */
  static void lift(double meanRadius, double[] points, int at, Probe probe) {
    double scale = probe.radiusOf(meanRadius) / probe.radius();
    for (int axis = 0; axis < 3; axis++) {
      points[at + axis] *= scale;
    }
    probe.moveTo(points[at], points[at + 1], points[at + 2]);
  }

  /** Puts every node but the two ends on its boundary or into its layer. */
  void settle(Probe probe) {
    for (int leg = 0; leg < legs.size(); leg++) {
      for (int i = first[leg] + 1; i < first[leg + 1]; i++) {
        confine(leg, xyz, 3 * i, probe);
      }
      if (leg < legs.size() - 1) {
        int at = 3 * first[leg + 1];
        probe.moveTo(xyz[at], xyz[at + 1], xyz[at + 2]);
        lift(probe.boundary(legs.get(leg).exit()), xyz, at, probe);
      }
    }
  }
}
