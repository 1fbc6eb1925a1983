package org.stoneley.waves.internal.kspace;

import java.util.function.DoubleFunction;
import org.jspecify.annotations.Nullable;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Gather;
import org.stoneley.waves.internal.kspace.basis.Basis;
import org.stoneley.waves.internal.kspace.basis.Cut;
import org.stoneley.waves.internal.kspace.plan.Frame;
import org.stoneley.waves.internal.kspace.plan.Sinc;
import org.stoneley.waves.internal.method.Lattice;

/**
 * Interpolates a field to a lattice, a plane at a time. All ranks take part, and rank 0 gets the
 * values.
 */
record Picture(Frame frame, Lattice lattice, Basis basis) {
  float[] ofWaves(Field field, @Nullable Axis velocity, double unit) {
    return of(field, velocity, Sinc.SHORT::taps, unit);
  }

  /** Linearly, so that jumps do not ring. */
  float[] ofMaterial(Field field) {
    return of(
        field,
        null,
        place -> {
          int first = (int) Math.floor(place);
          return new Gather.Taps(
              first, new float[] {(float) (first + 1 - place), (float) (place - first)});
        },
        1);
  }

  private float[] of(
      Field field, @Nullable Axis velocity, DoubleFunction<Gather.Taps> kernel, double unit) {
    Gather.Taps[][] taps = new Gather.Taps[3][];
    Box needed = basis.grid();
    for (int a = 0; a < 3; a++) {
      taps[a] = new Gather.Taps[lattice.count(a)];
      for (int i = 0; i < taps[a].length; i++) {
        taps[a][i] =
            kernel.apply(
                frame.index(a, lattice.origin().get(a) + i * lattice.spacing().get(a), velocity));
      }
      Gather.Taps last = taps[a][taps[a].length - 1];
      needed =
          needed.with(Cut.AXES.get(a), taps[a][0].first(), last.first() + last.weights().length);
    }
    Box box = needed.overlap(basis.grid());
    boolean root = basis.ranks().rank() == 0;
    float[] values = new float[root ? Math.toIntExact(lattice.points()) : 0];
    float[] plane = new float[box.size(Axis.X) * box.size(Axis.Y)];
    Field whole = basis.spread(field, basis.grid());
    for (int z = box.z0(); z < box.z1(); z++) {
      whole.read(box.with(Axis.Z, z, z + 1), plane);
      if (root) {
        float[] rows = along(plane, taps[0], box.x0(), box.size(Axis.X), 1);
        float[] sheet = along(rows, taps[1], box.y0(), box.size(Axis.Y), lattice.nx());
        for (int k = 0; k < lattice.nz(); k++) {
          int tap = z - taps[2][k].first();
          for (int i = 0; tap >= 0 && tap < taps[2][k].weights().length && i < sheet.length; i++) {
            values[k * sheet.length + i] += (float) (unit * taps[2][k].weights()[tap] * sheet[i]);
          }
        }
      }
    }
    return values;
  }

  /** Along an axis that has so many values from an index on, which are so far apart. */
  private static float[] along(float[] from, Gather.Taps[] taps, int first, int length, int apart) {
    int lines = from.length / (length * apart);
    float[] to = new float[lines * taps.length * apart];
    for (int line = 0; line < lines; line++) {
      for (int n = 0; n < taps.length; n++) {
        float[] weights = taps[n].weights();
        for (int t = 0; t < weights.length; t++) {
          int source =
              (line * length + Math.clamp(taps[n].first() + (long) t - first, 0, length - 1))
                  * apart;
          for (int i = 0; i < apart; i++) {
            to[(line * taps.length + n) * apart + i] += weights[t] * from[source + i];
          }
        }
      }
    }
    return to;
  }
}
