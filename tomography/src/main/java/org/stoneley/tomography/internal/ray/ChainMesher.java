package org.stoneley.tomography.internal.ray;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.globe.ReferenceEllipsoid;
import org.stoneley.earth.internal.globe.Sphere;
import org.stoneley.earth.internal.model.Probe;

/**
 * Divides a ray path into the segments of a {@link Chain}, for bending. Nodes lie closer where the
 * ray curves and where the model is fine.
 */
final class ChainMesher {
  private static final double LONGEST_SHALLOW = 60;
  private static final double LONGEST_DEEP = 130;
  private static final double SHALLOW = 800;

  /** The part of a triangle's width that a segment may span. */
  private static final double PER_CELL = 0.6;

  /** The most that a segment may turn in radians, or its slowness change in proportion. */
  private static final double MOST_TURN = 0.025;

  /** However steep the gradient, a segment need be no shorter than this. */
  private static final double SHORTEST = 0.05;

  /** The part by which the slowness may change over the depth that a creeping chord sags. */
  private static final double MOST_SAG = 2e-4;

  /** A point this near a boundary is on it. */
  private static final double ON_BOUNDARY = 2e-4;

  private static final int MOST_SEGMENTS = 400;

  private final Probe probe;
  private final Reference reference;
  private final double[] gradient = new double[3];

  ChainMesher(Probe probe, Reference reference) {
    this.probe = probe;
    this.reference = reference;
  }

  /** Lays a ray of the reference into the model, at the same part of each layer's thickness. */
  Chain lay(StartingRay start, Vec3 source, Vec3 receiver) {
    List<Leg> legs = start.route().legs;
    Vec3 up = source.unit();
    Vec3 ahead = Sphere.heading(source, receiver).times(start.longWay() ? -1 : 1);
    double distance = Sphere.angle(source, receiver);
    double reach = start.angle() + start.creep();
    double stretch = reach > 0 ? (start.longWay() ? 2 * Math.PI - distance : distance) / reach : 0;
    List<double[]> lines = new ArrayList<>();
    double gone = 0;
    for (Leg leg : legs) {
      double[] points = start.points(lines.size());
      int count = Math.max(points.length / 2, 2);
      double[] line = new double[3 * count];
      double floor = reference.floor(leg.layer());
      double thickness = reference.floor(leg.layer() + 1) - floor;
      for (int i = 0; i < count; i++) {
        int from = Math.min(2 * i, points.length - 2);
        double angle = stretch * (gone + points[from]);
        put(up.times(Math.cos(angle)).plus(ahead.times(Math.sin(angle))), line, 3 * i);
        probe.moveTo(line[3 * i], line[3 * i + 1], line[3 * i + 2]);
        double height = (points[from + 1] - floor) / thickness;
        double top = probe.boundary(leg.layer() + 1);
        Chain.lift(
            height > 1
                ? top + (height - 1) * thickness
                : (1 - height) * probe.boundary(leg.layer()) + height * top,
            line,
            3 * i,
            probe);
      }
      gone += points[points.length - 2];
      lines.add(line);
    }
    put(source, lines.getFirst(), 0);
    put(receiver, lines.getLast(), lines.getLast().length - 3);
    return mesh(legs, lines, up.cross(ahead), start.longWay());
  }

  /** The same path with its nodes placed afresh. */
  Chain remesh(Chain chain) {
    List<double[]> lines = new ArrayList<>();
    for (int leg = 0; leg < chain.legs.size(); leg++) {
      lines.add(Arrays.copyOfRange(chain.xyz, 3 * chain.first[leg], 3 * chain.first[leg + 1] + 3));
    }
    return mesh(chain.legs, lines, chain.pole, chain.longWay);
  }

  private Chain mesh(List<Leg> legs, List<double[]> lines, Vec3 pole, boolean longWay) {
    int[] first = new int[legs.size() + 1];
    double[][] costs = new double[legs.size()][];
    int[][] held = new int[legs.size()][];
    for (int leg = 0; leg < legs.size(); leg++) {
      held[leg] = new int[lines.get(leg).length / 3];
      costs[leg] = cost(legs.get(leg), lines.get(leg), held[leg]);
      int fewest = legs.get(leg).turns() ? 4 : 1;
      first[leg + 1] =
          first[leg]
              + Math.clamp(
                  (long) Math.ceil(costs[leg][costs[leg].length - 1]), fewest, MOST_SEGMENTS);
    }
    double[] xyz = new double[3 * first[legs.size()] + 3];
    for (int leg = 0; leg < legs.size(); leg++) {
      double[] line = lines.get(leg);
      double[] cost = costs[leg];
      int segments = first[leg + 1] - first[leg];
      for (int node = 0, i = 0; node < segments; node++) {
        double wanted = cost[cost.length - 1] * node / segments;
        while (cost[i + 1] < wanted) {
          i++;
        }
        double f = wanted > cost[i] ? (wanted - cost[i]) / (cost[i + 1] - cost[i]) : 0;
        for (int axis = 0; axis < 3; axis++) {
          xyz[3 * (first[leg] + node) + axis] =
              (1 - f) * line[3 * i + axis] + f * line[3 * i + 3 + axis];
        }
        if (f > 0 && held[leg][i] >= 0 && held[leg][i] == held[leg][i + 1]) {
          int at = 3 * (first[leg] + node);
          probe.moveTo(xyz[at], xyz[at + 1], xyz[at + 2]);
          Chain.lift(probe.boundary(held[leg][i]), xyz, at, probe);
        }
      }
      System.arraycopy(line, line.length - 3, xyz, 3 * first[leg + 1], 3);
    }
    Chain chain =
        new Chain(legs, first, xyz, pole, longWay, probe.ellipsoid(), reference.isLevel());
    chain.settle(probe);
    return chain;
  }

  /**
   * How many segments the line needs up to each of its points.
   *
   * @param held is set to the boundary that each point lies on, or -1
   */
  private double[] cost(Leg leg, double[] line, int[] held) {
    double surface = probe.ellipsoid().radius();
    double[] cost = new double[line.length / 3];
    double before = 0;
    for (int i = 0; i < cost.length; i++) {
      int at = 3 * i;
      probe.moveTo(line[at], line[at + 1], line[at + 2]);
      double slowness = probe.slowness(leg.layer(), leg.wave(), gradient);
      double step =
          (probe.meanRadius() > surface - SHALLOW ? LONGEST_SHALLOW : LONGEST_DEEP)
              * Math.min(1, surface / ReferenceEllipsoid.RADIUS);
      if (!reference.isRadial() && probe.meanRadius() > 1000) {
        step = Math.min(step, PER_CELL * probe.cellSize(leg.layer()));
      }
      held[i] = boundaryAt(leg.layer());
      double curvature = Vec3.of(gradient).length() / slowness;
      double density =
          Math.clamp(curvature / MOST_TURN, 1 / step, Math.max(1 / step, 1 / SHORTEST));
      if (i > 0) {
        double length =
            new Vec3(
                    line[at] - line[at - 3],
                    line[at + 1] - line[at - 2],
                    line[at + 2] - line[at - 1])
                .length();
        double mean = (density + before) / 2;
        // Along a boundary, the ray does not curve with the gradient.
        if (held[i] >= 0 && held[i] == held[i - 1]) {
          mean = Math.max(1 / step, Math.sqrt(curvature / (8 * surface * MOST_SAG)));
        }
        cost[i] = cost[i - 1] + length * mean;
      }
      before = density;
    }
    return cost;
  }

  /** The boundary of a layer on which the probe is, or -1. */
  private int boundaryAt(int layer) {
    if (Math.abs(probe.meanRadius() - probe.boundary(layer)) < ON_BOUNDARY) {
      return layer;
    }
    return Math.abs(probe.meanRadius() - probe.boundary(layer + 1)) < ON_BOUNDARY ? layer + 1 : -1;
  }

  private static void put(Vec3 point, double[] line, int at) {
    line[at] = point.x();
    line[at + 1] = point.y();
    line[at + 2] = point.z();
  }
}
