package org.stoneley.compute.internal.kernel;

/** An axis of a grid. X varies fastest in memory and Z slowest. */
public enum Axis {
  X,
  Y,
  Z
}
