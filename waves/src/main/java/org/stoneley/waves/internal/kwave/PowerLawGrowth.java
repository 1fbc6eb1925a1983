package org.stoneley.waves.internal.kwave;

import static org.stoneley.base.internal.Numbers.show;

import java.io.Serializable;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.parallel.Communicator;
import org.stoneley.propagation.internal.kspace.physics.KSpaceGrid;
import org.stoneley.propagation.internal.kspace.physics.KSpaceMedium;

/**
 * Refuses a file whose power law would blow the run up, by von Neumann's analysis of its most
 * absorbing fluid. k-Wave's dispersion grows as tan(πy/2). Just under a power of 1 it makes the
 * modulus negative, which no step can mend, and just over 1 it takes waves past the CFL limit.
 */
final class PowerLawGrowth {
  /** Growth by this factor lifts float32's rounding to the size of the signal. */
  private static final double RUINOUS = 1e7;

  private static final int WAVENUMBERS = 2000;

  /** The strength is the absorption, in Np/((rad/s)^y m), times the speed to the y. */
  private record Fluid(double strength, double speed) implements Serializable {}

  private PowerLawGrowth() {}

  /** Collective. Each rank reads its own points. */
  static void check(Input input, Box own, Communicator ranks) {
    if (!(input.discretization.medium().absorption() instanceof KSpaceMedium.PowerLaw law)) {
      return;
    }
    Fluid fluid =
        ranks.reduceObjects(
            strongest(input.discretization.medium(), law, own),
            (a, b) -> b.strength > a.strength ? b : a);
    KSpaceGrid grid = input.discretization.grid();
    double longest = 0;
    double squares = 0;
    for (Axis axis : input.shape.axes()) {
      longest = Math.max(longest, grid.box().size(axis) * grid.spacing(axis));
      squares += Math.pow(Math.PI / grid.spacing(axis), 2);
    }
    double least = 2 * Math.PI / longest;
    double y = law.power();
    double growth = 1;
    boolean negative = false;
    for (int n = 0; n <= WAVENUMBERS; n++) {
      double k = least * Math.pow(Math.sqrt(squares) / least, (double) n / WAVENUMBERS);
      double turn =
          2
              * fluid.speed
              / grid.referenceSpeed()
              * Math.sin(grid.referenceSpeed() * k * grid.step() / 2);
      double tangent = 2 * fluid.strength * Math.pow(k, y - 1);
      double modulus = 1 - tangent * Math.tan(Math.PI * y / 2);
      double viscosity = tangent / (fluid.speed * k * grid.step());
      // A step that is too long without the loss is not the power's fault.
      if (turn * turn <= 4) {
        growth = Math.max(growth, largestRoot(turn * turn * modulus, turn * turn * viscosity));
        negative |= modulus < 0;
      }
    }
    if (input.steps * Math.log(growth) > Math.log(RUINOUS)) {
      throw input.file.refusal(
          "with an alpha_power of %s the waves would grow %s times in each step: %s. Use a power further from %s, such as %s, or a case file, where a power of 1 works."
              .formatted(
                  show(y),
                  show(growth, 4),
                  negative
                      ? "its dispersion, which goes as tan(pi y / 2), makes the bulk modulus negative at any dt"
                      : "its loss and dispersion need a smaller dt",
                  y < 2 ? 1 : 3,
                  y < 2 ? 1.1 : 2));
    }
  }

  /** The magnitude of the larger root of {@code (z - 1)² + stiffness z + damping (z - 1)}. */
  private static double largestRoot(double stiffness, double damping) {
    double half = (stiffness + damping) / 2 - 1;
    double discriminant = half * half - (1 - damping);
    return discriminant < 0 ? Math.sqrt(1 - damping) : Math.abs(half) + Math.sqrt(discriminant);
  }

  private static Fluid strongest(KSpaceMedium medium, KSpaceMedium.PowerLaw law, Box own) {
    boolean uniform = medium.speed().varies().isEmpty() && law.coefficient().varies().isEmpty();
    Box part = uniform ? Box.of(1, 1, 1) : own;
    float[] decibels = new float[part.size(Axis.X) * part.size(Axis.Y)];
    float[] speeds = new float[decibels.length];
    double unit = KSpaceMedium.PowerLaw.nepers(1, law.power());
    Fluid strongest = new Fluid(0, 1);
    float decibelsThere = 0;
    for (int z = part.z0(); decibels.length > 0 && z < part.z1(); z++) {
      law.coefficient().read(part.with(Axis.Z, z, z + 1), decibels);
      medium.speed().read(part.with(Axis.Z, z, z + 1), speeds);
      for (int i = 0; i < speeds.length; i++) {
        if (decibels[i] > decibelsThere || speeds[i] > strongest.speed) {
          double strength = unit * decibels[i] * Math.pow(speeds[i], law.power());
          if (strength > strongest.strength) {
            strongest = new Fluid(strength, speeds[i]);
            decibelsThere = decibels[i];
          }
        }
      }
    }
    return strongest;
  }
}
