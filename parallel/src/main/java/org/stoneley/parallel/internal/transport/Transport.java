package org.stoneley.parallel.internal.transport;

import java.lang.foreign.MemorySegment;
import java.util.concurrent.locks.LockSupport;

/**
 * One rank's point-to-point messages, over MPI or between threads. Those between two ranks with one
 * tag arrive in the order sent.
 */
public interface Transport {
  /** A message under way. */
  interface Transfer {
    /** Moves this rank's messages along, and says whether this one's buffer is free again. */
    boolean test();

    /** Spins at first, for latency, and then frees the core for ranks that share it. */
    @SuppressWarnings("ThreadPriorityCheck")
    default void await() {
      for (long tries = 0; !test(); tries++) {
        if (tries < 100) {
          Thread.onSpinWait();
        } else if (tries < 2000) {
          Thread.yield();
        } else {
          LockSupport.parkNanos(50_000);
        }
      }
    }
  }

  int rank();

  int size();

  Transfer send(MemorySegment data, int to, int tag);

  /** The message must fill the buffer exactly. */
  Transfer receive(MemorySegment buffer, int from, int tag);

  static IllegalStateException wrongSize(int from, long sent, long expected) {
    return new IllegalStateException(
        "Rank %s sent %s bytes where %s were expected".formatted(from, sent, expected));
  }
}
