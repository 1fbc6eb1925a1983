package org.stoneley.propagation.internal.kspace.plan;

import static org.stoneley.propagation.internal.FluidTrial.OPEN_WATER;
import static org.stoneley.propagation.internal.FluidTrial.exact;
import static org.stoneley.propagation.internal.FluidTrial.fixed;
import static org.stoneley.propagation.internal.FluidTrial.misfit;
import static org.stoneley.propagation.internal.FluidTrial.over;
import static org.stoneley.propagation.internal.FluidTrial.print;
import static org.stoneley.propagation.internal.FluidTrial.scattered;
import static org.stoneley.propagation.internal.FluidTrial.shot;
import static org.stoneley.propagation.internal.FluidTrial.traces;

import java.util.OptionalDouble;
import java.util.OptionalInt;
import org.stoneley.base.Plane;
import org.stoneley.base.Vec3;
import org.stoneley.propagation.internal.kspace.KSpace;
import org.stoneley.propagation.internal.method.Accuracy;
import org.stoneley.propagation.internal.method.Scheme;
import org.stoneley.propagation.internal.problem.Problem;

/**
 * Measures the planner's constants, for {@code validation/constants kspace}. Each has a case whose
 * error is mostly its own, and is scaled by that case's true error over the estimated one.
 */
public final class Calibration {
  private static final Vec3 CORNER = new Vec3(300, 100, 200);
  private static final Vec3 SOURCE = new Vec3(30, 50, 30);
  private static final double SPACING = 18;

  /** So tight that the time step and the PML add little. */
  private static final double TOLERANCE = 0.002;

  private Calibration() {}

  public static void main(String[] args) {
    Vec3 level = new Vec3(0, 0, 1);
    Vec3 dipping = new Vec3(-0.5, 0, 1).unit();
    print(
        "SpatialError.DENSITY",
        SpatialError.DENSITY,
        SpatialError.DENSITY * atInterface(level, 1500, 1800));
    print(
        "SpatialError.SLANTED_DENSITY",
        SpatialError.SLANTED_DENSITY,
        SpatialError.SLANTED_DENSITY * atInterface(dipping, 1500, 3000));
    print(
        "SpatialError.BLUNTED",
        SpatialError.BLUNTED,
        SpatialError.BLUNTED * atInterface(level, 1500, 60_000));
    print(
        "SpatialError.SOFTNESS",
        SpatialError.SOFTNESS,
        SpatialError.SOFTNESS * atInterface(level, 2200, 1000));
    print(
        "Absorber.REFLECTION",
        KSpacePmlDesign.REFLECTION,
        KSpacePmlDesign.REFLECTION * fromThinLayers());
  }

  /** The largest ratio over three places of the interface in its cell. */
  private static double atInterface(Vec3 normal, double speed, double density) {
    double largest = 0;
    for (int third = 0; third < 3; third++) {
      Plane top = new Plane(new Vec3(150, 0, 140 + third * SPACING / 3), normal);
      Problem problem =
          shot(
              over(top, speed, density),
              CORNER,
              0.48,
              SOURCE,
              scattered(new Vec3(150, 0, 0), new Vec3(300, 100, 70), 8));
      Scheme scheme = KSpace.plan(problem, fixed(TOLERANCE, SPACING, OptionalInt.empty()));
      float[][] reference =
          speed == 1500
              ? exact(problem)
              : traces(KSpace.plan(problem, fixed(TOLERANCE, SPACING / 2, OptionalInt.empty())));
      largest =
          Math.max(
              largest,
              misfit(traces(scheme), reference) / scheme.errors().causes().get("interfaces"));
    }
    return largest;
  }

  /** Along a thin box, where waves graze the PML. */
  private static double fromThinLayers() {
    Vec3 corner = new Vec3(600, 40, 40);
    Problem problem =
        shot(
            OPEN_WATER,
            corner,
            0.72,
            new Vec3(10, 15, 20),
            scattered(new Vec3(150, 0, 0), corner, 16));
    Accuracy thin =
        new Accuracy(
            TOLERANCE,
            OptionalDouble.of(SPACING),
            OptionalInt.empty(),
            OptionalDouble.empty(),
            OptionalInt.of(7));
    Scheme scheme = KSpace.plan(problem, thin);
    return misfit(traces(scheme), exact(problem))
        / scheme.errors().causes().get("absorbing_layers");
  }
}
