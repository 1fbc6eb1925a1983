package org.stoneley.waves.internal.sem.plan;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.stoneley.earth.internal.GriddedModel;
import org.stoneley.earth.internal.LayeredModel;
import org.stoneley.earth.internal.Material;
import org.stoneley.earth.internal.Plane;
import org.stoneley.earth.internal.Surface;
import org.stoneley.earth.internal.Vec3;
import org.stoneley.waves.internal.problem.Bounds;
import org.stoneley.waves.internal.problem.Domain;
import org.stoneley.waves.internal.problem.Plate;
import org.stoneley.waves.internal.problem.Problem;
import org.stoneley.waves.internal.sem.mesh.Filling;
import org.stoneley.waves.internal.sem.mesh.Projection;

/**
 * The layers that a box holds, from the top down, each under a surface that the mesh must follow.
 */
final class Strata {
  private static final int DEPTHS = Rows.DEPTHS;
  private static final int MOST_COLUMNS = 400;
  private static final int MOST_SAMPLES_A_DEPTH = 16;

  /** A layer, and its speeds at evenly spaced fractions of its thickness. */
  record Stratum(Surface top, Filling filling, List<Speeds> profile) {
    Speeds speeds() {
      return Speeds.of(profile.stream());
    }
  }

  private final Domain domain;
  private final List<Stratum> layers = new ArrayList<>();

  Strata(Problem problem) {
    domain = problem.domain();
    Surface ground = domain.ground();
    Surface floor = Plane.atDepth(domain.high().z());
    switch (problem.model()) {
      case LayeredModel model -> addLayers(model, ground, floor);
      case GriddedModel grid when grid.interfaces().isMixed() -> addSea(grid, ground, floor);
      case GriddedModel grid -> add(grid, grid::at, ground, floor);
      default -> throw new IllegalArgumentException("Only layers and grids are meshed in a box");
    }
  }

  List<Stratum> layers() {
    return layers;
  }

  Speeds speeds() {
    return Speeds.of(layers.stream().map(Stratum::speeds));
  }

  /**
   * Gives the layers of a floating plate the speed of its flexural wave at an angular frequency.
   */
  void bend(Plate plate, double w) {
    Speeds flexural = new Speeds(plate.flexuralSpeed(w), 0, Double.POSITIVE_INFINITY, true, false);
    layers.replaceAll(layer -> {
      double top = layer.top.depthAt(domain.low());
      return top < plate.top() || top >= plate.bottom()
          ? layer
          : new Stratum(
              layer.top, layer.filling, layer.profile.stream().map(flexural::and).toList());
    });
  }

  /** From the bottom up, since a later layer cuts off the earlier ones. */
  private void addLayers(LayeredModel model, Surface ground, Surface floor) {
    Surface below = floor;
    for (int n = model.layers().size() - 1; n >= 0; n--) {
      boolean topmost = n == 0 || !isAbove(ground, model.interfaces().get(n - 1));
      Surface top = topmost ? ground : model.interfaces().get(n - 1);
      if (topmost || isAbove(top, below)) {
        Material material = model.layers().get(n);
        layers.addFirst(
            new Stratum(
                top,
                new Filling.Uniform(material),
                Collections.nCopies(DEPTHS, Speeds.of(material))));
        below = top;
      }
      if (topmost) {
        return;
      }
    }
  }

  private void addSea(GriddedModel grid, Surface ground, Surface floor) {
    Surface bed = grid.interfaces().seabed().orElseThrow();
    boolean wet = isAbove(ground, bed);
    boolean dry = isAbove(bed, floor);
    if (wet) {
      add(grid, at -> grid.side(at, true), ground, dry ? bed : floor);
    }
    if (dry) {
      add(grid, at -> grid.side(at, false), wet ? bed : ground, floor);
    }
  }

  private void add(
      GriddedModel grid, Function<Vec3, Material> inside, Surface top, Surface bottom) {
    Bounds box = domain.bounds();
    Function<Vec3, Material> material = at -> inside.apply(box.nearest(at));
    int[] gaps = new int[3];
    Arrays.setAll(
        gaps,
        d -> grid.count(d) == 1 ? 0 : (int) Math.ceil(domain.size(d) / grid.spacing().get(d)));
    int nx = Math.min(gaps[0], MOST_COLUMNS);
    int ny = Math.min(gaps[1], MOST_COLUMNS);
    int each = Math.clamp(Math.ceilDiv(gaps[2], DEPTHS), 1, MOST_SAMPLES_A_DEPTH);
    Speeds[] profile = new Speeds[DEPTHS];
    for (int n = 0; n < (nx + 1) * (ny + 1); n++) {
      int row = n / (ny + 1);
      Vec3 at =
          domain
              .low()
              .plus(
                  new Vec3(
                      row * domain.size(0) / Math.max(1, nx),
                      n % (ny + 1) * domain.size(1) / Math.max(1, ny),
                      0));
      double from = top.depthAt(at);
      double step = (bottom.depthAt(at) - from) / (DEPTHS * each);
      for (int k = 0; k < DEPTHS * each; k++) {
        Speeds here = Speeds.of(material.apply(new Vec3(at.x(), at.y(), from + k * step)));
        profile[k / each] = n == 0 && k % each == 0 ? here : profile[k / each].and(here);
      }
    }
    Material some = material.apply(domain.low().plus(domain.high()).times(0.5));
    double q = Math.min(grid.qp().min(), some.isFluid() ? grid.qp().min() : grid.qs().min());
    Material typical =
        new Material(some.vp(), some.vs(), some.density(), q, q, some.anisotropy(), 0, 0);
    double[] detail = new double[3];
    Arrays.setAll(
        detail, d -> grid.count(d) == 1 ? Double.POSITIVE_INFINITY : grid.spacing().get(d));
    layers.add(
        new Stratum(top, new Projection(material, Vec3.of(detail), typical), List.of(profile)));
  }

  /** Whether there is room between two surfaces anywhere in the box. */
  private boolean isAbove(Surface upper, Surface lower) {
    double hair = 1e-9 * domain.size(2);
    return domain
        .places(List.of(upper, lower))
        .anyMatch(at -> lower.depthAt(at) - upper.depthAt(at) > hair);
  }
}
