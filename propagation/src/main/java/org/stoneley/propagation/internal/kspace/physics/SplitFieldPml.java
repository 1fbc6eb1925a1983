package org.stoneley.propagation.internal.kspace.physics;

import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;

/**
 * The split-field perfectly matched layers at the two ends of an axis of the k-space grid, as the
 * factor that half a step's damping leaves of a field.
 *
 * @param atPressure a factor for each point
 * @param atVelocity the same, half a cell further
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record SplitFieldPml(float[] atPressure, float[] atVelocity) {
  /** From the damping in nepers a step, as a function of the place in cells. */
  public static SplitFieldPml of(int points, DoubleUnaryOperator damping) {
    SplitFieldPml pml = new SplitFieldPml(new float[points], new float[points]);
    for (int i = 0; i < points; i++) {
      pml.atPressure[i] = (float) StrictMath.exp(-damping.applyAsDouble(i) / 2);
      pml.atVelocity[i] = (float) StrictMath.exp(-damping.applyAsDouble(i + 0.5) / 2);
    }
    return pml;
  }

  /** Boxes that hold all the points at which density is damped. Along x they take whole vectors. */
  List<Box> slabs(Box grid, Axis axis) {
    int n = atPressure.length;
    int unit = axis == Axis.X ? Backend.ALIGNMENT : 1;
    int low = IntStream.range(0, n / 2).filter(i -> atPressure[i] != 1).max().orElse(-1) + 1;
    int high = IntStream.range(n / 2, n).filter(i -> atPressure[i] != 1).min().orElse(n);
    int end = Math.ceilDiv(low, unit) * unit;
    int start = high == n ? n : high / unit * unit;
    return end >= start
        ? List.of(grid)
        : Stream.of(grid.with(axis, 0, end), grid.with(axis, start, n))
            .filter(box -> box.points() > 0)
            .toList();
  }
}
