package org.stoneley.propagation.internal.fd.medium;

import java.util.EnumSet;
import java.util.Set;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.earth.internal.GriddedModel;
import org.stoneley.earth.internal.LayeredModel;
import org.stoneley.earth.internal.Samples;
import org.stoneley.propagation.internal.fd.grid.FdGrid;

/**
 * Finds the axes along which a model changes, so that fd stores its coefficients only along those.
 * Z is always among them.
 */
public final class Variation {
  private Variation() {}

  public static Set<Axis> of(EarthModel model) {
    Set<Axis> varies = EnumSet.of(Axis.Z);
    for (int a = 0; a < 2; a++) {
      int axis = a;
      boolean changes =
          switch (model) {
            case LayeredModel layered ->
                layered.planes().stream().anyMatch(plane -> plane.normal().get(axis) != 0);
            case GriddedModel gridded ->
                gridded.properties().stream().anyMatch(samples -> changes(samples, axis));
            default -> throw new IllegalArgumentException("The method fd takes layers or a grid");
          };
      if (changes) {
        varies.add(FdGrid.AXES.get(axis));
      }
    }
    return varies;
  }

  /** A well log or a section is often saved as a volume. */
  private static boolean changes(Samples samples, int axis) {
    for (int i = 1 - axis; i < samples.count(0); i++) {
      for (int j = axis; j < samples.count(1); j++) {
        for (int k = 0; k < samples.count(2); k++) {
          if (samples.get(i, j, k) != samples.get(i - 1 + axis, j - axis, k)) {
            return true;
          }
        }
      }
    }
    return false;
  }
}
