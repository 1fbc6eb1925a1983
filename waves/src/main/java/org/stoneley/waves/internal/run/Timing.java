package org.stoneley.waves.internal.run;

import org.stoneley.compute.internal.Backend;
import org.stoneley.parallel.Ranks;
import org.stoneley.waves.internal.method.Work;

/**
 * Forecasts the seconds from a plan to the run's last file. The rates are fitted to runs on one
 * core, and docs/commands.md says how well they hold.
 *
 * @param fixed for compiling the kernels, HotSpot's warm-up, pictures of the model and the output
 * @param node for sampling the model at a node
 * @param sliceValue for a value of a slice, with its share of the plot
 * @param volumeValue for a value of a volume, with its writing
 */
record Timing(double fixed, double node, double sliceValue, double volumeValue) {
  private static final Timing GRID = new Timing(4, 0.4e-6, 0.6e-6, 0.1e-6);
  private static final Timing MESH = new Timing(7.5, 1.2e-6, 1e-6, 1e-6);

  /** Ranks share the set-up and the steps. Snapshots go through rank 0. */
  static double seconds(Work work, Snapshots snapshots, Backend backend, int ranks) {
    Timing rates = work.onMesh() ? MESH : GRID;
    return rates.fixed
        + (rates.node * work.nodes() + work.seconds() / backend.cores()) / speedUp(backend, ranks)
        + rates.sliceValue * snapshots.sliceValues()
        + rates.volumeValue * snapshots.volumeValues();
  }

  /** Ranks that are threads of one process cannot outrun its processors. */
  private static double speedUp(Backend backend, int ranks) {
    double room = (double) Runtime.getRuntime().availableProcessors() / backend.threads();
    return Ranks.underMpi() ? ranks : Math.min(ranks, room);
  }
}
