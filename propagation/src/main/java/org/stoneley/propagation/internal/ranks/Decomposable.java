package org.stoneley.propagation.internal.ranks;

import org.stoneley.compute.internal.Backend;
import org.stoneley.propagation.internal.method.Solver;

/** A scheme that can run over ranks. */
public interface Decomposable {
  /** A rank's place among so many. Finding it allocates no field. */
  RankRegion region(int rank, int ranks);

  /** The memory that one rank's fields will take. */
  long bytes(Backend backend, RankRegion region);

  /** Builds the solver on a part of the grid. */
  Solver start(Backend backend, Subdomain subdomain);
}
