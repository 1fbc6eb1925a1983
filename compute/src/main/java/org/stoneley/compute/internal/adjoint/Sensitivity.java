package org.stoneley.compute.internal.adjoint;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.stoneley.compute.internal.adjoint.LinearForm.Node;
import org.stoneley.compute.internal.kernel.Expr;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.GridKernel;
import org.stoneley.compute.internal.kernel.Kernel;

/**
 * How a grid kernel depends on its varied coefficients. Each of those multiplies some operand, such
 * as a strain, and the operands are all that a Born step or a gradient needs of the forward field.
 */
final class Sensitivity {
  private final LinearForm form;
  private final Map<Node, Field> operands = new LinkedHashMap<>();

  /** Takes a field for each operand from a supplier. */
  Sensitivity(LinearForm form, Supplier<Field> frame) {
    this.form = form;
    for (Node node : form.nodes()) {
      for (LinearForm.Edge edge : node.edges) {
        if (form.variedIn(edge).isPresent() && !operands.containsKey(edge.input())) {
          operands.put(edge.input(), frame.get());
        }
      }
    }
  }

  /** The forward kernel, which also keeps its operands. Its other results keep their bits. */
  GridKernel keeping() {
    GridKernel kernel = form.kernel();
    if (operands.isEmpty()) {
      return kernel;
    }
    List<GridKernel.Assignment> all = new ArrayList<>(kernel.assignments());
    operands.forEach((node, field) -> all.add(new GridKernel.Assignment(field, node.expr)));
    return new GridKernel(kernel.name() + ".keeping", kernel.box(), all);
  }

  /** Adds to the dual fields what changes of the coefficients add to the kernel's results. */
  List<Kernel> scattering(UnaryOperator<Field> dual, UnaryOperator<Field> change) {
    Map<Node, WeightedSum> tangents = new HashMap<>();
    for (Node node : form.nodes()) {
      for (LinearForm.Edge edge : node.edges) {
        WeightedSum below = tangents.get(edge.input());
        if (below != null) {
          tangents
              .computeIfAbsent(node, _ -> new WeightedSum())
              .add(below.asTerm().times(edge.factor()));
        }
        form.variedIn(edge)
            .ifPresent(coefficient ->
                tangents
                    .computeIfAbsent(node, _ -> new WeightedSum())
                    .add(1, change.apply(coefficient).times(operand(edge))));
      }
    }
    GridKernel.Builder kernel = builder("born");
    form.results()
        .forEach((target, result) -> {
          WeightedSum tangent = tangents.get(result);
          if (tangent != null) {
            kernel.add(dual.apply(target), tangent.build());
          }
        });
    return unlessEmpty(kernel);
  }

  /**
   * The transpose of {@link #scattering}. It also sums the squares of each coefficient's operands.
   */
  List<Kernel> correlation(
      UnaryOperator<Field> dual, UnaryOperator<Field> gradient, UnaryOperator<Field> energy) {
    Map<Field, WeightedSum> sums = new LinkedHashMap<>();
    Map<Field, Set<Field>> seen = new HashMap<>();
    form.adjoints(dual)
        .forEach((node, adjoint) -> {
          for (LinearForm.Edge edge : node.edges) {
            form.variedIn(edge)
                .ifPresent(coefficient -> {
                  sums.computeIfAbsent(coefficient, _ -> new WeightedSum())
                      .add(adjoint.asTerm().times(operand(edge)));
                  seen.computeIfAbsent(coefficient, _ -> new LinkedHashSet<>()).add(operand(edge));
                });
          }
        });
    GridKernel.Builder kernel = builder("gradient");
    sums.forEach((coefficient, sum) -> {
      kernel.add(gradient.apply(coefficient), sum.build());
      Expr squares = energy.apply(coefficient);
      for (Field operand : Objects.requireNonNull(seen.get(coefficient))) {
        squares = squares.plus(operand.times(operand));
      }
      kernel.set(energy.apply(coefficient), squares);
    });
    return unlessEmpty(kernel);
  }

  private Field operand(LinearForm.Edge edge) {
    return Objects.requireNonNull(operands.get(edge.input()));
  }

  private GridKernel.Builder builder(String role) {
    return GridKernel.over(form.kernel().name() + "." + role, form.kernel().box());
  }

  private List<Kernel> unlessEmpty(GridKernel.Builder kernel) {
    return operands.isEmpty() ? List.of() : List.of(kernel.build());
  }
}
