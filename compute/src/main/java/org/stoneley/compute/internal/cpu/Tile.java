package org.stoneley.compute.internal.cpu;

import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.stoneley.compute.internal.HostMemory;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Shape;

/**
 * The cache block of grid rows, planes and time steps that a CPU thread does at once. It spans
 * whole rows.
 *
 * @param steps how many time steps one sweep through the grid does
 * @param rows its usual extent along y
 * @param planes its extent along z
 * @param band about how many of its rows a step follows through those planes before it takes the
 *     next rows
 * @param turn the planes of a band that one kernel does before the next kernel of the step
 */
record Tile(int steps, int rows, int planes, int band, int turn) {
  static final int MOST_STEPS = 8;

  /** The usual turn, which one loop can do at once. */
  static final int PLANES = 2;

  /** In 2D a plane is one row, and those of a layer across x are too short to call a loop for. */
  private static final int PLANAR_TURN = 8;

  /** Each step fetches its stencil's planes again for each tile, which so many planes repay. */
  private static final int MOST_PLANES = 16;

  /** A wider tile gains only where its rows are light, and it gives up no planes for them. */
  private static final int USUAL_ROWS = 48;

  /**
   * The tile that fetches least from memory, among those whose planes in flight fit a thread's
   * share of the largest cache. Its bands fit the core's own cache.
   */
  static Tile fitting(List<List<Stage>> phases, Box box, int threads, int mostSteps) {
    // Half of the cache is left to imperfect replacement and to other programs.
    long cacheBytes = HostMemory.cacheBytes(threads) / 2;
    List<Stage> stages = phases.stream().flatMap(List::stream).toList();
    // The wavefields of a 2D grid ignore y.
    Set<Axis> spanned = box.size(Axis.Y) > 1 ? Set.of(Axis.values()) : Set.of(Axis.X, Axis.Z);
    Predicate<Shape> isVolume = shape -> shape.varies().containsAll(spanned);
    double rowBytes =
        stages.stream()
            .flatMap(stage -> stage.accesses().stream())
            .map(access -> ((NativeField) access.field()))
            .filter(field -> isVolume.test(field.shape()))
            .distinct()
            .mapToLong(field -> field.layout().bytes())
            .sum();

    // A program may cover just a slab of its fields, as the edges of a rank do.
    rowBytes /=
        (double)
            stages.stream()
                .flatMap(stage -> stage.accesses().stream())
                .map(access -> access.field().shape())
                .filter(isVolume)
                .mapToLong(shape -> (long) shape.box().size(Axis.Y) * shape.box().size(Axis.Z))
                .max()
                .orElse(1);
    StageGaps gaps = new StageGaps(phases);
    int reach = TimeSkewedSweep.lead(new TimeSkewedSweep(gaps, 0, 1).passes(), Axis.Z);
    int band =
        Math.clamp((long) (HostMemory.coreCacheBytes() / rowBytes / (reach + 1)), 8, USUAL_ROWS);
    // Threads follow each other a tile apart, so deep tiles would leave some idle.
    int deepest = Math.clamp(box.size(Axis.Z) / (4 * threads), PLANES, MOST_PLANES);
    int turn = box.size(Axis.Y) > 1 ? PLANES : PLANAR_TURN;
    Tile best = new Tile(1, 8, PLANES, band, PLANES);
    double least = Double.POSITIVE_INFINITY;
    for (int steps = 1; steps <= Math.min(MOST_STEPS, mostSteps); steps *= 2) {
      List<TimeSkewedSweep.Pass> passes = new TimeSkewedSweep(gaps, 0, steps).passes();
      int skew = TimeSkewedSweep.lead(passes, Axis.Y);
      int lead = TimeSkewedSweep.lead(passes, Axis.Z);
      for (int rows = 8; rows <= Math.max(USUAL_ROWS, 2 * band); rows += 8) {
        double traffic = (double) (rows + skew) / rows / steps;
        long room = (long) (cacheBytes / (rowBytes * (rows + (double) skew / steps)));
        long planes = room >= box.size(Axis.Z) ? deepest : Math.min(room - lead, deepest);
        if (traffic < least && planes >= (rows > USUAL_ROWS ? deepest : PLANES)) {
          least = traffic;
          best = new Tile(steps, rows, (int) planes / PLANES * PLANES, band, turn);
        }
      }
    }
    return best;
  }
}
