package org.stoneley.waves.internal.input;

import java.util.Map;

/** The solver table. */
public interface SolverOptions {
  static String methodNamed(String name) {
    return name;
  }

  SolverOptions overriddenBy(Map<String, Object> overrides);
}
