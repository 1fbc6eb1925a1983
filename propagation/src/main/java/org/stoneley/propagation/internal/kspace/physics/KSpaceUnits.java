package org.stoneley.propagation.internal.kspace.physics;

/**
 * The SI values of the k-space solver's scaled units, in which the reference speed, a typical
 * density and the time step are 1.
 */
public record KSpaceUnits(double pressure, double speed, double density) {
  KSpaceUnits(KSpaceDiscretization discretization, double pressure) {
    this(
        pressure, discretization.grid().referenceSpeed(), discretization.medium().typicalDensity());
  }

  public double velocity() {
    return pressure / (density * speed);
  }

  /** The change of density that goes with a unit of pressure. */
  double compression() {
    return pressure / (speed * speed);
  }

  double mach() {
    return velocity() / speed;
  }
}
