package org.stoneley.compute.internal.adjoint;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Patches;
import org.stoneley.compute.internal.kernel.Shape;

/** The fields that derived kernels need beside those of the forward ones. Each is made once. */
final class DerivedFields {
  private record Padded(Field original, int halo) {}

  private final BiFunction<String, Shape, Field> memory;
  private final Map<Field, Field> duals = new LinkedHashMap<>();
  private final Map<Shape, List<Field>> scratch = new HashMap<>();
  private final Map<Padded, Field> padded = new LinkedHashMap<>();

  DerivedFields(BiFunction<String, Shape, Field> memory) {
    this.memory = memory;
  }

  Field dual(Field field) {
    return duals.computeIfAbsent(field, _ -> memory.apply(field.name() + ".dual", field.shape()));
  }

  /** Kernels on one box share their scratch, since each overwrites all of it. */
  Field scratch(Shape shape, int number) {
    List<Field> pool = scratch.computeIfAbsent(shape, _ -> new ArrayList<>());
    while (pool.size() <= number) {
      pool.add(memory.apply("transpose" + scratch.size() + "." + pool.size(), shape));
    }
    return pool.get(number);
  }

  /** A coefficient, or a copy of it whose halo is wide enough to read these points. */
  Field readable(Field coefficient, Box points) {
    Shape shape = coefficient.shape();
    int halo = overhang(points, shape);
    return halo <= shape.halo()
        ? coefficient
        : padded.computeIfAbsent(
            new Padded(coefficient, halo),
            _ ->
                memory.apply(
                    coefficient.name() + ".padded" + halo,
                    new Shape(shape.box(), halo, shape.varies())));
  }

  /** Copies the coefficients to their padded copies. */
  void refresh() {
    padded.forEach((key, copy) -> {
      Box box = copy.shape().box();
      copy.write(box, Patches.read(key.original, box));
    });
  }

  /** How far some points reach beyond a shape's box, along the axes that it varies on. */
  static int overhang(Box points, Shape shape) {
    int most = 0;
    for (Axis axis : shape.varies()) {
      most = Math.max(most, shape.box().low(axis) - points.low(axis));
      most = Math.max(most, points.high(axis) - shape.box().high(axis));
    }
    return most;
  }
}
