package org.stoneley.compute.internal.cpu;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;

/**
 * Wavefront parallelism on the CPU: runs each {@link TimeSkewedSweep} over the grid as a pipeline
 * of strips. A strip is a range of y, which one thread follows through all of z. It stays behind
 * the strip before it, and behind the strips of the last sweep whose results it needs. Threads take
 * strips in order, and there is no barrier between steps.
 */
final class Wavefront {
  /** The most steps in one call. */
  static final int MAX_STEPS = 64;

  /** Keeps the counters of different strips in different cache lines. */
  private static final int SPACING = 32;

  private static final int FINISHED = Integer.MAX_VALUE;

  private final Tile tile;
  private final @Nullable ActiveBounds active;
  private final Workers workers;
  private final int threads;
  private final TimeSkewedSweep[] sweeps;
  private final int[] edges;
  private final int[] awaited;
  private final int z0;
  private final int z1;
  private final int zLead;
  private final AtomicInteger nextStrip = new AtomicInteger();
  private final AtomicIntegerArray progress;
  private final IntConsumer job = this::work;
  private int firstStep;
  private int steps;
  private int strips;

  /** At least one phase must have a stage. */
  Wavefront(
      List<List<Stage>> phases,
      Tile tile,
      Workers workers,
      int threads,
      @Nullable ActiveBounds active) {
    this.active = active;
    this.tile = tile;
    this.workers = workers;
    this.threads = threads;
    sweeps = new TimeSkewedSweep[phases.size()];
    StageGaps gaps = new StageGaps(phases);
    Arrays.setAll(sweeps, phase -> new TimeSkewedSweep(gaps, phase, tile.steps()));
    List<TimeSkewedSweep.Pass> passes =
        Arrays.stream(sweeps).flatMap(sweep -> sweep.passes().stream()).toList();
    Box front = passes.stream().map(TimeSkewedSweep.Pass::front).reduce(Box::hull).orElseThrow();
    z0 = front.z0();
    z1 = front.z1();
    zLead = TimeSkewedSweep.lead(passes, Axis.Z);
    edges = edges(passes, front, tile.rows(), threads);
    awaited = new int[edges.length - 1];
    int yLead = TimeSkewedSweep.lead(passes, Axis.Y);
    for (int strip = 0, ahead = 0; strip < awaited.length; strip++) {
      while (ahead < awaited.length - 1 && edges[ahead + 1] < edges[strip + 1] + yLead) {
        ahead++;
      }
      awaited[strip] = ahead;
    }
    progress =
        new AtomicIntegerArray(Math.ceilDiv(MAX_STEPS, tile.steps()) * awaited.length * SPACING);
  }

  void run(int firstStep, int steps) {
    this.firstStep = firstStep;
    this.steps = steps;
    strips = Math.ceilDiv(steps, tile.steps()) * awaited.length;
    for (int strip = 0; strip < strips; strip++) {
      progress.setPlain(strip * SPACING, Integer.MIN_VALUE);
    }
    nextStrip.set(0);
    workers.run(job, threads);
  }

  private void work(int worker) {
    for (int strip = nextStrip.getAndIncrement();
        strip < strips;
        strip = nextStrip.getAndIncrement()) {
      try {
        follow(strip, worker);
      } finally {
        progress.set(
            strip * SPACING, FINISHED); // Also on failure, or the others would wait forever.
      }
    }
  }

  private void follow(int strip, int worker) {
    int column = strip % awaited.length;
    int done = strip / awaited.length * tile.steps();
    int count = Math.min(tile.steps(), steps - done);
    TimeSkewedSweep sweep = sweeps[(firstStep + done) % sweeps.length];
    int rows = edges[column + 1] - edges[column];
    int bands = Math.max(1, Math.round((float) rows / tile.band()));
    for (int z = z0; z < z1; z += tile.planes()) {
      int end = Math.min(z1, z + tile.planes());
      if (column > 0) {
        await(strip - 1, end);
      }
      if (done > 0) {
        await(strip - column - awaited.length + awaited[column], end + zLead);
      }
      for (int step = 0; step < count; step++) {
        for (int band = 0; band < bands; band++) {
          int y0 = edges[column] + rows * band / bands;
          int y1 = edges[column] + rows * (band + 1) / bands;
          // Kernels take turns every few planes, so each finds in the cache what the last used.
          for (int top = z; top < end; top += tile.turn()) {
            int bottom = Math.min(end, top + tile.turn());
            sweep.run(firstStep + done, step, active, y0, y1, top, bottom, worker);
          }
        }
      }
      progress.setRelease(strip * SPACING, end);
    }
  }

  private void await(int strip, int z) {
    for (int tries = 0; progress.getAcquire(strip * SPACING) < z; tries++) {
      Workers.pause(tries);
    }
  }

  /** Strips of equal cost, since none can overtake the one before it. */
  private static int[] edges(List<TimeSkewedSweep.Pass> passes, Box front, int rows, int threads) {
    double[] cost = new double[front.size(Axis.Y)];
    for (TimeSkewedSweep.Pass pass : passes) {
      Box points = pass.stage().points();
      for (int y = points.y0(); y < points.y1(); y++) {
        cost[y + pass.yLag() - front.y0()] += pass.stage().launch().cost(y);
      }
    }
    int count = Math.ceilDiv(Math.ceilDiv(cost.length, rows), threads) * threads;
    double share = Arrays.stream(cost).sum() / count;
    IntStream.Builder edges = IntStream.builder().add(front.y0());
    double spent = 0;
    for (int y = 0, made = 1; y < cost.length - 1 && made < count; y++) {
      spent += cost[y];
      if (spent + cost[y + 1] / 2 >= made * share) {
        edges.add(front.y0() + y + 1);
        made++;
      }
    }
    return edges.add(front.y1()).build().toArray();
  }
}
