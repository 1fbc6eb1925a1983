package org.stoneley.propagation.internal.kspace.physics;

import java.util.Arrays;
import java.util.Set;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;

/**
 * A quantity at the points of the k-space grid, such as the sound speed. It is read a box at a
 * time, so that a rank need hold only its own part.
 */
public interface GridValues {
  /** The axes that the values depend on. */
  Set<Axis> varies();

  /** Fills the start of an array with any box of the grid, x fastest. */
  void read(Box part, float[] values);

  static GridValues uniform(double value) {
    return new GridValues() {
      @Override
      public Set<Axis> varies() {
        return Set.of();
      }

      @Override
      public void read(Box part, float[] values) {
        Arrays.fill(values, 0, (int) part.points(), (float) value);
      }
    };
  }

  /** A value for each index along one axis. */
  static GridValues profile(Axis axis, float[] along) {
    return of(Set.of(axis), (x, y, z) -> along[axis == Axis.X ? x : axis == Axis.Y ? y : z]);
  }

  /** A value at each point. */
  interface Formula {
    double at(int x, int y, int z);
  }

  static GridValues of(Set<Axis> varies, Formula formula) {
    return new GridValues() {
      @Override
      public Set<Axis> varies() {
        return varies;
      }

      @Override
      public void read(Box part, float[] values) {
        int next = 0;
        for (int z = part.z0(); z < part.z1(); z++) {
          for (int y = part.y0(); y < part.y1(); y++) {
            for (int x = part.x0(); x < part.x1(); x++) {
              values[next++] = (float) formula.at(x, y, z);
            }
          }
        }
      }
    };
  }

  /** A function of this and another volume at each point. */
  default GridValues with(GridValues other, DoubleBinaryOperator function) {
    GridValues first = this;
    Set<Axis> both =
        Stream.of(this, other).flatMap(v -> v.varies().stream()).collect(Collectors.toSet());
    return new GridValues() {
      @Override
      public Set<Axis> varies() {
        return both;
      }

      @Override
      public void read(Box part, float[] values) {
        int count = (int) part.points();
        float[] second = new float[count];
        first.read(part, values);
        other.read(part, second);
        for (int i = 0; i < count; i++) {
          values[i] = (float) function.applyAsDouble(values[i], second[i]);
        }
      }
    };
  }

  /** The same values, to be stored at every point. */
  default GridValues asVolume() {
    return with(of(Set.of(Axis.values()), (_, _, _) -> 0), (value, _) -> value);
  }

  default GridValues map(DoubleUnaryOperator function) {
    return with(uniform(0), (value, _) -> function.applyAsDouble(value));
  }
}
