package org.stoneley.pool.internal;

import org.stoneley.parallel.task.ExecutorFailure;

/**
 * Thrown when a valid request fails through a fault of the pool, as when its server does not
 * answer. Bad input is a {@link Refusal} instead.
 */
public final class PoolFailure extends ExecutorFailure {
  private static final long serialVersionUID = 1;

  public PoolFailure(String message) {
    super(message);
  }

  public PoolFailure(String message, Throwable cause) {
    super(message, cause);
  }
}
