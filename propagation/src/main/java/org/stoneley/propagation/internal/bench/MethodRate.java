package org.stoneley.propagation.internal.bench;

import java.util.List;
import java.util.Optional;
import org.stoneley.base.Plane;
import org.stoneley.base.Vec3;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.Footprint;
import org.stoneley.earth.internal.LayeredModel;
import org.stoneley.earth.internal.Material;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.TimeAxis;
import org.stoneley.propagation.Wavelet;
import org.stoneley.propagation.internal.method.Accuracy;
import org.stoneley.propagation.internal.method.Scheme;
import org.stoneley.propagation.internal.method.Solver;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.propagation.internal.run.Methods;

/**
 * A result of {@code stoneley bench}: the speed of any method on its own plan of a shot in two
 * layers, of rock or else of fluids.
 *
 * @param points grid points or elements, absorbing layers included
 */
public record MethodRate(String method, long points, int steps, double seconds) {
  private static final double SECONDS = 3;
  private static final int BATCH = 8;

  /** Empty if the plan does not fit. The cube is half as wide as that of {@link Workload}. */
  public static Optional<MethodRate> measure(String method, int size, Backend backend) {
    Accuracy accuracy = Accuracy.of(0.03);
    Problem rock = problem(size, 0.55);
    Scheme scheme =
        Methods.plan(
            method,
            Methods.able(rock, accuracy).contains(method) ? rock : problem(size, 0),
            accuracy);
    if (!Footprint.of(backend, scheme::bytes).fits(backend)) {
      return Optional.empty();
    }
    try (Solver solver = scheme.start(backend)) {
      return Optional.of(time(method, scheme, solver, SECONDS * Math.min(1, size / 128.0)));
    }
  }

  private static MethodRate time(String method, Scheme scheme, Solver solver, double limit) {
    float[][] raw = new float[scheme.channels()][scheme.steps()];
    // The first steps wait for the compiler.
    int first = Math.min(BATCH, scheme.steps() - 1);
    solver.advance(0, first, raw);
    int step = first;
    long start = System.nanoTime();
    double seconds = 0;
    while (step < scheme.steps() && seconds < limit) {
      int count = Math.min(BATCH, scheme.steps() - step);
      solver.advance(step, count, raw);
      step += count;
      seconds = 1e-9 * (System.nanoTime() - start);
    }
    return new MethodRate(method, scheme.points(), step - first, seconds);
  }

  private static Problem problem(int size, double shearShare) {
    Vec3 corner = new Vec3(5, 5, 5).times(size);
    Vec3 shot = corner.times(0.31);
    Wavelet wavelet = new Wavelet.Ricker(12, 0.125);
    boolean solid = shearShare > 0;
    return new Problem(
        new Domain(new Vec3(0, 0, 0), corner, false),
        new TimeAxis(0.004, 251),
        new LayeredModel(
            List.of(
                Material.lossless(3000, 3000 * shearShare, 2200),
                Material.lossless(3300, 3300 * shearShare, 2300)),
            List.of(Plane.atDepth(corner.z() / 2))),
        0,
        List.of(
            solid
                ? new Source.Force(shot, wavelet, new Vec3(1, 2, 3))
                : new Source.Pressure(shot, wavelet, 1)),
        List.of(
            new Receiver(
                "R",
                corner.times(0.93),
                solid ? Receiver.Recording.VELOCITY : Receiver.Recording.PRESSURE)));
  }
}
