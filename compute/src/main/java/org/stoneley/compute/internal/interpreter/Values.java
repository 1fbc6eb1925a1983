package org.stoneley.compute.internal.interpreter;

import java.util.IdentityHashMap;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import org.stoneley.compute.internal.kernel.Expr;
import org.stoneley.compute.internal.kernel.Field;

/**
 * The interpreter's evaluator of a kernel's expressions, at a run of places: the points of a row,
 * or the nodes of an element.
 */
final class Values {
  private final int places;
  private final Function<Expr, IntToDoubleFunction> reader;
  private final IdentityHashMap<Expr, float[]> known = new IdentityHashMap<>();

  /** The reader finds a value that lies in memory, at each place. */
  Values(int places, Function<Expr, IntToDoubleFunction> reader) {
    this.places = places;
    this.reader = reader;
  }

  float[] of(Expr expr) {
    float[] values = known.get(expr);
    if (values == null) {
      IntToDoubleFunction rule =
          rule(expr, expr.operands().stream().map(this::of).toArray(float[][]::new));
      values = new float[places];
      for (int i = 0; i < places; i++) {
        values[i] = (float) rule.applyAsDouble(i);
      }
      known.put(expr, values);
    }
    return values;
  }

  /** The arithmetic is in floats, which a double then carries exactly. */
  private IntToDoubleFunction rule(Expr expr, float[][] in) {
    return switch (expr) {
      case Expr.MultiplyAdd _ -> i -> Math.fma(in[0][i], in[1][i], in[2][i]);
      case Expr.Sum _ -> i -> in[0][i] + in[1][i];
      case Expr.Difference _ -> i -> in[0][i] - in[1][i];
      case Expr.Product _ -> i -> in[0][i] * in[1][i];
      case Expr.Maximum _ -> i -> Math.max(in[0][i], in[1][i]);
      case Expr.Constant constant -> _ -> constant.value();
      case Expr.Neighbour _, Field _, Expr.Slot _ -> reader.apply(expr);
    };
  }
}
