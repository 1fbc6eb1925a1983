package org.stoneley.tomography.internal.ray;

import java.util.Locale;

/** Whether a pick got a ray, and why not. */
public enum RayStatus {
  OK,
  /** The name is not that of a phase which is traced. */
  UNKNOWN_PHASE,
  /** The phase does not exist at this distance and depth, or in this model. */
  NO_SUCH_RAY,
  /** Bending did not converge. */
  RAY_FAILED,
  /** The pick has no time. */
  NO_TIME,
  /** The event has no position. */
  NO_ORIGIN;

  /** The word in a table's status column. */
  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
