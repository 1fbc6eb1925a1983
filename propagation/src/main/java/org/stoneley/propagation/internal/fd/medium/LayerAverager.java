package org.stoneley.propagation.internal.fd.medium;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.stoneley.base.Plane;
import org.stoneley.base.Vec3;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Shape;
import org.stoneley.earth.internal.LayeredModel;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.internal.averaging.LayerShares;
import org.stoneley.propagation.internal.averaging.Mean;
import org.stoneley.propagation.internal.averaging.SmoothStep;
import org.stoneley.propagation.internal.fd.grid.FdAxis;
import org.stoneley.propagation.internal.fd.grid.FdGrid;
import org.stoneley.propagation.internal.fd.grid.Mapping;
import org.stoneley.propagation.internal.fd.grid.Slab;
import org.stoneley.propagation.internal.fd.grid.Stagger;

/**
 * Averages a layered model onto the finite-difference grid, sharing each cell among the layers by
 * its distance from each interface.
 */
public final class LayerAverager extends Averager {
  private static final Mean[] MEANS = Mean.values();
  private static final Vec3 DOWN = new Vec3(0, 0, 1);

  private final FdGrid grid;
  private final List<Plane> interfaces;

  /** For each {@link Mean}, its value in each layer. */
  private final double[][] means;

  private final Layering layering;
  private final double sharpness;
  private final boolean anisotropic;

  /** The slab that starts at each interface, or 0 where the interface cuts through cells. */
  private final int[] slabBelow;

  /** For each slab and interface, whether it is kept out: it would reach across a seabed. */
  private final boolean[][] barred;

  public LayerAverager(
      LayeredModel model,
      Layering layering,
      boolean solid,
      Set<Axis> varies,
      Domain domain,
      FdGrid grid) {
    super(varies, symmetryOf(layering, solid), false);
    this.layering = layering;
    this.grid = grid;
    interfaces = model.planes();
    means =
        Arrays.stream(MEANS)
            .map(mean -> model.layers().stream().mapToDouble(mean::of).toArray())
            .toArray(double[][]::new);
    anisotropic = model.layers().stream().anyMatch(layer -> layer.anisotropy() != null);
    sharpness = layering.averaged().sharpness();
    slabBelow = new int[interfaces.size()];
    List<Slab> slabs = grid.axis(2).slabs();
    barred = new boolean[slabs.size()][interfaces.size()];
    for (int i = 0; i < interfaces.size(); i++) {
      Plane plane = interfaces.get(i);
      slabBelow[i] = plane.isHorizontal() ? layering.breaks().indexOf(plane.point().z()) + 1 : 0;
      for (int b = 0; b < slabs.size() && !plane.isHorizontal(); b++) {
        double top = b == 0 ? domain.low().z() : layering.breaks().get(b - 1);
        barred[b][i] =
            Structure.isFluidAt(model, domain, top) != model.layers().get(i + 1).isFluid();
      }
    }
  }

  private static Symmetry symmetryOf(Layering layering, boolean solid) {
    if (solid && layering.reserve() != null) {
      return layering.reserve().symmetry();
    }
    if (solid && layering.isTilted()) {
      return Symmetry.TILTED;
    }
    return layering.dipping().largest() > 0 ? Symmetry.ORTHORHOMBIC : Symmetry.LEVEL_LAYERS;
  }

  @Override
  public void sweep(Set<Stagger> staggers, Box window, Sink sink) {
    Box area = new Shape(window, 0, varies()).box();
    for (Stagger stagger : staggers) {
      List<Span> xs = spans(stagger, 0, area.x0(), area.x1());
      List<Span> ys = spans(stagger, 1, area.y0(), area.y1());
      for (int z = window.z0(); z < window.z1(); z++) {
        var mixer = new Mixer(new Level(grid.axis(2), stagger.onFace(2), z));
        sink.accept(stagger, z, n -> mixer.at(xs.get(n % xs.size()), ys.get(n / xs.size())));
      }
    }
  }

  /** The true place and width of a cell along one axis. */
  private record Span(double middle, double width) {}

  private List<Span> spans(Stagger stagger, int axis, int low, int high) {
    Mapping mapping = grid.mapping(axis);
    return IntStream.range(low, high)
        .mapToObj(i ->
            new Span(
                grid.place(stagger, axis, i),
                grid.spacing() * mapping.width(stagger.onFace(axis), i)))
        .toList();
  }

  /** The extent in depth of a plane of cells. */
  private record Level(
      boolean face, int index, int slab, double middle, double height, boolean crowded) {
    Level(FdAxis z, boolean face, int index) {
      double place = z.position(face, index);
      boolean crowded = z.isNearClosedEnd(place, SmoothStep.FILTER.radius());
      int slab = z.slabAt(place);
      double height = crowded ? z.weight(face, index) : z.slabs().get(slab).spacing();
      double middle = crowded ? z.cellStart(face, index) + height / 2 : place;
      this(face, index, slab, middle, height, crowded);
    }
  }

  /** Mixes the cells of one level. Most lie inside a layer, and so repeat the one before. */
  private final class Mixer implements LayerShares.Cell {
    private final Level level;
    private final Span z;
    private final BackusCell mixed = new BackusCell(anisotropic);
    private final LayerShares shares = new LayerShares(interfaces.size() + 1);
    private Vec3 position = DOWN;
    private Vec3 size = DOWN;

    Mixer(Level level) {
      this.level = level;
      Mapping mapping = grid.mapping(2);
      z =
          new Span(
              mapping.place(level.middle), level.height * mapping.width(level.face, level.index));
    }

    BackusCell at(Span x, Span y) {
      position = new Vec3(x.middle, y.middle, z.middle);
      size = new Vec3(x.width, y.width, z.width);
      mixed.setRepeat(shares.fill(this));
      if (!mixed.isRepeat()) {
        mix(shares.nearest() < 0 ? DOWN : interfaces.get(shares.nearest()).normal());
      }
      return mixed;
    }

    @Override
    public double height(int i) {
      return barred[level.slab][i]
          ? Double.NEGATIVE_INFINITY
          : interfaces.get(i).distanceTo(position);
    }

    @Override
    public double shareBelow(int i, double height) {
      return shareOfCell(i, height, level, size);
    }

    private void mix(Vec3 normal) {
      mixed.setNormal(normal);
      for (int m = 0; m < MEANS.length; m++) {
        double sum = shares.mean(means[m]);
        // A fluid's infinite compliance holds whatever its share.
        mixed.set(MEANS[m], Double.isFinite(sum) ? Math.max(0, sum) : Double.POSITIVE_INFINITY);
      }
      if (!level.face) {
        // The overshoots of two close interfaces could add up.
        mixed.limitSpeed(layering.speedLimit(level.slab));
      }
    }
  }

  private double shareOfCell(int i, double distance, Level level, Vec3 size) {
    FdAxis z = grid.axis(2);
    if (slabBelow[i] > 0) {
      boolean shared = level.face && level.index == z.firstCell(slabBelow[i]);
      return shared
          ? 1 - z.weightBefore(slabBelow[i]) / z.weight(true, level.index)
          : level.slab >= slabBelow[i] ? 1 : 0;
    }
    Vec3 n = interfaces.get(i).normal();
    var cell = new Vec3(n.x() * size.x(), n.y() * size.y(), n.z() * size.z());
    double widest = Math.max(Math.abs(cell.z()), Math.max(Math.abs(cell.x()), Math.abs(cell.y())));
    if (Math.abs(distance) > SmoothStep.FILTER.radius() * widest) {
      return distance > 0 ? 1 : 0;
    }
    double averaged = SmoothStep.averaged(distance / cell.length());
    if (level.crowded && interfaces.get(i).isHorizontal()) {
      return averaged;
    }
    return SmoothStep.blend(averaged, SmoothStep.sharp(distance / widest), sharpness);
  }
}
