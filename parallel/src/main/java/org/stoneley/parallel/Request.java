package org.stoneley.parallel;

import java.util.List;
import org.stoneley.parallel.internal.transport.Transport.Transfer;

/**
 * A send or receive under way. Its buffer must be left alone, and open, until it is done.
 *
 * <pre>{@code
 * Request halo = ranks.startReceive(buffer, neighbour, 0);
 * updateInterior();
 * halo.await();
 * }</pre>
 */
public final class Request {
  private final List<Transfer> pieces;

  Request(List<Transfer> pieces) {
    this.pieces = pieces;
  }

  /** Returns at once. Each call also moves the message along, which MPI does not do unasked. */
  public boolean isDone() {
    return pieces.stream().allMatch(Transfer::test);
  }

  public void await() {
    pieces.forEach(Transfer::await);
  }
}
