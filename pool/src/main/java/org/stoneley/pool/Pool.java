package org.stoneley.pool;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.Future;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.stoneley.parallel.task.Shared;
import org.stoneley.parallel.task.Task;
import org.stoneley.parallel.task.Tasks;
import org.stoneley.pool.internal.Refusal;
import org.stoneley.pool.internal.client.PoolJob;
import org.stoneley.pool.internal.client.Session;
import org.stoneley.pool.internal.client.Submission;
import org.stoneley.pool.internal.identity.Credential;

/**
 * A connection to a pool, as an executor. Tasks and results must be serialisable, and the program's
 * class path travels with them. A task whose node is lost runs again, and its future gets one
 * result. After three lost nodes it fails.
 *
 * <p>The program does not end until this is closed.
 *
 * <pre>{@code
 * try (Pool pool = Pool.connect()) {
 *   Future<Double> misfit = pool.submit(() -> misfit(trial));
 *   System.out.println(misfit.get());
 * }
 * }</pre>
 */
public final class Pool extends AbstractExecutorService {
  /** The task that this thread made last, which {@link ExecutorCompletionService} then wraps. */
  private static final ThreadLocal<@Nullable PoolJob<?>> MADE = new ThreadLocal<>();

  private final Session session;
  private final Consumer<String> warnings;

  private record Action<T>(Runnable action, T result) implements Task<T> {
    @Override
    public T call() {
      action.run();
      return result;
    }
  }

  private Pool(Path pool, Application application) {
    warnings = application.warnings;
    session = new Session(Credential.read(pool), application.name, application.needs, warnings);
  }

  /** The pool that {@code pool submit} or the variable {@code STONELEY_POOL} names, if any. */
  public static Optional<Path> named() {
    return Submission.pool();
  }

  /** Joins the pool that {@code pool submit} or the variable {@code STONELEY_POOL} names. */
  public static Pool connect() {
    return connect(
        named()
            .orElseThrow(() ->
                new Refusal(
                    "No pool is named. Run the program with 'stoneley pool submit', or set "
                        + Submission.POOL
                        + ".")));
  }

  /** Joins with the name and the needs that {@code pool submit} was given, if any. */
  public static Pool connect(Path pool) {
    Submission submission = Submission.ofThisProcess();
    return connect(pool, new Application(submission.name(), submission.needs()));
  }

  /**
   * Joins a pool.
   *
   * @param pool the pool's directory, or a credential issued from it
   * @throws IllegalArgumentException if the credential is missing or refused
   * @throws IllegalStateException if the server does not answer
   */
  public static Pool connect(Path pool, Application application) {
    return new Pool(pool, application);
  }

  /** The application's id in {@code pool status}. */
  public String id() {
    return session.id();
  }

  /** How many nodes it holds just now. */
  public int nodes() {
    return session.nodes();
  }

  /**
   * Asks for this many nodes even while it has no tasks, as far as its fair share goes. It does not
   * wait for them. Without it, the application gets nodes as its tasks need them.
   */
  public void request(int nodes) {
    session.request(nodes);
  }

  /** Withdraws a request, and gives back each node that has no task. */
  public void release() {
    session.request(0);
  }

  /** As {@link Tasks#expect}: announces tasks that are yet to be submitted. */
  public void expect(int tasks) {
    session.expect(tasks);
  }

  /** Offers large read-only data to tasks. They are sent once to each node that needs them. */
  public <T> Shared<T> share(T data) {
    return session.share(data);
  }

  /** Makes a lambda serialisable, which the overload for {@link Callable} would not. */
  public <R> Future<R> submit(Task<R> task) {
    return session.submit(session.job(task, null));
  }

  /**
   * Runs a task on the one node that keeps {@code part}, after the part's earlier tasks. The part
   * is sent to another node if that one is lost or taken back, or has more than its share of parts.
   */
  public <R> Future<R> submitTo(Shared<?> part, Task<R> task) {
    return session.submit(session.job(task, part));
  }

  /** This connection as Stoneley's own code takes it. Closing that is {@link #shutdownNow}. */
  public Tasks tasks() {
    return new PoolTasks(this);
  }

  @Override
  public void execute(Runnable command) {
    PoolJob<?> made = MADE.get();
    MADE.remove();
    if (command instanceof PoolJob<?> job) {
      var _ = session.submit(job);
    } else if (made != null
        && ExecutorCompletionService.class.equals(command.getClass().getEnclosingClass())) {
      made.then(command);
      var _ = session.submit(made);
    } else {
      PoolJob<String> job = session.job(new Action<>(command, ""), null);
      job.then(() -> {
        if (job.state() == Future.State.FAILED) {
          warnings.accept("A task failed: " + job.exceptionNow());
        }
      });
      var _ = session.submit(job);
    }
  }

  @Override
  protected <T> RunnableFuture<T> newTaskFor(Callable<T> task) {
    PoolJob<T> job = session.job(task, null);
    MADE.set(job);
    return job;
  }

  @Override
  protected <T> RunnableFuture<T> newTaskFor(Runnable action, T result) {
    return newTaskFor(new Action<>(action, result));
  }

  @Override
  public void shutdown() {
    session.shutdown();
  }

  /** Cancels every task, and returns the futures of those that had not begun. */
  @Override
  public List<Runnable> shutdownNow() {
    return session.shutdownNow();
  }

  @Override
  public boolean isShutdown() {
    return session.isShutdown();
  }

  @Override
  public boolean isTerminated() {
    return session.hasEnded();
  }

  @Override
  public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
    return session.awaitEnd(timeout, unit);
  }
}
