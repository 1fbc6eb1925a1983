package org.stoneley.propagation.internal.dg.plan;

import static org.stoneley.propagation.internal.FluidTrial.OPEN_WATER;
import static org.stoneley.propagation.internal.FluidTrial.exact;
import static org.stoneley.propagation.internal.FluidTrial.fixed;
import static org.stoneley.propagation.internal.FluidTrial.misfit;
import static org.stoneley.propagation.internal.FluidTrial.print;
import static org.stoneley.propagation.internal.FluidTrial.scattered;
import static org.stoneley.propagation.internal.FluidTrial.shot;
import static org.stoneley.propagation.internal.FluidTrial.traces;

import java.util.OptionalInt;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.GriddedModel;
import org.stoneley.earth.internal.Samples;
import org.stoneley.propagation.internal.dg.Galerkin;
import org.stoneley.propagation.internal.kspace.KSpace;
import org.stoneley.propagation.internal.method.Accuracy;
import org.stoneley.propagation.internal.method.Scheme;
import org.stoneley.propagation.internal.problem.Problem;

/**
 * Measures the planner's constants, for {@code validation/constants dg}. Each has a case whose
 * error is mostly its own, and is scaled by that case's true error over the estimated one.
 */
public final class Calibration {
  private static final Vec3 CORNER = new Vec3(300, 200, 200);
  private static final Vec3 SOURCE = new Vec3(43, 91, 107);

  /** So tight that the time step and the PML add little. */
  private static final double TOLERANCE = 0.02;

  private Calibration() {}

  public static void main(String[] args) {
    Problem near =
        shot(
            OPEN_WATER,
            CORNER,
            0.44,
            SOURCE,
            scattered(new Vec3(230, 50, 50), new Vec3(290, 150, 150), 20));
    print(
        "Resolution.AT_A_POINT",
        DgResolution.AT_A_POINT,
        DgResolution.AT_A_POINT * ratio(near, 3, 50, "points", exact(near)));

    Problem far =
        shot(
            OPEN_WATER,
            new Vec3(900, 200, 200),
            0.84,
            SOURCE,
            scattered(new Vec3(800, 50, 50), new Vec3(890, 150, 150), 20));
    print(
        "Resolution.IN_A_CELL",
        DgResolution.IN_A_CELL,
        DgResolution.IN_A_CELL * ratio(far, 2, 60, "dissipation", exact(far)));

    Problem graded =
        new Problem(
            near.domain(), near.sampling(), gradient(), 0, near.sources(), near.receivers());
    float[][] spectral = traces(KSpace.plan(graded, Accuracy.of(0.003)));
    print(
        "BoxSearch.GRIDDED",
        BoxSearch.GRIDDED,
        BoxSearch.GRIDDED * ratio(graded, 4, 50, "model", spectral));

    print("BoxSearch.CLEARANCE", BoxSearch.CLEARANCE, clearance());

    // A slab's reflection goes as its loss to the power 2 (degree + 1).
    Scheme slabs =
        Galerkin.plan(
            near,
            fixed(DgPmlDesign.AT_REFLECTION / Candidate.REFLECTION_SHARE, 50, OptionalInt.of(4)));
    double reflection = misfit(traces(slabs), exact(near));
    print(
        "Absorption.FIRST_SLAB",
        DgPmlDesign.FIRST_SLAB,
        DgPmlDesign.FIRST_SLAB * Math.pow(DgPmlDesign.AT_REFLECTION / reflection, 0.1));
  }

  private static double ratio(
      Problem problem, int degree, double size, String cause, float[][] reference) {
    Scheme scheme = Galerkin.plan(problem, fixed(TOLERANCE, size, OptionalInt.of(degree)));
    return misfit(traces(scheme), reference) / scheme.errors().causes().get(cause);
  }

  /** From 1500 to 2500 m/s, down the box. */
  private static GriddedModel gradient() {
    Samples lossless = Samples.constant(Double.POSITIVE_INFINITY);
    Samples speed = new Samples(1, 1, 2, new float[] {1500, 2500});
    return new GriddedModel(
        new Vec3(0, 0, 0),
        CORNER,
        speed,
        Samples.constant(0),
        Samples.constant(1000),
        lossless,
        lossless);
  }

  /** The cells from a source beyond which all receivers are within 0.015, at degree 2. */
  private static double clearance() {
    double size = 20;
    Problem problem =
        shot(
            OPEN_WATER,
            new Vec3(160, 160, 160),
            0.32,
            SOURCE,
            scattered(new Vec3(43, 51, 67), new Vec3(130, 131, 147), 2000));
    float[][] traces = traces(Galerkin.plan(problem, fixed(TOLERANCE, size, OptionalInt.of(2))));
    float[][] exact = exact(problem);
    double furthest = 0;
    for (int r = 0; r < exact.length; r++) {
      if (misfit(new float[][] {traces[r]}, new float[][] {exact[r]}) > 0.015) {
        furthest = Math.max(furthest, problem.receivers().get(r).position().minus(SOURCE).length());
      }
    }
    return furthest / size;
  }
}
