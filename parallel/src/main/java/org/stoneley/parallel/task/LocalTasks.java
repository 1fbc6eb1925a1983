package org.stoneley.parallel.task;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** Tasks in this process: on a pool of threads, or without one on the caller's. */
record LocalTasks(int workers, @Nullable ExecutorService threads) implements Tasks {
  private record Held<T>(T data) implements Shared<T> {
    @Override
    public T get() {
      return data;
    }

    @Override
    public void close() {}
  }

  @Override
  public <T> Shared<T> share(T data) {
    return new Held<>(data);
  }

  @Override
  public <R> Future<R> submit(Task<R> task) {
    if (threads != null) {
      return threads.submit(task);
    }
    FutureTask<R> future = new FutureTask<>(task);
    future.run();
    return future;
  }

  @Override
  public void close() {
    if (threads != null) {
      threads.shutdownNow();
    }
  }
}
