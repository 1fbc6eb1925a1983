package org.stoneley.propagation.internal.dg.solve;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.stoneley.base.Vec3;
import org.stoneley.compute.internal.kernel.ElementArray.Stored;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.propagation.internal.dg.mesh.Tetrahedron;

/**
 * Starts Adams-Bashforth from a wavefield that is not at rest, and keeps its order.
 *
 * <p>The rates that the scheme would have had one and two steps earlier are Taylor's series in the
 * semi-discrete operator, to its third power. That holds on each level alike. A run from rest needs
 * none of this: it starts before its wavelets do, so its past is zero.
 */
final class AdamsBashforthStart {
  private static final int POWERS = 3;

  private AdamsBashforthStart() {}

  /** Sets the pressure, in the solver's units, with the fluid at rest. Collective. */
  static void from(
      ToDoubleFunction<Vec3> pressure,
      DgDiscretization discretization,
      List<ElementBlock> blocks,
      LocalTimeStepper stepper) {
    Map<AdamsBashforthState, Series> all = new LinkedHashMap<>();
    for (int b = 0; b < blocks.size(); b++) {
      ElementBlock block = blocks.get(b);
      List<AdamsBashforthState> unknowns = stepper.fields.get(b).unknowns();
      for (AdamsBashforthState unknown : unknowns) {
        float[] values = new float[block.rows() * discretization.basis().size()];
        if (unknown.equals(unknowns.getFirst()) && block.kind().stretches() == 0) {
          sample(pressure, discretization, block, values);
        }
        double share = Math.scalb(1.0, block.kind().level() - discretization.levels().last());
        all.put(unknown, new Series(share, new ArrayList<>(List.of(values))));
      }
    }
    for (int power = 1; power <= POWERS; power++) {
      all.forEach((unknown, series) -> write(unknown.value(), series.terms.getLast()));
      stepper.tick(discretization.levels().last());
      all.forEach((unknown, series) -> series.extend(unknown.last().field()));
    }
    all.forEach((unknown, series) -> {
      write(unknown.value(), series.terms.getFirst());
      write(unknown.last(), series.change(-1));
      write(unknown.older(), series.change(-2));
    });
  }

  /**
   * @param share the block's step over the last level's
   * @param terms the derivatives in time, in units of the last level's step
   */
  private record Series(double share, List<float[]> terms) {
    void extend(Field change) {
      float[] values = new float[terms.getFirst().length];
      change.read(change.shape().box(), values);
      for (int n = 0; n < values.length; n++) {
        values[n] = (float) (values[n] / share);
      }
      terms.add(values);
    }

    float[] change(int steps) {
      double t = steps * share;
      float[] values = new float[terms.getFirst().length];
      for (int n = 0; n < values.length; n++) {
        values[n] =
            (float) (share * (terms.get(1)[n] + t * (terms.get(2)[n] + t / 2 * terms.get(3)[n])));
      }
      return values;
    }
  }

  private static void sample(
      ToDoubleFunction<Vec3> pressure,
      DgDiscretization discretization,
      ElementBlock block,
      float[] values) {
    int size = discretization.basis().size();
    for (int row = 0; row < block.cells().length; row++) {
      Tetrahedron shape = discretization.mesh().shape(block.cells()[row]);
      for (int node = 0; node < size; node++) {
        values[row * size + node] =
            (float) pressure.applyAsDouble(shape.at(discretization.basis().node(node)));
      }
    }
  }

  private static void write(Stored array, float[] values) {
    array.field().write(array.field().shape().box(), values);
  }
}
