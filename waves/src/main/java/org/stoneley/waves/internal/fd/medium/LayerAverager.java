package org.stoneley.waves.internal.fd.medium;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.earth.internal.LayeredModel;
import org.stoneley.earth.internal.Plane;
import org.stoneley.earth.internal.Vec3;
import org.stoneley.waves.internal.fd.grid.Grid;
import org.stoneley.waves.internal.fd.grid.GridAxis;
import org.stoneley.waves.internal.fd.grid.Site;
import org.stoneley.waves.internal.signal.SmoothStep;

/** Shares each cell among the layers, by its distance from each interface. */
public final class LayerAverager implements Averager {
  private static final Mean[] MEANS = Mean.values();

  private final Grid grid;
  private final List<Plane> interfaces;
  private final double[][] means;
  private final Layering layering;
  private final double sharpness;

  /** The slab that starts at each interface, or 0 where the interface cuts through cells. */
  private final int[] slabBelow;

  private final Set<Axis> varies = EnumSet.of(Axis.Z);

  public LayerAverager(LayeredModel model, Layering layering, Grid grid) {
    this.layering = layering;
    this.grid = grid;
    interfaces = model.planes();
    means =
        model.layers().stream()
            .map(layer -> Arrays.stream(MEANS).mapToDouble(mean -> mean.of(layer)).toArray())
            .toArray(double[][]::new);
    sharpness = layering.averaged().sharpness();
    slabBelow = new int[interfaces.size()];
    for (int i = 0; i < interfaces.size(); i++) {
      Plane plane = interfaces.get(i);
      slabBelow[i] = layering.breaks().indexOf(i) + 1;
      for (int axis = 0; axis < 2; axis++) {
        if (plane.normal().get(axis) != 0) {
          varies.add(Grid.AXES.get(axis));
        }
      }
    }
  }

  @Override
  public Set<Axis> varies() {
    return varies;
  }

  @Override
  public Symmetry symmetry() {
    return varies.size() > 1 ? Symmetry.ORTHORHOMBIC : Symmetry.LEVEL_LAYERS;
  }

  @Override
  public boolean hasSmoothDensity() {
    return false;
  }

  @Override
  public void sweep(Set<Site> sites, Box window, Sink sink) {
    int nx = varies.contains(Axis.X) ? window.size(Axis.X) : 1;
    int x0 = varies.contains(Axis.X) ? window.x0() : 0;
    int y0 = varies.contains(Axis.Y) ? window.y0() : 0;
    var blend = new Blend();
    for (Site site : sites) {
      for (int z = window.z0(); z < window.z1(); z++) {
        Level level = new Level(grid.axis(2), site.onFace(2), z);
        sink.accept(
            site,
            z,
            n ->
                mix(
                    blend,
                    grid.position(site, 0, x0 + n % nx),
                    grid.position(site, 1, y0 + n / nx),
                    level));
      }
    }
  }

  /** The extent in depth of a plane of cells. */
  private record Level(
      boolean face, int index, int slab, double middle, double height, boolean crowded) {
    Level(GridAxis z, boolean face, int index) {
      double place = z.position(face, index);
      boolean crowded = z.isNearClosedEnd(place, SmoothStep.FILTER.radius());
      int slab = z.slabAt(place);
      double height = crowded ? z.weight(face, index) : z.slabs().get(slab).spacing();
      double middle = crowded ? z.cellStart(face, index) + height / 2 : place;
      this(face, index, slab, middle, height, crowded);
    }
  }

  private Blend mix(Blend blend, double x, double y, Level level) {
    var position = new Vec3(x, y, level.middle);
    double[] sums = new double[MEANS.length];
    double distance = Double.NEGATIVE_INFINITY;
    double below = 0;
    double nearest = Double.POSITIVE_INFINITY;
    // From the last layer up, because a later layer cuts the earlier ones.
    for (int i = interfaces.size() - 1; i >= -1 && below != 1; i--) {
      double share = below;
      if (i < 0) {
        share = 1;
      } else if (interfaces.get(i).distanceTo(position) > distance) {
        distance = interfaces.get(i).distanceTo(position);
        share = shareBelow(i, distance, level);
        if (Math.abs(distance) < nearest && share != below && share != 1) {
          nearest = Math.abs(distance);
          blend.setNormal(interfaces.get(i).normal());
        }
      }
      for (int m = 0; share != below && m < sums.length; m++) {
        sums[m] += (share - below) * means[i + 1][m];
      }
      below = share;
    }
    if (Double.isInfinite(nearest)) {
      blend.setNormal(new Vec3(0, 0, 1));
    }
    for (int m = 0; m < sums.length; m++) {
      // A fluid's infinite compliance holds whatever its share.
      blend.set(
          MEANS[m], Double.isFinite(sums[m]) ? Math.max(0, sums[m]) : Double.POSITIVE_INFINITY);
    }
    if (!level.face) {
      // The overshoots of two close interfaces could add up.
      blend.limitSpeed(layering.speedLimit(level.slab));
    }
    return blend;
  }

  private double shareBelow(int i, double distance, Level level) {
    GridAxis z = grid.axis(2);
    if (slabBelow[i] > 0) {
      boolean shared = level.face && level.index == z.firstCell(slabBelow[i]);
      return shared
          ? 1 - z.weightBefore(slabBelow[i]) / z.weight(true, level.index)
          : level.slab >= slabBelow[i] ? 1 : 0;
    }
    Vec3 n = interfaces.get(i).normal();
    var cell = new Vec3(n.x() * grid.spacing(), n.y() * grid.spacing(), n.z() * level.height);
    double averaged = SmoothStep.averaged(distance / cell.length());
    if (level.crowded && interfaces.get(i).isHorizontal()) {
      return averaged;
    }
    double widest = Math.max(Math.abs(cell.z()), Math.max(Math.abs(cell.x()), Math.abs(cell.y())));
    return averaged + sharpness * (SmoothStep.sharp(distance / widest) - averaged);
  }
}
