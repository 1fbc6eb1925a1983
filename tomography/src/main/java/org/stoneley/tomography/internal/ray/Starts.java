package org.stoneley.tomography.internal.ray;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.stoneley.tomography.internal.ray.Phase.Bottom;

/** Finds a phase's rays in the reference: one on each branch that reaches a distance. */
final class Starts {
  /** A branch in 3D may end this far from where it does in the reference. */
  private static final double SLACK = Math.toRadians(1);

  /** Rays of one route that turn this close together bend into the same ray. */
  private static final double SAME_DEPTH = 20;

  private final Routes routes;
  private final Reference reference;
  private final double distance;
  private final List<Start> found = new ArrayList<>();

  private Starts(Routes routes, double distance) {
    this.routes = routes;
    this.distance = distance;
    reference = routes.reference();
  }

  /** The starting rays, earliest first. */
  static List<Start> of(Routes routes, double distance) {
    Starts starts = new Starts(routes, distance);
    routes.list().forEach(starts::search);
    starts.found.sort(Comparator.comparingDouble(Start::time));
    return starts.found;
  }

  private void search(Route route) {
    Leg turning = route.turning();
    double widest = route.widest();
    if (turning != null && widest < turning.widest() && widest <= route.steepest()) {
      return; // The layer is slower than one above it throughout.
    }
    double steepest = Math.min(route.steepest(), widest);
    int first = firstAbove(steepest);
    int count = Math.max(firstAbove(Math.nextDown(widest)) - first, 0) + 2;
    double[] p = new double[count];
    double[] angle = new double[count];
    for (int i = 0; i < count; i++) {
      boolean end = i == 0 || i == count - 1;
      p[i] = i == 0 ? steepest : end ? widest : reference.samples[first + i - 1];
      angle[i] = end ? route.angle(p[i]) : route.angle(first + i - 1, p[i]);
    }
    if (routes.is(Bottom.DIFFRACTED) && distance < angle[0] - SLACK) {
      return;
    }
    boolean retrograde = routes.is(Bottom.OUTER_CORE_AB);
    int before = found.size();
    for (int i = 1; i < count; i++) {
      boolean wanted = turning == null || (angle[i] > angle[i - 1]) == retrograde;
      if (wanted && (angle[i - 1] - distance) * (angle[i] - distance) <= 0) {
        add(root(route, p[i - 1], angle[i - 1], p[i], angle[i]), before);
      }
    }
    if (found.size() == before) {
      nearMiss(route, p, angle);
    } else if (!reference.isRadial()
        && turning != null
        && turning.layer() == reference.zones().crust() - 1
        && angle[count - 1] < distance) {
      // Where the mantle's gradient is not the average, Pn may keep to the Moho.
      add(Start.of(route, widest, angle[count - 1], distance, true, false), before);
    }
  }

  /** Takes the end of a branch that falls short of the distance or starts beyond it. */
  private void nearMiss(Route route, double[] p, double[] angle) {
    int nearest = 0;
    for (int i = 1; i < p.length; i++) {
      nearest = Math.abs(angle[i] - distance) < Math.abs(angle[nearest] - distance) ? i : nearest;
    }
    Leg turning = route.turning();
    double missing = distance - angle[nearest];
    boolean takes;
    if (turning == null) {
      takes =
          routes.mayCreep()
              ? found.isEmpty()
              : missing < SLACK && route.legs.getFirst().course() != route.legs.getLast().course();
    } else if (missing > 0) {
      takes = missing < SLACK || routes.mayCreep() || route.steepest() >= route.widest();
    } else {
      // Short of the critical distance. Bending shows whether it is so in 3D too.
      boolean entered = turning.from().equals(turning.to());
      takes =
          entered
              && -missing < (reference.isRadial() ? SLACK / 4 : SLACK)
              && distance > 0.15 * angle[nearest];
    }
    if (takes) {
      found.add(
          Start.of(
              route,
              p[nearest],
              angle[nearest],
              distance,
              turning != null,
              routes.is(Bottom.OUTER_CORE_AB)));
    }
  }

  private void add(Start start, int from) {
    for (int i = from; i < found.size(); i++) {
      if (Math.abs(found.get(i).bottom() - start.bottom()) < SAME_DEPTH) {
        found.set(i, found.get(i).time() <= start.time() ? found.get(i) : start);
        return;
      }
    }
    found.add(start);
  }

  /** Regula falsi in the root of (high - p), in which the angle is smooth near a grazing ray. */
  private Start root(Route route, double low, double atLow, double high, double atHigh) {
    boolean saddle = routes.is(Bottom.OUTER_CORE_AB);
    double[] x = {0, Math.sqrt(high - low)};
    double[] miss = {atHigh - distance, atLow - distance};
    for (int step = 0; step < 8 && miss[0] != miss[1]; step++) {
      double next = x[0] + (x[1] - x[0]) * miss[0] / (miss[0] - miss[1]);
      double p = Math.max(low, high - next * next);
      double angle = route.angle(p);
      if (Math.abs(angle - distance) <= 2e-4 * distance + 1e-9) {
        return Start.of(route, p, angle, distance, false, saddle);
      }
      int side = (angle - distance) * miss[0] > 0 ? 0 : 1;
      x[side] = next;
      miss[side] = angle - distance;
    }
    // The angle jumps here, at the edge of a shadow. The ray creeps into it.
    int side = miss[0] < 0 ? 0 : 1;
    return Start.of(
        route,
        Math.max(low, high - x[side] * x[side]),
        distance + miss[side],
        distance,
        route.turning() != null,
        saddle);
  }

  private int firstAbove(double p) {
    int found = Arrays.binarySearch(reference.samples, p);
    return Math.abs(found + 1);
  }
}
