package org.stoneley.propagation.internal.kspace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.stoneley.propagation.internal.kspace.Fixtures.DENSITY;
import static org.stoneley.propagation.internal.kspace.Fixtures.SPACING;
import static org.stoneley.propagation.internal.kspace.Fixtures.SPEED;

import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.special.BesselJ;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.stoneley.base.Vec3;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.propagation.internal.kspace.physics.GridValues;
import org.stoneley.propagation.internal.kspace.physics.Injection;
import org.stoneley.propagation.internal.kspace.physics.KSpaceDiscretization;
import org.stoneley.propagation.internal.kspace.physics.KSpaceGrid;
import org.stoneley.propagation.internal.kspace.physics.KSpaceMedium;

/** The solver against exact solutions of its three laws. */
class ClosedFormTest {
  /** Waves up to a cell from Nyquist, at a step that no leapfrog scheme could take. */
  @ParameterizedTest
  @CsvSource({"16, 12, 10", "17, 9, 7"})
  void aUniformMediumIsExactToRounding(int nx, int ny, int nz) {
    Box box = Box.of(nx, ny, nz);
    KSpaceGrid grid = Fixtures.grid(box, 0.55);
    int[][] modes = {{1, 0, 0}, {2, -3, 1}, {7, 4, -3}, {0, 1, 3}};
    DoubleFunction<GridValues> exact =
        time ->
            GridValues.of(
                Fixtures.EVERY_AXIS,
                (x, y, z) -> {
                  double sum = 0;
                  for (int[] m : modes) {
                    Vec3 k =
                        new Vec3(1.0 * m[0] / nx, 1.0 * m[1] / ny, 1.0 * m[2] / nz)
                            .times(2 * Math.PI);
                    double size = new Vec3(k.x(), k.y() / 1.1, k.z() / 1.2).length() / SPACING;
                    sum +=
                        Math.cos(k.dot(new Vec3(x, y, z)) + m[0]) * Math.cos(SPEED * size * time);
                  }
                  return sum;
                });
    KSpaceDiscretization discretization =
        new KSpaceDiscretization(
            grid,
            Fixtures.water(null, null),
            Fixtures.layers(box, 0, 0, 0),
            List.of(),
            exact.apply(0));
    int steps = 40;
    float[] expected = new float[(int) box.points()];
    exact.apply(steps * grid.step()).read(box, expected);
    // Float32 rounds each step's phase by about 2e-7.
    assertThat(Fixtures.misfit(Fixtures.run(discretization, steps, steps + 1, box)[0], expected))
        .isLessThan(2e-5);
  }

  @Test
  void harmonicsFollowFubinisSolution() {
    int wavelength = 32;
    int period = 160;
    Box box = Box.of(640, 2, 1);
    KSpaceGrid grid = Fixtures.grid(box, (double) wavelength / period);
    double ratio = 5;
    double shockDistance = 20.0 * wavelength;
    double amplitude =
        DENSITY * SPEED * SPEED / ((1 + ratio / 2) * 2 * Math.PI / wavelength * shockDistance);
    int source = 40;
    int steps = 24 * period;
    Injection sine =
        Fixtures.source(
            null,
            Injection.Mode.ADD_CORRECTED,
            steps,
            n ->
                2
                    * amplitude
                    * grid.step()
                    / (SPEED * SPACING)
                    * Math.sin(2 * Math.PI * n / period)
                    * Math.min(1, n / (2.0 * period)),
            box.with(Axis.X, source, source + 1));
    KSpaceDiscretization discretization =
        new KSpaceDiscretization(
            grid,
            Fixtures.water(GridValues.uniform(ratio), null),
            Fixtures.layers(box, 24, 0, 0),
            List.of(sine),
            null);
    float[][] cycle = Fixtures.run(discretization, steps - period, steps, box.with(Axis.Y, 0, 1));
    for (double sigma : new double[] {0.25, 0.5, 0.75}) {
      int x = source + (int) (sigma * shockDistance);
      for (int n = 1; n <= 4; n++) {
        double re = 0;
        double im = 0;
        for (int t = 0; t < period; t++) {
          re += cycle[t][x] * Math.cos(2 * Math.PI * n * t / period);
          im += cycle[t][x] * Math.sin(2 * Math.PI * n * t / period);
        }
        assertThat(2 * Math.hypot(re, im) / period / amplitude)
            .as("harmonic %s at %s of the way to a shock", n, sigma)
            .isCloseTo(2 * BesselJ.value(n, n * sigma) / (n * sigma), withinPercentage(2));
      }
    }
  }

  /** A standing wave decays by α c a second, at the frequency that Kramers and Kronig give it. */
  @ParameterizedTest
  @ValueSource(doubles = {0.6, 1.1, 1.5, 2, 2.4})
  void absorptionAndDispersionFollowThePowerLaw(double power) {
    Box box = Box.of(64, 2, 1);
    KSpaceGrid grid = Fixtures.grid(box, 0.05);
    double decibels = 0.3;
    int[] modes = {2, 4, 8, 16};
    GridValues waves =
        GridValues.of(
            Fixtures.EVERY_AXIS,
            (x, _, _) ->
                IntStream.of(modes).mapToDouble(m -> Math.cos(2 * Math.PI * m * x / 64)).sum());
    KSpaceMedium medium =
        Fixtures.water(null, new KSpaceMedium.PowerLaw(GridValues.uniform(decibels), power));
    float[][] p =
        Fixtures.run(
            new KSpaceDiscretization(grid, medium, Fixtures.layers(box, 0, 0, 0), List.of(), waves),
            0,
            1500,
            box.with(Axis.Y, 0, 1));
    for (int m : modes) {
      IntToDoubleFunction a =
          n ->
              IntStream.range(0, 64)
                  .mapToDouble(x -> p[n][x] * Math.cos(2 * Math.PI * m * x / 64))
                  .sum();
      // For a damped sine this has no oscillation, and falls as the square of the envelope.
      int lag = 320 / m;
      IntToDoubleFunction energy =
          n ->
              a.applyAsDouble(n) * a.applyAsDouble(n)
                  - a.applyAsDouble(n - lag) * a.applyAsDouble(n + lag);
      double decay = Math.log(energy.applyAsDouble(200) / energy.applyAsDouble(1300)) / (2 * 1100);
      double fall = Math.exp(-decay * lag);
      int crest = 1280 / m;
      double turn =
          Math.acos(
              (a.applyAsDouble(crest + lag) / fall + a.applyAsDouble(crest - lag) * fall)
                  / (2 * a.applyAsDouble(crest)));
      double frequency = turn / (lag * grid.step());
      double speed = frequency / (2 * Math.PI * m / (64 * SPACING));
      double nepers = decibels * 100 / 8.685889638 * Math.pow(frequency / (2e6 * Math.PI), power);
      assertThat(decay / grid.step() / speed)
          .as("absorption of mode %s", m)
          .isCloseTo(nepers, withinPercentage(2));
      double slowness = nepers * Math.tan(Math.PI * power / 2) / frequency;
      assertThat(1 / speed - 1 / SPEED)
          .as("dispersion of mode %s", m)
          .isCloseTo(slowness, within(0.03 * Math.abs(slowness) + 0.06 * nepers / frequency));
    }
  }
}
