package org.stoneley.propagation.internal.run;

import java.io.Serializable;

/**
 * Names one of a case's {@link Plans}, by its method and its refinement.
 *
 * @param factor that of its {@link org.stoneley.propagation.internal.method.Refinement}
 */
public record PlanKey(String method, double factor) implements Serializable {
  public PlanKey times(double ratio) {
    return new PlanKey(method, factor * ratio);
  }
}
