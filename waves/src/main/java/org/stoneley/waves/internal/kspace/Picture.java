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
import org.stoneley.waves.internal.method.Resampler;

/** A field on a lattice. All ranks take part, and rank 0 gets the values. */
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
    float[] values = new float[basis.ranks().rank() == 0 ? Math.toIntExact(lattice.points()) : 0];
    Box grid = basis.grid();
    new Resampler(
            lattice,
            (axis, at) ->
                Sinc.within(
                    kernel.apply(frame.index(axis, at, velocity)), grid, Cut.AXES.get(axis)))
        .add(basis.spread(field, grid), unit, values);
    return values;
  }
}
