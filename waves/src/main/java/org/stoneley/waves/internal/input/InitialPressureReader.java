package org.stoneley.waves.internal.input;

import static org.stoneley.base.internal.Numbers.show;

import java.util.List;
import java.util.stream.IntStream;
import org.stoneley.base.Bounds;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.GridFile;
import org.stoneley.earth.internal.Samples;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.internal.problem.InitialPressure;

/** Reads a source of the type {@code initial_pressure}: a ball, or a grid from a file. */
final class InitialPressureReader {
  private InitialPressureReader() {}

  static InitialPressure read(TomlTable table, Placement placement) {
    boolean ball = table.oneOf("position", "file").equals("position");
    table.allow(
        List.of("type", "amplitude"),
        ball
            ? List.of("position", "radius", "sigma")
            : List.of("file", "origin", "spacing", "shape"));
    double amplitude = table.byDefault("amplitude", 1).number("amplitude");
    SourceReader.requireStrength(table, "amplitude", Math.abs(amplitude));
    InitialPressure pressure =
        ball
            ? new InitialPressure.Ball(
                placement.given(table, "position"),
                table.byDefault("radius", 0).between("radius", 0, 1e9),
                table.positive("sigma"),
                amplitude)
            : grid(table, amplitude, placement);
    String key = ball ? "position" : "file";
    Vec3 centre =
        placement.place(
            pressure.centre(), cause -> table.error(key, "the pressure's peak at " + cause));
    if (!placement.isFluid(centre)) {
      throw table.error(
          key,
          "an initial pressure needs a fluid, and %s is in a solid. Move it."
              .formatted(show(centre)));
    }
    return pressure;
  }

  private static InitialPressure grid(TomlTable table, double amplitude, Placement placement) {
    Vec3 origin = table.vector("origin");
    Vec3 spacing = GridReader.spacing(table);
    int[] shape = table.has("shape") ? table.shape("shape", 2_000_000_000) : null;
    Samples samples =
        table.file(
            "file",
            path -> {
              try (GridFile file = GridFile.open(path, shape)) {
                GridReader.requireDimensions(table, "file", file);
                int[] last = {file.count(0) - 1, file.count(1) - 1, file.count(2) - 1};
                return file.window(new int[3], last, value -> value * amplitude, false);
              }
            });
    double peak = Math.max(samples.max(), -samples.min());
    if (!(peak > 0 && peak <= 1e30)) {
      throw table.error(
          "file",
          "its largest pressure is %s. Give finite values that are not all 0, as little-endian float32."
              .formatted(show(peak)));
    }
    Domain domain = placement.domain();
    Vec3 middle = domain.low().plus(domain.high()).times(0.5);
    Vec3 centre = middle;
    Vec3 low = middle;
    Vec3 high = middle;
    double energy = 0;
    double[] roughness = new double[3];
    for (int i = 0; i < samples.count(0); i++) {
      for (int j = 0; j < samples.count(1); j++) {
        for (int k = 0; k < samples.count(2); k++) {
          int[] at = {i, j, k};
          double size = Math.abs(samples.get(i, j, k));
          energy += size * size;
          for (int axis = 0; axis < 3; axis++) {
            double difference = fourthDifference(samples, at, axis);
            roughness[axis] += difference * difference;
          }
          if (size >= InitialPressure.FAINT * peak) {
            Vec3 position =
                Vec3.of(
                    IntStream.range(0, 3)
                        .mapToDouble(a ->
                            samples.count(a) == 1
                                ? middle.get(a)
                                : origin.get(a) + at[a] * spacing.get(a))
                        .toArray());
            centre = size == peak ? position : centre;
            low = low.min(position);
            high = high.max(position);
          }
        }
      }
    }
    // A Gaussian's fourth derivative has 105 / 16σ^8 of its energy.
    double width = domain.diagonal();
    for (int axis = 0; axis < 3; axis++) {
      width =
          Math.min(
              width,
              spacing.get(axis) * StrictMath.pow(105 * energy / (16 * roughness[axis]), 0.125));
    }
    return new InitialPressure.Grid(origin, spacing, samples, width, centre, new Bounds(low, high));
  }

  /** With the zeros that lie outside the grid. */
  private static double fourthDifference(Samples samples, int[] at, int axis) {
    double sum = 0;
    for (int n = -2; samples.count(axis) > 1 && n <= 2; n++) {
      if (at[axis] + n >= 0 && at[axis] + n < samples.count(axis)) {
        sum +=
            (n == 0 ? 6 : n % 2 == 0 ? 1 : -4)
                * (double)
                    samples.get(
                        at[0] + (axis == 0 ? n : 0),
                        at[1] + (axis == 1 ? n : 0),
                        at[2] + (axis == 2 ? n : 0));
      }
    }
    return sum;
  }
}
