package org.stoneley.waves.internal.method;

import java.util.OptionalDouble;
import java.util.OptionalInt;

/** The misfit that the user accepts, and the choices taken out of the planner's hands. */
public record Accuracy(
    double tolerance,
    OptionalDouble spacing,
    OptionalInt order,
    OptionalDouble timeStep,
    OptionalInt absorbingPoints) {

  /** Leaves every choice to the planner. */
  public static Accuracy of(double tolerance) {
    return new Accuracy(
        tolerance,
        OptionalDouble.empty(),
        OptionalInt.empty(),
        OptionalDouble.empty(),
        OptionalInt.empty());
  }
}
