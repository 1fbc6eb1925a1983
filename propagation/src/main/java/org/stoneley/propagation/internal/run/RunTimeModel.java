package org.stoneley.propagation.internal.run;

import org.stoneley.compute.internal.Backend;
import org.stoneley.parallel.Ranks;
import org.stoneley.propagation.internal.method.Refinement;
import org.stoneley.propagation.internal.method.Work;

/**
 * Forecasts the seconds from a plan to the run's last file. The rates are fitted to runs on one
 * core, and docs/reference/commands.md says how well they hold.
 *
 * @param fixed for compiling the kernels, HotSpot's warm-up, pictures of the model and the output
 * @param node for sampling the model at a node
 * @param sliceValue for a value of a slice, with its share of the plot
 * @param volumeValue for a value of a volume, with its writing
 */
public record RunTimeModel(double fixed, double node, double sliceValue, double volumeValue) {
  private static final RunTimeModel GRID = new RunTimeModel(4, 0.4e-6, 0.6e-6, 0.1e-6);
  private static final RunTimeModel MESH = new RunTimeModel(7.5, 1.2e-6, 1e-6, 1e-6);

  /** Ranks share the set-up and the steps. Snapshots go through rank 0. */
  public static double seconds(
      Work work,
      boolean checked,
      double sliceValues,
      double volumeValues,
      Backend backend,
      int ranks) {
    RunTimeModel rates = of(work.onMesh());
    double check = checked ? Refinement.CHECK.factor() : 0;
    double setUp = rates.node * work.nodes() * (1 + StrictMath.pow(check, 3));
    double steps = work.seconds() * (1 + growth(check)) / backend.cores();
    return rates.fixed
        + (setUp + steps) / speedUp(backend, ranks)
        + rates.sliceValue * sliceValues
        + rates.volumeValue * volumeValues;
  }

  /** What methods are compared by: a run's seconds on one core, whatever this machine is. */
  public static double cost(Work work, boolean checked) {
    return leastCost(work.onMesh())
        + passCost(work) * (1 + (checked ? growth(Refinement.CHECK.factor()) : 0));
  }

  /** The cost of a run however small. */
  public static double leastCost(boolean onMesh) {
    return of(onMesh).fixed;
  }

  /** The part of the cost that grows with the resolution. */
  public static double passCost(Work work) {
    return of(work.onMesh()).node * work.nodes() + work.seconds();
  }

  /** What a ratio of resolutions multiplies the work by: three axes, and time. */
  public static double growth(double ratio) {
    return ratio * ratio * ratio * ratio;
  }

  private static RunTimeModel of(boolean onMesh) {
    return onMesh ? MESH : GRID;
  }

  /** Ranks that are threads of one process cannot outrun its processors. */
  private static double speedUp(Backend backend, int ranks) {
    double room = (double) Runtime.getRuntime().availableProcessors() / backend.threads();
    return Ranks.underMpi() ? ranks : Math.min(ranks, room);
  }
}
