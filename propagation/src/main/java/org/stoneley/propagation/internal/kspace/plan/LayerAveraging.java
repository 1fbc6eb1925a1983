package org.stoneley.propagation.internal.kspace.plan;

import java.util.EnumSet;
import java.util.Set;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Plane;
import org.stoneley.base.Surface;
import org.stoneley.base.Vec3;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.earth.internal.LayeredModel;
import org.stoneley.earth.internal.Material;
import org.stoneley.propagation.internal.averaging.LayerShares;
import org.stoneley.propagation.internal.averaging.Mean;
import org.stoneley.propagation.internal.averaging.SmoothStep;
import org.stoneley.propagation.internal.kspace.basis.GridPartition;
import org.stoneley.propagation.internal.kspace.physics.GridValues;

/**
 * Averages a layered model onto the k-space grid. Each point is shared among the layers by its
 * distance from each interface.
 */
final class LayerAveraging extends KSpaceAveraging {
  private static final Vec3 DOWN = new Vec3(0, 0, 1);

  private final LayeredModel model;
  private final Set<Axis> varies = EnumSet.noneOf(Axis.class);

  private final Point sharp;
  private final Point plain;

  /** A property of each layer. The larger its jumps, the less overshoot it can afford. */
  private final class Property {
    private final double[] values;
    private final double sharpness;
    private final PropertyRange bounds;

    Property(ToDoubleFunction<Material> property) {
      values = model.layers().stream().mapToDouble(property).toArray();
      PropertyRange range = PropertyRange.of(model.layers().stream(), property);
      sharpness = range.least() == 0 ? 0 : SmoothStep.sharpness(range.ratio());
      bounds = range.least() == 0 ? range : range.widened();
    }

    /** At the place of the last {@link #moveTo}. */
    double mean() {
      return bounds.clamp(
          SmoothStep.blend(plain.shares.mean(values), sharp.shares.mean(values), sharpness));
    }
  }

  /** A point of the grid under the low-pass filter, or else under the average over its cell. */
  private final class Point implements LayerShares.Cell {
    private final boolean lowPass;
    private final LayerShares shares = new LayerShares(model.layers().size());
    private Vec3 at = DOWN;
    private Vec3 normal = DOWN;
    private double z;

    Point(boolean lowPass) {
      this.lowPass = lowPass;
    }

    void moveTo(Vec3 place) {
      at = place;
      z = frame.folded(place.z());
      var _ = shares.fill(this);
    }

    @Override
    public double height(int i) {
      return -model.interfaces().get(i).depthAt(at);
    }

    @Override
    public double shareBelow(int i, double height) {
      normal = normal(model.interfaces().get(i), at);
      double widest = Math.max(normal.z(), Math.max(Math.abs(normal.x()), Math.abs(normal.y())));
      return below(
          z,
          -height,
          d ->
              lowPass
                  ? SmoothStep.sharp(d * normal.z() / widest)
                  : SmoothStep.averaged(d * normal.z()));
    }

    @Override
    public double distance(int i, double height) {
      return Math.abs(z + height) * normal.z();
    }
  }

  LayerAveraging(KSpaceMaterialRange fluids, GridExtent frame, LayeredModel model) {
    super(fluids, frame);
    this.model = model;
    sharp = new Point(true);
    plain = new Point(false);
    for (Surface top : model.interfaces()) {
      GridPartition.AXES.stream()
          .filter(axis ->
              !(top instanceof Plane plane) || plane.normal().get(GridPartition.index(axis)) != 0)
          .forEach(varies::add);
    }
  }

  @Override
  GridValues compressibility() {
    return mean(Mean.P_COMPLIANCE::of);
  }

  @Override
  GridValues nonlinearity() {
    return mean(Material::nonlinearity);
  }

  @Override
  GridValues lossyCompressibility() {
    return mean(fluid -> fluid.absorption() / (fluid.density() * fluid.vp()));
  }

  private GridValues mean(ToDoubleFunction<Material> of) {
    Property property = new Property(of);
    return GridValues.of(
        varies,
        (x, y, z) -> {
          moveTo(frame.position(x, y, z));
          return property.mean();
        });
  }

  @Override
  GridValues density(@Nullable Axis velocity) {
    if (velocity == null) {
      return mean(Material::density);
    }
    Property along = new Property(Material::density);
    Property across = new Property(Mean.BUOYANCY::of);
    int axis = GridPartition.index(velocity);
    return GridValues.of(
        varies,
        (x, y, z) -> {
          moveTo(
              frame.position(
                  x + (axis == 0 ? 0.5 : 0), y + (axis == 1 ? 0.5 : 0), z + (axis == 2 ? 0.5 : 0)));
          int nearest = sharp.shares.nearest();
          double cosine =
              (nearest < 0 ? DOWN : normal(model.interfaces().get(nearest), sharp.at)).get(axis);
          return 1 / Mean.fluidBuoyancy(cosine * cosine, along.mean(), across.mean());
        });
  }

  private void moveTo(Vec3 place) {
    sharp.moveTo(place);
    plain.moveTo(place);
  }

  /** The share of what lies below a depth, and under a free top of its image too. */
  private double below(double z, double depth, DoubleUnaryOperator step) {
    double own = step.applyAsDouble((z - depth) / frame.spacing());
    if (!frame.domain().freeTop()) {
      return own;
    }
    double top = frame.domain().low().z();
    return depth <= top ? 1 : own + step.applyAsDouble((2 * top - z - depth) / frame.spacing());
  }

  private Vec3 normal(Surface top, Vec3 at) {
    if (top instanceof Plane plane) {
      return plane.normal();
    }
    double h = frame.spacing();
    ToDoubleFunction<Vec3> rise = arm -> top.depthAt(at.minus(arm)) - top.depthAt(at.plus(arm));
    return new Vec3(
            rise.applyAsDouble(new Vec3(h / 2, 0, 0)), rise.applyAsDouble(new Vec3(0, h / 2, 0)), h)
        .unit();
  }
}
