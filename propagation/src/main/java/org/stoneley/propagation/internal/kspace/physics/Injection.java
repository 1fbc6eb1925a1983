package org.stoneley.propagation.internal.kspace.physics;

import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Scatter;

/**
 * A source as the k-space solver takes it: weighted signals at listed grid points, in each of the
 * first steps.
 *
 * @param velocity the axis of the velocity that it drives, in m/s; or null for density, in kg/m³
 * @param local whether a term is a strain or an impulse a volume, which the density at its point
 *     multiplies or divides
 * @param within gives the terms inside a box of the grid
 */
public record Injection(
    @Nullable Axis velocity, Mode mode, boolean local, int steps, Function<Box, Terms> within) {

  /** How the values enter. */
  public enum Mode {
    /** They replace the field. No two terms share a point. */
    SET,
    ADD,
    /** They are filtered by cos(c k dt / 2) and added, which corrects for the step's length. */
    ADD_CORRECTED
  }

  /**
   * Some of a source's terms.
   *
   * @param row gives the value of each signal at a step
   */
  public record Terms(List<Scatter.Term> terms, int signals, IntFunction<float[]> row) {}
}
