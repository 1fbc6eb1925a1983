package org.stoneley.tomography.internal.ray;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.stoneley.tomography.internal.ray.PowerLawShells.Level;
import org.stoneley.tomography.internal.ray.SeismicPhase.Bottom;

/**
 * Finds the first guesses for ray bending: a phase's rays in the radial {@link Reference} model,
 * one on each travel-time branch that reaches a distance.
 *
 * <p>Of the paths that reach a given depth, the quickest takes pX + τ(p), with p no more than the
 * least η on the way. That time falls with the depth for as long as the ray which turns there lands
 * short. So the least times are those of the rays on prograde branches, and of the paths that creep
 * along a level past which η stops falling: head waves, and waves diffracted into a shadow.
 */
final class Starts {
  /** A branch in 3D may end this far from where it does in the reference. */
  private static final double SLACK = Math.toRadians(1);

  /** Rays of one route that turn this close together bend into the same ray. */
  private static final double SAME_DEPTH = 20;

  /** A ray lands if it misses by under this part of the distance. */
  private static final double LANDED = 2e-4;

  /** A branch may fold back in a shell whose gradient is greater than the last by this factor. */
  private static final double STEEPER = 1.2;

  /** Where such a shell is sampled, in the root of the fall in p. */
  private static final double[] FOLD_SAMPLES = {0.06, 0.15, 0.3, 0.5, 0.75};

  /** No wave is faster, in km/s. */
  private static final double FASTEST = 20;

  /** A layer that is slower than those above by under this factor may be faster locally. */
  static final double NEARLY_AS_FAST = 1.05;

  /** A ray of a route: it turns no further than the level {@code far}. */
  private record Shot(double p, double angle, Level near, Level far) {}

  private final Routes routes;
  private final Reference reference;
  private final double distance;
  private final boolean longWay;
  private final List<StartingRay> found = new ArrayList<>();

  /** Paths that creep into a shadow, and rays that land beyond the distance. */
  private final List<StartingRay> shadowed = new ArrayList<>();

  private final List<StartingRay> precritical = new ArrayList<>();
  private double farthest;
  private double earliest = Double.POSITIVE_INFINITY;

  private Starts(Routes routes, double distance, boolean longWay) {
    this.routes = routes;
    this.distance = longWay ? 2 * Math.PI - distance : distance;
    this.longWay = longWay;
    reference = routes.reference();
  }

  /** The starting rays, earliest first. */
  static List<StartingRay> of(Routes routes, double distance) {
    Starts starts = new Starts(routes, distance, false);
    routes.each(starts::isWorthDiving, starts::search);
    if (distance < starts.farthest || routes.is(Bottom.UPPER_MANTLE)) {
      starts.found.addAll(starts.shadowed);
    }
    List<StartingRay> round = routes.crossesCore() ? pastAntipode(routes, distance) : List.of();
    if (round.isEmpty() && (starts.found.isEmpty() || !starts.reference.isRadial())) {
      starts.found.addAll(starts.precritical);
    }
    starts.found.addAll(round);
    starts.found.sort(Comparator.comparingDouble(StartingRay::time));
    return starts.found;
  }

  /** A slow core is a lens, which may bend rays through more than half a turn. */
  private static List<StartingRay> pastAntipode(Routes routes, double distance) {
    Starts starts = new Starts(routes, distance, true);
    routes.each(starts::isWorthDiving, starts::search);
    return starts.found;
  }

  /** Whether a ray that goes so many km below its ends might be the earliest. */
  private boolean isWorthDiving(double depth) {
    return 2 * depth / FASTEST < earliest + reference.margin(earliest);
  }

  private void search(Route route) {
    Leg turning = route.turning();
    if (turning == null) {
      searchStraight(route);
    } else {
      searchTurning(route, turning);
    }
  }

  /** The angle rises with p, until the ray grazes the narrowest level. */
  private void searchStraight(Route route) {
    Level via = route.narrowest();
    Shot high = new Shot(via.eta(), route.angle(via.eta(), via), via, via);
    if (high.angle >= distance) {
      Shot low = new Shot(0, 0, via, via);
      for (int first = 0, past = firstFrom(via.eta()); first < past; ) {
        int middle = (first + past) / 2;
        Shot shot = new Shot(reference.samples[middle], route.sampledAngle(middle, via), via, via);
        if (shot.angle < distance) {
          low = shot;
          first = middle + 1;
        } else {
          high = shot;
          past = middle;
        }
      }
      add(root(route, low, high), found.size());
    } else if (routes.mayCreep()) {
      StartingRay creeping = start(route, high);
      // A ray that turns in the same layer is what this path would bend into.
      int layer = route.legs.get(route.narrowestLeg()).layer();
      if (found.stream()
          .noneMatch(other -> other.time() <= creeping.time() && other.route().turnsIn(layer))) {
        add(creeping, found.size());
      }
    } else if (distance - high.angle < SLACK
        && route.legs.getFirst().course() != route.legs.getLast().course()) {
      add(start(route, high), found.size());
    }
  }

  /** Takes the turning point through the layer, by runs of shells in which η falls to new lows. */
  private void searchTurning(Route route, Leg turning) {
    boolean down = turning.course() == Leg.Course.TURN;
    boolean retrograde = routes.is(Bottom.OUTER_CORE_AB);
    boolean eitherWay = longWay && !retrograde && !routes.is(Bottom.OUTER_CORE_BC);
    int before = found.size();
    double least = route.narrowest().eta();
    Level near = turning.threshold();
    // A head wave runs along the top of a faster layer, whatever the gradient inside it.
    Shot last = near.eta() <= least ? shoot(route, least, near, near) : null;
    Shot first = last;
    Shot nearest = last;
    // How steeply η fell in the shell before, if its branch was prograde.
    double smooth = 0;
    for (Level far = turning.shells().next(near, down);
        far.radius() != near.radius();
        near = far, far = turning.shells().next(near, down)) {
      if (far.eta() >= least) {
        if (last != null && last.angle < distance) {
          enterShadow(start(route, last), before);
        }
        last = null;
        smooth = 0;
        continue;
      }
      Shot high = last != null ? last : shoot(route, least, near, far);
      last = shoot(route, far.eta(), near, far);
      least = far.eta();
      double steepness = Math.log(near.eta() / far.eta()) / Math.abs(near.radius() - far.radius());
      List<Shot> shots =
          steepness > STEEPER * smooth ? across(route, high, last) : List.of(high, last);
      for (int i = 1; i < shots.size(); i++) {
        Shot a = shots.get(i - 1);
        Shot b = shots.get(i);
        if ((eitherWay || (a.angle > b.angle) == retrograde)
            && (a.angle - distance) * (b.angle - distance) <= 0) {
          add(root(route, b, a), before);
        }
      }
      smooth = last.angle > shots.get(shots.size() - 2).angle ? steepness : 0;
      first = first == null ? high : first;
      nearest = nearer(nearer(nearest == null ? high : nearest, high), last);
      farthest = Math.max(farthest, Math.max(high.angle, last.angle));
    }
    if (longWay) {
      return;
    }
    if (first == null || nearest == null) {
      tryLocally(route, turning, near);
      return;
    }
    if (routes.is(Bottom.DIFFRACTED) && distance < (last == null ? nearest : last).angle - SLACK) {
      found.subList(before, found.size()).clear();
      return;
    }
    if (last != null && last.angle < distance) {
      if (down && reference.isOverSlower(turning)) {
        enterShadow(start(route, last), before);
      } else if (routes.mayCreep() && !(down && reference.isThinRamp(turning.layer()))) {
        add(start(route, last), before);
      }
    }
    if (found.size() == before) {
      nearMiss(route, turning, nearest);
    } else if (!reference.isRadial()
        && down
        && reference.isUnderMoho(turning.layer())
        && first.angle < distance) {
      // Where the mantle's gradient is not the average, Pn may keep to the Moho.
      add(start(route, first), before);
    }
  }

  /**
   * The rays at both ends of a shell, and more between if the branch may fold over the distance.
   */
  private List<Shot> across(Route route, Shot high, Shot low) {
    // As p falls, the angle above the shell shrinks and that within it grows.
    double above = shoot(route, low.p, low.near, low.near).angle;
    if (distance < above || distance > high.angle + low.angle - above) {
      return List.of(high, low);
    }
    List<Shot> shots = new ArrayList<>(List.of(high));
    for (double part : FOLD_SAMPLES) {
      shots.add(shoot(route, high.p - part * part * (high.p - low.p), low.near, low.far));
    }
    shots.add(low);
    return shots;
  }

  /** Phases such as pP creep across a gap between their branches, but not past their end. */
  private void enterShadow(StartingRay creeping, int before) {
    if (routes.mayCreep()) {
      add(creeping, before);
    } else if (routes.is(Bottom.FIRST) || routes.is(Bottom.UPPER_MANTLE)) {
      shadowed.add(creeping);
    }
  }

  /** No ray turns in this layer of the reference, but in 3D one may. */
  private void tryLocally(Route route, Leg turning, Level end) {
    Level via = turning.shells().narrowest(turning.threshold(), end);
    double least = route.narrowest().eta();
    if (!reference.isRadial() && routes.mayCreep() && via.eta() < NEARLY_AS_FAST * least) {
      double p = least / NEARLY_AS_FAST;
      double angle = route.angle(p, via);
      if (angle < distance) {
        found.add(
            new StartingRay(
                route,
                p,
                via,
                angle,
                distance - angle,
                route.time(p, via) + via.eta() * (distance - angle),
                false,
                false));
      }
    }
  }

  /** Takes the end of a branch that falls short of the distance or starts beyond it. */
  private void nearMiss(Route route, Leg turning, Shot nearest) {
    double missing = distance - nearest.angle;
    if (reference.isThinRamp(turning.layer())) {
      return;
    }
    if (missing > 0) {
      if (missing < SLACK) {
        found.add(start(route, nearest));
      }
    } else if (turning.from().equals(turning.to())
        && -missing < (reference.isRadial() ? SLACK / 4 : SLACK)
        && distance > 0.15 * nearest.angle) {
      // Short of the critical distance. Bending shows whether it is so in 3D too.
      precritical.add(start(route, nearest));
    }
  }

  private Shot nearer(Shot a, Shot b) {
    return Math.abs(b.angle - distance) < Math.abs(a.angle - distance) ? b : a;
  }

  private Shot shoot(Route route, double p, Level near, Level far) {
    int sample = Arrays.binarySearch(reference.samples, p);
    return new Shot(
        p, sample < 0 ? route.angle(p, far) : route.sampledAngle(sample, far), near, far);
  }

  private StartingRay start(Route route, Shot shot) {
    Leg turning = route.turning();
    Level via = turning == null ? shot.far : turning.shells().turn(shot.p, shot.near, shot.far);
    double missing = distance - shot.angle;
    boolean creeps = missing > LANDED * distance && (turning != null || routes.mayCreep());
    return new StartingRay(
        route,
        shot.p,
        via,
        shot.angle,
        creeps ? missing : 0,
        route.time(shot.p, via) + shot.p * missing,
        longWay || routes.is(Bottom.OUTER_CORE_AB),
        longWay);
  }

  /** Keeps the earlier of two rays that turn close together, among those found from a number on. */
  private void add(StartingRay start, int from) {
    earliest = Math.min(earliest, start.time());
    for (int i = from; i < found.size(); i++) {
      if (Math.abs(found.get(i).via().radius() - start.via().radius()) < SAME_DEPTH) {
        found.set(i, found.get(i).time() <= start.time() ? found.get(i) : start);
        return;
      }
    }
    found.add(start);
  }

  /** The Illinois method, in the root of (high - p), in which the angle is smooth near grazing. */
  private StartingRay root(Route route, Shot low, Shot high) {
    double[] x = {0, Math.sqrt(high.p - low.p)};
    double[] miss = {high.angle - distance, low.angle - distance};
    Shot best = nearer(low, high);
    for (int step = 0, kept = -1;
        step < 40 && Math.abs(best.angle - distance) > LANDED * distance + 1e-12;
        step++) {
      double next = x[0] + (x[1] - x[0]) * miss[0] / (miss[0] - miss[1]);
      double p = Math.max(low.p, high.p - next * next);
      Shot shot = new Shot(p, route.angle(p, low.far), low.near, low.far);
      int side = (shot.angle - distance) * miss[0] > 0 ? 0 : 1;
      x[side] = next;
      miss[side] = shot.angle - distance;
      miss[1 - side] /= kept == 1 - side ? 2 : 1;
      kept = 1 - side;
      best = nearer(best, shot);
    }
    return start(route, best);
  }

  private int firstFrom(double p) {
    int index = Arrays.binarySearch(reference.samples, p);
    return index < 0 ? -index - 1 : index;
  }
}
