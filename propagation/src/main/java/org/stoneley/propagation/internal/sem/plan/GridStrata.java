package org.stoneley.propagation.internal.sem.plan;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.stoneley.base.Bounds;
import org.stoneley.base.Plane;
import org.stoneley.base.Surface;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.GridInterfaces;
import org.stoneley.earth.internal.GriddedModel;
import org.stoneley.earth.internal.Material;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.internal.method.WaveSpeeds;
import org.stoneley.propagation.internal.sem.mesh.Projection;

/**
 * Splits a gridded model into layers at the surfaces where elements should end: its seabed, and its
 * sharp jumps.
 */
final class GridStrata {
  private static final int DEPTHS = ElementLayering.DEPTHS;
  private static final int MOST_COLUMNS = 400;
  private static final int MOST_SAMPLES_A_DEPTH = 16;

  /** A smaller jump costs little inside an element. */
  private static final double LEAST_JUMP = 0.1;

  /**
   * A jump is followed if the layer that it leaves is this many radians of the slowest wave thick,
   * over the jump's size. A thinner one would shorten the step for little gain.
   */
  private static final double THINNEST = 0.15;

  /** As {@link LayerStack.Stratum} has them. */
  private record Profile(List<WaveSpeeds> speeds, List<Double> jumps) {}

  private final GriddedModel grid;
  private final Domain domain;

  /** The length of a radian of the slowest wave. */
  private final double radian;

  GridStrata(GriddedModel grid, Domain domain, double frequency) {
    this.grid = grid;
    this.domain = domain;
    double slowest = Double.POSITIVE_INFINITY;
    for (WaveSpeeds speeds :
        profile(grid::at, domain.ground(), Plane.atDepth(domain.high().z()), 20).speeds) {
      slowest = Math.min(slowest, speeds.slowest());
    }
    radian = slowest / frequency;
  }

  /** From the top down. */
  List<LayerStack.Stratum> layers() {
    Surface ground = domain.ground();
    Surface floor = Plane.atDepth(domain.high().z());
    List<Surface> tops = new ArrayList<>(List.of(ground, floor));
    Optional<Surface> seabed = grid.interfaces().seabed();
    seabed
        .filter(bed ->
            LayerStack.isAbove(domain, ground, bed) && LayerStack.isAbove(domain, bed, floor))
        .ifPresent(bed -> tops.add(1, bed));
    for (GridInterfaces.Jump jump : byImportance(2)) {
      Plane level = Plane.atDepth(jump.at());
      double room = THINNEST * radian / jump.size();
      for (int n = 1; n < tops.size(); n++) {
        if (depths(tops.get(n - 1)).getMax() + room < jump.at()
            && jump.at() + room < depths(tops.get(n)).getMin()) {
          tops.add(n, level);
          break;
        }
      }
    }
    List<LayerStack.Stratum> layers = new ArrayList<>();
    boolean fluid = seabed.filter(bed -> LayerStack.isAbove(domain, ground, bed)).isPresent();
    for (int n = 1; n < tops.size(); n++) {
      Surface top = tops.get(n - 1);
      boolean isBed = seabed.filter(top::equals).isPresent();
      fluid &= !isBed;
      layers.add(stratum(top, tops.get(n), fluid, n == 1 || (isBed && top instanceof Plane)));
    }
    return layers;
  }

  /** The rising places along x or y of upright jumps. */
  double[] breaks(int axis) {
    List<Double> stops = new ArrayList<>(List.of(domain.low().get(axis), domain.high().get(axis)));
    for (GridInterfaces.Jump jump : byImportance(axis)) {
      if (jump.at() > stops.get(0)
          && jump.at() < stops.get(1)
          && stops.stream()
              .allMatch(at -> Math.abs(at - jump.at()) > THINNEST * radian / jump.size())) {
        stops.add(jump.at());
      }
    }
    return stops.stream().skip(2).mapToDouble(at -> at).sorted().toArray();
  }

  private List<GridInterfaces.Jump> byImportance(int axis) {
    return grid.interfaces().jumps(axis).stream()
        .filter(jump -> jump.size() >= LEAST_JUMP)
        .sorted(Comparator.comparingDouble(GridInterfaces.Jump::size).reversed())
        .toList();
  }

  private DoubleSummaryStatistics depths(Surface surface) {
    return domain.places(List.of(surface)).mapToDouble(surface::depthAt).summaryStatistics();
  }

  private LayerStack.Stratum stratum(Surface top, Surface bottom, boolean fluid, boolean runsOn) {
    Bounds box = domain.bounds();
    Function<Vec3, Material> material = at -> grid.side(box.nearest(at), fluid);
    Material some = material.apply(domain.low().plus(domain.high()).times(0.5));
    double q = Math.min(grid.qp().min(), some.isFluid() ? grid.qp().min() : grid.qs().min());
    Material typical =
        new Material(some.vp(), some.vs(), some.density(), q, q, some.anisotropy(), 0, 0);
    double[] detail = new double[3];
    Arrays.setAll(
        detail, d -> grid.count(d) == 1 ? Double.POSITIVE_INFINITY : grid.spacing().get(d));
    Profile profile = profile(material, top, bottom, MOST_COLUMNS);
    return new LayerStack.Stratum(
        top,
        new Projection(material, Vec3.of(detail), typical),
        profile.speeds,
        runsOn,
        profile.jumps);
  }

  private Profile profile(
      Function<Vec3, Material> material, Surface top, Surface bottom, int columns) {
    int[] gaps = new int[3];
    Arrays.setAll(
        gaps,
        d -> grid.count(d) == 1 ? 0 : (int) Math.ceil(domain.size(d) / grid.spacing().get(d)));
    int nx = Math.min(gaps[0], columns);
    int ny = Math.min(gaps[1], columns);
    int each = Math.clamp(Math.ceilDiv(gaps[2], DEPTHS), 1, MOST_SAMPLES_A_DEPTH);
    WaveSpeeds[] profile = new WaveSpeeds[DEPTHS];
    double[] jumps = new double[DEPTHS];
    double[] column = new double[DEPTHS * each];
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
      int lag = (int) Math.clamp(Math.ceil(grid.spacing().z() / step), 1, column.length - 1);
      for (int k = 0; k < DEPTHS * each; k++) {
        WaveSpeeds here =
            WaveSpeeds.of(material.apply(new Vec3(at.x(), at.y(), from + (k + 0.5) * step)));
        profile[k / each] = n == 0 && k % each == 0 ? here : profile[k / each].and(here);
        column[k] = here.slowest();
        if (k >= lag) {
          double ratio = column[k] / column[k - lag];
          int slice = (k - lag / 2) / each;
          jumps[slice] = Math.max(jumps[slice], 1 - Math.min(ratio, 1 / ratio));
        }
      }
    }
    return new Profile(List.of(profile), Arrays.stream(jumps).boxed().toList());
  }
}
