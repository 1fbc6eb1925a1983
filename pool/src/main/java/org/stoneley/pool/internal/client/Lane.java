package org.stoneley.pool.internal.client;

import java.io.IOException;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.stoneley.pool.internal.PoolFailure;
import org.stoneley.pool.internal.grid.Bytes;
import org.stoneley.pool.internal.grid.Reply;

/**
 * Feeds one node, a task at a time, until the server takes it back or says that it is lost. An
 * interrupt only makes it look again at its seat and its task.
 */
final class Lane implements Runnable {
  private static final long PAUSE_MILLIS = 100;

  private final Session session;
  private final Backlog backlog;
  private final Seat seat;
  private final Line line;
  private boolean bound;

  /** For how long calls have been lost though the server was in reach. */
  private long unreachableMillis;

  Lane(Session session, Backlog backlog, Seat seat, Line line) {
    this.session = session;
    this.backlog = backlog;
    this.seat = seat;
    this.line = line;
  }

  @Override
  public void run() {
    try {
      while (seat.granted && seat.lost == null) {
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
      backlog.leave(seat);
    }
  }

  private void step() throws InterruptedException {
    if (!bound) {
      bind();
      return;
    }
    line.forget(backlog.takeStale(seat));
    Job<?> job = backlog.take(seat);
    if (job != null) {
      int deaths = job.deaths;
      try {
        see(job);
      } finally {
        backlog.vacate(seat, job.deaths > deaths);
      }
    }
  }

  private void bind() throws InterruptedException {
    long start = System.nanoTime();
    switch (line.bind().orElse(null)) {
      case Reply.Bound _ -> {
        bound = true;
        unreachableMillis = 0;
        line.forget(
            line.held().stream()
                .filter(number -> backlog.part(number) == null)
                .collect(Collectors.toSet()));
        return;
      }
      case Reply.Trouble(String cause) ->
          session.shun(seat.node, "cannot take this application's classes: " + cause);
      case null -> {
        if (isUnreachable(start)) {
          session.shun(
              seat.node,
              "is in the pool, and cannot be reached from here. Open the pool's task ports between the two machines.");
        }
      }
      default -> {}
    }
    Thread.sleep(PAUSE_MILLIS);
  }

  /** Sees a task to its result, or to the point where it must go back in line. */
  private void see(Job<?> job) throws InterruptedException {
    Optional<Parcel> parcel = job.parcel();
    if (parcel.stream()
        .flatMap(p -> p.parts().stream())
        .anyMatch(part -> backlog.part(part.number()) == null)) {
      fail(job, "The task holds shared data that were closed.");
      return;
    }
    while (parcel.isPresent() && !job.isAbandoned() && seat.lost == null) {
      long start = System.nanoTime();
      try {
        switch (line.run(job.number, parcel.get()).orElse(null)) {
          case Reply.Outcome outcome -> deliver(job, outcome);
          case Reply.Trouble(String cause) ->
              fail(
                  job,
                  "The node cannot hold the task: "
                      + cause
                      + ". Give hosts more --node-memory, and ask for such nodes with the same flag.");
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
    String lost = seat.lost;
    if (lost != null) {
      charge(job, lost);
    } else {
      Thread.interrupted();
      bound = false;
      line.cancel(job.number);
    }
  }

  private void deliver(Job<?> job, Reply.Outcome outcome) {
    unreachableMillis = 0;
    String failure = outcome.failure();
    try {
      Object value = Bytes.read(outcome.bytes(), session.loader(), backlog::part);
      backlog.finish(seat, outcome.seconds(), failure);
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

  private void charge(Job<?> job, String cause) {
    if (!job.isDone() && ++job.deaths >= Backlog.TRIES) {
      fail(
          job,
          "A task was given up after it lost %s nodes. The last was %s, and %s."
              .formatted(job.deaths, seat.node, cause));
    }
  }

  private void fail(Job<?> job, String why) {
    backlog.finish(seat, 0, why);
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
