package org.stoneley.waves.internal.method;

import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalInt;

/** The misfit that the user accepts, and the choices taken out of the planner's hands. */
public record Accuracy(
    double tolerance,
    OptionalDouble spacing,
    OptionalInt order,
    OptionalDouble timeStep,
    OptionalInt absorbingPoints,
    Decomposition decomposition) {

  /**
   * How the method kspace shares its Fourier transforms among ranks.
   *
   * @param local whether each subdomain has its own Fourier basis
   * @param subdomains along x, y and z, or empty for the planner's choice
   */
  public record Decomposition(boolean local, OptionalInt overlap, List<Integer> subdomains) {
    public static final Decomposition GLOBAL =
        new Decomposition(false, OptionalInt.empty(), List.of());
  }

  public Accuracy(
      double tolerance,
      OptionalDouble spacing,
      OptionalInt order,
      OptionalDouble timeStep,
      OptionalInt absorbingPoints) {
    this(tolerance, spacing, order, timeStep, absorbingPoints, Decomposition.GLOBAL);
  }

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
