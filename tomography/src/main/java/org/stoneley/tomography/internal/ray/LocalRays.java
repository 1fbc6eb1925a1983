package org.stoneley.tomography.internal.ray;

import java.util.Arrays;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.globe.ReferenceEllipsoid;
import org.stoneley.earth.internal.globe.Sphere;
import org.stoneley.earth.internal.model.Wave;
import org.stoneley.earth.internal.model.Zones;

/**
 * Direct P and S arrivals within a few degrees, in a model's radial average, without bending. They
 * take about a microsecond each, where the {@link Tracer} takes hundreds. It serves one thread.
 *
 * <p>Of the paths that reach a given depth, the quickest takes pX + τ(p). So the first arrival is
 * the least of the ray that goes straight up, the rays that turn below both ends, and the head
 * waves along each level that is faster than all above it.
 */
public final class LocalRays {
  /** In km. The ellipsoid is taken for a sphere over such a distance. */
  public static final double REACH = 600;

  /** A ray has landed within this part of the distance. Its time is right to the square of that. */
  private static final double LANDED = 2e-4;

  /** In km: about as deep as a local ray dives. */
  private static final double CRUST = 30;

  private static final int MOST_STEPS = 50;

  /** In place of a segment, for a ray that never goes below its ends. */
  private static final int STRAIGHT = -1;

  /** In km: the thickest range of depths that one sample stands for. */
  private static final double SAMPLED = 1;

  /**
   * Receives a depth in km, the model's layer there, and the seconds that a ray spends about it.
   */
  @FunctionalInterface
  public interface Sampler {
    void accept(double depth, int layer, double seconds);
  }

  /** A boundary belongs to the layer below, and this many km above it is rounding. */
  private static final double ON_BOUNDARY = 1e-3;

  /**
   * The faster rock over a buried end may carry a ray, unless it is faster by less than this part.
   */
  private static final double SAME_SPEED = 1e-9;

  /**
   * An end of a ray.
   *
   * @param depth after flattening, in km
   * @param north along the level surface
   * @param height the true one over sea level, in km
   * @param stretch true km for each km of mean radius in the crust under it
   */
  public record End(
      Vec3 point,
      double radius,
      double depth,
      double height,
      double stretch,
      Vec3 north,
      Vec3 east) {}

  /**
   * A segment in which a ray may turn and land.
   *
   * @param fastest the greatest speed that it must pass above
   * @param near the distance of the ray that turns highest there, or NaN if it is not known
   * @param far that of the ray which turns at the segment's bottom
   * @param soonest a time that the ray does not beat
   */
  private record Turn(int segment, double fastest, double near, double far, double soonest) {}

  private final RayMedium medium;
  private final double radius;
  private final FlatLayers.Sum sum = new FlatLayers.Sum();

  // The ray that is being sought.
  private FlatLayers layers;
  private double distance;
  private double upper;
  private double lower;
  private int upperSegment;
  private int lowerSegment;
  private Turn[] turns = new Turn[8];

  // The earliest so far.
  private double time;
  private double p;

  /** The depth below which it does not go, and the segment along which it may creep there. */
  private double deepest;

  private int creeps;

  public LocalRays(RayMedium medium) {
    this.medium = medium;
    radius = medium.ellipsoid().radius();
    layers = medium.reference().flattened(Wave.P);
  }

  public End end(Vec3 point) {
    ReferenceEllipsoid ellipsoid = medium.ellipsoid();
    double length = point.length();
    double sine = point.z() / length;
    double mean = ellipsoid.meanRadius(length, sine);
    double sea = ellipsoid.seaLevel(sine);
    double slope = ellipsoid.bulgeSlope(sine) * Math.sqrt(Math.max(0, 1 - sine * sine));
    return new End(
        point,
        mean,
        radius * Math.log(radius / mean),
        length - sea,
        CRUST / (radius - ellipsoid.meanRadius(sea - CRUST, sine)),
        Sphere.north(point).plus(point.times(slope / length)),
        Sphere.east(point));
  }

  /**
   * The time of a phase in seconds, or NaN if it is beyond this class: another phase, too far, too
   * deep, or to an end that lies under faster rock.
   *
   * @param moves gets the time's derivatives for a move of the source north, east and down, in s/km
   */
  public double time(SeismicPhase phase, End source, End station, double[] moves) {
    if (phase.upFirst() != null || phase.twice()) {
      return Double.NaN;
    }
    double dx = station.point.x() - source.point.x();
    double dy = station.point.y() - source.point.y();
    double dz = station.point.z() - source.point.z();
    double rise = station.height - source.height;
    double level = Math.max(0, dx * dx + dy * dy + dz * dz - rise * rise);
    // The ellipsoid's layers are those of the mean sphere, stretched: between the ends, and below.
    double dive = Math.sqrt(level) / 4 + 1e-6;
    double stretch =
        (Math.abs(rise) + dive * (source.stretch + station.stretch) / 2)
            / (Math.abs(station.radius - source.radius) + dive);
    double square = level / (stretch * stretch * source.radius * station.radius);
    distance = radius * Math.sqrt(square) * (1 + square / 24 * (1 + square * 9 / 80));
    layers = medium.reference().flattened(phase.down());
    upper = Math.min(source.depth, station.depth);
    lower = Math.max(source.depth, station.depth);
    upperSegment = layers.segment(upper);
    lowerSegment = layers.segment(lower);
    if (!(distance < REACH)
        || upperSegment < 0
        || lowerSegment >= layers.count - 1
        || lower > REACH / 2) {
      return Double.NaN;
    }
    settleOnBoundaries();
    if (!search(phase.bottom())) {
      return Double.NaN;
    }
    boolean deeper = source.depth >= station.depth;
    double speed = deeper ? layers.speed(lowerSegment, lower) : layers.speed(upperSegment, upper);
    double north = dx * source.north.x() + dy * source.north.y() + dz * source.north.z();
    double east = dx * source.east.x() + dy * source.east.y() + dz * source.east.z();
    double scale = radius / source.radius;
    double away = -p * scale / Math.max(Math.sqrt(north * north + east * east), 1e-12);
    moves[0] = away * north;
    moves[1] = away * east;
    moves[2] =
        (deeper && creeps == STRAIGHT ? scale : -scale) * FlatLayers.cosine(p, speed) / speed;
    return stretch * time;
  }

  /** Shares out the time of the last ray that was found, among the depths that it passes. */
  public void sample(Sampler sampler) {
    double left = time;
    double fastest = 0;
    double level = deepest;
    int levelSegment = creeps == STRAIGHT ? lowerSegment : creeps;
    int segment = upperSegment;
    for (double top = upper, bottom; top < deepest; top = bottom) {
      segment += top < layers.depths[segment + 1] ? 0 : 1;
      bottom =
          Math.min(
              Math.min(top + SAMPLED, layers.depths[segment + 1]), top < lower ? lower : deepest);
      layers.add(p, segment, top, bottom, top < lower ? 1 : 2, sum.cleared());
      double middle = (top + bottom) / 2;
      pass(sampler, middle, segment, sum.time);
      left -= sum.time;
      if (creeps == STRAIGHT && layers.speed(segment, middle) > fastest) {
        fastest = layers.speed(segment, middle);
        level = middle;
        levelSegment = segment;
      }
    }
    boolean onTop = creeps == STRAIGHT && layers.speed(lowerSegment, lower) >= fastest;
    pass(sampler, onTop ? lower : level, onTop ? lowerSegment : levelSegment, left);
  }

  private void pass(Sampler sampler, double flattened, int segment, double seconds) {
    if (seconds > 0) {
      sampler.accept(
          -radius * Math.expm1(-flattened / radius),
          medium.reference().strata.parents().get(layers.strata[segment]),
          seconds);
    }
  }

  private void settleOnBoundaries() {
    if (layers.depths[upperSegment + 1] - upper < ON_BOUNDARY && isSeam(upperSegment)) {
      upper = layers.depths[++upperSegment];
    }
    if (layers.depths[lowerSegment + 1] - lower < ON_BOUNDARY && isSeam(lowerSegment)) {
      lower = layers.depths[++lowerSegment];
    }
  }

  private boolean isSeam(int segment) {
    return layers.strata[segment] != layers.strata[segment + 1];
  }

  private boolean search(SeismicPhase.Bottom bottom) {
    Zones zones = medium.reference().strataZones();
    return switch (bottom) {
      case FIRST -> search(zones.mantle(), zones.layers());
      case UPPER_CRUST -> search(zones.upperCrust(), zones.layers());
      case LOWER_CRUST -> search(zones.crust(), zones.upperCrust());
      case UPPER_MANTLE -> search(zones.upperMantle(), zones.crust());
      default -> false;
    };
  }

  /** Seeks the earliest path whose deepest point lies in a range of strata. */
  private boolean search(int lowest, int above) {
    double upperSpeed = layers.speed(upperSegment, upper);
    double lowerSpeed = layers.speed(lowerSegment, lower);
    double fastest = Math.max(upperSpeed, lowerSpeed);
    for (int node = 2 * upperSegment + 1; node <= 2 * lowerSegment; node++) {
      fastest = Math.max(fastest, layers.speeds[node]);
    }
    if (Math.max(layers.fastestAbove[upperSegment], layers.speeds[2 * upperSegment])
        > fastest * (1 + SAME_SPEED)) {
      return false;
    }
    time = Double.POSITIVE_INFINITY;
    int turning = offerHeadWaves(lowest, above, upperSpeed, lowerSpeed, fastest);
    if (layers.strata[lowerSegment] < above && layers.strata[lowerSegment] >= lowest) {
      goStraight(1 / fastest);
    }
    for (int k = 0; k < turning; k++) {
      if (turns[k].soonest < time) {
        turnIn(turns[k]);
      }
    }
    return time < Double.POSITIVE_INFINITY;
  }

  /**
   * Offers the path along each level below the ends, and counts the {@link #turns} that it notes.
   */
  private int offerHeadWaves(
      int lowest, int above, double upperSpeed, double lowerSpeed, double fastestBetween) {
    double fastest = fastestBetween;
    double reached = Double.NaN;
    int turning = 0;
    for (int node = 2 * lowerSegment + 1;
        node < layers.speeds.length && layers.strata[node / 2] >= lowest;
        node++) {
      double speed = layers.speeds[node];
      if (speed < fastest * (1 - SAME_SPEED)) {
        reached = Double.NaN;
        continue;
      }
      layers.addDownTo(node, upperSegment, upper, upperSpeed, sum.cleared());
      layers.addDownTo(node, lowerSegment, lower, lowerSpeed, sum);
      double intercept = sum.time - sum.distance / speed;
      double along = intercept + distance / speed;
      if (layers.strata[node / 2] < above) {
        if (sum.distance <= distance) {
          offer(along, 1 / speed, layers.depths[(node + 1) / 2], node / 2);
        } else if (node % 2 == 1 && speed > fastest && !(reached > distance)) {
          // pX + τ(p) is convex, and least at the ray that lands. So its tangent bounds that time.
          double soonest = along - (1 / fastest - 1 / speed) * (sum.distance - distance);
          turns = turning < turns.length ? turns : Arrays.copyOf(turns, 2 * turning);
          turns[turning++] = new Turn(node / 2, fastest, reached, sum.distance, soonest);
        }
      }
      reached = sum.distance;
      fastest = Math.max(fastest, speed);
      // The intercept only grows with depth, and no first arrival dives by as much as its distance.
      if (intercept + distance / layers.fastestAbove[layers.count] >= time
          || layers.depths[node / 2] - lower > distance) {
        break;
      }
    }
    return turning;
  }

  /**
   * The ray that never goes below its ends, or else the path that creeps along their fastest level.
   * Its distance is concave in the tangent of its angle there, so secants close in from below.
   */
  private void goStraight(double grazing) {
    shoot(grazing, lower);
    if (sum.distance <= distance || isLate(grazing)) {
      offerShot(grazing, lower, STRAIGHT);
      return;
    }
    double before = 0;
    double missBefore = -distance;
    double tangent = distance / (lower - upper);
    double slowness = 0;
    for (int step = 0; step < MOST_STEPS; step++) {
      slowness = grazing * tangent / Math.sqrt(1 + tangent * tangent);
      double miss = shoot(slowness, lower) - distance;
      if (Math.abs(miss) <= LANDED * distance || miss <= missBefore || isLate(slowness)) {
        break;
      }
      double next = tangent - miss * (tangent - before) / (miss - missBefore);
      before = tangent;
      missBefore = miss;
      tangent = next;
    }
    offerShot(slowness, lower, STRAIGHT);
  }

  /**
   * The ray that turns in a segment, by the Illinois method in its cosine at the fastest level
   * above.
   */
  private void turnIn(Turn turn) {
    int segment = turn.segment;
    double fastest = turn.fastest;
    double bottom = layers.depths[segment + 1];
    double low = 0;
    double high = FlatLayers.cosine(1 / layers.speeds[2 * segment + 1], fastest);
    double missLow = (Double.isNaN(turn.near) ? shoot(1 / fastest, bottom) : turn.near) - distance;
    double missHigh = turn.far - distance;
    if (missLow > 0) {
      return;
    }
    double slowness = 1 / fastest;
    for (int step = 0, kept = 0; step < MOST_STEPS; step++) {
      double cosine = low + (high - low) * missLow / (missLow - missHigh);
      slowness = Math.sqrt(1 - cosine * cosine) / fastest;
      double miss = shoot(slowness, bottom) - distance;
      if (Math.abs(miss) <= LANDED * distance + 1e-9) {
        break;
      }
      if (miss < 0) {
        low = cosine;
        missLow = miss;
        missHigh /= kept > 0 ? 2 : 1;
      } else {
        high = cosine;
        missHigh = miss;
        missLow /= kept < 0 ? 2 : 1;
      }
      kept = miss < 0 ? 1 : -1;
    }
    offerShot(slowness, bottom, segment);
  }

  /** Sums the ray that goes no deeper than a depth, and gives its distance. */
  private double shoot(double slowness, double bottom) {
    layers.add(slowness, upperSegment, upper, lower, 1, sum.cleared());
    layers.add(slowness, lowerSegment, lower, bottom, 2, sum);
    return sum.distance;
  }

  /** No ray that goes straight is earlier than pX + τ(p) of the last shot, whatever its p. */
  private boolean isLate(double slowness) {
    return sum.time + slowness * (distance - sum.distance) >= time;
  }

  private void offerShot(double slowness, double bottom, int segment) {
    offer(sum.time + slowness * (distance - sum.distance), slowness, bottom, segment);
  }

  private void offer(double seconds, double slowness, double bottom, int segment) {
    if (seconds < time) {
      time = seconds;
      p = slowness;
      deepest = bottom;
      creeps = segment;
    }
  }
}
