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
import org.stoneley.propagation.internal.kspace.basis.GridPartition;
import org.stoneley.propagation.internal.kspace.physics.GridValues;
import org.stoneley.propagation.internal.signal.SmoothStep;

/** Shares each point among the layers, by its distance from each interface. */
final class LayerAveraging extends KSpaceAveraging {
  private final LayeredModel model;
  private final Set<Axis> varies = EnumSet.noneOf(Axis.class);

  /**
   * Each layer's share of a point under a sharp filter and in its cell, and the nearest interface's
   * normal.
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Shares(double[] sharp, double[] plain, Vec3 normal) {}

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

    double mean(Shares shares) {
      double sum = 0;
      for (int i = 0; i < values.length; i++) {
        sum += values[i] * (shares.plain[i] + sharpness * (shares.sharp[i] - shares.plain[i]));
      }
      return bounds.clamp(sum);
    }
  }

  LayerAveraging(KSpaceMaterialRange fluids, GridExtent frame, LayeredModel model) {
    super(fluids, frame);
    this.model = model;
    for (Surface top : model.interfaces()) {
      GridPartition.AXES.stream()
          .filter(axis ->
              !(top instanceof Plane plane) || plane.normal().get(GridPartition.index(axis)) != 0)
          .forEach(varies::add);
    }
  }

  @Override
  GridValues softness() {
    return mean(KSpaceMaterialRange::softness);
  }

  @Override
  GridValues nonlinearity() {
    return mean(Material::nonlinearity);
  }

  @Override
  GridValues lossySoftness() {
    return mean(fluid -> fluid.absorption() / (fluid.density() * fluid.vp()));
  }

  private GridValues mean(ToDoubleFunction<Material> of) {
    Property property = new Property(of);
    return GridValues.of(varies, (x, y, z) -> property.mean(shares(frame.position(x, y, z))));
  }

  @Override
  GridValues density(@Nullable Axis velocity) {
    if (velocity == null) {
      return mean(Material::density);
    }
    Property along = new Property(Material::density);
    Property across = new Property(fluid -> 1 / fluid.density());
    int axis = GridPartition.index(velocity);
    return GridValues.of(
        varies,
        (x, y, z) -> {
          Shares shares =
              shares(
                  frame.position(
                      x + (axis == 0 ? 0.5 : 0),
                      y + (axis == 1 ? 0.5 : 0),
                      z + (axis == 2 ? 0.5 : 0)));
          double normal = shares.normal.get(axis) * shares.normal.get(axis);
          return 1 / (normal / along.mean(shares) + (1 - normal) * across.mean(shares));
        });
  }

  private Shares shares(Vec3 at) {
    int count = model.layers().size();
    double[] sharp = new double[count + 1];
    double[] plain = new double[count + 1];
    Vec3 nearest = new Vec3(0, 0, 1);
    double least = Double.POSITIVE_INFINITY;
    double highest = Double.POSITIVE_INFINITY;
    double z = frame.folded(at.z());
    // At first an entry is the share of all layers from it on. A later layer cuts the earlier.
    for (int i = count - 1; i > 0; i--) {
      Surface top = model.interfaces().get(i - 1);
      double depth = top.depthAt(at);
      sharp[i] = sharp[i + 1];
      plain[i] = plain[i + 1];
      if (depth < highest) {
        highest = depth;
        Vec3 normal = normal(top, at);
        double widest = Math.max(normal.z(), Math.max(Math.abs(normal.x()), Math.abs(normal.y())));
        sharp[i] = below(z, depth, d -> SmoothStep.sharp(d * normal.z() / widest));
        plain[i] = below(z, depth, d -> SmoothStep.averaged(d * normal.z()));
        if (Math.abs(z - depth) * normal.z() < least) {
          least = Math.abs(z - depth) * normal.z();
          nearest = normal;
        }
      }
    }
    sharp[0] = 1;
    plain[0] = 1;
    for (int i = 0; i < count; i++) {
      sharp[i] -= sharp[i + 1];
      plain[i] -= plain[i + 1];
    }
    return new Shares(sharp, plain, nearest);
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
