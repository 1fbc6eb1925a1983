package org.stoneley.waves.internal.dg.solve;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.stoneley.compute.internal.kernel.ElementArray.Stored;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.earth.internal.Vec3;
import org.stoneley.waves.internal.dg.mesh.Tetrahedron;

/**
 * Starts Adams-Bashforth from a wavefield that is not at rest, and keeps its order.
 *
 * <p>The rates that the scheme would have had one and two steps earlier are Taylor's series in the
 * semi-discrete operator, to its third power. That holds on each level alike. A run from rest needs
 * none of this: it starts before its wavelets do, so its past is zero.
 */
final class Start {
  private static final int POWERS = 3;

  private Start() {}

  /** Sets the pressure, in the solver's units, with the fluid at rest. Collective. */
  static void from(
      ToDoubleFunction<Vec3> pressure, Setup setup, List<Block> blocks, Stepper stepper) {
    Map<Unknown, Series> all = new LinkedHashMap<>();
    for (int b = 0; b < blocks.size(); b++) {
      Block block = blocks.get(b);
      List<Unknown> unknowns = stepper.fields.get(b).unknowns();
      for (Unknown unknown : unknowns) {
        float[] values = new float[block.rows() * setup.basis().size()];
        if (unknown.equals(unknowns.getFirst()) && block.kind().stretches() == 0) {
          sample(pressure, setup, block, values);
        }
        double share = Math.scalb(1.0, block.kind().level() - setup.levels().last());
        all.put(unknown, new Series(share, new ArrayList<>(List.of(values))));
      }
    }
    for (int power = 1; power <= POWERS; power++) {
      all.forEach((unknown, series) -> write(unknown.value(), series.terms.getLast()));
      stepper.tick(setup.levels().last());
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
      ToDoubleFunction<Vec3> pressure, Setup setup, Block block, float[] values) {
    int size = setup.basis().size();
    for (int row = 0; row < block.cells().length; row++) {
      Tetrahedron shape = setup.mesh().shape(block.cells()[row]);
      for (int node = 0; node < size; node++) {
        values[row * size + node] =
            (float) pressure.applyAsDouble(shape.at(setup.basis().node(node)));
      }
    }
  }

  private static void write(Stored array, float[] values) {
    array.field().write(array.field().shape().box(), values);
  }
}
