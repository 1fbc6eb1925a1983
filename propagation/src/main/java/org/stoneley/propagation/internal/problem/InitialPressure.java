package org.stoneley.propagation.internal.problem;

import java.io.Serializable;
import java.util.List;
import org.apache.commons.math3.special.Erf;
import org.stoneley.base.Bounds;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.Samples;

/** The pressure at time 0, in pascals, in a fluid at rest. */
public sealed interface InitialPressure extends Serializable {
  /** The share of the peak under which a pressure does not count toward the extent. */
  double FAINT = 1e-3;

  double at(Vec3 position);

  /** Where it is more than faint. Along an axis that it does not vary on, a place in the box. */
  Bounds extent();

  /** Whether it runs on without end along some axis, as a section or a plane wave does. */
  default boolean isEndless() {
    return false;
  }

  /** The standard deviation in metres of a Gaussian with as much fine detail. It sets the band. */
  double width();

  /** A place where it is strong. */
  Vec3 centre();

  /** A ball blurred by a Gaussian edge, or with a radius of 0 the Gaussian itself. */
  record Ball(Vec3 centre, double radius, double width, double amplitude)
      implements InitialPressure {
    @Override
    public double at(Vec3 position) {
      double r = position.minus(centre).length();
      double s = (r - radius) / (width * Math.sqrt(2));
      if (s > 6) {
        return 0;
      }
      return amplitude * (radius == 0 ? StrictMath.exp(-s * s) : Erf.erfc(s) / 2);
    }

    @Override
    public Bounds extent() {
      double reach = radius + width * Math.sqrt(-2 * StrictMath.log(FAINT));
      Vec3 arm = new Vec3(reach, reach, reach);
      return new Bounds(centre.minus(arm), centre.plus(arm));
    }
  }

  /** Samples that are zero outside their grid, with cubic convolution (Keys 1981) between them. */
  record Grid(Vec3 origin, Vec3 spacing, Samples samples, double width, Vec3 centre, Bounds extent)
      implements InitialPressure {
    @Override
    public double at(Vec3 position) {
      int[] first = new int[3];
      double[][] weights = new double[3][4];
      for (int axis = 0; axis < 3; axis++) {
        int count = samples.count(axis);
        double u = count == 1 ? 0 : (position.get(axis) - origin.get(axis)) / spacing.get(axis);
        if (u <= -2 || u >= count + 1) {
          return 0;
        }
        first[axis] = (int) Math.floor(u) - 1;
        for (int n = Math.max(0, -first[axis]); n < 4 && first[axis] + n < count; n++) {
          double d = Math.abs(u - first[axis] - n);
          weights[axis][n] = d < 1 ? 1 + d * d * (1.5 * d - 2.5) : (1 - d) * (2 - d) * (2 - d) / 2;
        }
      }
      double sum = 0;
      for (int i = 0; i < 4; i++) {
        for (int j = 0; j < 4; j++) {
          for (int k = 0; k < 4; k++) {
            sum +=
                weights[0][i]
                    * weights[1][j]
                    * weights[2][k]
                    * samples.get(first[0] + i, first[1] + j, first[2] + k);
          }
        }
      }
      return sum;
    }

    @Override
    public boolean isEndless() {
      return samples.count(0) == 1 || samples.count(1) == 1 || samples.count(2) == 1;
    }
  }

  /** Several, added. */
  record Sum(List<InitialPressure> parts) implements InitialPressure {
    @Override
    public double at(Vec3 position) {
      double sum = 0;
      for (InitialPressure part : parts) {
        sum += part.at(position);
      }
      return sum;
    }

    @Override
    public Bounds extent() {
      return parts.stream().map(InitialPressure::extent).reduce(Bounds::and).orElseThrow();
    }

    @Override
    public boolean isEndless() {
      return parts.stream().anyMatch(InitialPressure::isEndless);
    }

    @Override
    public double width() {
      return parts.stream().mapToDouble(InitialPressure::width).min().orElseThrow();
    }

    @Override
    public Vec3 centre() {
      return parts.getFirst().centre();
    }
  }
}
