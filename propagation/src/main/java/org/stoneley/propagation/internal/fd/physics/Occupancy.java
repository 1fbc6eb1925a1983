package org.stoneley.propagation.internal.fd.physics;

import org.stoneley.propagation.internal.fd.medium.SeabedDistance;

/**
 * The weight with which a finite-difference point belongs to the fluid's or the solid's wavefield
 * in an {@link ImmersedSeabed}, by its distance d inside that side.
 *
 * <p>The weight is a step about a cell wide, with an exponential tail outside that keeps the CFL
 * limit finite. It overshoots inside, so that its first two moments are nearly those of a sharp
 * step: sums with it integrate smooth fields to third order, and no weight is negative. The
 * constants minimise the error of a Scholte wave's speed over dips, for a given CFL limit.
 */
public enum Occupancy {
  /** There is one wavefield. */
  WHOLE,
  SOLID,
  FLUID;

  /** Points with less are left out. */
  private static final double LEAST = 1e-6;

  /** How much steeper than its tails the step's middle is, for the weights of space and of mass. */
  private static final double STEEPENING = 0.4;

  private static final double MASS_STEEPENING = 0.13;

  /** The weight of the terms with a derivative in space, at a distance in cells into the solid. */
  public double share(double intoSolid) {
    return this == WHOLE ? 1 : step(this == SOLID ? intoSolid : -intoSolid, STEEPENING);
  }

  /** What multiplies a buoyancy. A fluid's field is its flux: its velocity times its share. */
  double ofBuoyancy(double intoSolid) {
    return this == SOLID ? perMass(intoSolid) : share(intoSolid);
  }

  /** What multiplies a modulus. A solid's field is its stress times its share. */
  double ofModulus(double intoSolid) {
    return this == FLUID ? perMass(-intoSolid) : share(intoSolid);
  }

  private static double perMass(double inside) {
    double mass = step(inside, MASS_STEEPENING);
    return mass < LEAST ? 0 : 1 / mass;
  }

  private static double step(double inside, double steepening) {
    if (Math.abs(inside) >= SeabedDistance.FAR) {
      return inside > 0 ? 1 : 0;
    }
    double s = inside - 0.25;
    double rise = 1 / (1 + StrictMath.exp(-2.85 * s - steepening * StrictMath.tanh(2 * s)));
    return Math.max(0, rise + 0.37 * bell(inside, 0.94, 0.4) - 0.12 * bell(inside, 1.58, 0.8));
  }

  private static double bell(double x, double mean, double sigma) {
    double s = (x - mean) / sigma;
    return StrictMath.exp(-s * s / 2) / (sigma * Math.sqrt(2 * Math.PI));
  }
}
