package org.stoneley.propagation.internal.kspace;

import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Gather;
import org.stoneley.propagation.internal.kspace.basis.FourierBasis;
import org.stoneley.propagation.internal.kspace.basis.GridPartition;
import org.stoneley.propagation.internal.kspace.plan.BandLimitedPoint;
import org.stoneley.propagation.internal.kspace.plan.GridExtent;
import org.stoneley.propagation.internal.method.Lattice;
import org.stoneley.propagation.internal.method.LatticeResampler;

/**
 * Samples a k-space field on a lattice, for snapshots. All ranks take part, and rank 0 gets the
 * values.
 */
record KSpaceFieldSampler(GridExtent frame, Lattice lattice, FourierBasis basis) {
  float[] ofWaves(Field field, @Nullable Axis velocity, double unit) {
    return of(field, (axis, at) -> BandLimitedPoint.SHORT.taps(frame, axis, at, velocity), unit);
  }

  /** Linearly, so that jumps do not ring. */
  float[] ofMaterial(Field field) {
    return of(
        field,
        (axis, at) -> {
          double place = frame.index(axis, at, null);
          int first = (int) Math.floor(place);
          return new Gather.Taps(
              first, new float[] {(float) (first + 1 - place), (float) (place - first)});
        },
        1);
  }

  private float[] of(Field field, BiFunction<Integer, Double, Gather.Taps> kernel, double unit) {
    float[] values = new float[basis.ranks().rank() == 0 ? Math.toIntExact(lattice.points()) : 0];
    Box grid = basis.grid();
    new LatticeResampler(
            lattice,
            (axis, at) ->
                BandLimitedPoint.within(kernel.apply(axis, at), grid, GridPartition.AXES.get(axis)))
        .add(basis.spread(field, grid), unit, values);
    return values;
  }
}
