package org.stoneley.waves;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;

/** Lets one call at a time into a propagator, and none once it is closed. */
final class ExclusiveUse {
  private final AtomicBoolean busy = new AtomicBoolean();
  private final String hook;
  private volatile boolean closed;

  /**
   * @param hook what a propagator calls the user's code that it runs, which might call it again
   */
  ExclusiveUse(String hook) {
    this.hook = hook;
  }

  <T> T call(Supplier<T> work) {
    if (!busy.compareAndSet(false, true)) {
      throw new IllegalStateException(
          "The propagator is in use, by another thread or by the call that this %s is part of"
              .formatted(hook));
    }
    try {
      if (closed) {
        throw new IllegalStateException("The propagator is closed");
      }
      return work.get();
    } finally {
      busy.set(false);
    }
  }

  /** Frees what the propagator holds, the first time that it is asked. */
  void close(Runnable freeing) {
    if (!closed) {
      closed =
          call(() -> {
            freeing.run();
            return true;
          });
    }
  }
}
