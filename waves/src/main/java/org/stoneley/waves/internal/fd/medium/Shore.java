package org.stoneley.waves.internal.fd.medium;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Shape;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.earth.internal.GriddedModel;
import org.stoneley.earth.internal.Material;
import org.stoneley.earth.internal.Vec3;
import org.stoneley.waves.internal.fd.grid.Grid;
import org.stoneley.waves.internal.fd.grid.Site;
import org.stoneley.waves.internal.problem.Domain;

/**
 * Corrects an average where a boundary between fluid and solid cuts cells.
 *
 * <p>A cell that held a sliver of solid would be a loose, soft plate, and would ring. So each cell
 * has all of its solid's rigidity or none, while density and compressibility stay averaged.
 */
public final class Shore implements Averager {
  /**
   * A solid cell is solid this far from its centre, in cells. It gave the least error on slopes.
   */
  private static final double CLEARANCE = 0.3;

  private static final Mean[] SHEAR = {
    Mean.S_COMPLIANCE, Mean.RIGIDITY, Mean.RATIO, Mean.PLATE, Mean.S_LOSS
  };

  private final Averager averager;
  private final EarthModel model;
  private final Domain domain;
  private final Grid grid;

  public Shore(Averager averager, EarthModel model, Domain domain, Grid grid) {
    this.averager = averager;
    this.model = model;
    this.domain = domain;
    this.grid = grid;
  }

  @Override
  public Set<Axis> varies() {
    return averager.varies();
  }

  @Override
  public Symmetry symmetry() {
    return averager.symmetry();
  }

  @Override
  public boolean hasSmoothDensity() {
    return averager.hasSmoothDensity();
  }

  @Override
  public void sweep(Set<Site> sites, Box window, Sink sink) {
    // A point on an edge also looks at the cells before it.
    Box area = new Shape(window.grown(1).overlap(grid.box()), 0, varies()).box();
    Shore near = new Shore(averager, modelNear(area), domain, grid);
    List<BitSet> solid =
        IntStream.range(area.z0(), area.z1()).mapToObj(z -> near.solidCells(area, z)).toList();
    Box points = new Shape(window, 0, varies()).box();
    int nx = points.size(Axis.X);
    var settled = new Blend();
    averager.sweep(
        sites,
        window,
        (site, z, cells) ->
            sink.accept(
                site,
                z,
                site == Site.VX || site == Site.VY || site == Site.VZ
                    ? cells
                    : n ->
                        near.settle(
                            settled.copy(cells.apply(n)),
                            area,
                            solid,
                            site,
                            points.x0() + n % nx,
                            points.y0() + n / nx,
                            z)));
  }

  private EarthModel modelNear(Box area) {
    if (!(model instanceof GriddedModel gridded)) {
      return model;
    }
    Box wide = area.grown(1).overlap(grid.box());
    Vec3 low = centre(wide.x0(), wide.y0(), wide.z0());
    Vec3 high = centre(wide.x1() - 1, wide.y1() - 1, wide.z1() - 1);
    // The grid's own ends lie past the domain, or half a cell from it.
    int[] first = new int[3];
    int[] last = new int[3];
    Arrays.setAll(first, a -> wide.low(Grid.AXES.get(a)) == 0 ? 0 : nearest(gridded, low, a));
    Arrays.setAll(
        last,
        a ->
            wide.high(Grid.AXES.get(a)) == grid.axis(a).cells()
                ? gridded.count(a)
                : nearest(gridded, high, a));
    return gridded.near(first, last);
  }

  private BitSet solidCells(Box area, int z) {
    int nx = area.size(Axis.X);
    double h = CLEARANCE * grid.spacing();
    double dz = CLEARANCE * grid.axis(2).weight(false, z);
    List<Vec3> arms = List.of(new Vec3(h, 0, 0), new Vec3(0, h, 0), new Vec3(0, 0, dz));
    var solid = new BitSet();
    for (int n = 0; n < nx * area.size(Axis.Y); n++) {
      Vec3 centre = centre(area.x0() + n % nx, area.y0() + n / nx, z);
      boolean wet = material(centre).isFluid();
      for (Vec3 arm : arms) {
        wet = wet || material(centre.plus(arm)).isFluid() || material(centre.minus(arm)).isFluid();
      }
      solid.set(n, !wet);
    }
    return solid;
  }

  /** A stress point lies at the centre of one cell, or on an edge between four. */
  private Blend settle(Blend blend, Box area, List<BitSet> solid, Site site, int x, int y, int z) {
    int nx = area.size(Axis.X);
    int cells = 0;
    int solids = 0;
    int inside = 0;
    int depth = 0;
    for (int k = site.onFace(2) ? z - 1 : z; k <= z; k++) {
      for (int j = site.onFace(1) ? y - 1 : y; j <= y; j++) {
        for (int i = site.onFace(0) ? x - 1 : x; i <= x; i++, cells++) {
          int n = Math.max(0, j - area.y0()) * nx + Math.max(0, i - area.x0());
          if (solid.get(Math.max(0, k - area.z0())).get(n)) {
            solids++;
            inside = n;
            depth = Math.max(0, k);
          }
        }
      }
    }
    // In a notch of the staircase all four velocities belong to the solid, so shear holds no fluid.
    if (4 * solids < 3 * cells) {
      blend.set(Mean.RIGIDITY, 0);
      blend.set(Mean.S_COMPLIANCE, Double.POSITIVE_INFINITY);
      blend.set(Mean.S_LOSS, 0);
    } else if (solids < cells || blend.sModulus() == 0) {
      Material rock = material(centre(area.x0() + inside % nx, area.y0() + inside / nx, depth));
      for (Mean mean : SHEAR) {
        blend.set(mean, mean.of(rock));
      }
      blend.setNormal(new Vec3(0, 0, 1));
    }
    return blend;
  }

  private Vec3 centre(int x, int y, int z) {
    return new Vec3(
        grid.position(Site.NORMAL, 0, x),
        grid.position(Site.NORMAL, 1, y),
        grid.position(Site.NORMAL, 2, z));
  }

  /** In a grid, the nearest sample: between samples, the rigidity fades to nothing. */
  private Material material(Vec3 at) {
    return model instanceof GriddedModel gridded
        ? gridded.sample(nearest(gridded, at, 0), nearest(gridded, at, 1), nearest(gridded, at, 2))
        : model.at(at);
  }

  private int nearest(GriddedModel gridded, Vec3 at, int axis) {
    double place = Math.clamp(at.get(axis), domain.low().get(axis), domain.high().get(axis));
    double index = (place - gridded.origin().get(axis)) / gridded.spacing().get(axis);
    return (int) Math.max(0, Math.round(index));
  }
}
