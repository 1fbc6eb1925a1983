package org.stoneley.parallel.internal.transport;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Ranks as threads. A receiver copies straight from the sender's buffer. As in MPI, only a small
 * message is buffered, so a program that would deadlock on a cluster does so here too.
 */
public final class ThreadWorld {
  private static final long BUFFERED_BYTES = 4096;

  /** It stands for any thread but a segment's owner. */
  private static final Thread STRANGER = Thread.ofVirtual().unstarted(() -> {});

  private final List<Rank> ranks;
  private final AtomicReference<Throwable> failure = new AtomicReference<>();

  private ThreadWorld(int size) {
    ranks = IntStream.range(0, size).mapToObj(Rank::new).toList();
  }

  /** A world of one rank, on the caller's thread. */
  public static Transport alone() {
    return new ThreadWorld(1).ranks.getFirst();
  }

  /** Runs the job on every rank. The first failure stops the others, and is thrown from here. */
  public static void run(int size, Consumer<Transport> job) {
    if (size == 1) {
      job.accept(alone());
      return;
    }
    ThreadWorld world = new ThreadWorld(size);
    List<Thread> threads = new ArrayList<>();
    for (Rank rank : world.ranks) {
      threads.add(
          Thread.ofPlatform()
              .name("stoneley-rank-" + rank.number)
              .unstarted(() -> world.serve(rank, job, threads)));
    }
    threads.forEach(Thread::start);
    world.join(threads);
    switch (world.failure.get()) {
      case null -> {}
      case RuntimeException e -> throw e;
      case Error e -> throw e;
      case Throwable e -> throw new IllegalStateException(e);
    }
  }

  private void serve(Rank rank, Consumer<Transport> job, List<Thread> threads) {
    try {
      job.accept(rank);
    } catch (Throwable e) {
      stop(e, threads);
    } finally {
      rank.ended = true;
    }
  }

  @SuppressWarnings("Interruption") // It ends a rank that waits for a file rather than a message.
  private void stop(Throwable cause, List<Thread> threads) {
    if (failure.compareAndSet(null, cause)) {
      threads.forEach(Thread::interrupt);
    }
  }

  private void join(List<Thread> threads) {
    boolean interrupted = false;
    for (Thread thread : threads) {
      while (thread.isAlive()) {
        try {
          thread.join();
        } catch (InterruptedException e) {
          interrupted = true;
          stop(new CancellationException("The ranks were interrupted"), threads);
        }
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private static final class Message {
    final int peer;
    final int tag;
    final MemorySegment data;
    volatile boolean done;

    Message(int peer, int tag, MemorySegment data) {
      this.peer = peer;
      this.tag = tag;
      this.data = data;
    }
  }

  private final class Rank implements Transport {
    final int number;
    final Queue<Message> inbox = new ConcurrentLinkedQueue<>();
    final List<Message> arrived = new ArrayList<>();
    final List<Message> expected = new ArrayList<>();
    volatile boolean ended;

    Rank(int number) {
      this.number = number;
    }

    @Override
    public int rank() {
      return number;
    }

    @Override
    public int size() {
      return ranks.size();
    }

    @Override
    public Transfer send(MemorySegment data, int to, int tag) {
      boolean buffered = data.byteSize() <= BUFFERED_BYTES || !data.isAccessibleBy(STRANGER);
      Message message =
          new Message(
              number,
              tag,
              buffered ? MemorySegment.ofArray(data.toArray(ValueLayout.JAVA_BYTE)) : data);
      message.done = buffered;
      ranks.get(to).inbox.add(message);
      return () -> test(message, to);
    }

    @Override
    public Transfer receive(MemorySegment buffer, int from, int tag) {
      Message message = new Message(from, tag, buffer);
      expected.add(message);
      return () -> test(message, from);
    }

    private boolean test(Message message, int peer) {
      boolean gone = ranks.get(peer).ended;
      if (failure.get() != null) {
        throw new CancellationException("Another rank failed");
      }
      deliver();
      if (gone && !message.done) {
        throw new IllegalStateException(
            "Rank %s waits for rank %s, which has ended".formatted(number, peer));
      }
      return message.done;
    }

    private void deliver() {
      while (!inbox.isEmpty()) {
        arrived.add(inbox.remove());
      }
      if (!arrived.isEmpty()) {
        expected.removeIf(this::fill);
      }
    }

    private boolean fill(Message wanted) {
      for (Iterator<Message> each = arrived.iterator(); each.hasNext(); ) {
        Message sent = each.next();
        if (sent.peer == wanted.peer && sent.tag == wanted.tag) {
          if (sent.data.byteSize() != wanted.data.byteSize()) {
            throw Transport.wrongSize(sent.peer, sent.data.byteSize(), wanted.data.byteSize());
          }
          wanted.data.copyFrom(sent.data);
          each.remove();
          sent.done = true;
          wanted.done = true;
          return true;
        }
      }
      return false;
    }
  }
}
