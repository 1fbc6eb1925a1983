package org.stoneley.compute.internal.kernel;

import java.util.List;

/**
 * A float32 value at each point of a grid.
 *
 * <p>Every back end rounds as written, without reordering, and fuses only a {@link MultiplyAdd}.
 * That is what makes results equal to the bit. Equal subexpressions are computed once.
 */
public sealed interface Expr
    permits Field,
        Expr.Constant,
        Expr.Neighbour,
        Expr.Sum,
        Expr.Difference,
        Expr.Product,
        Expr.MultiplyAdd {

  /** The same number everywhere. */
  record Constant(float value) implements Expr {}

  /** A field's value at a fixed offset from the point. */
  record Neighbour(Field field, int dx, int dy, int dz) implements Expr {}

  /** {@code a + b}. */
  record Sum(Expr a, Expr b) implements Expr {}

  /** {@code a - b}. */
  record Difference(Expr a, Expr b) implements Expr {}

  /** {@code a * b}. */
  record Product(Expr a, Expr b) implements Expr {}

  /** {@code a * b + c}, rounded once. */
  record MultiplyAdd(Expr a, Expr b, Expr c) implements Expr {}

  static Expr of(double value) {
    return new Constant((float) value);
  }

  /** The terms added from left to right. */
  static Expr sum(Expr first, Expr... rest) {
    Expr total = first;
    for (Expr term : rest) {
      total = total.plus(term);
    }
    return total;
  }

  /** The expressions that this one combines. */
  default List<Expr> operands() {
    return switch (this) {
      case Sum(Expr a, Expr b) -> List.of(a, b);
      case Difference(Expr a, Expr b) -> List.of(a, b);
      case Product(Expr a, Expr b) -> List.of(a, b);
      case MultiplyAdd(Expr a, Expr b, Expr c) -> List.of(a, b, c);
      case Field _, Constant _, Neighbour _ -> List.of();
    };
  }

  /** The sum, fused with a product on either side. */
  default Expr plus(Expr other) {
    if (other instanceof Product(Expr a, Expr b)) {
      return new MultiplyAdd(a, b, this);
    }
    return this instanceof Product(Expr a, Expr b)
        ? new MultiplyAdd(a, b, other)
        : new Sum(this, other);
  }

  default Expr minus(Expr other) {
    return new Difference(this, other);
  }

  default Expr times(Expr other) {
    return new Product(this, other);
  }

  default Expr times(double factor) {
    return times(of(factor));
  }
}
