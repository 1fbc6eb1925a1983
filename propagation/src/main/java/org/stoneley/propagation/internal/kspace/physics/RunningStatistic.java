package org.stoneley.propagation.internal.kspace.physics;

import java.util.Arrays;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.GridKernel;
import org.stoneley.propagation.internal.kspace.basis.FourierBasis;
import org.stoneley.propagation.internal.method.Statistic;

/** A statistic of a field over steps, at each point of a box of the grid. */
public final class RunningStatistic {
  private final GridKernel kernel;
  private final Box part;
  private final Field held;
  private final Field own;
  private final Statistic kind;

  public RunningStatistic(String name, Statistic kind, Field source, Box box, FourierBasis basis) {
    this.kind = kind;
    own = basis.allocate(name, box);
    part = basis.local(box);
    reset();
    kernel = GridKernel.over("statistic", part).set(own, kind.updated(own, source)).build();
    held = basis.spread(own, box);
  }

  /** Forgets all steps so far. */
  public void reset() {
    float[] start = new float[part.size(Axis.X) * part.size(Axis.Y)];
    Arrays.fill(start, kind.start());
    for (int z = part.z0(); z < part.z1(); z++) {
      own.write(part.with(Axis.Z, z, z + 1), start);
    }
  }

  /** Takes in one step. */
  public GridKernel kernel() {
    return kernel;
  }

  /** What {@link Statistic#result} needs, over all ranks. */
  public Field held() {
    return held;
  }
}
