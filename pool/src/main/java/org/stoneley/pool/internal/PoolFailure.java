package org.stoneley.pool.internal;

import org.stoneley.parallel.task.ExecutorFailure;

/** The pool could not do what was rightly asked. */
public final class PoolFailure extends ExecutorFailure {
  private static final long serialVersionUID = 1;

  public PoolFailure(String message) {
    super(message);
  }

  public PoolFailure(String message, Throwable cause) {
    super(message, cause);
  }
}
