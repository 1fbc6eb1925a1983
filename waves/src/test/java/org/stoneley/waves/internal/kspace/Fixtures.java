package org.stoneley.waves.internal.kspace;

import java.util.List;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.backends.Backends;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Scatter;
import org.stoneley.earth.internal.Vec3;
import org.stoneley.parallel.Ranks;
import org.stoneley.waves.internal.kspace.basis.Basis;
import org.stoneley.waves.internal.kspace.basis.Cut;
import org.stoneley.waves.internal.kspace.physics.Grid;
import org.stoneley.waves.internal.kspace.physics.Injection;
import org.stoneley.waves.internal.kspace.physics.Layer;
import org.stoneley.waves.internal.kspace.physics.Medium;
import org.stoneley.waves.internal.kspace.physics.Setup;
import org.stoneley.waves.internal.kspace.physics.Volume;
import org.stoneley.waves.internal.kspace.physics.Wavefield;

/** Small setups, and ways to run them. */
final class Fixtures {
  static final double SPEED = 1500;
  static final double DENSITY = 1000;
  static final double SPACING = 1e-4;
  static final Set<Axis> EVERY_AXIS = Set.of(Axis.values());

  private Fixtures() {}

  static Grid grid(Box box, double courant) {
    return new Grid(
        box, new Vec3(SPACING, 1.1 * SPACING, 1.2 * SPACING), courant * SPACING / SPEED, SPEED);
  }

  static Medium water(Volume nonlinearity, Medium.PowerLaw absorption) {
    Volume density = Volume.uniform(DENSITY);
    return new Medium(
        Volume.uniform(SPEED),
        density,
        List.of(density, density, density),
        DENSITY,
        nonlinearity,
        Volume.uniform(1),
        absorption);
  }

  /** Layers of so many cells along x, y and z. */
  static List<Layer> layers(Box box, int... cells) {
    return IntStream.range(0, 3)
        .mapToObj(a -> {
          int n = box.size(Cut.AXES.get(a));
          return Layer.of(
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
  static Setup everything(Box box, int cells) {
    Volume lump = gaussian(box, 0.6, box.x1() / 6.0);
    Volume density = lump.map(share -> DENSITY + 200 * share);
    Medium medium =
        new Medium(
            lump.map(share -> SPEED - 200 * share),
            density,
            List.of(density, density, density),
            DENSITY,
            lump.map(share -> 5 + 3 * share),
            Volume.uniform(1),
            new Medium.PowerLaw(lump.map(share -> 0.5 + share), 1.5));
    return new Setup(
        grid(box, 0.3),
        medium,
        layers(box, cells, cells, cells),
        List.of(),
        gaussian(box, 0.45, 2).map(p -> 1e6 * p));
  }

  static Volume gaussian(Box box, double place, double width) {
    return Volume.of(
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
      Setup setup, Cut cut, Supplier<Backend> backends, int first, int steps, Box part) {
    return Ranks.call(
        cut.ranks(),
        ranks -> {
          try (Backend backend = backends.get();
              Basis basis = Basis.of(cut, ranks, backend)) {
            Wavefield wavefield = new Wavefield(setup, basis);
            float[][] pressures = new float[steps - first][(int) part.points()];
            for (int step = 0; step < steps; step++) {
              if (step == 0 && setup.initialPressure() != null) {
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

  static float[][] run(Setup setup, int first, int steps, Box part) {
    return run(setup, Cut.global(setup.grid().box(), 1), Fixtures::cpu, first, steps, part);
  }

  static Backend cpu() {
    return Backends.open("cpu", 1);
  }

  /** The largest difference over the largest expected magnitude. */
  static double misfit(float[] values, float[] expected) {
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
