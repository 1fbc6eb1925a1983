package org.stoneley.waves.internal.fd.points;

import java.util.Set;
import java.util.function.UnaryOperator;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Expr;
import org.stoneley.compute.internal.kernel.Field;

/** Copies of small parts of fields. */
final class Patches {
  private Patches() {}

  /** A field, or a sum of a field's neighbours, at every point of a box, x fastest. */
  static float[] read(Expr value, Box box) {
    return read(value, box, field -> field);
  }

  /** The same, with each field read through a view. */
  static float[] read(Expr value, Box box, UnaryOperator<Field> view) {
    return switch (value) {
      case Field field -> broadcast(view.apply(field), box);
      case Expr.Neighbour(Field field, int dx, int dy, int dz) ->
          broadcast(
              view.apply(field),
              new Box(
                  box.x0() + dx,
                  box.x1() + dx,
                  box.y0() + dy,
                  box.y1() + dy,
                  box.z0() + dz,
                  box.z1() + dz));
      case Expr.Sum(Expr a, Expr b) -> {
        float[] sum = read(a, box, view);
        float[] more = read(b, box, view);
        for (int n = 0; n < sum.length; n++) {
          sum[n] += more[n];
        }
        yield sum;
      }
      default -> throw new IllegalArgumentException("Not a sum of fields: " + value);
    };
  }

  private static float[] broadcast(Field field, Box box) {
    Set<Axis> varies = field.shape().varies();
    Box stored = box;
    for (Axis axis : Axis.values()) {
      stored = varies.contains(axis) ? stored : stored.with(axis, 0, 1);
    }
    float[] few = new float[Math.toIntExact(stored.points())];
    field.read(stored, few);
    if (stored.equals(box)) {
      return few;
    }
    int nx = stored.size(Axis.X);
    int ny = stored.size(Axis.Y);
    float[] all = new float[Math.toIntExact(box.points())];
    int n = 0;
    for (int k = 0; k < box.size(Axis.Z); k++) {
      for (int j = 0; j < box.size(Axis.Y); j++) {
        for (int i = 0; i < box.size(Axis.X); i++) {
          all[n++] = few[(k % stored.size(Axis.Z) * ny + j % ny) * nx + i % nx];
        }
      }
    }
    return all;
  }
}
