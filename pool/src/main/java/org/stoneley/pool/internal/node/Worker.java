package org.stoneley.pool.internal.node;

import java.io.IOException;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.stoneley.pool.internal.grid.Bytes;
import org.stoneley.pool.internal.grid.Reply;
import org.stoneley.pool.internal.grid.Request;
import org.stoneley.pool.internal.identity.Revocations;

/**
 * Answers applications. A task runs on a thread of its own and outlives the call that began it, so
 * that its application can come back for the result after a restart of the server.
 */
final class Worker {
  /** A task that ignores its interrupt for this many seconds can be ended only with its node. */
  private static final int PATIENCE = 2;

  /** A call ends after this many seconds, since Ignite may never say that its caller has gone. */
  private static final int LONGEST_CALL = 5;

  /** The seconds without a request after which an application's data give their memory back. */
  private static final int KEPT_IDLE = 600;

  private final JarCache jars;
  private final Runnable giveUp;
  private final Consumer<OutputLine> printed;
  private @Nullable Tenant tenant;
  private @Nullable Running running;
  private byte[] arriving = new byte[0];
  private int idle;

  private static final class Running {
    final long task;
    final CompletableFuture<Reply> outcome = new CompletableFuture<>();
    final Thread thread;
    int waiting;
    int unwanted;
    int interrupted = -1;

    Running(Tenant tenant, Request.Run run) {
      task = run.task();
      thread =
          Thread.ofPlatform()
              .group(tenant.threads())
              .name("task-" + task)
              .daemon()
              .stackSize(Bytes.STACK)
              .start(() -> {
                try {
                  outcome.complete(tenant.run(run.bytes()));
                } catch (OutOfMemoryError e) {
                  outcome.complete(new Reply.Trouble(e.toString()));
                }
              });
    }

    void interrupt() {
      if (interrupted < 0) {
        interrupted = 0;
        thread.interrupt();
      }
    }
  }

  Worker(JarCache jars, Consumer<OutputLine> printed, Runnable giveUp) {
    this.printed = printed;
    this.jars = jars;
    this.giveUp = giveUp;
  }

  Reply answer(Request request) {
    try {
      return request instanceof Request.Run run ? run(run) : prepare(request);
    } catch (IOException | OutOfMemoryError e) {
      return new Reply.Trouble(e.toString());
    }
  }

  /** Called once a second while the pool is in reach. It ends a task that nobody wants. */
  synchronized void tick(int secondsToReturn) {
    if (running == null || running.outcome.isDone()) {
      if (tenant != null && ++idle > KEPT_IDLE) {
        evict();
        System.gc();
      }
      return;
    }
    running.unwanted = running.waiting > 0 ? 0 : running.unwanted + 1;
    if (running.unwanted > secondsToReturn) {
      makeRoom();
    }
    if (running.interrupted >= 0 && ++running.interrupted > PATIENCE) {
      giveUp.run();
    }
  }

  /** A revoked member's code may be running on any thread, so the node ends with it. */
  synchronized void revoke(Revocations revoked) {
    if (tenant != null && revoked.cover(tenant.member())) {
      giveUp.run();
    }
  }

  private synchronized Reply prepare(Request request) throws IOException {
    idle = 0;
    if (request instanceof Request.Bind bind) {
      return bind(bind);
    }
    if (request instanceof Request.Piece piece && piece.jar()) {
      if (assemble(piece)) {
        jars.add(whole());
      }
      return new Reply.Done();
    }
    if (tenant == null || !tenant.is(request.application())) {
      return new Reply.NotNow();
    }
    if (request instanceof Request.Piece piece && assemble(piece)) {
      tenant.keep(Long.parseLong(piece.name()), whole());
    } else if (request instanceof Request.Forget forget) {
      tenant.forget(forget.parts());
    } else if (request instanceof Request.Cancel cancel
        && running != null
        && running.task == cancel.task()) {
      running.interrupt();
    }
    return new Reply.Done();
  }

  private Reply bind(Request.Bind bind) throws IOException {
    if (tenant == null || !tenant.is(bind.application())) {
      if (!makeRoom()) {
        return new Reply.NotNow();
      }
      evict();
      Set<String> missing =
          bind.jars().stream().filter(hash -> !jars.has(hash)).collect(Collectors.toSet());
      if (!missing.isEmpty()) {
        return new Reply.Bound(missing, Set.of());
      }
      tenant =
          new Tenant(
              bind.application(),
              bind.member(),
              bind.jars().stream().map(jars::file).toList(),
              printed);
    }
    // No task is sent to a node that may be about to give up.
    return isDying() ? new Reply.NotNow() : new Reply.Bound(Set.of(), tenant.parts());
  }

  private Reply run(Request.Run run) {
    Running mine;
    synchronized (this) {
      if (tenant == null || !tenant.is(run.application())) {
        return new Reply.NotNow();
      }
      if (running == null || running.task != run.task() || running.interrupted >= 0) {
        if (run.bytes().length == 0 || !makeRoom()) {
          return new Reply.NotNow();
        }
        running = new Running(tenant, run);
      }
      mine = running;
      mine.waiting++;
      mine.unwanted = 0;
      idle = 0;
    }
    try {
      return mine.outcome.get(LONGEST_CALL, TimeUnit.SECONDS);
    } catch (TimeoutException _) {
      return new Reply.Running();
    } catch (InterruptedException | ExecutionException _) {
      return new Reply.NotNow();
    } finally {
      synchronized (this) {
        mine.waiting--;
      }
    }
  }

  /** A thread that would stay behind takes the node with it. */
  private void evict() {
    if (tenant != null && !tenant.leave(1000L * PATIENCE)) {
      giveUp.run();
    }
    tenant = null;
    running = null;
  }

  /** Interrupts a task that nobody waits for, and says whether the node is free. */
  private boolean makeRoom() {
    if (running == null || running.outcome.isDone()) {
      return true;
    }
    if (running.waiting == 0) {
      running.interrupt();
    }
    return false;
  }

  private boolean isDying() {
    return running != null && running.interrupted >= 0 && !running.outcome.isDone();
  }

  private boolean assemble(Request.Piece piece) throws IOException {
    if (piece.offset() == 0) {
      arriving = new byte[piece.total()];
    } else if (arriving.length != piece.total()) {
      throw new IOException("the pieces of " + piece.name() + " came out of order");
    }
    System.arraycopy(piece.bytes(), 0, arriving, piece.offset(), piece.bytes().length);
    return piece.offset() + piece.bytes().length == piece.total();
  }

  private byte[] whole() {
    byte[] whole = arriving;
    arriving = new byte[0];
    return whole;
  }
}
