package org.stoneley.pool.internal.client;

import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The future of a task that was submitted to a pool. It gets one result, however often the task has
 * to run after lost nodes.
 */
public final class PoolJob<T> extends FutureTask<T> {
  private static final AtomicLong NUMBERS = new AtomicLong();

  final long number = NUMBERS.incrementAndGet();

  /** The data on whose node it must run. */
  final @Nullable Part<?> pin;

  /** How many nodes have died under it. */
  int deaths;

  private final Backlog backlog;

  /** Dropped at the end, since callers keep futures for their results. */
  private volatile @Nullable SerializedPayload payload;

  private volatile boolean mayFinish;
  private volatile Runnable next = () -> {};

  PoolJob(Callable<T> task, @Nullable Part<?> pin, Backlog backlog) {
    super(() -> {
      throw new UnsupportedOperationException("It runs on a node");
    });
    this.pin = pin;
    this.backlog = backlog;
    payload = SerializedPayload.of(Objects.requireNonNull(task), backlog);
  }

  /** Does nothing, so that a wrapper's {@code run} can serve as a callback. */
  @Override
  public void run() {}

  /** Sets what runs when it has ended. Call it before submitting. */
  public void then(Runnable callback) {
    next = callback;
  }

  @Override
  public boolean cancel(boolean interrupt) {
    mayFinish = !interrupt && (mayFinish || !isDone());
    return super.cancel(interrupt);
  }

  /** Whether a node that has begun it should stop. */
  boolean isAbandoned() {
    return isDone() && !mayFinish;
  }

  Optional<SerializedPayload> payload() {
    return Optional.ofNullable(payload);
  }

  @SuppressWarnings({"unchecked", "NullAway"}) // The task's own result, which may be null.
  void succeed(@Nullable Object result) {
    set((T) result);
  }

  void fail(Throwable cause) {
    setException(cause);
  }

  @Override
  protected void done() {
    payload = null;
    if (isCancelled()) {
      backlog.withdraw(this);
    }
    next.run();
  }
}
