package org.stoneley.waves.internal.ranks;

import java.util.List;
import org.stoneley.compute.internal.Backend;
import org.stoneley.parallel.Communicator;
import org.stoneley.waves.internal.method.Solver;

/**
 * A scheme whose solver runs in step on every rank.
 *
 * <p>Every method of that solver, and {@code read} and {@code write} of the fields of its state, is
 * called on all ranks at once with the same arguments. Results count, and written values are given,
 * on rank 0 alone: the others pass arrays of the same size. The state should be in an order that
 * does not depend on the ranks wherever the result does not. A solver that is {@link AutoCloseable}
 * is closed on each rank after the run. One rank alone uses {@code Scheme.start}.
 */
public interface Collective {
  /** The parts along x, y and z, or nothing if the cut is not along axes. */
  List<Integer> partition(int ranks);

  /** The memory that one rank's fields will take. */
  long bytes(Backend backend, int rank, int ranks);

  /** Builds this rank's solver. Collective. */
  Solver start(Backend backend, Communicator ranks);
}
