package org.stoneley.compute.internal.adjoint;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.compute.internal.adjoint.LinearForm.Node;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Expr;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.GridKernel;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.compute.internal.kernel.Shape;

/**
 * The transpose of a grid kernel, as kernels on the dual fields.
 *
 * <p>A term {@code c D(u)} with a coefficient c and a stencil D has the transpose {@code Dᵀ(c ū)},
 * which reads the neighbours of a product. So a first kernel puts each such product in scratch, and
 * a second applies the mirrored stencils. The scratch is zero outside the forward kernel's box,
 * which makes the transpose exact at the edge of an absorbing layer too.
 */
final class GridTranspose {
  /** A stencil reads a field at an offset, with a weight and perhaps with a coefficient. */
  private record Tap(int stencil, Expr.Neighbour read, double weight, @Nullable Expr factor) {}

  private final LinearForm form;
  private final DerivedFields fields;
  private final Box box;

  /** What each stencil's transpose is applied to. */
  private final List<Expr> products = new ArrayList<>();

  private final Map<Field, List<Tap>> taps = new LinkedHashMap<>();

  /**
   * Each dual's new value from the terms that read only the point itself, where that changes it.
   */
  private final Map<Field, WeightedSum> pointwise = new LinkedHashMap<>();

  private GridTranspose(LinearForm form, DerivedFields fields) {
    this.form = form;
    this.fields = fields;
    box = form.kernel().box();
    form.results().keySet().forEach(target -> pointwise.put(target, new WeightedSum()));
    form.adjoints(fields::dual).forEach(this::take);
    pointwise.entrySet().removeIf(entry -> entry.getValue().is(fields.dual(entry.getKey())));
  }

  static List<Kernel> of(LinearForm form, DerivedFields fields) {
    return new GridTranspose(form, fields).kernels();
  }

  private void take(Node node, WeightedSum adjoint) {
    if (form.isStencil(node)) {
      collect(node, 1, null);
      products.add(adjoint.build());
    } else if (node.leaf != null) {
      pointwise.computeIfAbsent(node.leaf.field(), this::unchanged).addAll(adjoint);
    }
  }

  private WeightedSum unchanged(Field field) {
    WeightedSum sum = new WeightedSum();
    sum.add(1, fields.dual(field));
    return sum;
  }

  private void collect(Node node, double weight, @Nullable Expr factor) {
    if (node.leaf != null) {
      taps.computeIfAbsent(node.leaf.field(), _ -> new ArrayList<>())
          .add(new Tap(products.size(), node.leaf, weight, factor));
    }
    for (LinearForm.Edge edge : node.edges) {
      if (edge.factor() instanceof Expr.Constant(float constant)) {
        collect(edge.input(), weight * constant, factor);
      } else {
        collect(edge.input(), weight, factor == null ? edge.factor() : factor.times(edge.factor()));
      }
    }
  }

  private List<Kernel> kernels() {
    String name = form.kernel().name() + ".adjoint";
    Shape shape = scratchShape();
    GridKernel.Builder first = GridKernel.over(name + ".products", box);
    for (int n = 0; n < products.size(); n++) {
      first.set(fields.scratch(shape, n), products.get(n));
    }
    // Where both kernels would update one field, the second does it alone, and saves a store.
    boolean deferred =
        pointwise.keySet().stream().anyMatch(taps::containsKey)
            && taps.keySet().stream().allMatch(field -> reached(field).equals(box));
    Map<Box, GridKernel.Builder> second = new LinkedHashMap<>();
    for (Field field : taps.keySet()) {
      WeightedSum before = deferred ? pointwise.remove(field) : null;
      Expr start = before == null ? fields.dual(field) : before.build();
      second
          .computeIfAbsent(reached(field), points -> GridKernel.over(name, points))
          .set(fields.dual(field), start.plus(mirrored(field, shape)));
    }
    GridKernel.Builder rest = deferred ? Objects.requireNonNull(second.get(box)) : first;
    pointwise.forEach((field, sum) -> rest.set(fields.dual(field), sum.build()));
    return Stream.concat(Stream.of(first), second.values().stream())
        .map(GridKernel.Builder::build)
        .filter(kernel -> !kernel.assignments().isEmpty())
        .<Kernel>map(kernel -> kernel)
        .toList();
  }

  private List<Tap> tapsOf(Field field) {
    return Objects.requireNonNull(taps.get(field));
  }

  /** The points of a field that the forward stencils read. Its halo holds no unknowns. */
  private Box reached(Field field) {
    return tapsOf(field).stream()
        .map(tap -> moved(box, tap.read, 1))
        .reduce(box, Box::hull)
        .overlap(field.shape().box());
  }

  private Shape scratchShape() {
    Shape bare =
        new Shape(box, 0, form.kernel().assignments().getFirst().target().shape().varies());
    int halo = 0;
    for (Field field : taps.keySet()) {
      Box points = reached(field);
      for (Tap tap : tapsOf(field)) {
        halo = Math.max(halo, DerivedFields.overhang(moved(points, tap.read, -1), bare));
      }
    }
    return new Shape(box, halo, bare.varies());
  }

  /** What the stencils give back to a field that they read. */
  private Expr mirrored(Field field, Shape scratch) {
    Box points = reached(field);
    WeightedSum sum = new WeightedSum();
    for (Tap tap : tapsOf(field)) {
      Expr product =
          back(new Expr.Neighbour(fields.scratch(scratch, tap.stencil), 0, 0, 0), tap.read);
      if (tap.factor != null) {
        var shift = new Substitution(at -> readable(back(at, tap.read), points));
        product = product.times(shift.of(tap.factor));
      }
      sum.add(tap.weight, product);
    }
    return sum.build();
  }

  private Expr readable(Expr.Neighbour at, Box points) {
    return new Expr.Neighbour(
        fields.readable(at.field(), moved(points, at, 1)), at.dx(), at.dy(), at.dz());
  }

  /** A value as it is seen from the point that a tap reads. */
  private static Expr.Neighbour back(Expr.Neighbour at, Expr.Neighbour tap) {
    return new Expr.Neighbour(
        at.field(), at.dx() - tap.dx(), at.dy() - tap.dy(), at.dz() - tap.dz());
  }

  private static Box moved(Box box, Expr.Neighbour by, int sign) {
    return new Box(
        box.x0() + sign * by.dx(),
        box.x1() + sign * by.dx(),
        box.y0() + sign * by.dy(),
        box.y1() + sign * by.dy(),
        box.z0() + sign * by.dz(),
        box.z1() + sign * by.dz());
  }
}
