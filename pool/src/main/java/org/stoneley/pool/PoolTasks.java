package org.stoneley.pool;

import java.util.concurrent.Future;
import org.stoneley.parallel.task.Shared;
import org.stoneley.parallel.task.Task;
import org.stoneley.parallel.task.Tasks;

/** Runs tasks on the nodes of a {@link Pool}, which is what {@code --mode distributed} selects. */
record PoolTasks(Pool pool) implements Tasks {
  /** Callers keep two tasks a worker in hand, so the demand for nodes grows with those it gets. */
  @Override
  public int workers() {
    return Math.max(2, pool.nodes());
  }

  @Override
  public <T> Shared<T> share(T data) {
    return pool.share(data);
  }

  @Override
  public <R> Future<R> submit(Task<R> task) {
    return pool.submit(task);
  }

  @Override
  public <R> Future<R> submitTo(Shared<?> part, Task<R> task) {
    return pool.submitTo(part, task);
  }

  @Override
  public void expect(int count) {
    pool.expect(count);
  }

  @Override
  public void close() {
    pool.shutdownNow();
    pool.close();
  }
}
