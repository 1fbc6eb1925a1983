package org.stoneley.waves;

import java.util.concurrent.CancellationException;
import org.stoneley.parallel.Ranks;

/**
 * A propagator's listener under MPI. Every process comes to each message, and only the first hears
 * it. If the listener throws there, all of them stop.
 */
record SharedListener(RunListener listener) implements RunListener {
  @Override
  public void planned(Plan plan) {
    tell(() -> listener.planned(plan));
  }

  @Override
  public void notice(String message) {
    tell(() -> listener.notice(message));
  }

  @Override
  public void warning(String message) {
    tell(() -> listener.warning(message));
  }

  /** Only the first process leads the time loop, which tells the others itself. */
  @Override
  public void progress(Progress progress) {
    listener.progress(progress);
  }

  private static void tell(Runnable message) {
    RuntimeException thrown = null;
    try {
      if (Ranks.isFirstProcess()) {
        message.run();
      }
    } catch (RuntimeException e) {
      thrown = e;
    }
    boolean own = thrown != null;
    if (Ranks.call(1, ranks -> ranks.broadcastObject(own, 0))) {
      throw thrown != null
          ? thrown
          : new CancellationException("The listener on rank 0 stopped the work");
    }
  }
}
