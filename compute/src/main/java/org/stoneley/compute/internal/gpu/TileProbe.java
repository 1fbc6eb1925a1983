package org.stoneley.compute.internal.gpu;

import java.util.List;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.Footprint;
import org.stoneley.compute.internal.Program;
import org.stoneley.compute.internal.analysis.Access;
import org.stoneley.compute.internal.gpu.source.Tiling;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Expr;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.GridKernel;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.compute.internal.kernel.Shape;

/**
 * A stand-in on which tiles are timed, since timing a solver's own kernel would change its fields.
 *
 * @param fields how many fields it updates, each from the neighbours in another
 * @param radius how far those neighbours reach
 */
record TileProbe(int fields, int radius) {
  /** The device's free memory cannot hold the probe. */
  static final class NoRoom extends RuntimeException {
    private static final long serialVersionUID = 1;
  }

  private static final int REPEATS = 4;

  /** One of four probes: the nearest in its need for registers and shared memory. */
  static TileProbe like(GridKernel kernel) {
    List<Access> accesses = Access.of(kernel);
    long stencils = accesses.stream().filter(access -> access.offsets().points() > 1).count();
    int radius =
        accesses.stream().mapToInt(access -> access.offsets().size(Axis.Y) / 2).max().orElse(0);
    return new TileProbe(stencils > 1 ? 3 : 1, radius > 4 ? 8 : 4);
  }

  /** The index of the fastest candidate. */
  int fastest(Gpu gpu, List<Tiling> candidates) {
    // The fields must overflow a GPU's cache. A processor that acts as one is much slower.
    Box box = gpu.device().traits().gpu() ? Box.of(512, 256, 192 / fields) : Box.of(128, 32, 16);
    Shape shape = Shape.volume(box, radius);
    try (GpuBackend backend = gpu.openUntuned()) {
      if (!Footprint.of(backend, on -> 3L * fields * on.bytes(shape)).fits(backend)) {
        throw new NoRoom();
      }
      List<List<Kernel>> step = List.of(List.of(kernel(backend, shape)));
      List<Program> programs =
          candidates.stream().map(tiling -> backend.compile(step, _ -> tiling)).toList();
      long best = Long.MAX_VALUE;
      int fastest = 0;
      // Taking turns spreads any change in the clock rate over all.
      for (int turn = 0; turn < REPEATS * programs.size(); turn++) {
        long start = System.nanoTime();
        programs.get(turn % programs.size()).run(0, REPEATS);
        long time = System.nanoTime() - start;
        if (time < best) {
          best = time;
          fastest = turn % programs.size();
        }
      }
      return fastest;
    }
  }

  private Kernel kernel(Backend backend, Shape shape) {
    GridKernel.Builder kernel = GridKernel.over("probe", shape.box());
    for (int n = 0; n < fields; n++) {
      Field source = backend.allocate("source", shape);
      Expr star = source;
      for (Axis axis : Axis.values()) {
        for (int tap = 1; tap <= radius; tap++) {
          star =
              star.plus(
                  source.shifted(axis, tap).plus(source.shifted(axis, -tap)).times(1.0 / tap));
        }
      }
      kernel.add(
          backend.allocate("target", shape), star.times(backend.allocate("material", shape)));
    }
    return kernel.build();
  }
}
