package org.stoneley.pool.internal.client;

import java.io.IOException;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.stoneley.pool.internal.PoolFailure;
import org.stoneley.pool.internal.grid.NodeReply;
import org.stoneley.pool.internal.grid.Serialization;

/**
 * The loop that sends an application's tasks to one pool node, one at a time, until the server
 * takes the node back or says that it is lost. An interrupt only makes it look again at its {@link
 * NodeLease} and its task.
 */
final class NodeDispatcher implements Runnable {
  private static final long PAUSE_MILLIS = 100;

  private final Session session;
  private final Backlog backlog;
  private final NodeLease lease;
  private final NodeConnection connection;
  private boolean bound;

  /** For how long calls have been lost though the server was in reach. */
  private long unreachableMillis;

  NodeDispatcher(Session session, Backlog backlog, NodeLease lease, NodeConnection connection) {
    this.session = session;
    this.backlog = backlog;
    this.lease = lease;
    this.connection = connection;
  }

  @Override
  public void run() {
    try {
      while (lease.granted && lease.lost == null) {
        try {
          step();
        } catch (InterruptedException _) {
          // The loop looks again.
        }
      }
    } catch (RuntimeException | OutOfMemoryError e) {
      session.fail(
          e instanceof PoolFailure
              ? String.valueOf(e.getMessage())
              : "The application cannot go on: " + e);
    } finally {
      backlog.leave(lease);
    }
  }

  private void step() throws InterruptedException {
    if (!bound) {
      bind();
      return;
    }
    connection.forget(backlog.takeStale(lease));
    PoolJob<?> job = backlog.take(lease);
    if (job != null) {
      int deaths = job.deaths;
      try {
        see(job);
      } finally {
        backlog.vacate(lease, job.deaths > deaths);
      }
    }
  }

  private void bind() throws InterruptedException {
    long start = System.nanoTime();
    switch (connection.bind().orElse(null)) {
      case NodeReply.Bound _ -> {
        bound = true;
        unreachableMillis = 0;
        connection.forget(
            connection.held().stream()
                .filter(number -> backlog.part(number) == null)
                .collect(Collectors.toSet()));
        return;
      }
      case NodeReply.Trouble(String cause) ->
          session.shun(lease.node, "cannot take this application's classes: " + cause);
      case null -> {
        if (isUnreachable(start)) {
          session.shun(
              lease.node,
              "is in the pool, and cannot be reached from here. Open the pool's task ports between the two machines.");
        }
      }
      default -> {}
    }
    Thread.sleep(PAUSE_MILLIS);
  }

  /** Sees a task to its result, or to the point where it must go back in line. */
  private void see(PoolJob<?> job) throws InterruptedException {
    Optional<SerializedPayload> payload = job.payload();
    if (payload.stream()
        .flatMap(p -> p.parts().stream())
        .anyMatch(part -> backlog.part(part.number()) == null)) {
      fail(job, "The task holds shared data that were closed.");
      return;
    }
    while (payload.isPresent() && !job.isAbandoned() && lease.lost == null) {
      long start = System.nanoTime();
      try {
        switch (connection.run(job.number, payload.get()).orElse(null)) {
          case NodeReply.Outcome outcome -> deliver(job, outcome);
          case NodeReply.Trouble(String cause) ->
              fail(
                  job,
                  "The node cannot hold the task: "
                      + cause
                      + ". Give hosts more `node_memory`, and ask for such nodes with the same setting.");
          case null -> {
            if (!isUnreachable(start)) {
              Thread.sleep(PAUSE_MILLIS);
              continue;
            }
            bound = false;
            charge(job, "it could not be reached");
          }
          default -> bound = false;
        }
        return;
      } catch (InterruptedException _) {
        // The task outlives the call, so asking again loses nothing.
      }
    }
    String lost = lease.lost;
    if (lost != null) {
      charge(job, lost);
    } else {
      Thread.interrupted();
      bound = false;
      connection.cancel(job.number);
    }
  }

  private void deliver(PoolJob<?> job, NodeReply.Outcome outcome) {
    unreachableMillis = 0;
    String failure = outcome.failure();
    try {
      Object value = Serialization.read(outcome.bytes(), session.loader(), backlog::part);
      backlog.finish(lease, outcome.seconds(), failure);
      if (failure == null) {
        job.succeed(value);
      } else {
        job.fail((Throwable) Objects.requireNonNull(value));
      }
    } catch (IOException
        | ClassNotFoundException
        | RuntimeException
        | LinkageError
        | StackOverflowError
        | OutOfMemoryError e) {
      fail(job, failure == null ? "The task's result cannot be read: " + e : failure);
    }
  }

  private void charge(PoolJob<?> job, String cause) {
    if (!job.isDone() && ++job.deaths >= Backlog.TRIES) {
      fail(
          job,
          "A task was given up after it lost %s nodes. The last was %s, and %s."
              .formatted(job.deaths, lease.node, cause));
    }
  }

  private void fail(PoolJob<?> job, String why) {
    backlog.finish(lease, 0, why);
    job.fail(new PoolFailure(why));
  }

  /** Counts a lost call, though not the time that a long task had run before it was lost. */
  private boolean isUnreachable(long start) {
    long took =
        Math.min(TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start), session.timeoutMillis());
    unreachableMillis = session.isConnected() ? unreachableMillis + took + PAUSE_MILLIS : 0;
    return unreachableMillis > 3 * session.timeoutMillis() + 30_000;
  }
}
