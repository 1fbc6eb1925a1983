package org.stoneley.propagation.internal.method;

import org.stoneley.compute.internal.kernel.Expr;

/**
 * A statistic over the time steps that is kept at each point, such as the peak or the rms of the
 * pressure.
 */
public enum Statistic {
  MAXIMUM,
  MINIMUM,
  /** The largest magnitude. */
  PEAK,
  RMS;

  /** What is held before the first step. A minimum is held as the maximum of the negative. */
  public float start() {
    return this == MAXIMUM || this == MINIMUM ? -Float.MAX_VALUE : 0;
  }

  /** What is held after one more value, in a kernel. */
  public Expr updated(Expr held, Expr value) {
    return switch (this) {
      case MAXIMUM -> held.max(value);
      case MINIMUM -> held.max(value.times(-1));
      case PEAK -> held.max(value).max(value.times(-1));
      case RMS -> held.plus(value.times(value));
    };
  }

  /** The same on the host. */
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
