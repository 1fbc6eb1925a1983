package org.stoneley.waves.internal.run;

import java.io.Serializable;

/**
 * Names one of a case's plans.
 *
 * @param factor that of its {@link org.stoneley.waves.internal.method.Refinement}
 */
record PlanKey(String method, double factor) implements Serializable {
  PlanKey times(double ratio) {
    return new PlanKey(method, factor * ratio);
  }
}
