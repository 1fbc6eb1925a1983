package org.stoneley.parallel.internal.journal;

import java.util.Optional;
import java.util.concurrent.Future;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;
import org.stoneley.parallel.task.Shared;
import org.stoneley.parallel.task.Task;
import org.stoneley.parallel.task.Tasks;

/**
 * Tasks whose results go into a journal. A job that makes the same calls to {@link #run} again is
 * given those results, and only the remaining tasks are made.
 */
final class JournalledTasks implements Tasks {
  private final Tasks tasks;
  private final TaskJournal journal;
  private long finished;

  JournalledTasks(Tasks tasks, TaskJournal journal) {
    this.tasks = tasks;
    this.journal = journal;
  }

  boolean hasFinishedAny() {
    return finished > 0;
  }

  @Override
  @SuppressWarnings("unchecked") // The same job wrote them, in the same order.
  public <R> void run(int count, IntFunction<Task<R>> make, ObjIntConsumer<R> results) {
    int replayed = 0;
    while (replayed < count) {
      Optional<Object> kept = journal.next();
      if (kept.isEmpty()) {
        break;
      }
      finished++;
      results.accept((R) kept.get(), replayed++);
    }
    int first = replayed;
    tasks.<R>run(
        count - first,
        i -> make.apply(first + i),
        (result, i) -> {
          journal.add(result);
          finished++;
          results.accept(result, first + i);
        });
  }

  @Override
  public int workers() {
    return tasks.workers();
  }

  @Override
  public <T> Shared<T> share(T data) {
    return tasks.share(data);
  }

  @Override
  public <R> Future<R> submit(Task<R> task) {
    return tasks.submit(task);
  }

  @Override
  public <R> Future<R> submitTo(Shared<?> part, Task<R> task) {
    return tasks.submitTo(part, task);
  }

  /** The tasks are their owner's to close. */
  @Override
  public void close() {}
}
