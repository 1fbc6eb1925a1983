package org.stoneley.propagation.internal.kspace.physics;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The fluid on the k-space grid, in SI units: its sound speed, density, nonlinearity and
 * absorption.
 *
 * @param staggeredDensity the density at the velocities along x, y and z
 * @param typicalDensity any density of the right size, to keep the fields near 1
 * @param nonlinearity B/A, or null for the linear equations
 * @param parity -1 in the mirror image above a free surface, where pressure has the other sign
 */
public record KSpaceMedium(
    GridValues speed,
    GridValues density,
    List<GridValues> staggeredDensity,
    double typicalDensity,
    @Nullable GridValues nonlinearity,
    GridValues parity,
    @Nullable Absorption absorption) {

  /** How a fluid loses energy. */
  public sealed interface Absorption permits PowerLaw, RelaxationLoss {}

  /**
   * k-Wave's absorption of {@code coefficient} dB/(MHz^y cm), and its dispersion, by fractional
   * Laplacians (Treeby and Cox 2010). The medium's speed is that at zero frequency if y is over 1,
   * and at infinite frequency if it is under.
   */
  public record PowerLaw(GridValues coefficient, double power) implements Absorption {

    /** From dB/(MHz^y cm) to Np/((rad/s)^y m). */
    public static double nepers(double decibels, double power) {
      return decibels * 100 * StrictMath.log(10) / 20 * StrictMath.pow(2e6 * Math.PI, -power);
    }

    /** At a power of 2 there is no dispersion, and the loss needs no transform. */
    boolean isViscous() {
      return power == 2;
    }
  }
}
