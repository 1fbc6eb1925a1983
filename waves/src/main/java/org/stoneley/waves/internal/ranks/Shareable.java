package org.stoneley.waves.internal.ranks;

import org.stoneley.compute.internal.Backend;
import org.stoneley.waves.internal.method.Solver;

/** A scheme that can run over ranks. */
public interface Shareable {
  /** A rank's place among so many. Finding it allocates no field. */
  Region region(int rank, int ranks);

  /** The memory that one rank's fields will take. */
  long bytes(Backend backend, Region region);

  /** Builds the solver on a part of the grid. */
  Solver start(Backend backend, Share share);
}
