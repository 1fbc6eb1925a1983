package org.stoneley.parallel.internal.transport;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** This process as one rank of MPI's world. */
public final class MpiWorld implements Transport {
  private static final Duration RELAY = Duration.ofMillis(125);

  private static volatile ToIntFunction<Throwable> reporter = MpiWorld::print;
  private static volatile @Nullable MpiWorld running;

  private final Launcher launcher;
  private final MpiLibrary mpi;
  private final int rank;
  private final int size;
  private final Deque<MemorySegment> spareRequests = new ArrayDeque<>();

  /** Starts MPI, which a process can do once. */
  public static MpiWorld start(Launcher launcher) {
    MpiWorld world = new MpiWorld(launcher);
    running = world;
    return world;
  }

  /** The world, if this process has started MPI. */
  public static Optional<MpiWorld> running() {
    return Optional.ofNullable(running);
  }

  private MpiWorld(Launcher launcher) {
    this.launcher = launcher;
    mpi = new MpiLibrary(launcher.libraries());
    rank = mpi.rank();
    size = mpi.size();
    if (size != launcher.size()) {
      throw new MpiException(
          "The launcher started %s ranks, but the MPI library sees %s. Set STONELEY_MPI_LIBRARY to the library that belongs to this launcher, or give srun the --mpi that the library was built for."
              .formatted(launcher.size(), size));
    }
  }

  /** Sets what tells the user of a rank's failure and chooses the exit status. */
  public static void reportFailuresWith(ToIntFunction<Throwable> report) {
    reporter = report;
  }

  /** Reports this rank's failure, and ends every rank. */
  public void abort(Throwable failure) {
    launcher.awaitTurn();
    if (rank > 0) {
      // The lower ranks have not failed, so the cause may lie with this one's machine.
      System.err.println("Rank " + rank + " of " + size + " failed.");
    }
    int status = reporter.applyAsInt(failure);
    // The launcher has yet to pass the message on.
    Launcher.pause(RELAY);
    mpi.abort(status);
    Runtime.getRuntime().halt(status);
  }

  public void finish() {
    mpi.finish();
  }

  @Override
  public int rank() {
    return rank;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public Transfer send(MemorySegment data, int to, int tag) {
    return new Message(true, data, to, tag);
  }

  @Override
  public Transfer receive(MemorySegment buffer, int from, int tag) {
    return new Message(false, buffer, from, tag);
  }

  private static int print(Throwable failure) {
    Thread thread = Thread.currentThread();
    thread.getUncaughtExceptionHandler().uncaughtException(thread, failure);
    return 1;
  }

  private final class Message implements Transfer {
    private final boolean sending;
    private final int peer;
    private final MemorySegment data;
    private final MemorySegment request;

    /** Holds a native copy of data on the heap, which the collector could move. */
    private final @Nullable Arena staging;

    private final MemorySegment wire;
    private boolean done;

    @SuppressWarnings("MustBeClosedChecker") // Completion closes it.
    Message(boolean sending, MemorySegment data, int peer, int tag) {
      this.sending = sending;
      this.peer = peer;
      this.data = data;
      request =
          spareRequests.isEmpty()
              ? Arena.global().allocate(ValueLayout.JAVA_LONG)
              : spareRequests.pop();
      staging = data.isNative() ? null : Arena.ofConfined();
      wire = staging == null ? data : staging.allocate(data.byteSize());
      if (sending && staging != null) {
        wire.copyFrom(data);
      }
      mpi.start(sending, wire, peer, tag, request.address());
    }

    @Override
    public boolean test() {
      if (done || !mpi.test(request.address())) {
        return done;
      }
      done = true;
      spareRequests.push(request);
      if (!sending && mpi.received() != data.byteSize()) {
        throw Transport.wrongSize(peer, mpi.received(), data.byteSize());
      }
      if (staging != null) {
        if (!sending) {
          data.copyFrom(wire);
        }
        staging.close();
      }
      return true;
    }
  }
}
