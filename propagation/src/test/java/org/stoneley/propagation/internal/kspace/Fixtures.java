package org.stoneley.propagation.internal.kspace;

import java.util.List;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.stoneley.base.Vec3;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.backends.Backends;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Scatter;
import org.stoneley.parallel.Ranks;
import org.stoneley.propagation.internal.kspace.basis.FourierBasis;
import org.stoneley.propagation.internal.kspace.basis.GridPartition;
import org.stoneley.propagation.internal.kspace.physics.GridValues;
import org.stoneley.propagation.internal.kspace.physics.Injection;
import org.stoneley.propagation.internal.kspace.physics.KSpaceDiscretization;
import org.stoneley.propagation.internal.kspace.physics.KSpaceGrid;
import org.stoneley.propagation.internal.kspace.physics.KSpaceMedium;
import org.stoneley.propagation.internal.kspace.physics.KSpaceWavefield;
import org.stoneley.propagation.internal.kspace.physics.SplitFieldPml;

/** Small setups, and ways to run them. */
public final class Fixtures {
  static final double SPEED = 1500;
  static final double DENSITY = 1000;
  static final double SPACING = 1e-4;
  static final Set<Axis> EVERY_AXIS = Set.of(Axis.values());

  private Fixtures() {}

  static KSpaceGrid grid(Box box, double courant) {
    return new KSpaceGrid(
        box, new Vec3(SPACING, 1.1 * SPACING, 1.2 * SPACING), courant * SPACING / SPEED, SPEED);
  }

  static KSpaceMedium water(GridValues nonlinearity, KSpaceMedium.PowerLaw absorption) {
    GridValues density = GridValues.uniform(DENSITY);
    return new KSpaceMedium(
        GridValues.uniform(SPEED),
        density,
        List.of(density, density, density),
        DENSITY,
        nonlinearity,
        GridValues.uniform(1),
        absorption);
  }

  /** Layers of so many cells along x, y and z. */
  static List<SplitFieldPml> layers(Box box, int... cells) {
    return IntStream.range(0, 3)
        .mapToObj(a -> {
          int n = box.size(GridPartition.AXES.get(a));
          return SplitFieldPml.of(
              n,
              x ->
                  cells[a] == 0
                      ? 0
                      : 0.6
                          * Math.pow(
                              Math.max(0, 1 - Math.min(x + 0.5, n - 0.5 - x) / cells[a]), 4));
        })
        .toList();
  }

  /** A pulse in a lumpy, nonlinear, absorbing fluid: every kind of kernel. */
  static KSpaceDiscretization everything(Box box, int cells) {
    GridValues lump = gaussian(box, 0.6, box.x1() / 6.0);
    GridValues density = lump.map(share -> DENSITY + 200 * share);
    KSpaceMedium medium =
        new KSpaceMedium(
            lump.map(share -> SPEED - 200 * share),
            density,
            List.of(density, density, density),
            DENSITY,
            lump.map(share -> 5 + 3 * share),
            GridValues.uniform(1),
            new KSpaceMedium.PowerLaw(lump.map(share -> 0.5 + share), 1.5));
    return new KSpaceDiscretization(
        grid(box, 0.3),
        medium,
        layers(box, cells, cells, cells),
        List.of(),
        gaussian(box, 0.45, 2).map(p -> 1e6 * p));
  }

  static GridValues gaussian(Box box, double place, double width) {
    return GridValues.of(
        EVERY_AXIS,
        (x, y, z) ->
            Math.exp(
                -Math.pow(
                        new Vec3(x - place * box.x1(), y - place * box.y1(), z - place * box.z1())
                                .length()
                            / width,
                        2)
                    / 2));
  }

  /** One signal at listed points. */
  static Injection source(
      Axis velocity, Injection.Mode mode, int steps, IntToDoubleFunction signal, Box points) {
    return new Injection(
        velocity,
        mode,
        false,
        steps,
        own ->
            new Injection.Terms(
                LongStream.range(0, points.points())
                    .mapToObj(points::point)
                    .filter(own::contains)
                    .map(at -> new Scatter.Term(at.x0(), at.y0(), at.z0(), 0, 1))
                    .toList(),
                1,
                step -> new float[] {(float) signal.applyAsDouble(step)}));
  }

  /** The pressure in a box after each step from the first wanted one, in Pa, as rank 0 sees it. */
  static float[][] run(
      KSpaceDiscretization discretization,
      GridPartition cut,
      Supplier<Backend> backends,
      int first,
      int steps,
      Box part) {
    return Ranks.call(
        cut.ranks(),
        ranks -> {
          try (Backend backend = backends.get();
              FourierBasis basis = FourierBasis.of(cut, ranks, backend)) {
            KSpaceWavefield wavefield = new KSpaceWavefield(discretization, basis);
            float[][] pressures = new float[steps - first][(int) part.points()];
            for (int step = 0; step < steps; step++) {
              if (step == 0 && discretization.initialPressure() != null) {
                wavefield.startFromInitialPressure();
              } else {
                wavefield.step(step);
              }
              if (step >= first) {
                float[] values = pressures[step - first];
                wavefield.state().getFirst().read(part, values);
                for (int i = 0; i < values.length; i++) {
                  values[i] *= (float) wavefield.units().pressure();
                }
              }
            }
            return pressures;
          }
        });
  }

  static float[][] run(KSpaceDiscretization discretization, int first, int steps, Box part) {
    return run(
        discretization,
        GridPartition.global(discretization.grid().box(), 1),
        Fixtures::cpu,
        first,
        steps,
        part);
  }

  static Backend cpu() {
    return Backends.open("cpu", 1);
  }

  /** The largest difference over the largest expected magnitude. */
  public static double misfit(float[] values, float[] expected) {
    double error =
        IntStream.range(0, values.length)
            .mapToDouble(i -> Math.abs(values[i] - expected[i]))
            .max()
            .orElseThrow();
    return error
        / IntStream.range(0, values.length)
            .mapToDouble(i -> Math.abs(expected[i]))
            .max()
            .orElseThrow();
  }
}
