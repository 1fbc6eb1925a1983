package org.stoneley.propagation.internal.ranks;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import org.stoneley.parallel.Communicator;
import org.stoneley.parallel.Ranks;

/**
 * Ranks that keep a state from one call to the next. Each call runs on all of them. Under MPI every
 * process makes the call, and ranks that are threads sleep in between.
 *
 * @param <S> what each rank keeps
 */
public final class RankSession<S extends RankSession.State> implements AutoCloseable {
  /** What a rank keeps, and frees at the end. */
  public interface State extends AutoCloseable {
    @Override
    void close();
  }

  /** The jobs of each thread. An empty one ends it. */
  private final List<BlockingQueue<Optional<Consumer<S>>>> queues = new ArrayList<>();

  /** The state of a process that is one rank. */
  private final AtomicReference<S> only = new AtomicReference<>();

  /** Completes when the threads have ended, with the failure that ended them. */
  private final CompletableFuture<Void> ended = new CompletableFuture<>();

  /** Starts the ranks: MPI's, or else so many threads. */
  public RankSession(int threads, Function<Communicator, S> start) {
    if (threads == 1) {
      only.set(Ranks.call(1, start));
      return;
    }
    for (int rank = 0; rank < threads; rank++) {
      queues.add(new LinkedBlockingQueue<>());
    }
    Thread.ofPlatform()
        .daemon()
        .name("stoneley-ranks")
        .start(() -> {
          try {
            Ranks.run(threads, ranks -> serve(ranks, start));
            ended.complete(null);
          } catch (RuntimeException | Error e) {
            ended.completeExceptionally(e);
          }
        });
  }

  /**
   * Returns the result of this process's lowest rank. A failure on one of several ranks ends them
   * all, and every later call throws it again.
   */
  public <T> T call(Function<S, T> job) {
    if (queues.isEmpty()) {
      return Ranks.call(1, _ -> job.apply(Objects.requireNonNull(only.get())));
    }
    AtomicReference<T> first = new AtomicReference<>();
    AtomicInteger left = new AtomicInteger(queues.size());
    CompletableFuture<Void> done = new CompletableFuture<>();
    for (int rank = 0; rank < queues.size(); rank++) {
      boolean lowest = rank == 0;
      queues
          .get(rank)
          .add(
              Optional.of(state -> {
                T result = job.apply(state);
                if (lowest) {
                  first.set(result);
                }
                if (left.decrementAndGet() == 0) {
                  done.complete(null);
                }
              }));
    }
    try {

      CompletableFuture.anyOf(done, ended).join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
    return Objects.requireNonNull(first.get(), "The ranks have ended");
  }

  private void serve(Communicator ranks, Function<Communicator, S> start) {
    BlockingQueue<Optional<Consumer<S>>> jobs = queues.get(ranks.rank());
    try (S state = start.apply(ranks)) {
      for (var job = jobs.take(); job.isPresent(); job = jobs.take()) {
        job.get().accept(state);
      }
    } catch (InterruptedException _) {
      throw new CancellationException("Another rank failed");
    }
  }

  @Override
  public void close() {
    S state = only.getAndSet(null);
    if (state != null) {
      state.close();
    }
    if (!queues.isEmpty()) {
      queues.forEach(queue -> queue.add(Optional.empty()));
      // The call that met a failure has thrown it already.
      ended.exceptionally(_ -> null).join();
    }
  }
}
