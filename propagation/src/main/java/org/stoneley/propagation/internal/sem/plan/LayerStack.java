package org.stoneley.propagation.internal.sem.plan;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Bounds;
import org.stoneley.base.Plane;
import org.stoneley.base.Surface;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.GriddedModel;
import org.stoneley.earth.internal.LayeredModel;
import org.stoneley.earth.internal.Material;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.internal.method.WaveSpeeds;
import org.stoneley.propagation.internal.problem.MaterialBounds;
import org.stoneley.propagation.internal.problem.Plate;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.propagation.internal.sem.mesh.BoundedMaterial;
import org.stoneley.propagation.internal.sem.mesh.RegionMaterial;
import org.stoneley.propagation.internal.sem.supergrid.Incidence;
import org.stoneley.propagation.internal.signal.Band;

/**
 * A model's layers as the spectral-element mesher of a box sees them: from the top down, each under
 * a surface that the mesh must follow.
 */
final class LayerStack {
  /** The places along each edge of a side at which a grid's materials are looked up. */
  private static final int PROBES = 5;

  /**
   * A layer, and its speeds at evenly spaced fractions of its thickness.
   *
   * @param runsOn whether its top keeps its dip outside the box
   * @param jumps at each of those fractions, the largest between two samples of a grid, one above
   *     the other. Its size is half the logarithm of the ratio of the slowest wave's moduli
   * @param wall the largest such jump that stands upright, and that no element ends on
   */
  record Stratum(
      Surface top,
      RegionMaterial filling,
      List<WaveSpeeds> profile,
      boolean runsOn,
      List<Double> jumps,
      double wall) {
    Stratum(Surface top, RegionMaterial filling, List<WaveSpeeds> profile) {
      this(top, filling, profile, true, Collections.nCopies(profile.size(), 0.0), 0);
    }

    WaveSpeeds speeds() {
      return WaveSpeeds.of(profile.stream());
    }

    boolean isUniform() {
      return filling instanceof RegionMaterial.Uniform;
    }
  }

  private final Domain domain;
  private final @Nullable MaterialBounds bounds;
  private final List<Stratum> layers = new ArrayList<>();
  private final double[][] breaks = new double[2][0];
  private final boolean[] ends = new boolean[2];

  /** With bounds, each layer has the speeds of all the fluids or solids within them. */
  LayerStack(Problem problem, @Nullable MaterialBounds bounds) {
    this.bounds = bounds;
    domain = problem.domain();
    Band band = Band.of(problem, 0);
    switch (problem.model()) {
      case LayeredModel model -> {
        addLayers(model, band.rms(w -> w));
        if (!layers.stream().allMatch(Stratum::isUniform)) {
          // Merged layers are level outside the box, as a grid is, so the mesh must be too.
          layers.replaceAll(s -> new Stratum(s.top, s.filling, s.profile, false, s.jumps, s.wall));
        }
        Plate.in(model, domain).stream()
            .filter(Plate::afloat)
            .forEach(plate -> bend(plate, band.upperDecile()));
      }
      case GriddedModel grid -> {
        GridStrata parts = new GridStrata(grid, domain, band.rms(w -> w));
        layers.addAll(parts.layers());
        for (int axis = 0; axis < 2; axis++) {
          breaks[axis] = parts.breaks(axis);
          ends[axis] = grid.count(axis) > 1;
        }
      }
      default -> throw new IllegalArgumentException("Only layers and grids are meshed in a box");
    }
    if (bounds != null) {
      layers.replaceAll(layer -> widened(layer, bounds.corners(layer.filling.isFluid())));
    }
  }

  List<Stratum> layers() {
    return layers;
  }

  /** The largest {@link Stratum#wall}. */
  double wall() {
    return layers.stream().mapToDouble(Stratum::wall).max().orElseThrow();
  }

  WaveSpeeds speeds() {
    return WaveSpeeds.of(layers.stream().map(Stratum::speeds));
  }

  /** The places along x or y where elements should end. */
  double[] breaks(int axis) {
    return breaks[axis];
  }

  /** Whether the ground stops changing at the box's sides across x or y. */
  boolean endsAlong(int axis) {
    return ends[axis];
  }

  /** The ground at the two sides across x or y. */
  List<Incidence.Medium> beside(int axis) {
    if (bounds != null) {
      return corners(bounds, layers.stream().map(Stratum::filling));
    }
    List<WaveSpeeds> found = new ArrayList<>();
    for (int n = 0; n < layers.size(); n++) {
      Stratum layer = layers.get(n);
      Surface bottom =
          n + 1 < layers.size() ? layers.get(n + 1).top : Plane.atDepth(domain.high().z());
      for (int probe = 0; probe < 2 * PROBES * PROBES; probe++) {
        Vec3 at = Bounds.with(domain.low(), axis, domain.bounds().plane(2 * axis + probe % 2));
        at = Bounds.with(at, 1 - axis, across(1 - axis, probe / 2 % PROBES));
        int down = probe / 2 / PROBES;
        double top = layer.top.depthAt(at);
        double z = top + (bottom.depthAt(at) - top) * (down + 0.1) / PROBES;
        found.add(
            layer.isUniform()
                ? layer.speeds()
                : WaveSpeeds.of(layer.filling.at(Bounds.with(at, 2, z))));
      }
    }
    return found.stream().map(Incidence.Medium::of).distinct().toList();
  }

  /** The ground at the top (-1) or at the bottom (1). */
  List<Incidence.Medium> at(int end) {
    RegionMaterial filling = (end < 0 ? layers.getFirst() : layers.getLast()).filling;
    if (bounds != null) {
      return corners(bounds, Stream.of(filling));
    }
    double z = (end < 0 ? domain.low() : domain.high()).z();
    Stream<Vec3> places =
        IntStream.range(0, PROBES * PROBES)
            .mapToObj(n -> new Vec3(across(0, n / PROBES), across(1, n % PROBES), z));
    return places.map(at -> Incidence.Medium.of(WaveSpeeds.of(filling.at(at)))).distinct().toList();
  }

  /** Whether there is room between two surfaces anywhere in a box. */
  static boolean isAbove(Domain domain, Surface upper, Surface lower) {
    double hair = 1e-9 * domain.size(2);
    return domain
        .places(List.of(upper, lower))
        .anyMatch(at -> lower.depthAt(at) - upper.depthAt(at) > hair);
  }

  /** It is filled with the stiffest material until {@link SemRefill} lays a model in it. */
  private static Stratum widened(Stratum layer, List<Material> corners) {
    WaveSpeeds range = WaveSpeeds.of(corners.stream().map(WaveSpeeds::of));
    Material stiffest = BoundedMaterial.stiffest(corners);
    return new Stratum(
        layer.top,
        new BoundedMaterial(new RegionMaterial.Uniform(stiffest), stiffest),
        layer.profile.stream().map(range::and).toList(),
        layer.runsOn,
        layer.jumps,
        layer.wall);
  }

  private static List<Incidence.Medium> corners(
      MaterialBounds bounds, Stream<RegionMaterial> fillings) {
    return fillings
        .flatMap(filling -> bounds.corners(filling.isFluid()).stream())
        .map(corner -> Incidence.Medium.of(WaveSpeeds.of(corner)))
        .distinct()
        .toList();
  }

  private double across(int axis, int probe) {
    return domain.low().get(axis) + domain.size(axis) * probe / (PROBES - 1);
  }

  /**
   * Gives the layers of a floating plate the speed of its flexural wave at an angular frequency.
   */
  private void bend(Plate plate, double w) {
    double speed = plate.flexuralSpeed(w);
    for (Material corner : bounds == null ? List.<Material>of() : bounds.corners(false)) {
      Plate other = new Plate(plate.top(), plate.bottom(), corner, plate.load(), true);
      speed = Math.min(speed, other.flexuralSpeed(w));
    }
    WaveSpeeds flexural = new WaveSpeeds(speed, 0, Double.POSITIVE_INFINITY, true, false);
    layers.replaceAll(layer -> {
      double top = layer.top.depthAt(domain.low());
      return top < plate.top() || top >= plate.bottom()
          ? layer
          : new Stratum(
              layer.top, layer.filling, layer.profile.stream().map(flexural::and).toList());
    });
  }

  /** From the bottom up, since a later layer cuts off the earlier ones. */
  private void addLayers(LayeredModel model, double frequency) {
    CrossedLayers crossed = new CrossedLayers(model, domain);
    Surface ground = domain.ground();
    Surface below = Plane.atDepth(domain.high().z());
    for (int n = model.layers().size() - 1; n >= 0; n--) {
      int last = n;
      while (!crossed.isFollowed(n)) {
        n--;
      }
      boolean topmost = n == 0 || !isAbove(domain, ground, model.interfaces().get(n - 1));
      Surface top = topmost ? ground : model.interfaces().get(n - 1);
      if (topmost || isAbove(domain, top, below)) {
        Material material = model.layers().get(n);
        List<WaveSpeeds> profile =
            Collections.nCopies(ElementLayering.DEPTHS, WaveSpeeds.of(material));
        layers.addFirst(
            n < last
                ? crossed.merged(n, last, top, below, frequency)
                : new Stratum(top, new RegionMaterial.Uniform(material), profile));
        below = top;
      }
      if (topmost) {
        return;
      }
    }
  }
}
