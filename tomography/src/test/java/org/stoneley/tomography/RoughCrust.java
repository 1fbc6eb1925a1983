package org.stoneley.tomography;

import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.stoneley.base.Vec3;

/**
 * A seeded change of slowness in 3D, which a 1D model lacks. It is a sum of plane waves from 1 to
 * 60 km long, the longer ones the stronger.
 */
final class RoughCrust {
  private static final int WAVES = 40;

  private record Ripple(Vec3 wavenumber, double phase, double amplitude) {}

  private final List<Ripple> ripples;
  private final double scale;

  /** Takes the rms change, as a part of the slowness. */
  RoughCrust(double rms, long seed) {
    Random random = new Random(~seed);
    ripples = Stream.generate(() -> ripple(random)).limit(WAVES).toList();
    scale = rms / Math.sqrt(ripples.stream().mapToDouble(r -> r.amplitude * r.amplitude / 2).sum());
  }

  private static Ripple ripple(Random random) {
    double length = Math.pow(60, random.nextDouble());
    Vec3 way = new Vec3(random.nextGaussian(), random.nextGaussian(), random.nextGaussian());
    return new Ripple(
        way.unit().times(2 * Math.PI / length), random.nextDouble(2 * Math.PI), Math.sqrt(length));
  }

  /** The time along a straight ray, over that in the smooth crust. */
  double slowing(Vec3 from, Vec3 to) {
    double sum = 0;
    for (Ripple ripple : ripples) {
      double start = ripple.wavenumber.dot(from) + ripple.phase;
      double span = ripple.wavenumber.dot(to.minus(from));
      sum += ripple.amplitude * (Math.sin(start + span) - Math.sin(start)) / span;
    }
    return 1 + scale * sum;
  }
}
