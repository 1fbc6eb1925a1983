package org.stoneley.propagation.internal;

import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.DoubleConsumer;
import java.util.stream.IntStream;
import org.stoneley.base.Bounds;
import org.stoneley.base.Plane;
import org.stoneley.base.Vec3;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.backends.Backends;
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

/** A 10 Hz shot in water, whose wavelength is 150 m, for one plan at a time and with no check. */
public final class FluidTrial {
  public static final Material WATER = Material.lossless(1500, 0, 1000);
  public static final LayeredModel OPEN_WATER = new LayeredModel(List.of(WATER), List.of());
  private static final Wavelet RICKER = new Wavelet.Ricker(10, 0.145);

  private FluidTrial() {}

  /** In a box from the origin to a corner, all of whose sides absorb. */
  public static Problem shot(
      LayeredModel model, Vec3 corner, double duration, Vec3 source, List<Vec3> receivers) {
    return new Problem(
        new Domain(new Vec3(0, 0, 0), corner, false),
        new TimeAxis(0.008, 1 + (int) Math.round(duration / 0.008)),
        model,
        0,
        List.of(new Source.Pressure(source, RICKER, 1)),
        IntStream.range(0, receivers.size())
            .mapToObj(r -> new Receiver("R" + r, receivers.get(r), Receiver.Recording.PRESSURE))
            .toList());
  }

  public static LayeredModel over(Plane top, double speed, double density) {
    return new LayeredModel(List.of(WATER, Material.lossless(speed, 0, density)), List.of(top));
  }

  public static Accuracy fixed(double tolerance, double spacing, OptionalInt order) {
    return new Accuracy(
        tolerance, OptionalDouble.of(spacing), order, OptionalDouble.empty(), OptionalInt.empty());
  }

  public static float[][] traces(Scheme scheme) {
    return traces(scheme, _ -> {});
  }

  /** Reports the energy every few steps. */
  public static float[][] traces(Scheme scheme, DoubleConsumer energies) {

    float[][] raw = new float[scheme.channels()][scheme.steps()];
    try (Backend backend = Backends.open("cpu", 1);
        Solver solver = scheme.start(backend)) {
      for (int step = 0; step < scheme.steps(); step += 16) {
        solver.advance(step, Math.min(16, scheme.steps() - step), raw);
        energies.accept(solver.energy());
      }
    }
    return scheme.seismograms(raw);
  }

  /** The exact traces, by an image source, in water alone or on a fluid of the same speed. */
  public static float[][] exact(Problem problem) {
    LayeredModel model = (LayeredModel) problem.model();
    Vec3 source = problem.start();
    double density = model.layers().getLast().density();
    double reflected = (density - WATER.density()) / (density + WATER.density());
    Vec3 image = source;
    if (!model.interfaces().isEmpty() && model.interfaces().getFirst() instanceof Plane top) {
      image = source.minus(top.normal().times(2 * source.minus(top.point()).dot(top.normal())));
    }
    float[][] traces = new float[problem.receivers().size()][problem.sampling().count()];
    for (int r = 0; r < traces.length; r++) {
      Vec3 at = problem.receivers().get(r).position();
      double direct = at.minus(source).length();
      double other = model.layerAt(at) == 0 ? at.minus(image).length() : direct;
      for (int j = 0; j < traces[r].length; j++) {
        double time = j * problem.sampling().interval();
        traces[r][j] =
            (float)
                (RICKER.at(time - direct / WATER.vp()) / direct
                    + reflected * RICKER.at(time - other / WATER.vp()) / other);
      }
    }
    return traces;
  }

  /** At the worst receiver. */
  public static double misfit(float[][] traces, float[][] reference) {
    double worst = 0;
    for (int r = 0; r < reference.length; r++) {
      double error = 0;
      double norm = 0;
      for (int j = 0; j < reference[r].length; j++) {
        error = Math.hypot(error, traces[r][j] - reference[r][j]);
        norm = Math.hypot(norm, reference[r][j]);
      }
      worst = Math.max(worst, error / norm);
    }
    return worst;
  }

  /** So many points spread through the part of a box from one corner to another. */
  public static List<Vec3> scattered(Vec3 from, Vec3 to, int count) {
    return IntStream.rangeClosed(1, count).mapToObj(new Bounds(from, to)::probe).toList();
  }

  public static void print(String constant, double inCode, double measured) {
    System.out.printf(Locale.ROOT, "%-32s %8.3g %8.3g%n", constant, inCode, measured);
  }
}
