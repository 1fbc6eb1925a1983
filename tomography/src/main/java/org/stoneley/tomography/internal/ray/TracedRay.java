package org.stoneley.tomography.internal.ray;

import java.util.List;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.globe.Sphere;
import org.stoneley.earth.internal.model.Probe;
import org.stoneley.earth.internal.model.Wave;

/**
 * The result of ray bending: a ray's path, its travel time and that time's derivatives. Each
 * segment of its chain has become the arc that the slowness gradient there asks for, which makes
 * the time's error fourth order in the segments' length.
 */
public final class TracedRay {
  /** Receives a point of the ray, and the length of ray that it stands for. */
  @FunctionalInterface
  public interface Sampler {
    void accept(Vec3 point, int layer, Wave wave, double length);
  }

  private final List<Leg> legs;
  private final List<Integer> parents;
  private final int[] first;

  /** The nodes, and between each two the middle of their arc. */
  private final double[] points;

  private final double[] lengths;
  private final double time;
  private final Vec3 takeOff;

  TracedRay(Chain chain, ChainTime measured, Probe probe, RayStrata strata) {
    parents = strata.parents();
    legs = chain.legs;
    first = chain.first;
    points = new double[2 * chain.xyz.length - 3];
    lengths = new double[chain.nodes() - 1];
    System.arraycopy(chain.xyz, 0, points, 0, 3);
    double sum = 0;
    for (int leg = 0; leg < legs.size(); leg++) {
      int layer = legs.get(leg).layer();
      Wave wave = legs.get(leg).wave();
      double end = probe.at(chain.node(first[leg])).slowness(layer, wave);
      for (int i = first[leg]; i < first[leg + 1]; i++) {
        double start = end;
        lengths[i] = arch(chain, leg, i, measured, probe);
        double middle = probe.slowness(layer, wave);
        end = probe.at(chain.node(i + 1)).slowness(layer, wave);
        sum += lengths[i] * (start + 4 * middle + end) / 6;
      }
    }
    time = sum;
    takeOff = takeOff(chain, measured, probe);
  }

  /**
   * Sets the middle and the end of an arc, leaves the probe at the middle, and gives its length.
   */
  private double arch(Chain chain, int leg, int i, ChainTime measured, Probe probe) {
    Vec3 from = chain.node(i);
    Vec3 to = chain.node(i + 1);
    Vec3 chord = to.minus(from);
    Vec3 gradient =
        new Vec3(
            measured.gradient[3 * i], measured.gradient[3 * i + 1], measured.gradient[3 * i + 2]);
    Vec3 sag =
        chord
            .times(chord.dot(gradient))
            .minus(gradient.times(chord.dot(chord)))
            .times(1 / (8 * measured.slowness[i]));
    Vec3 middle =
        from.plus(to)
            .times(0.5)
            .plus(
                sag.length() <= chord.length() / 16
                    ? sag
                    : sag.times(chord.length() / (16 * sag.length())));
    for (int axis = 0; axis < 3; axis++) {
      points[6 * i + 3 + axis] = middle.get(axis);
      points[6 * i + 6 + axis] = to.get(axis);
    }
    chain.confine(leg, points, 6 * i + 3, probe);
    middle = point(2 * i + 1);
    // Huygens's rule for the length of an arc.
    return (4 * (middle.minus(from).length() + to.minus(middle).length()) - chord.length()) / 3;
  }

  /** A very short first leg has no settled direction, so the level part comes from beyond it. */
  private static Vec3 takeOff(Chain chain, ChainTime measured, Probe probe) {
    Vec3 source = chain.node(0);
    Vec3 pull = new Vec3(0, 0, 0);
    int next = 0;
    do {
      pull =
          pull.minus(
              new Vec3(
                  measured.force[3 * next],
                  measured.force[3 * next + 1],
                  measured.force[3 * next + 2]));
      next++;
    } while (next < chain.nodes() - 1 && chain.node(next).minus(source).length() < 0.3);
    if (next == 1) {
      return pull;
    }
    Leg leg = chain.legs.getFirst();
    Vec3 up = source.unit();
    Vec3 level = pull.minus(up.times(pull.dot(up)));
    double slowness = probe.at(source).slowness(leg.layer(), leg.wave());
    double vertical = Math.sqrt(Math.max(0, slowness * slowness - level.dot(level)));
    return level.plus(up.times(leg.rises() ? vertical : -vertical));
  }

  /** Seconds. */
  public double time() {
    return time;
  }

  /** The time's derivatives for a move of the source north, east and down, in s/km. */
  public double[] sourceDerivatives() {
    Vec3 source = point(0);
    return new double[] {
      -takeOff.dot(Sphere.north(source)),
      -takeOff.dot(Sphere.east(source)),
      takeOff.dot(source.unit())
    };
  }

  public int pointCount() {
    return points.length / 3;
  }

  /** A point of the path, from the source on. */
  public Vec3 point(int i) {
    return new Vec3(points[3 * i], points[3 * i + 1], points[3 * i + 2]);
  }

  /** Visits the points of Simpson's rule, over which length times slowness sums to the time. */
  public void sample(Sampler sampler) {
    for (int leg = 0; leg < legs.size(); leg++) {
      int layer = parents.get(legs.get(leg).layer());
      Wave wave = legs.get(leg).wave();
      double carried = 0;
      for (int i = first[leg]; i < first[leg + 1]; i++) {
        sampler.accept(point(2 * i), layer, wave, carried + lengths[i] / 6);
        sampler.accept(point(2 * i + 1), layer, wave, 4 * lengths[i] / 6);
        carried = lengths[i] / 6;
      }
      sampler.accept(point(2 * first[leg + 1]), layer, wave, carried);
    }
  }
}
