package org.stoneley.compute.internal.gpu.source;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.GridKernel;

/** The parameters of a kernel that is being printed, with their values. */
final class Parameters {
  private final List<String> declarations = new ArrayList<>();
  private final List<Object> values = new ArrayList<>();
  private final Map<Object, String> names = new HashMap<>();
  private boolean stepped;

  /** The C for {@link GridKernel#flush}. */
  static String flush(String value) {
    return "(" + value + " + " + GridKernel.FLUSH_BIAS + "f) - " + GridKernel.FLUSH_BIAS + "f";
  }

  /** Parameters of which the first is {@code step}. */
  static Parameters stepped() {
    Parameters parameters = new Parameters().add("step", 0);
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
          case int[] _ -> "BUFFER(const int)";
          case long[] _ -> "BUFFER(const i64)";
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

  /** Adds memory through which the threads of a block pass values, so it cannot be restricted. */
  void workspace(String name, int floats) {
    declare("GLOBAL float *", name, new float[floats]);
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

  Source source(String body, int blocks, int threads) {
    String head =
        "KERNEL("
            + threads
            + ") "
            + Preludes.ENTRY
            + "(\n    "
            + String.join(",\n    ", declarations);
    return new Source(
        head + ") {\n" + body.indent(2) + "}\n", List.copyOf(values), blocks, threads, stepped);
  }

  private Parameters declare(String type, String name, Object value) {
    declarations.add(type + " " + name);
    values.add(value);
    return this;
  }
}
