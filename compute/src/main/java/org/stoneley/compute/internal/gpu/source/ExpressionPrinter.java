package org.stoneley.compute.internal.gpu.source;

import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.stoneley.compute.internal.kernel.Expr;
import org.stoneley.compute.internal.kernel.Field;

/** Writes a kernel's expressions as GPU source: a C constant for each distinct operation. */
final class ExpressionPrinter {
  private final Parameters parameters;
  private final StringBuilder text;
  private final Function<Expr, String> reader;
  private final IdentityHashMap<Expr, String> visited = new IdentityHashMap<>();
  private final Map<String, String> names;

  /** The reader gives the C for a value that lies in memory. */
  ExpressionPrinter(Parameters parameters, StringBuilder text, Function<Expr, String> reader) {
    this(parameters, text, reader, new HashMap<>());
  }

  private ExpressionPrinter(
      Parameters parameters,
      StringBuilder text,
      Function<Expr, String> reader,
      Map<String, String> names) {
    this.names = names;
    this.parameters = parameters;
    this.text = text;
    this.reader = reader;
  }

  /** A printer for another point of the same thread, which shares the values that are equal. */
  ExpressionPrinter reading(Function<Expr, String> other) {
    return new ExpressionPrinter(parameters, text, other, names);
  }

  /** Prints what is still missing of an expression, and returns its name. */
  String of(Expr expr) {
    String name = visited.get(expr);
    if (name == null) {
      List<String> in = expr.operands().stream().map(this::of).toList();
      name =
          switch (expr) {
            case Expr.Constant(float value) -> parameters.nameOf(value);
            case Field _, Expr.Neighbour _, Expr.Slot _ -> named(reader.apply(expr));
            case Expr.Sum _ -> named(String.join(" + ", in));
            case Expr.Difference _ -> named(String.join(" - ", in));
            case Expr.Product _ -> named(String.join(" * ", in));
            case Expr.Maximum _ ->
                named("%1$s > %2$s || %1$s != %1$s ? %1$s : %2$s".formatted(in.get(0), in.get(1)));
            case Expr.MultiplyAdd _ -> named("FMA(" + String.join(", ", in) + ")");
          };
      visited.put(expr, name);
    }
    return name;
  }

  private String named(String value) {
    return names.computeIfAbsent(
        value,
        _ -> {
          String name = "v" + names.size();
          KernelText.line(text, "const float ", name, " = ", value, ";");
          return name;
        });
  }
}
