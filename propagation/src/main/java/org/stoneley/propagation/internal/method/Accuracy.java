package org.stoneley.propagation.internal.method;

import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalInt;

/**
 * What the user asks of a method's planner. The tolerance is the relative misfit to the true
 * seismograms that the user accepts. The spacing, order, time step and thickness of the absorbing
 * layers are present only where the user fixed them, and the planner chooses the rest.
 *
 * @param refinement how this plan departs from the first one that the tolerance gives
 */
public record Accuracy(
    double tolerance,
    OptionalDouble spacing,
    OptionalInt order,
    OptionalDouble timeStep,
    OptionalInt absorbingPoints,
    Decomposition decomposition,
    Refinement refinement) {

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
      OptionalInt absorbingPoints,
      Decomposition decomposition) {
    this(tolerance, spacing, order, timeStep, absorbingPoints, decomposition, Refinement.NONE);
  }

  public Accuracy(
      double tolerance,
      OptionalDouble spacing,
      OptionalInt order,
      OptionalDouble timeStep,
      OptionalInt absorbingPoints) {
    this(tolerance, spacing, order, timeStep, absorbingPoints, Decomposition.GLOBAL);
  }

  public Accuracy with(Refinement other) {
    return new Accuracy(tolerance, spacing, order, timeStep, absorbingPoints, decomposition, other);
  }

  public Accuracy withTolerance(double other) {
    return new Accuracy(
        other, spacing, order, timeStep, absorbingPoints, decomposition, refinement);
  }

  /** Whether the user has chosen the spacing, the order or the time step. */
  public boolean fixesResolution() {
    return spacing.isPresent() || order.isPresent() || timeStep.isPresent();
  }

  /** The misfit that a planner's estimates aim at: the tolerance, as refinement changes it. */
  public double target() {
    return Math.min(0.5, tolerance * refinement.errorScale());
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
