package org.stoneley.earth.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.stoneley.base.Plane;
import org.stoneley.base.Surface;
import org.stoneley.base.Vec3;

/**
 * The uniform layers between planes that a grid was sampled from. Between two solids, or two
 * fluids, the grid has a ramp, and the plane lies where a jump has the ramp's compliance. So these
 * are the same model to waves that are much longer than the ramp is thick.
 *
 * @param ramp the thickness of the thickest ramp, in metres. Each axis smears a dipping jump by its
 *     step, and the squares of those add
 */
public record GridLayers(LayeredModel model, double ramp) {
  private static final int MOST_LAYERS = 32;
  private static final int PROBES = 64;
  private static final int SAMPLES_A_PROBE = 256;

  /** The uniform runs of one column: their materials, and the first sample of each. */
  private record Runs(List<Material> materials, List<Integer> starts) {}

  static Optional<GridLayers> of(GriddedModel grid) {
    int ny = grid.count(1);
    List<Runs> columns = new ArrayList<>();
    List<Material> stack = List.of();
    for (int n = 0; n < grid.count(0) * ny; n++) {
      Runs runs = runs(grid, n / ny, n % ny);
      stack = runs.materials.size() > stack.size() ? runs.materials : stack;
      if (stack.size() > MOST_LAYERS
          || (stack.size() > 1 && Collections.indexOfSubList(stack, runs.materials) < 0)) {
        return Optional.empty();
      }
      columns.add(runs);
    }
    int[][] floors = new int[stack.size() - 1][columns.size()];
    for (int n = 0; n < columns.size(); n++) {
      Runs runs = columns.get(n);
      int first = Collections.indexOfSubList(stack, runs.materials);
      if (first < 0) {
        return Optional.empty();
      }
      for (int top = 0; top < floors.length; top++) {
        int run = Math.max(0, top + 1 - first);
        floors[top][n] = run < runs.starts.size() ? runs.starts.get(run) : grid.count(2);
      }
    }
    List<Surface> tops = new ArrayList<>();
    double ramp = 0;
    for (int top = 0; top < floors.length; top++) {
      Material above = stack.get(top);
      Material below = stack.get(top + 1);
      Plane plane = StaircasePlane.of(grid, floors[top], ny, grid.count(2)).orElse(null);
      if (plane == null) {
        return Optional.empty();
      }
      if (above.isFluid() == below.isFluid()) {
        Vec3 normal = plane.normal();
        double[] steps =
            IntStream.range(0, 3)
                .mapToDouble(d -> Math.abs(normal.get(d)) * grid.spacing().get(d))
                .toArray();
        ramp = Math.max(ramp, Arrays.stream(steps).reduce(0, StrictMath::hypot));
        plane = equivalent(grid, plane, Arrays.stream(steps).sum(), above, below);
      }
      tops.add(plane);
    }
    return Optional.of(new GridLayers(new LayeredModel(stack, tops), ramp));
  }

  private static Runs runs(GriddedModel grid, int i, int j) {
    List<Samples> varying = grid.properties().stream().filter(p -> p.count(2) > 1).toList();
    Runs runs = new Runs(new ArrayList<>(), new ArrayList<>());
    for (int k = 0; k < grid.count(2) && runs.starts.size() <= MOST_LAYERS; k++) {
      boolean changes = k == 0;
      for (int p = 0; p < varying.size() && !changes; p++) {
        changes = varying.get(p).get(i, j, k) != varying.get(p).get(i, j, k - 1);
      }
      if (changes) {
        Material m = grid.sample(i, j, k);
        // A fluid's qs is whatever lies below it.
        runs.materials.add(
            m.isFluid()
                ? new Material(
                    m.vp(),
                    0,
                    m.density(),
                    m.qp(),
                    Double.POSITIVE_INFINITY,
                    null,
                    m.nonlinearity(),
                    m.absorption())
                : m);
        runs.starts.add(k);
      }
    }
    return runs;
  }

  /** The plane moved to where a jump has the compliance that the grid has within a reach of it. */
  private static Plane equivalent(
      GriddedModel grid, Plane plane, double reach, Material above, Material below) {
    double contrast = compliance(above) - compliance(below);
    Vec3 span =
        grid.position(grid.count(0) - 1, grid.count(1) - 1, grid.count(2) - 1).minus(grid.origin());
    double half = reach / plane.normal().z();
    double share = 0;
    int probes = 0;
    for (int n = 1; n <= PROBES * PROBES && probes < PROBES && contrast != 0; n++) {
      Vec3 at =
          grid.origin()
              .plus(
                  new Vec3(
                      span.x() * (n * Math.sqrt(2) % 1), span.y() * (n * Math.sqrt(3) % 1), 0));
      double depth = plane.depthAt(at);
      if (depth - half >= grid.origin().z() && depth + half <= grid.origin().z() + span.z()) {
        probes++;
        for (int k = 0; k < SAMPLES_A_PROBE; k++) {
          double z = depth + half * (2 * (k + 0.5) / SAMPLES_A_PROBE - 1);
          double own =
              (compliance(grid.at(new Vec3(at.x(), at.y(), z))) - compliance(below)) / contrast;
          share += Math.clamp(own, 0, 1) / SAMPLES_A_PROBE;
        }
      }
    }
    double shift = probes == 0 ? 0 : reach * (2 * share / probes - 1);
    return new Plane(
        plane.point().plus(new Vec3(0, 0, shift / plane.normal().z())), plane.normal());
  }

  private static double compliance(Material m) {
    double speed = m.isFluid() ? m.vp() : m.vs();
    return 1 / (m.density() * speed * speed);
  }
}
