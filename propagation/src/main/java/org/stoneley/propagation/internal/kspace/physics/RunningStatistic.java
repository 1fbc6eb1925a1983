package org.stoneley.propagation.internal.kspace.physics;

import java.util.Arrays;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Expr;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.GridKernel;
import org.stoneley.propagation.internal.kspace.basis.FourierBasis;

/** A statistic of a field over steps, at each point of a box of the grid. */
public final class RunningStatistic {
  /** What is kept. */
  public enum Kind {
    MAXIMUM,
    MINIMUM,
    /** The largest magnitude. */
    PEAK,
    RMS;

    /** What is held before the first step. A minimum is held as the maximum of the negative. */
    public float start() {
      return this == MAXIMUM || this == MINIMUM ? -Float.MAX_VALUE : 0;
    }

    /** As the kernel does it. */
    public float updated(float held, float value) {
      return switch (this) {
        case MAXIMUM -> Math.max(held, value);
        case MINIMUM -> Math.max(held, -value);
        case PEAK -> Math.max(held, Math.abs(value));
        case RMS -> Math.fma(value, value, held);
      };
    }

    public double result(float held, int steps) {
      return this == RMS ? Math.sqrt((double) held / steps) : this == MINIMUM ? -held : held;
    }
  }

  private final GridKernel kernel;
  private final Box part;
  private final Field held;
  private final Field own;
  private final Kind kind;

  public RunningStatistic(String name, Kind kind, Field source, Box box, FourierBasis basis) {
    this.kind = kind;
    own = basis.allocate(name, box);
    part = basis.local(box);
    reset();
    Expr updated =
        switch (kind) {
          case MAXIMUM -> own.max(source);
          case MINIMUM -> own.max(source.times(-1));
          case PEAK -> own.max(source).max(source.times(-1));
          case RMS -> own.plus(source.times(source));
        };
    kernel = GridKernel.over("tally", part).set(own, updated).build();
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

  /** What {@link Kind#result} needs, over all ranks. */
  public Field held() {
    return held;
  }
}
