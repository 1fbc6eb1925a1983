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
import org.stoneley.pool.internal.grid.NodeReply;
import org.stoneley.pool.internal.grid.NodeRequest;
import org.stoneley.pool.internal.grid.Serialization;
import org.stoneley.pool.internal.identity.Revocations;

/**
 * The part of a pool node that answers applications' requests and runs their tasks. A task runs on
 * a thread of its own and outlives the call that began it, so that its application can come back
 * for the result after a restart of the server.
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
  private @Nullable ApplicationContext context;
  private @Nullable Running running;
  private byte[] arriving = new byte[0];
  private int idle;

  private static final class Running {
    final long task;
    final CompletableFuture<NodeReply> outcome = new CompletableFuture<>();
    final Thread thread;
    int waiting;
    int unwanted;
    int interrupted = -1;

    Running(ApplicationContext context, NodeRequest.Run run) {
      task = run.task();
      thread =
          Thread.ofPlatform()
              .group(context.threads())
              .name("task-" + task)
              .daemon()
              .stackSize(Serialization.STACK)
              .start(() -> {
                try {
                  outcome.complete(context.run(run.bytes()));
                } catch (OutOfMemoryError e) {
                  outcome.complete(new NodeReply.Trouble(e.toString()));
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

  NodeReply answer(NodeRequest request) {
    try {
      return request instanceof NodeRequest.Run run ? run(run) : prepare(request);
    } catch (IOException | OutOfMemoryError e) {
      return new NodeReply.Trouble(e.toString());
    }
  }

  /** Called once a second while the pool is in reach. It ends a task that nobody wants. */
  synchronized void tick(int secondsToReturn) {
    if (running == null || running.outcome.isDone()) {
      if (context != null && ++idle > KEPT_IDLE) {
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
    if (context != null && revoked.cover(context.member())) {
      giveUp.run();
    }
  }

  private synchronized NodeReply prepare(NodeRequest request) throws IOException {
    idle = 0;
    if (request instanceof NodeRequest.Bind bind) {
      return bind(bind);
    }
    if (request instanceof NodeRequest.Piece piece && piece.jar()) {
      if (assemble(piece)) {
        jars.add(whole());
      }
      return new NodeReply.Done();
    }
    if (context == null || !context.is(request.application())) {
      return new NodeReply.NotNow();
    }
    if (request instanceof NodeRequest.Piece piece && assemble(piece)) {
      context.keep(Long.parseLong(piece.name()), whole());
    } else if (request instanceof NodeRequest.Forget forget) {
      context.forget(forget.parts());
    } else if (request instanceof NodeRequest.Cancel cancel
        && running != null
        && running.task == cancel.task()) {
      running.interrupt();
    }
    return new NodeReply.Done();
  }

  private NodeReply bind(NodeRequest.Bind bind) throws IOException {
    if (context == null || !context.is(bind.application())) {
      if (!makeRoom()) {
        return new NodeReply.NotNow();
      }
      evict();
      Set<String> missing =
          bind.jars().stream().filter(hash -> !jars.has(hash)).collect(Collectors.toSet());
      if (!missing.isEmpty()) {
        return new NodeReply.Bound(missing, Set.of());
      }
      context =
          new ApplicationContext(
              bind.application(),
              bind.member(),
              bind.jars().stream().map(jars::file).toList(),
              printed);
    }
    // No task is sent to a node that may be about to give up.
    return isDying() ? new NodeReply.NotNow() : new NodeReply.Bound(Set.of(), context.parts());
  }

  private NodeReply run(NodeRequest.Run run) {
    Running mine;
    synchronized (this) {
      if (context == null || !context.is(run.application())) {
        return new NodeReply.NotNow();
      }
      if (running == null || running.task != run.task() || running.interrupted >= 0) {
        if (run.bytes().length == 0 || !makeRoom()) {
          return new NodeReply.NotNow();
        }
        running = new Running(context, run);
      }
      mine = running;
      mine.waiting++;
      mine.unwanted = 0;
      idle = 0;
    }
    try {
      return mine.outcome.get(LONGEST_CALL, TimeUnit.SECONDS);
    } catch (TimeoutException _) {
      return new NodeReply.Running();
    } catch (InterruptedException | ExecutionException _) {
      return new NodeReply.NotNow();
    } finally {
      synchronized (this) {
        mine.waiting--;
      }
    }
  }

  /** A thread that would stay behind takes the node with it. */
  private void evict() {
    if (context != null && !context.leave(1000L * PATIENCE)) {
      giveUp.run();
    }
    context = null;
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

  private boolean assemble(NodeRequest.Piece piece) throws IOException {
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
