package org.stoneley.propagation.internal.fd.physics;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Expr;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.GridKernel;
import org.stoneley.compute.internal.kernel.Shape;
import org.stoneley.propagation.internal.fd.grid.FdAxis;
import org.stoneley.propagation.internal.fd.grid.FdGrid;
import org.stoneley.propagation.internal.fd.grid.Mapping;
import org.stoneley.propagation.internal.fd.grid.Stagger;
import org.stoneley.propagation.internal.fd.medium.BackusCell;

/**
 * The stiffness between normal and shear strains that a dipping jump in rigidity gives its cells.
 * Those strains lie at different points. Without it the error falls only at first order.
 *
 * <p>The energy of a {@link Laminate} is a sum of squares, in which each strain has multiples of
 * some shear strains added. Here those are the means of the four nearest points, and the forces
 * come from the transposes of the means. So the energy stays positive at any contrast. The stress
 * fields hold the stresses of those combined strains, and the true shear stresses are made anew in
 * each step.
 */
final class TiltCoupling {
  /** A multiple of one shear strain that is added to another strain. */
  private record Link(FieldComponent shear, FieldComponent other, Field factor) {}

  private final FdGrid grid;
  private final List<FieldComponent> stresses;
  private final List<Link> links = new ArrayList<>();

  /** For each linked shear: its strain after the stress update, and its true stress before it. */
  private final Map<FieldComponent, Field> scratch = new EnumMap<>(FieldComponent.class);

  /** For each axis, the weights of the two neighbours: of a face, and then of a centre. */
  private final Map<Integer, List<Field>> weights = new HashMap<>();

  TiltCoupling(
      FdGrid grid,
      List<FieldComponent> stresses,
      FdCoefficients coefficients,
      Set<Axis> varies,
      Allocator memory) {
    this.grid = grid;
    this.stresses = stresses;
    for (int a = 0; a < 3; a++) {
      int plane = a;
      int u = (a + 1) % 3;
      int v = (a + 2) % 3;
      if (!varies.contains(FdGrid.AXES.get(u)) || !varies.contains(FdGrid.AXES.get(v))) {
        continue;
      }
      // The normal has components along both axes of this plane.
      for (int i = 0; i < 3; i++) {
        int normal = i;
        link(
            FieldComponent.shear(plane),
            FieldComponent.stress(i, i),
            coefficients,
            cell -> cell.laminate().toNormal(normal, plane));
      }
      int first = Math.min(u, v);
      int second = Math.max(u, v);
      link(
          FieldComponent.shear(first),
          FieldComponent.shear(second),
          coefficients,
          cell -> cell.laminate().toShear(second, first));
      weights.computeIfAbsent(u, axis -> weights(axis, memory));
      weights.computeIfAbsent(v, axis -> weights(axis, memory));
    }
    Shape volume = grid.shape(grid.box(), grid.stencil().radius());
    links.forEach(link ->
        scratch.computeIfAbsent(link.shear, shear -> memory.allocate("tilt." + shear, volume)));
  }

  private void link(
      FieldComponent shear,
      FieldComponent other,
      FdCoefficients coefficients,
      ToDoubleFunction<BackusCell> factor) {
    if (stresses.contains(other)) {
      links.add(
          new Link(
              shear,
              other,
              coefficients.add("tilt." + other + "." + shear, other.stagger(), 1, factor)));
    }
  }

  /**
   * The field that the stress update puts a shear strain in, and that forces take the stress from.
   */
  Optional<Field> scratch(FieldComponent shear) {
    return Optional.ofNullable(scratch.get(shear));
  }

  /** What the shear strains of a step add to the other strains. */
  Map<FieldComponent, Expr> addedStrains() {
    Map<FieldComponent, Expr> added = new EnumMap<>(FieldComponent.class);
    for (Link link : links) {
      Field strain = Objects.requireNonNull(scratch.get(link.shear));
      Expr mean = mean(link.shear.stagger(), link.other.stagger(), at -> at.apply(strain));
      added.merge(link.other, link.factor.times(mean), Expr::plus);
    }
    return added;
  }

  /** Makes the true shear stresses from the fields of stress. */
  GridKernel trueStresses(Function<FieldComponent, Field> stress) {
    GridKernel.Builder kernel = GridKernel.over("shear.tilt", grid.box());
    scratch.forEach((shear, field) -> {
      Expr sum = stress.apply(shear);
      for (Stagger stagger : Stagger.values()) {
        List<Link> there =
            links.stream()
                .filter(link -> link.shear == shear && link.other.stagger() == stagger)
                .toList();
        if (!there.isEmpty()) {
          sum =
              sum.plus(
                  mean(
                      stagger,
                      shear.stagger(),
                      at ->
                          there.stream()
                              .map(link ->
                                  at.apply(link.factor).times(at.apply(stress.apply(link.other))))
                              .reduce(Expr::plus)
                              .orElseThrow()));
        }
      }
      kernel.set(field, sum);
    });
    return kernel.build();
  }

  /** The mean of a value over the four points of one stagger around a point of another. */
  private Expr mean(Stagger from, Stagger to, Function<Function<Field, Expr>, Expr> value) {
    int[] axes = IntStream.range(0, 3).filter(a -> from.onFace(a) != to.onFace(a)).toArray();
    return pair(
        axes[1],
        to,
        outer ->
            pair(
                axes[0],
                to,
                inner -> {
                  int[] by = new int[3];
                  by[axes[0]] = inner;
                  by[axes[1]] = outer;
                  return value.apply(field -> new Expr.Neighbour(field, by[0], by[1], by[2]));
                }));
  }

  private Expr pair(int axis, Stagger to, IntFunction<Expr> at) {
    List<Field> both = Objects.requireNonNull(weights.get(axis));
    return to.onFace(axis)
        ? at.apply(-1).times(both.get(0)).plus(at.apply(0).times(both.get(1)))
        : at.apply(0).times(both.get(2)).plus(at.apply(1).times(both.get(3)));
  }

  private List<Field> weights(int axis, Allocator memory) {
    return IntStream.range(0, 4)
        .mapToObj(n ->
            memory.profile(
                "tilt.mean" + axis + n,
                grid.box(),
                axis,
                i -> weight(axis, n < 2, i, i + n % 2 - (n < 2 ? 1 : 0))))
        .toList();
  }

  /** Either mean is the other's transpose, with each point weighed by its length. */
  private double weight(int axis, boolean face, int index, int neighbour) {
    FdAxis points = grid.axis(axis);
    int between = face ? index : neighbour;
    // The difference at a free surface, or where a fluid may slide, is no strain.
    if (points.isSlabEnd(between)) {
      return 0;
    }
    Mapping mapping = grid.mapping(axis);
    double own = points.weight(face, index) * mapping.width(face, index);
    return Math.sqrt(points.weight(!face, neighbour) * mapping.width(!face, neighbour) / own) / 2;
  }
}
