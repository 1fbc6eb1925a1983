package org.stoneley.cli;

import java.util.concurrent.Future;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.stoneley.parallel.task.Shared;
import org.stoneley.parallel.task.Task;
import org.stoneley.parallel.task.Tasks;

/**
 * Joins a pool only when a task is due. Work that is refused, or is done already, then needs no
 * pool and leaves no application in its history.
 */
final class DeferredTasks implements Tasks {
  private final Supplier<Tasks> connect;
  private @Nullable Tasks tasks;

  DeferredTasks(Supplier<Tasks> connect) {
    this.connect = connect;
  }

  private synchronized Tasks tasks() {
    if (tasks == null) {
      tasks = connect.get();
    }
    return tasks;
  }

  @Override
  public int workers() {
    return tasks().workers();
  }

  @Override
  public <T> Shared<T> share(T data) {
    return tasks().share(data);
  }

  @Override
  public <R> Future<R> submit(Task<R> task) {
    return tasks().submit(task);
  }

  @Override
  public <R> Future<R> submitTo(Shared<?> part, Task<R> task) {
    return tasks().submitTo(part, task);
  }

  @Override
  public void expect(int count) {
    tasks().expect(count);
  }

  @Override
  public synchronized void close() {
    if (tasks != null) {
      tasks.close();
    }
  }
}
