package org.stoneley.propagation.internal.fd;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.backends.Backends;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.propagation.internal.fd.physics.VelocityStress;
import org.stoneley.propagation.internal.method.Solver;

/** The highest angular frequency inside a scheme's absorbing layers, by power iteration. */
public final class HighestFrequency {
  private static final int ITERATIONS = 300;

  private HighestFrequency() {}

  /** From velocities alone, two steps take away {@code (ω dt)²} of each mode. */
  public static double of(FdScheme scheme) {
    try (Backend backend = Backends.open("cpu", 1)) {
      Solver solver = scheme.start(backend);
      List<Field> velocities =
          solver.state().stream().filter(field -> field.name().startsWith("v")).toList();
      int layers =
          Collections.max(
                      (List<?>) scheme.choices().get("absorbing_points"),
                      Comparator.comparing(Integer.class::cast))
                  instanceof Integer cells
              ? cells
              : 0;
      Box inside = scheme.grid().box().grown(-layers - VelocityStress.MARGIN);
      var random = new Random(1);
      float[][] mode = new float[velocities.size()][(int) inside.points()];
      for (float[] values : mode) {
        IntStream.range(0, values.length).forEach(n -> values[n] = (float) random.nextGaussian());
      }
      float[][] raw = new float[scheme.channels()][scheme.steps()];
      float[] after = new float[mode[0].length];
      double growth = 1;
      for (int iteration = 0; iteration < ITERATIONS; iteration++) {
        solver
            .state()
            .forEach(field ->
                field.write(field.shape().box(), new float[(int) field.shape().box().points()]));
        IntStream.range(0, mode.length).forEach(f -> velocities.get(f).write(inside, mode[f]));
        solver.advance(0, 2, raw);
        double before = 0;
        double sum = 0;
        for (int f = 0; f < mode.length; f++) {
          velocities.get(f).read(inside, after);
          for (int n = 0; n < after.length; n++) {
            before += mode[f][n] * mode[f][n];
            mode[f][n] = (float) ((mode[f][n] - after[n]) / growth);
            sum += mode[f][n] * mode[f][n];
          }
        }
        growth *= Math.sqrt(sum / before);
      }
      return Math.sqrt(growth) / scheme.timeStep();
    }
  }
}
