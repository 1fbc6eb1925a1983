package org.stoneley.compute.internal.gpu.source;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.GridKernel;

/** The parameter list of a GPU kernel whose source is being generated, with the values to pass. */
final class Parameters {
  private final List<String> declarations = new ArrayList<>();
  private final List<Object> values = new ArrayList<>();
  private final Map<Object, String> names = new HashMap<>();
  private boolean stepped;

  /** The C for {@link GridKernel#flush}. */
  static String flush(String value) {
    return "(" + value + " + " + GridKernel.FLUSH_BIAS + "f) - " + GridKernel.FLUSH_BIAS + "f";
  }

  /** Parameters for a kernel that uses {@code step}, the number of its step. */
  static Parameters stepped() {
    Parameters parameters =
        new Parameters().add("turn", 0).add("turns", new KernelSource.StepNumbers());
    parameters.stepped = true;
    return parameters;
  }

  /** Adds a number, or a field or an array that is only read. */
  Parameters add(String name, Object value) {
    String type =
        switch (value) {
          case Integer _ -> "const int";
          case Long _ -> "const i64";
          case Float _ -> "const float";
          case int[] _, KernelSource.StepNumbers _ -> "BUFFER(const int)";
          case long[] _ -> "BUFFER(const i64)";
          // Threads pass values through some, so none is restricted.
          case KernelSource.Workspace _ -> "GLOBAL float *";
          default -> "BUFFER(const float)";
        };
    return declare(type, name, value);
  }

  Parameters output(String name, Field field) {
    names.put(field, name);
    return declare("BUFFER(float)", name, field);
  }

  void output(Field field) {
    output("out" + names.size(), field);
  }

  /** The name of a field, an array or a constant, which is added if it is new. */
  String nameOf(Object value) {
    String name = names.get(value);
    if (name == null) {
      name = (value instanceof Field ? "f" : "c") + names.size();
      names.put(value, name);
      add(name, value);
    }
    return name;
  }

  KernelSource source(String body, int blocks, int threads) {
    String step = stepped ? "const int step = turn < 0 ? turns[~turn] : turn;\n" : "";
    String head =
        "KERNEL("
            + threads
            + ") "
            + Preludes.ENTRY
            + "(\n    "
            + String.join(",\n    ", declarations);
    return new KernelSource(
        head + ") {\n" + (step + body).indent(2) + "}\n",
        List.copyOf(values),
        blocks,
        threads,
        stepped);
  }

  private Parameters declare(String type, String name, Object value) {
    declarations.add(type + " " + name);
    values.add(value);
    return this;
  }
}
