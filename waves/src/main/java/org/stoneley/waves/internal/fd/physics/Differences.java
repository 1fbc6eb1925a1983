package org.stoneley.waves.internal.fd.physics;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Expr;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.waves.internal.fd.grid.Grid;
import org.stoneley.waves.internal.fd.grid.GridAxis;
import org.stoneley.waves.internal.fd.grid.Stencil;

/**
 * Staggered derivatives, for a unit of length of one lateral cell.
 *
 * <p>Where z has slabs or a free surface, each tap's weight is a profile along z. That costs no
 * more arithmetic than constants do, and one kernel then serves the surface and the interior alike.
 */
final class Differences {
  private final Stencil stencil;
  private final List<Field> toFaces = new ArrayList<>();
  private final List<Field> toCentres = new ArrayList<>();

  Differences(Grid grid, Allocator memory) {
    stencil = grid.stencil();
    GridAxis z = grid.axis(2);
    for (int tap = 0; !z.isEven() && tap < 2 * stencil.radius(); tap++) {
      int offset = tap - stencil.radius();
      toFaces.add(
          memory.profile(
              "dz.face" + tap, grid.box(), 2, k -> grid.spacing() * z.derivative(true, k, offset)));
      toCentres.add(
          memory.profile(
              "dz.centre" + tap,
              grid.box(),
              2,
              k -> grid.spacing() * z.derivative(false, k, offset + 1)));
    }
  }

  /** The derivative along an axis: at faces from centres, or at centres from faces. */
  Expr of(Field field, int axis, boolean atFaces) {
    if (axis < 2 || toFaces.isEmpty()) {
      return even(stencil, field, axis, atFaces);
    }
    return weighted(atFaces ? toFaces : toCentres, field, (atFaces ? 0 : 1) - stencil.radius());
  }

  /** The same on evenly spaced points. */
  static Expr even(Stencil stencil, Field field, int axis, boolean atFaces) {
    Axis along = Grid.AXES.get(axis);
    int next = atFaces ? 0 : 1;
    return IntStream.range(0, stencil.radius())
        .mapToObj(m ->
            field
                .shifted(along, next + m)
                .minus(field.shifted(along, next - m - 1))
                .times(stencil.coefficient(m)))
        .reduce(Expr::plus)
        .orElseThrow();
  }

  /** The neighbours along z from an offset on, each times its own profile. */
  static Expr weighted(List<Field> weights, Field field, int firstOffset) {
    return IntStream.range(0, weights.size())
        .mapToObj(tap -> field.shifted(Axis.Z, firstOffset + tap).times(weights.get(tap)))
        .reduce(Expr::plus)
        .orElseThrow();
  }
}
