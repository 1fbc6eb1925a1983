package org.stoneley.propagation.internal.fd.physics;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Expr;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.propagation.internal.fd.grid.FdAxis;
import org.stoneley.propagation.internal.fd.grid.FdGrid;
import org.stoneley.propagation.internal.fd.grid.Mapping;
import org.stoneley.propagation.internal.fd.grid.Stencil;

/**
 * Builds the staggered finite differences of fields as kernel expressions, for a unit of length of
 * one lateral cell.
 *
 * <p>Where z has slabs or a free surface, each tap's weight is a profile along z. That costs no
 * more arithmetic than constants do, and one kernel then serves the surface and the interior alike.
 */
final class Differences {
  /** A value at the neighbours of a point. */
  interface Neighbours {
    Expr at(Axis along, int offset);
  }

  private final Stencil stencil;
  private final List<Field> toFaces = new ArrayList<>();
  private final List<Field> toCentres = new ArrayList<>();

  /** One over the stretch of each stretched axis: at its faces, and at its centres. */
  private final Map<Integer, List<Field>> narrowing = new HashMap<>();

  Differences(FdGrid grid, Allocator memory) {
    stencil = grid.stencil();
    for (int a = 0; a < 3; a++) {
      int axis = a;
      Mapping mapping = grid.mapping(axis);
      if (!mapping.isIdentity()) {
        narrowing.put(
            axis,
            Stream.of(true, false)
                .map(face ->
                    memory.profile(
                        "stretch" + axis + (face ? ".face" : ".centre"),
                        grid.box(),
                        axis,
                        i -> 1 / mapping.width(face, i)))
                .toList());
      }
    }
    FdAxis z = grid.axis(2);
    Mapping down = grid.mapping(2);
    for (int tap = 0; !z.isEven() && tap < 2 * stencil.radius(); tap++) {
      int offset = tap - stencil.radius();
      toFaces.add(
          memory.profile(
              "dz.face" + tap,
              grid.box(),
              2,
              k -> grid.spacing() * z.derivative(true, k, offset) / down.width(true, k)));
      toCentres.add(
          memory.profile(
              "dz.centre" + tap,
              grid.box(),
              2,
              k -> grid.spacing() * z.derivative(false, k, offset + 1) / down.width(false, k)));
    }
  }

  /** The derivative along an axis: at faces from centres, or at centres from faces. */
  Expr of(Field field, int axis, boolean atFaces) {
    return of(field::shifted, axis, atFaces);
  }

  /** The same of a product of two fields. */
  Expr ofProduct(Field a, Field b, int axis, boolean atFaces) {
    return of((along, by) -> a.shifted(along, by).times(b.shifted(along, by)), axis, atFaces);
  }

  private Expr of(Neighbours values, int axis, boolean atFaces) {
    if (axis < 2 || toFaces.isEmpty()) {
      return stretched(even(stencil, values, axis, atFaces), axis, atFaces);
    }
    return weighted(atFaces ? toFaces : toCentres, values, (atFaces ? 0 : 1) - stencil.radius());
  }

  /** A difference along an axis, over the stretch of its cell. */
  Expr stretched(Expr difference, int axis, boolean atFaces) {
    List<Field> factors = narrowing.get(axis);
    return factors == null ? difference : difference.times(factors.get(atFaces ? 0 : 1));
  }

  /** The derivative on evenly spaced points. */
  static Expr even(Stencil stencil, Neighbours values, int axis, boolean atFaces) {
    Axis along = FdGrid.AXES.get(axis);
    int next = atFaces ? 0 : 1;
    return IntStream.range(0, stencil.radius())
        .mapToObj(m ->
            values
                .at(along, next + m)
                .minus(values.at(along, next - m - 1))
                .times(stencil.coefficient(m)))
        .reduce(Expr::plus)
        .orElseThrow();
  }

  /** The neighbours along z from an offset on, each times its own profile. */
  static Expr weighted(List<Field> weights, Neighbours values, int firstOffset) {
    return IntStream.range(0, weights.size())
        .mapToObj(tap -> values.at(Axis.Z, firstOffset + tap).times(weights.get(tap)))
        .reduce(Expr::plus)
        .orElseThrow();
  }
}
