package org.stoneley.parallel.task;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;

/**
 * Runs tasks in one mode. Closing it abandons those that have not finished.
 *
 * <pre>{@code
 * try (Tasks tasks = Tasks.concurrent()) {
 *   List<Integer> squares = tasks.map(10, i -> () -> i * i);
 * }
 * }</pre>
 */
public interface Tasks extends AutoCloseable {
  /** Runs each task on the thread that submits it. */
  static Tasks sequential() {
    return new LocalTasks(1, null);
  }

  /** Runs tasks on all of this machine's cores. */
  static Tasks concurrent() {
    return concurrent(Runtime.getRuntime().availableProcessors());
  }

  static Tasks concurrent(int threads) {
    if (threads < 1) {
      throw new IllegalArgumentException("The number of threads cannot be " + threads);
    }
    return new LocalTasks(
        threads,
        Executors.newFixedThreadPool(
            threads, Thread.ofPlatform().daemon().name("task-", 1).factory()));
  }

  /** How many tasks can run at once just now. No result should depend on it. */
  int workers();

  /** Offers serialisable data to tasks. */
  <T> Shared<T> share(T data);

  <R> Future<R> submit(Task<R> task);

  /**
   * Announces tasks that will be submitted a few at a time, so that a pool can show their total and
   * the time left. A negative count gives up some that were announced. {@link #run} does both
   * itself.
   */
  default void expect(int count) {}

  /**
   * Runs a task on the one node that keeps {@code part}, so that data split over the nodes stay
   * where they are. If that node is lost, another is sent the part.
   */
  default <R> Future<R> submitTo(Shared<?> part, Task<R> task) {
    return submit(task);
  }

  /**
   * Runs {@code count} tasks, and passes on each result with its index, in order and on the calling
   * thread. Tasks are made only as workers come free, so few are in memory at once.
   */
  default <R> void run(int count, IntFunction<Task<R>> tasks, ObjIntConsumer<R> results) {
    Deque<Future<R>> running = new ArrayDeque<>();
    int made = 0;
    expect(count);
    try {
      for (int done = 0; done < count; done++) {
        // One worker needs no queue to stay busy, and its results are then seen at once.
        int window = workers() <= 1 ? 1 : 2 * workers();
        while (made < count && running.size() < window) {
          running.add(submit(tasks.apply(made)));
          made++;
        }
        R result = await(running.element());
        var _ = running.remove();
        results.accept(result, done);
      }
    } finally {
      expect(made - count);
      running.forEach(future -> future.cancel(true));
    }
  }

  /** The results of {@link #run}, as a list. */
  default <R> List<R> map(int count, IntFunction<Task<R>> tasks) {
    List<R> results = new ArrayList<>(count);
    run(count, tasks, (R result, int _) -> results.add(result));
    return results;
  }

  /** Waits for a result. An unchecked failure of the task is thrown as it is. */
  static <R> R await(Future<R> future) {
    try {
      return future.get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException("The wait for a task was interrupted");
    } catch (ExecutionException e) {
      switch (e.getCause()) {
        case RuntimeException cause -> throw cause;
        case Error cause -> throw cause;
        case null, default -> throw new IllegalStateException("A task failed", e);
      }
    }
  }

  @Override
  void close();
}
