package org.stoneley.propagation.internal.kspace.physics;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Shape;
import org.stoneley.propagation.internal.kspace.basis.FourierBasis;
import org.stoneley.propagation.internal.kspace.basis.GridPartition;

/**
 * The coefficients of the k-space equations, from the medium and the PML, as fields on a rank's own
 * points. Each is stored only along the axes that it varies on.
 */
final class KSpaceCoefficients {
  static final String SPEED = "speed";
  static final String DENSITY = "density";

  /** Twice the Mach number of a unit of compression. */
  static final String CONVECTION = "convection";

  /** B/2A over the density. */
  static final String STIFFENING = "stiffening";

  /**
   * τ of Treeby and Cox (2010). Their η is -τ c tan(πy/2). Or else a {@link RelaxationLoss#share}.
   */
  static final String LOSS = "loss";

  private final Map<String, Field> fields = new HashMap<>();

  KSpaceCoefficients(KSpaceDiscretization discretization, KSpaceUnits units, FourierBasis basis) {
    volumes(discretization, units)
        .forEach((name, volume) -> fields.put(name, load(name, volume, basis)));
  }

  /** Takes another medium, whose values vary on no more axes than the first one's did. */
  void refill(KSpaceDiscretization discretization, KSpaceUnits units, FourierBasis basis) {
    volumes(discretization, units)
        .forEach((name, volume) -> fill(get(name), get(name).shape().box(), volume, basis));
  }

  static String buoyancy(Axis axis) {
    return "buoyancy " + axis;
  }

  static String layer(Axis axis, boolean atVelocity) {
    return (atVelocity ? "staggered layer " : "layer ") + axis;
  }

  Field get(String name) {
    return Objects.requireNonNull(fields.get(name), name);
  }

  static Map<String, GridValues> volumes(KSpaceDiscretization discretization, KSpaceUnits units) {
    KSpaceMedium medium = discretization.folded();
    Map<String, GridValues> volumes = new LinkedHashMap<>();
    volumes.put(SPEED, medium.speed().map(c -> c / units.speed()));
    volumes.put(DENSITY, medium.density().map(rho -> rho / units.density()));
    for (Axis axis : discretization.grid().axes()) {
      volumes.put(
          buoyancy(axis),
          medium
              .staggeredDensity()
              .get(GridPartition.index(axis))
              .map(rho -> units.density() / rho));
      volumes.put(
          layer(axis, false), GridValues.profile(axis, discretization.layer(axis).atPressure()));
      volumes.put(
          layer(axis, true), GridValues.profile(axis, discretization.layer(axis).atVelocity()));
    }
    if (medium.nonlinearity() != null) {
      GridValues mach = medium.parity().map(sign -> sign * units.mach());
      volumes.put(CONVECTION, mach.map(m -> 2 * m));
      volumes.put(
          STIFFENING,
          medium
              .nonlinearity()
              .with(medium.density(), (ratio, rho) -> ratio * units.density() / (2 * rho))
              .with(mach, (a, m) -> a * m));
    }
    if (medium.absorption() instanceof KSpaceMedium.PowerLaw(GridValues alpha, double y)) {
      double scale =
          -2
              * KSpaceMedium.PowerLaw.nepers(1, y)
              * units.speed()
              * StrictMath.pow(discretization.grid().step(), 1 - y);
      volumes.put(
          LOSS,
          medium
              .speed()
              .map(c -> StrictMath.pow(c / units.speed(), y - 1))
              .with(alpha, (c, a) -> scale * a * c));
    }
    if (medium.absorption() instanceof RelaxationLoss loss) {
      volumes.put(LOSS, loss.share());
    }
    return volumes;
  }

  private static Field load(String name, GridValues volume, FourierBasis basis) {
    Field field = basis.backend().allocate(name, new Shape(basis.core(), 0, volume.varies()));
    fill(field, field.shape().box(), volume, basis);
    return field;
  }

  /**
   * Writes a rank's share of a volume to a box of a field: the core, or one line or plane of it.
   */
  static void fill(Field field, Box stored, GridValues volume, FourierBasis basis) {
    if (basis.own().points() > 0) {
      Box sampled = basis.own();
      for (Axis axis : GridPartition.AXES) {
        sampled = sampled.with(axis, sampled.low(axis), sampled.low(axis) + stored.size(axis));
      }
      float[] plane = new float[stored.size(Axis.X) * stored.size(Axis.Y)];
      for (int k = 0; k < stored.size(Axis.Z); k++) {
        volume.read(sampled.with(Axis.Z, sampled.z0() + k, sampled.z0() + k + 1), plane);
        field.write(stored.with(Axis.Z, stored.z0() + k, stored.z0() + k + 1), plane);
      }
    }
  }
}
