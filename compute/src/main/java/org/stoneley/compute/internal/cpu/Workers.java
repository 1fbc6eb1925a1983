package org.stoneley.compute.internal.cpu;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;

/** Threads that run a job together with its caller, allocating nothing to do so. */
final class Workers implements AutoCloseable {
  private static final int SPINS = 200;
  private static final int YIELDS = 200;
  private static final long NAP_NANOS = 50_000;

  private final Thread[] helpers;
  private final AtomicIntegerArray called;
  private final AtomicInteger busy = new AtomicInteger();
  private final AtomicReference<Throwable> failure = new AtomicReference<>();
  private volatile IntConsumer job = _ -> {};
  private volatile boolean closed;

  Workers(int threads) {
    called = new AtomicIntegerArray(threads);
    helpers = new Thread[threads - 1];
    for (int i = 0; i < helpers.length; i++) {
      int worker = i + 1;
      helpers[i] =
          Thread.ofPlatform().daemon().name("stoneley-cpu-" + worker).start(() -> serve(worker));
    }
  }

  /** Waits a little. A long wait means that the awaited thread has no core, so this frees one. */
  @SuppressWarnings("ThreadPriorityCheck")
  static void pause(int tries) {
    if (tries < SPINS) {
      Thread.onSpinWait();
    } else if (tries < SPINS + YIELDS) {
      Thread.yield();
    } else {
      LockSupport.parkNanos(NAP_NANOS);
    }
  }

  /** Calls the job once with each worker number below {@code threads}, and waits for all. */
  void run(IntConsumer job, int threads) {
    this.job = job;
    busy.set(threads);
    for (int worker = 1; worker < threads; worker++) {
      called.set(worker, 1);
      LockSupport.unpark(helpers[worker - 1]);
    }
    attempt(0);
    for (int tries = 0; busy.get() > 0; tries++) {
      pause(tries);
    }
    Throwable thrown = failure.getAndSet(null);
    if (thrown != null) {
      throw new IllegalStateException("A kernel failed", thrown);
    }
  }

  @Override
  public void close() {
    closed = true;
    Arrays.stream(helpers).forEach(LockSupport::unpark);
  }

  private void serve(int worker) {
    while (!closed) {
      if (called.compareAndSet(worker, 1, 0)) {
        attempt(worker);
      } else {
        LockSupport.park();
      }
    }
  }

  private void attempt(int worker) {
    try {
      job.accept(worker);
    } catch (RuntimeException | Error e) {
      failure.compareAndSet(null, e);
    } finally {
      busy.decrementAndGet();
    }
  }
}
