package org.example;

import java.nio.file.Path;
import java.util.List;
import org.stoneley.parallel.Decomposition;
import org.stoneley.parallel.DistributedArray;
import org.stoneley.parallel.Element;
import org.stoneley.parallel.MultiArray;
import org.stoneley.parallel.Patterns;
import org.stoneley.parallel.Ranks;
import org.stoneley.parallel.Reduction;
import org.stoneley.parallel.task.Tasks;
import org.stoneley.pool.Pool;
import org.stoneley.waves.Case;
import org.stoneley.waves.Seismograms;
import org.stoneley.waves.Simulation;

/** Runs each shot of a survey as a task, and prints each receiver's peak over all the shots. */
public final class Shots {
  private Shots() {}

  public static void main(String[] args) {
    List<Case> shots = Case.read(Path.of(args[0])).eachSource();
    boolean pooled = System.getenv("STONELEY_POOL") != null;
    try (Tasks tasks = pooled ? Pool.connect().tasks() : Tasks.concurrent()) {
      List<float[][]> gathers =
          tasks.map(
              shots.size(),
              index -> {
                Case shot = shots.get(index);
                return () -> gather(shot);
              });
      printPeaks(gathers);
    }
  }

  /** On a pool this runs on a node, so what it takes and returns is serialisable. */
  private static float[][] gather(Case shot) {
    Seismograms traces = Simulation.of(shot).threads(1).run();
    return traces.names().stream().map(traces::trace).toArray(float[][]::new);
  }

  /** Spreads the shots over two ranks, and reduces across them. */
  private static void printPeaks(List<float[][]> gathers) {
    int receivers = gathers.getFirst().length;
    Ranks.run(
        2,
        ranks -> {
          try (var peaks =
              DistributedArray.of(
                  ranks, Element.FLOAT, Decomposition.BLOCK, receivers, gathers.size())) {
            peaks.forEach((global, local) ->
                peaks
                    .local()
                    .setDouble(peak(gathers.get((int) global[1])[(int) global[0]]), local));
            try (DistributedArray largest = Patterns.transposeReduce(peaks, Reduction.MAX);
                MultiArray all = largest.gather()) {
              for (int r = 0; ranks.rank() == 0 && r < receivers; r++) {
                System.out.printf("receiver %2d  %.5g Pa%n", r + 1, all.getDouble(r));
              }
            }
          }
        });
  }

  private static float peak(float[] trace) {
    float peak = 0;
    for (float sample : trace) {
      peak = Math.max(peak, Math.abs(sample));
    }
    return peak;
  }
}
