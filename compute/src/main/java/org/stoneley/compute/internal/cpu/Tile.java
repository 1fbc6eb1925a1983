package org.stoneley.compute.internal.cpu;

import java.util.List;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;

/**
 * The block of work that a thread does at once. It spans whole rows.
 *
 * @param steps how many time steps one sweep through the grid does
 * @param rows its usual extent along y
 * @param planes its extent along z
 */
record Tile(int steps, int rows, int planes) {
  private static final int PLANES = 2;

  /**
   * The tile that fetches least from memory, among those whose planes in flight fit a thread's
   * cache.
   */
  static Tile fitting(List<List<Stage>> phases, Box box, long cacheBytes, int mostSteps) {
    List<Stage> stages = phases.stream().flatMap(List::stream).toList();
    double rowBytes =
        stages.stream()
            .flatMap(stage -> stage.accesses().stream())
            .map(access -> ((NativeField) access.field()))
            .filter(field -> field.shape().varies().size() == 3)
            .distinct()
            .mapToLong(field -> field.layout().bytes())
            .sum();

    // A program may cover just a slab of its fields, as the edges of a rank do.
    rowBytes /=
        (double)
            stages.stream()
                .flatMap(stage -> stage.accesses().stream())
                .map(access -> access.field().shape())
                .filter(shape -> shape.varies().size() == 3)
                .mapToLong(shape -> (long) shape.box().size(Axis.Y) * shape.box().size(Axis.Z))
                .max()
                .orElse(1);
    Tile best = new Tile(1, 8, PLANES);
    double least = Double.POSITIVE_INFINITY;
    for (int steps = 1; steps <= Math.min(8, mostSteps); steps *= 2) {
      List<Sweep.Pass> passes = new Sweep(phases, 0, steps).passes();
      int skew = Sweep.lead(passes, Axis.Y);
      int planes = Math.min(box.size(Axis.Z), Sweep.lead(passes, Axis.Z) + PLANES);
      for (int rows = 8; rows <= 48; rows += 8) {
        double traffic = (double) (rows + skew) / rows / steps;
        if (traffic < least && rowBytes * planes * (rows + (double) skew / steps) <= cacheBytes) {
          least = traffic;
          best = new Tile(steps, rows, PLANES);
        }
      }
    }
    return best;
  }
}
