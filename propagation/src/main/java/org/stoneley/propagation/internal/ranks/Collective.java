package org.stoneley.propagation.internal.ranks;

import java.util.List;
import org.stoneley.compute.internal.Backend;
import org.stoneley.parallel.Communicator;
import org.stoneley.propagation.internal.method.Scheme;
import org.stoneley.propagation.internal.method.Solver;

/**
 * A scheme whose solver runs in step on every rank.
 *
 * <p>Every method of that solver, and {@code read} and {@code write} of the fields of its state, is
 * called on all ranks at once with the same arguments. Results count, and written values are given,
 * on rank 0 alone: the others pass arrays of the same size. The state should be in an order that
 * does not depend on the ranks wherever the result does not. A solver that is {@link AutoCloseable}
 * is closed on each rank after the run.
 */
public interface Collective extends Scheme {
  /** The parts along x, y and z, or nothing if the cut is not along axes. */
  default List<Integer> partition(int ranks) {
    return List.of();
  }

  /** The memory that one rank's fields will take. */
  long bytes(Backend backend, int rank, int ranks);

  @Override
  default long bytes(Backend backend) {
    return bytes(backend, 0, 1);
  }

  /** Builds this rank's solver. Collective. */
  Solver start(Backend backend, Communicator ranks);

  @Override
  default Solver start(Backend backend) {
    return start(backend, Communicator.alone());
  }
}
