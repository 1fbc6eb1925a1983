package org.stoneley.waves.internal.kwave;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.formats.internal.hdf5.Hdf5Array;
import org.stoneley.formats.internal.kwave.KwaveFile;
import org.stoneley.formats.internal.kwave.KwaveWriter;

/**
 * The sensor mask of a k-Wave input file. Sensors are at listed points, counted from 0 with x
 * fastest, or in cuboids.
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Mask(long[] points, List<Box> cuboids) {
  static final Mask NONE = new Mask(new long[0], List.of());
  private static final int MOST_CUBOIDS = 10_000;
  private static final String CORNERS = "sensor_mask_corners";

  static Mask of(KwaveFile file, FileGrid shape) {
    if (file.integer("sensor_mask_type", 0, 1) == 0) {
      return new Mask(
          file.indices("sensor_mask_index", shape.box().points(), "the points of the grid"),
          List.of());
    }
    long[] lengths = file.real(CORNERS).lengths();
    if (lengths[0] != 1 || lengths[1] > MOST_CUBOIDS || lengths[2] != 6) {
      throw file.misshapen(CORNERS, "(6, N, 1), for 1 to %s cuboids".formatted(MOST_CUBOIDS));
    }
    double[] corners = file.real(CORNERS).readAll();
    List<Box> cuboids = new ArrayList<>();
    for (int first = 0; first < corners.length; first += 6) {
      int[] low = new int[3];
      int[] high = new int[3];
      for (int axis = 0; axis < 3; axis++) {
        low[axis] = (int) corners[first + axis] - 1;
        high[axis] = (int) corners[first + 3 + axis];
        if (low[axis] < 0 || high[axis] <= low[axis] || high[axis] > shape.lengths().get(axis)) {
          throw file.refusal(
              "cuboid %s of %s runs from %s to %s along %s. Its corners must rise, within 1 to %s."
                  .formatted(
                      cuboids.size() + 1,
                      CORNERS,
                      low[axis] + 1,
                      high[axis],
                      "xyz".charAt(axis),
                      shape.lengths().get(axis)));
        }
      }
      cuboids.add(shape.box(low, high));
    }
    return new Mask(new long[0], cuboids);
  }

  void copy(KwaveFile from, KwaveWriter to) {
    String name = cuboids.isEmpty() ? "sensor_mask_index" : CORNERS;
    Hdf5Array given = from.real(name);
    to.integer("sensor_mask_type", cuboids.isEmpty() ? 0 : 1);
    to.integers(
        name,
        () -> DoubleStream.of(given.readAll()).mapToLong(value -> (long) value).toArray(),
        given.lengths());
  }
}
