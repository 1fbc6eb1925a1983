package org.stoneley.tomography.internal.ray;

import java.util.Comparator;
import java.util.List;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.globe.Sphere;
import org.stoneley.earth.internal.model.Probe;

/**
 * Orders the starting rays of a local arrival by their times in a 3D model, to first order: the
 * model's slowness is summed along the unbent path. A stack of thin layers has a branch for each,
 * and bending them all would take ten times as long. The model's boundaries must be level.
 */
record BranchScreen(Probe probe, Vec3 source, Vec3 receiver) {
  /** A starting ray, and its time in the model in seconds. */
  record Branch(StartingRay start, double time) {}

  /** The earliest first. */
  List<Branch> ordered(List<StartingRay> starts) {
    return starts.stream()
        .map(start -> new Branch(start, start.time() * slowing(start)))
        .sorted(Comparator.comparingDouble(Branch::time))
        .toList();
  }

  /** The time along a ray's path in the model, over that in the reference. */
  private double slowing(StartingRay start) {
    Vec3 up = source.unit();
    Vec3 ahead = Sphere.heading(source, receiver);
    double reach = start.angle() + start.creep();
    double stretch = reach > 0 ? Sphere.angle(source, receiver) / reach : 0;
    double gone = 0;
    double inModel = 0;
    double inReference = 0;
    for (int index = 0; index < start.route().legs.size(); index++) {
      Leg leg = start.route().legs.get(index);
      double[] points = start.points(index);
      for (int i = 2; i < points.length; i += 2) {
        double turn = points[i] - points[i - 2];
        double radius = (points[i + 1] + points[i - 1]) / 2;
        double rise = points[i + 1] - points[i - 1];
        double length = Math.sqrt(radius * turn * radius * turn + rise * rise);
        inReference += length * leg.shells().level(radius).eta() / radius;
        for (double done = 0, part; done < 1; done += part) {
          part = Math.min(1 - done, probe.cellSize(leg.layer()) / length);
          double angle = stretch * (gone + points[i - 2] + (done + part / 2) * turn);
          Vec3 way = up.times(Math.cos(angle)).plus(ahead.times(Math.sin(angle)));
          probe.at(way.times(probe.ellipsoid().radius(radius, way.z())));
          inModel += part * length * probe.slowness(leg.layer(), leg.wave());
        }
      }
      gone += points[points.length - 2];
    }
    return inReference > 0 ? inModel / inReference : 1;
  }
}
