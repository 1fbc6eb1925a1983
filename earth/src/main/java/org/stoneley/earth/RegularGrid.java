package org.stoneley.earth;

import java.io.Serializable;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import org.stoneley.base.Vec3;
import org.stoneley.base.internal.Require;
import org.stoneley.formats.BadValueException;

/**
 * Evenly spaced samples, for a model or a wavefield. An array on the grid has z fastest and x
 * slowest, as a NumPy array indexed {@code [x, y, z]} has.
 *
 * {@snippet :
 * RegularGrid grid = RegularGrid.of(10, 201, 101, 81); // 2000 by 1000 by 800 m
 * float[] vp = grid.sample(at -> 1500 + 0.8 * at.z());
 * float deepest = vp[grid.index(0, 0, 80)];
 * }
 *
 * @param origin the position of the first sample, in metres
 * @param spacing the distances between samples, in metres
 */
public record RegularGrid(Vec3 origin, Vec3 spacing, int nx, int ny, int nz)
    implements Serializable {
  /** About the longest array that Java allows. */
  private static final int MOST_SAMPLES = 2_000_000_000;

  public RegularGrid {
    Require.finite("origin", origin);
    Require.spacing(spacing);
    if (nx < 1 || ny < 1 || nz < 1 || (double) nx * ny * nz > MOST_SAMPLES) {
      throw new BadValueException(
          "shape",
          "found [%s, %s, %s]. Give 1 or more samples along each axis, and at most %s in all."
              .formatted(nx, ny, nz, MOST_SAMPLES));
    }
  }

  /** A grid of cubic cells whose first sample is at (0, 0, 0). */
  public static RegularGrid of(double spacing, int nx, int ny, int nz) {
    return new RegularGrid(new Vec3(0, 0, 0), new Vec3(spacing, spacing, spacing), nx, ny, nz);
  }

  /** The number of samples along axis 0, 1 or 2. */
  public int count(int axis) {
    return axis == 0 ? nx : axis == 1 ? ny : nz;
  }

  /** The length of an array on this grid. */
  public int size() {
    return nx * ny * nz;
  }

  /**
   * The place of a sample in an array.
   *
   * @throws IndexOutOfBoundsException if the grid has no such sample
   */
  public int index(int i, int j, int k) {
    return (Objects.checkIndex(i, nx) * ny + Objects.checkIndex(j, ny)) * nz
        + Objects.checkIndex(k, nz);
  }

  public Vec3 position(int i, int j, int k) {
    return origin.plus(new Vec3(i * spacing.x(), j * spacing.y(), k * spacing.z()));
  }

  /** The position of the last sample. */
  public Vec3 end() {
    return position(nx - 1, ny - 1, nz - 1);
  }

  /** An array of a function's values. */
  public float[] sample(ToDoubleFunction<Vec3> function) {
    float[] values = new float[size()];
    for (int n = 0; n < values.length; n++) {
      values[n] = (float) function.applyAsDouble(position(n / nz / ny, n / nz % ny, n % nz));
    }
    return values;
  }
}
