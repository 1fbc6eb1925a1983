package org.stoneley.propagation.internal.ranks;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/**
 * Moves messages along while the rank computes. MPI does that only when it is called, so without
 * this a large message would start on its way just as it is needed.
 */
public final class MpiProgressThread implements AutoCloseable {
  private static final long PAUSE_MICROS = 500;

  private final ExecutorService thread =
      Executors.newSingleThreadExecutor(
          Thread.ofPlatform().daemon().name("stoneley-mpi-progress").factory());
  private final Semaphore recalled = new Semaphore(0);

  /**
   * Does the work, which must not use the communicator, and returns the nanoseconds that it took.
   */
  public long during(BooleanSupplier delivered, Runnable work) {
    recalled.drainPermits();
    Future<?> errand =
        thread.submit(() -> {
          while (!recalled.tryAcquire(PAUSE_MICROS, TimeUnit.MICROSECONDS)
              && !delivered.getAsBoolean()) {}
          return null;
        });
    long start = System.nanoTime();
    try {
      work.run();
      return System.nanoTime() - start;
    } finally {
      recalled.release();
      join(errand);
    }
  }

  @Override
  public void close() {
    thread.close();
  }

  private static void join(Future<?> errand) {
    try {
      errand.get();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("The rank was interrupted", e);
    }
  }
}
