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
  private static final Vec3 DOWN = new Vec3(0, 0, 1);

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
    for (Site site : sites) {
      for (int z = window.z0(); z < window.z1(); z++) {
        var mixer = new Mixer(new Level(grid.axis(2), site.onFace(2), z));
        sink.accept(
            site,
            z,
            n ->
                mixer.at(grid.position(site, 0, x0 + n % nx), grid.position(site, 1, y0 + n / nx)));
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

  /** Mixes the cells of one level. Most lie inside a layer, and so repeat the one before. */
  private final class Mixer {
    private final Level level;
    private final Blend blend = new Blend();
    private final double[] shares = new double[means.length];

    Mixer(Level level) {
      this.level = level;
    }

    Blend at(double x, double y) {
      var position = new Vec3(x, y, level.middle);
      double distance = Double.NEGATIVE_INFINITY;
      double below = 0;
      double nearest = Double.POSITIVE_INFINITY;
      boolean same = true;
      Vec3 normal = DOWN;
      // From the last layer up, because a later layer cuts the earlier ones.
      for (int i = interfaces.size() - 1; i >= -1; i--) {
        double share = below;
        if (i < 0) {
          share = 1;
        } else if (below != 1 && interfaces.get(i).distanceTo(position) > distance) {
          distance = interfaces.get(i).distanceTo(position);
          share = shareBelow(i, distance, level);
          if (Math.abs(distance) < nearest && share != below && share != 1) {
            nearest = Math.abs(distance);
            normal = interfaces.get(i).normal();
          }
        }
        same &= shares[i + 1] == share - below;
        shares[i + 1] = share - below;
        below = share;
      }
      blend.setRepeat(same && Double.isInfinite(nearest));
      if (!blend.isRepeat()) {
        mix(normal);
      }
      return blend;
    }

    private void mix(Vec3 normal) {
      blend.setNormal(normal);
      for (int m = 0; m < MEANS.length; m++) {
        double sum = 0;
        for (int layer = shares.length - 1; layer >= 0; layer--) {
          sum += shares[layer] == 0 ? 0 : shares[layer] * means[layer][m];
        }
        // A fluid's infinite compliance holds whatever its share.
        blend.set(MEANS[m], Double.isFinite(sum) ? Math.max(0, sum) : Double.POSITIVE_INFINITY);
      }
      if (!level.face) {
        // The overshoots of two close interfaces could add up.
        blend.limitSpeed(layering.speedLimit(level.slab));
      }
    }
  }

  private double shareBelow(int i, double distance, Level level) {
    GridAxis z = grid.axis(2);
    if (slabBelow[i] > 0) {
      boolean shared = level.face && level.index == z.firstCell(slabBelow[i]);
      return shared
          ? 1 - z.weightBefore(slabBelow[i]) / z.weight(true, level.index)
          : level.slab >= slabBelow[i] ? 1 : 0;
    }
    if (Math.abs(distance) > SmoothStep.FILTER.radius() * Math.max(grid.spacing(), level.height)) {
      return distance > 0 ? 1 : 0;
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
