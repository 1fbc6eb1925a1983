package org.stoneley.compute.internal.kernel;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * A float32 value at each point of a grid, or at each node of an element.
 *
 * <p>Every back end rounds as written, without reordering, and fuses only a {@link MultiplyAdd}.
 * That is what makes results equal to the bit. Equal subexpressions are computed once.
 */
public sealed interface Expr
    permits Field,
        Expr.Constant,
        Expr.Neighbour,
        Expr.Slot,
        Expr.Sum,
        Expr.Difference,
        Expr.Product,
        Expr.MultiplyAdd,
        Expr.Maximum {

  /** The same number everywhere. */
  record Constant(float value) implements Expr {}

  /** A field's value at a fixed offset from the point. */
  record Neighbour(Field field, int dx, int dy, int dz) implements Expr {}

  /** The slot of an element's array that node (i, j, k) finds at {@link #index}. */
  record Slot(ElementArray array, int first, int di, int dj, int dk) implements Expr {
    public int index(int i, int j, int k) {
      return first + di * i + dj * j + dk * k;
    }
  }

  /** {@code a + b}. */
  record Sum(Expr a, Expr b) implements Expr {}

  /** {@code a - b}. */
  record Difference(Expr a, Expr b) implements Expr {}

  /** {@code a * b}. */
  record Product(Expr a, Expr b) implements Expr {}

  /** {@code a * b + c}, rounded once. */
  record MultiplyAdd(Expr a, Expr b, Expr c) implements Expr {}

  /** The larger of a and b, or NaN if either is. */
  record Maximum(Expr a, Expr b) implements Expr {}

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

  /** All that some expressions are made from: constants, and values in memory. */
  static Set<Expr> leaves(List<Expr> roots) {
    Set<Expr> leaves = new LinkedHashSet<>();
    Set<Expr> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    Deque<Expr> pending = new ArrayDeque<>(roots);
    while (!pending.isEmpty()) {
      Expr expr = pending.pop();
      if (expr.operands().isEmpty()) {
        leaves.add(expr);
      } else if (seen.add(expr)) {
        expr.operands().reversed().forEach(pending::push);
      }
    }
    return leaves;
  }

  /** The expressions that this one combines. */
  default List<Expr> operands() {
    return switch (this) {
      case Sum(Expr a, Expr b) -> List.of(a, b);
      case Difference(Expr a, Expr b) -> List.of(a, b);
      case Product(Expr a, Expr b) -> List.of(a, b);
      case MultiplyAdd(Expr a, Expr b, Expr c) -> List.of(a, b, c);
      case Maximum(Expr a, Expr b) -> List.of(a, b);
      case Field _, Constant _, Neighbour _, Slot _ -> List.of();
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

  default Expr max(Expr other) {
    return new Maximum(this, other);
  }

  default Expr times(Expr other) {
    return new Product(this, other);
  }

  default Expr times(double factor) {
    return times(of(factor));
  }
}
