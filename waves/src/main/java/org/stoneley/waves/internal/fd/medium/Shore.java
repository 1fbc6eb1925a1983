package org.stoneley.waves.internal.fd.medium;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import org.stoneley.compute.internal.kernel.Axis;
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
  private final int nx;
  private final int ny;

  public Shore(Averager averager, EarthModel model, Domain domain, Grid grid) {
    this.averager = averager;
    this.model = model;
    this.domain = domain;
    this.grid = grid;
    nx = varies().contains(Axis.X) ? grid.axis(0).cells() : 1;
    ny = varies().contains(Axis.Y) ? grid.axis(1).cells() : 1;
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
  public void sweep(Set<Site> sites, Sink sink) {
    List<BitSet> solid = new ArrayList<>();
    for (int z = 0; z < grid.axis(2).cells(); z++) {
      solid.add(solidCells(z));
    }
    averager.sweep(
        sites,
        (site, z, cells) ->
            sink.accept(
                site,
                z,
                site == Site.VX || site == Site.VY || site == Site.VZ
                    ? cells
                    : n -> settle(cells.apply(n), solid, site, n % nx, n / nx, z)));
  }

  private BitSet solidCells(int z) {
    double h = CLEARANCE * grid.spacing();
    double dz = CLEARANCE * grid.axis(2).weight(false, z);
    List<Vec3> arms = List.of(new Vec3(h, 0, 0), new Vec3(0, h, 0), new Vec3(0, 0, dz));
    var solid = new BitSet();
    for (int n = 0; n < nx * ny; n++) {
      Vec3 centre = centre(n % nx, n / nx, z);
      boolean wet = material(centre).isFluid();
      for (Vec3 arm : arms) {
        wet = wet || material(centre.plus(arm)).isFluid() || material(centre.minus(arm)).isFluid();
      }
      solid.set(n, !wet);
    }
    return solid;
  }

  /** A stress point lies at the centre of one cell, or on an edge between four. */
  private Blend settle(Blend blend, List<BitSet> solid, Site site, int x, int y, int z) {
    int cells = 0;
    int solids = 0;
    int inside = 0;
    int depth = 0;
    for (int k = site.onFace(2) ? z - 1 : z; k <= z; k++) {
      for (int j = site.onFace(1) ? y - 1 : y; j <= y; j++) {
        for (int i = site.onFace(0) ? x - 1 : x; i <= x; i++, cells++) {
          int n = Math.max(0, j) * nx + Math.max(0, i);
          if (solid.get(Math.max(0, k)).get(n)) {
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
      Material rock = material(centre(inside % nx, inside / nx, depth));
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
