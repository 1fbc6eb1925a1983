package org.stoneley.earth.internal;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.IntBinaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Vec3;

/**
 * Properties sampled on one regular grid. They are trilinear between the samples, except that
 * fluids and solids do not mix: see {@link GridInterfaces}.
 */
public final class GriddedModel implements EarthModel {
  private final Vec3 origin;
  private final Vec3 spacing;
  private final Samples vp;
  private final Samples vs;
  private final Samples density;
  private final Samples qp;
  private final Samples qs;
  private final Samples nonlinearity;
  private final Samples absorption;
  private final @Nullable GriddedAnisotropy anisotropy;

  /** The model that this is a part of, if it came from {@link #near}. */
  private transient @Nullable GriddedModel whole;

  private transient volatile @Nullable GridInterfaces interfaces;

  /** Thomsen's parameters, and the axis as {@link Anisotropy#tilted} takes it. */
  public record GriddedAnisotropy(
      Samples epsilon, Samples delta, Samples gamma, Samples tilt, Samples azimuth)
      implements Serializable {
    private GriddedAnisotropy with(UnaryOperator<Samples> change) {
      return new GriddedAnisotropy(
          change.apply(epsilon),
          change.apply(delta),
          change.apply(gamma),
          change.apply(tilt),
          change.apply(azimuth));
    }
  }

  /** In an anisotropic model, vp and vs are the speeds along the axis of symmetry. */
  public GriddedModel(
      Vec3 origin,
      Vec3 spacing,
      Samples vp,
      Samples vs,
      Samples density,
      Samples qp,
      Samples qs,
      Samples nonlinearity,
      Samples absorption,
      @Nullable GriddedAnisotropy anisotropy) {
    this.origin = origin;
    this.spacing = spacing;
    this.vp = vp;
    this.vs = vs;
    this.density = density;
    this.qp = qp;
    this.qs = qs;
    this.nonlinearity = nonlinearity;
    this.absorption = absorption;
    this.anisotropy = anisotropy;
  }

  /** An isotropic, linear model. */
  public GriddedModel(
      Vec3 origin, Vec3 spacing, Samples vp, Samples vs, Samples density, Samples qp, Samples qs) {
    this(origin, spacing, vp, vs, density, qp, qs, Samples.constant(0), Samples.constant(0), null);
  }

  public Vec3 origin() {
    return origin;
  }

  public Vec3 spacing() {
    return spacing;
  }

  public Samples vp() {
    return vp;
  }

  public Samples vs() {
    return vs;
  }

  public Samples density() {
    return density;
  }

  public Samples qp() {
    return qp;
  }

  public Samples qs() {
    return qs;
  }

  public Samples nonlinearity() {
    return nonlinearity;
  }

  public Samples absorption() {
    return absorption;
  }

  public @Nullable GriddedAnisotropy anisotropy() {
    return anisotropy;
  }

  /** The sharp interfaces of the whole model, which are found once. */
  public GridInterfaces interfaces() {
    GridInterfaces found = interfaces;
    if (found == null) {
      synchronized (this) {
        found = interfaces;
        if (found == null) {
          found = whole == null ? new GridInterfaces(this) : whole.interfaces();
          interfaces = found;
        }
      }
    }
    return found;
  }

  /** Every property, in the order of the components. */
  public List<Samples> properties() {
    List<Samples> all = new ArrayList<>(List.of(vp, vs, density, qp, qs, nonlinearity, absorption));
    if (anisotropy != null) {
      all.addAll(
          List.of(
              anisotropy.epsilon,
              anisotropy.delta,
              anisotropy.gamma,
              anisotropy.tilt,
              anisotropy.azimuth));
    }
    return all;
  }

  /** The number of samples along axis 0, 1 or 2 in the properties that vary along it, or 1. */
  public int count(int axis) {
    return properties().stream().mapToInt(p -> p.count(axis)).max().orElseThrow();
  }

  public Material sample(int i, int j, int k) {
    return material(p -> p.get(i, j, k));
  }

  /** The same model, which need be right only from the first to the last samples on each axis. */
  public GriddedModel near(int[] first, int[] last) {
    GriddedModel part =
        new GriddedModel(
            origin,
            spacing,
            vp.near(first, last),
            vs.near(first, last),
            density.near(first, last),
            qp.near(first, last),
            qs.near(first, last),
            nonlinearity.near(first, last),
            absorption.near(first, last),
            anisotropy == null ? null : anisotropy.with(own -> own.near(first, last)));
    part.whole = this;
    return part;
  }

  /**
   * The fluid or the solid of an isotropic or VTI, linear grid that has both, with its nearest
   * samples in place of the other's. They are found when asked for.
   */
  public GriddedModel extended(boolean fluid) {
    int[] counts = {count(0), count(1), count(2)};
    BiFunction<Samples, ToDoubleFunction<Material>, Samples> filled =
        (own, property) ->
            Samples.unread(
                counts,
                column -> {
                  int i = column / counts[1];
                  int j = column % counts[1];
                  float[] values = new float[counts[2]];
                  for (int k = 0; k < values.length; k++) {
                    values[k] =
                        (vs.get(i, j, k) == 0) == fluid
                            ? own.get(i, j, k)
                            : (float)
                                property.applyAsDouble(
                                    interfaces().nearestSample(position(i, j, k), fluid));
                  }
                  return values;
                });
    return new GriddedModel(
        origin,
        spacing,
        filled.apply(
            vp,
            m -> m.anisotropy() == null ? m.vp() : Math.sqrt(m.verticalPModulus() / m.density())),
        filled.apply(
            vs,
            m -> m.anisotropy() == null ? m.vs() : Math.sqrt(m.verticalSModulus() / m.density())),
        filled.apply(density, Material::density),
        filled.apply(qp, Material::qp),
        filled.apply(qs, Material::qs),
        Samples.constant(0),
        Samples.constant(0),
        fluid || anisotropy == null
            ? null
            : new GriddedAnisotropy(
                filled.apply(anisotropy.epsilon, m -> requireNonNull(m.anisotropy()).epsilon()),
                filled.apply(anisotropy.delta, m -> requireNonNull(m.anisotropy()).delta()),
                filled.apply(anisotropy.gamma, m -> requireNonNull(m.anisotropy()).gamma()),
                anisotropy.tilt,
                anisotropy.azimuth));
  }

  /** A linear grid without the samples that are nearest to no point of a box. */
  public GriddedModel heldWithin(Vec3 low, Vec3 high) {
    int[] counts = {count(0), count(1), count(2)};
    IntBinaryOperator held =
        (axis, index) ->
            (int)
                Math.clamp(
                    index,
                    Math.floor((low.get(axis) - origin.get(axis)) / spacing.get(axis) + 0.5),
                    Math.floor((high.get(axis) - origin.get(axis)) / spacing.get(axis) + 0.5));
    UnaryOperator<Samples> within =
        own ->
            Samples.unread(
                counts,
                column -> {
                  float[] values = new float[counts[2]];
                  for (int k = 0; k < values.length; k++) {
                    values[k] =
                        own.get(
                            held.applyAsInt(0, column / counts[1]),
                            held.applyAsInt(1, column % counts[1]),
                            held.applyAsInt(2, k));
                  }
                  return values;
                });
    return new GriddedModel(
        origin,
        spacing,
        within.apply(vp),
        within.apply(vs),
        within.apply(density),
        within.apply(qp),
        within.apply(qs),
        nonlinearity,
        absorption,
        anisotropy == null ? null : anisotropy.with(within));
  }

  public Vec3 position(int i, int j, int k) {
    return origin.plus(new Vec3(i * spacing.x(), j * spacing.y(), k * spacing.z()));
  }

  @Override
  public Material at(Vec3 position) {
    return side(position, interfaces().isMixed() && interfaces().isFluid(position));
  }

  /** As {@link GridInterfaces#side}, but it reads this model's samples where they will do. */
  public Material side(Vec3 position, boolean fluid) {
    double u = (position.x() - origin.x()) / spacing.x();
    double v = (position.y() - origin.y()) / spacing.y();
    double w = (position.z() - origin.z()) / spacing.z();
    if (!interfaces().isMixed()) {
      return material(p -> p.at(u, v, w));
    }
    int i = (int) Math.floor(u);
    int j = (int) Math.floor(v);
    int k = (int) Math.floor(w);
    double[] weights = new double[8];
    double sum = 0;
    int heaviest = 0;
    for (int c = 0; c < 8; c++) {
      double weight =
          Math.abs(1 - c / 4 - (u - i))
              * Math.abs(1 - c / 2 % 2 - (v - j))
              * Math.abs(1 - c % 2 - (w - k));
      if (weight > 0 && (vs.get(i + c / 4, j + c / 2 % 2, k + c % 2) == 0) == fluid) {
        weights[c] = weight;
        sum += weight;
        heaviest = weight > weights[heaviest] ? c : heaviest;
      }
    }
    if (sum == 0) {
      return interfaces().nearestSample(position, fluid);
    }
    double total = sum;
    int first = heaviest;
    return material(p -> {
      // Differences from one sample keep equal samples equal, and an infinite Q infinite.
      double base = p.get(i + first / 4, j + first / 2 % 2, k + first % 2);
      double change = 0;
      for (int c = 0; c < 8; c++) {
        double value = weights[c] == 0 ? base : p.get(i + c / 4, j + c / 2 % 2, k + c % 2);
        change += value == base ? 0 : weights[c] * (value - base);
      }
      return base + change / total;
    });
  }

  private Material material(ToDoubleFunction<Samples> value) {
    Material m =
        new Material(
            value.applyAsDouble(vp),
            value.applyAsDouble(vs),
            value.applyAsDouble(density),
            value.applyAsDouble(qp),
            value.applyAsDouble(qs),
            null,
            value.applyAsDouble(nonlinearity),
            value.applyAsDouble(absorption));
    if (anisotropy == null || m.isFluid()) {
      return m;
    }
    Anisotropy upright =
        Anisotropy.thomsen(
            m.density(),
            m.vp(),
            m.vs(),
            value.applyAsDouble(anisotropy.epsilon),
            value.applyAsDouble(anisotropy.delta),
            value.applyAsDouble(anisotropy.gamma));
    return Material.anisotropic(
        upright.tilted(
            value.applyAsDouble(anisotropy.tilt), value.applyAsDouble(anisotropy.azimuth)),
        m.density(),
        value.applyAsDouble(qp),
        m.qs());
  }
}
