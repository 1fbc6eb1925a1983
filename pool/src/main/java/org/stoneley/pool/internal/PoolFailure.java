package org.stoneley.pool.internal;

/** The pool could not do what was rightly asked. */
public final class PoolFailure extends IllegalStateException {
  private static final long serialVersionUID = 1;

  public PoolFailure(String message) {
    super(message);
  }

  public PoolFailure(String message, Throwable cause) {
    super(message, cause);
  }
}
