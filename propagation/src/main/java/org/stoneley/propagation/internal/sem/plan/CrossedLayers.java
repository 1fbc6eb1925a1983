package org.stoneley.propagation.internal.sem.plan;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.stoneley.base.Surface;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.LayeredModel;
import org.stoneley.earth.internal.Material;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.internal.method.WaveSpeeds;
import org.stoneley.propagation.internal.sem.mesh.Projection;

/**
 * Layers of a 2D model whose tops crop out or cross, so that element layers cannot follow them.
 * Those between two tops that can be followed are meshed as one, and the jumps lie inside elements.
 */
public final class CrossedLayers {
  private static final int DEPTHS = ElementLayering.DEPTHS;
  private static final int COLUMNS = 400;

  /** The materials are sampled at least this many times in a radian of the slowest wave. */
  private static final int SAMPLES_A_RADIAN = 4;

  private final LayeredModel model;
  private final Domain domain;

  public CrossedLayers(LayeredModel model, Domain domain) {
    this.model = model;
    this.domain = domain;
  }

  /** Whether a boundary between fluid and solid is among those that cannot be followed. */
  public boolean hasShore() {
    List<Material> layers = model.layers();
    return IntStream.range(1, layers.size())
        .anyMatch(n -> !isFollowed(n) && layers.get(n).isFluid() != layers.get(n - 1).isFluid());
  }

  /** Whether a layer's top crosses no other, and no free surface. That of layer 0 is the ground. */
  boolean isFollowed(int layer) {
    List<Surface> others = new ArrayList<>(model.interfaces());
    if (domain.freeTop()) {
      others.add(domain.ground());
    }
    return layer == 0
        || !domain.is2D()
        || others.stream().noneMatch(other -> cross(other, model.interfaces().get(layer - 1)));
  }

  /** Two that touch leave no room for an element there, unless they are the same throughout. */
  private boolean cross(Surface a, Surface b) {
    double hair = 1e-9 * domain.size(2);
    var gaps =
        domain
            .places(List.of(a, b))
            .mapToDouble(at -> a.depthAt(at) - b.depthAt(at))
            .summaryStatistics();
    return gaps.getMin() <= hair && gaps.getMax() >= -hair && gaps.getMax() - gaps.getMin() > hair;
  }

  /**
   * The layers from one to another as one, between two surfaces, for waves of an angular frequency.
   */
  LayerStack.Stratum merged(int first, int last, Surface top, Surface bottom, double frequency) {
    List<Material> all = model.layers().subList(first, last + 1);
    Function<Vec3, Material> material =
        at ->
            model.layers().get(Math.clamp(model.layerAt(domain.bounds().nearest(at)), first, last));
    WaveSpeeds[] speeds = new WaveSpeeds[DEPTHS];
    double[] jumps = new double[DEPTHS];
    for (int column = 0; column <= COLUMNS; column++) {
      Vec3 at = new Vec3(domain.low().x() + domain.size(0) * column / COLUMNS, 0, 0);
      double step = (bottom.depthAt(at) - top.depthAt(at)) / DEPTHS;
      for (int n = 0; n < DEPTHS; n++) {
        Material upper = material.apply(new Vec3(at.x(), 0, top.depthAt(at) + n * step));
        Material lower = material.apply(new Vec3(at.x(), 0, top.depthAt(at) + (n + 1) * step));
        WaveSpeeds both = WaveSpeeds.of(upper).and(WaveSpeeds.of(lower));
        speeds[n] = column == 0 ? both : speeds[n].and(both);
        jumps[n] =
            Math.max(jumps[n], Math.abs(StrictMath.log(rootModulus(upper) / rootModulus(lower))));
      }
    }
    WaveSpeeds range = WaveSpeeds.of(all.stream().map(WaveSpeeds::of));
    Material some =
        all.stream().filter(m -> m.anisotropy() != null).findFirst().orElse(all.getFirst());
    double q = range.lowestQ();
    double detail = range.slowest() / frequency / SAMPLES_A_RADIAN;
    return new LayerStack.Stratum(
        top,
        new Projection(
            material,
            new Vec3(detail, Double.POSITIVE_INFINITY, detail),
            new Material(some.vp(), some.vs(), some.density(), q, q, some.anisotropy(), 0, 0)),
        List.of(speeds),
        true,
        Arrays.stream(jumps).boxed().toList(),
        0);
  }

  /** That of the slowest wave. */
  private static double rootModulus(Material m) {
    return (m.isFluid() ? m.vp() : m.vs()) * Math.sqrt(m.density());
  }
}
