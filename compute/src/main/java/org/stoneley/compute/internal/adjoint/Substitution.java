package org.stoneley.compute.internal.adjoint;

import java.util.IdentityHashMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.stoneley.compute.internal.kernel.Expr;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.GridKernel;

/** Copies expressions with other values in place of the fields that they read. */
final class Substitution {
  private final Function<Expr.Neighbour, Expr> replacement;

  /** Subexpressions that were shared stay shared. */
  private final IdentityHashMap<Expr, Expr> copies = new IdentityHashMap<>();

  Substitution(Function<Expr.Neighbour, Expr> replacement) {
    this.replacement = replacement;
  }

  /** The same kernel on other fields. */
  static GridKernel renamed(GridKernel kernel, UnaryOperator<Field> rename) {
    var copy =
        new Substitution(
            at -> new Expr.Neighbour(rename.apply(at.field()), at.dx(), at.dy(), at.dz()));
    GridKernel.Builder renamed = GridKernel.over(kernel.name(), kernel.box());
    kernel
        .assignments()
        .forEach(set -> renamed.set(rename.apply(set.target()), copy.of(set.value())));
    return renamed.build();
  }

  /** A field, or a neighbour in one. */
  static Expr.Neighbour asNeighbour(Expr leaf) {
    return leaf instanceof Field field ? new Expr.Neighbour(field, 0, 0, 0) : (Expr.Neighbour) leaf;
  }

  Expr of(Expr expr) {
    Expr copy = copies.get(expr);
    if (copy == null) {
      copy =
          switch (expr) {
            case Field _, Expr.Neighbour _ -> replacement.apply(asNeighbour(expr));
            case Expr.Constant _, Expr.Slot _ -> expr;
            case Expr.Sum(Expr a, Expr b) -> new Expr.Sum(of(a), of(b));
            case Expr.Difference(Expr a, Expr b) -> new Expr.Difference(of(a), of(b));
            case Expr.Product(Expr a, Expr b) -> new Expr.Product(of(a), of(b));
            case Expr.MultiplyAdd(Expr a, Expr b, Expr c) ->
                new Expr.MultiplyAdd(of(a), of(b), of(c));
            case Expr.Maximum(Expr a, Expr b) -> new Expr.Maximum(of(a), of(b));
          };
      copies.put(expr, copy);
    }
    return copy;
  }
}
