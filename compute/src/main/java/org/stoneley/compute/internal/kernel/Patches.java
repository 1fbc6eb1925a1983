package org.stoneley.compute.internal.kernel;

import java.util.Arrays;
import java.util.Set;
import java.util.function.DoubleBinaryOperator;
import java.util.function.UnaryOperator;

/** Copies of small parts of fields. */
public final class Patches {
  private Patches() {}

  /** An expression at every point of a box, x fastest. */
  public static float[] read(Expr value, Box box) {
    return read(value, box, field -> field);
  }

  /** The same, with each field read through a view. */
  public static float[] read(Expr value, Box box, UnaryOperator<Field> view) {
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
      case Expr.Constant(float constant) -> {
        float[] values = new float[Math.toIntExact(box.points())];
        Arrays.fill(values, constant);
        yield values;
      }
      case Expr.Sum(Expr a, Expr b) ->
          combined(read(a, box, view), read(b, box, view), (x, y) -> x + y);
      case Expr.Difference(Expr a, Expr b) ->
          combined(read(a, box, view), read(b, box, view), (x, y) -> x - y);
      case Expr.Product(Expr a, Expr b) ->
          combined(read(a, box, view), read(b, box, view), (x, y) -> x * y);
      case Expr.MultiplyAdd(Expr a, Expr b, Expr c) -> read(new Expr.Sum(a.times(b), c), box, view);
      default -> throw new IllegalArgumentException("Not an expression on a grid: " + value);
    };
  }

  private static float[] combined(float[] first, float[] second, DoubleBinaryOperator operation) {
    for (int n = 0; n < first.length; n++) {
      first[n] = (float) operation.applyAsDouble(first[n], second[n]);
    }
    return first;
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
    int width = box.size(Axis.X);
    int n = 0;
    for (int k = 0; k < box.size(Axis.Z); k++) {
      for (int j = 0; j < box.size(Axis.Y); j++, n += width) {
        int row = (k % stored.size(Axis.Z) * ny + j % ny) * nx;
        if (nx == width) {
          System.arraycopy(few, row, all, n, width);
        } else {
          Arrays.fill(all, n, n + width, few[row]);
        }
      }
    }
    return all;
  }
}
