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
  private static final int MOST_COLUMNS_IN_2D = 2000;
  private static final int MOST_SAMPLES_A_DEPTH = 16;

  /** A smaller jump costs little inside an element. */
  private static final double LEAST_JUMP = 0.1;

  /**
   * A jump is followed if the layer that it leaves is this many radians of the slowest wave thick,
   * over the jump's size. A thinner one would shorten the step for little gain.
   */
  private static final double THINNEST = 0.15;

  /** As {@link LayerStack.Stratum} has them. */
  private record Profile(List<WaveSpeeds> speeds, List<Double> jumps, double wall) {}

  private final GriddedModel grid;
  private final Domain domain;

  /** The length of a radian of the slowest wave. */
  private final double radian;

  GridStrata(GriddedModel grid, Domain domain, double frequency) {
    this.grid = grid;
    this.domain = domain;
    double slowest = Double.POSITIVE_INFINITY;
    Surface floor = Plane.atDepth(domain.high().z());
    for (WaveSpeeds speeds : profile(grid::at, domain.ground(), floor, 20, false).speeds) {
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
      // Outside the box the grid is level, so a profile that ran on would cut through its layers.
      boolean runsOn = n == 1 ? !domain.is2D() : isBed && top instanceof Plane;
      layers.add(stratum(top, tops.get(n), fluid, runsOn));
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
    Profile profile =
        profile(material, top, bottom, domain.is2D() ? MOST_COLUMNS_IN_2D : MOST_COLUMNS, true);
    return new LayerStack.Stratum(
        top,
        new Projection(material, Vec3.of(detail), typical),
        profile.speeds,
        runsOn,
        profile.jumps,
        profile.wall);
  }

  private Profile profile(
      Function<Vec3, Material> material,
      Surface top,
      Surface bottom,
      int columns,
      boolean seeksWalls) {
    int[] gaps = new int[3];
    Arrays.setAll(
        gaps,
        d -> grid.count(d) == 1 ? 0 : (int) Math.ceil(domain.size(d) / grid.spacing().get(d)));
    int nx = Math.min(gaps[0], columns);
    int ny = Math.min(gaps[1], columns);
    int each = Math.clamp(Math.ceilDiv(gaps[2], DEPTHS), 1, MOST_SAMPLES_A_DEPTH);
    WaveSpeeds[] profile = new WaveSpeeds[DEPTHS];
    double[] jumps = new double[DEPTHS];
    // The last column at each place along y.
    double[][] beside = new double[ny + 1][];
    double[][] followed = seeksWalls ? new double[][] {breaks(0), breaks(1)} : new double[2][0];
    double wall = 0;
    for (int n = 0; n < (nx + 1) * (ny + 1); n++) {
      int row = n / (ny + 1);
      double[] column = new double[DEPTHS * each];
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
        Material ground = material.apply(new Vec3(at.x(), at.y(), from + (k + 0.5) * step));
        WaveSpeeds here = WaveSpeeds.of(ground);
        profile[k / each] = n == 0 && k % each == 0 ? here : profile[k / each].and(here);
        column[k] = here.slowest() * Math.sqrt(ground.density());
        if (k >= lag) {
          int slice = (k - lag / 2) / each;
          jumps[slice] = Math.max(jumps[slice], ratio(column[k], column[k - lag]));
        }
      }
      int j = n % (ny + 1);
      int tall = (int) Math.clamp(Math.ceil(radian / step), 1, column.length);
      if (seeksWalls && row > 0 && !isFollowed(followed[0], at.x(), domain.size(0) / nx, 0)) {
        wall = Math.max(wall, wall(column, beside[j], tall));
      }
      if (seeksWalls && j > 0 && !isFollowed(followed[1], at.y(), domain.size(1) / ny, 1)) {
        wall = Math.max(wall, wall(column, beside[j - 1], tall));
      }
      beside[j] = column;
    }
    return new Profile(
        List.of(profile), Arrays.stream(jumps).map(GridStrata::size).boxed().toList(), size(wall));
  }

  /** Whether elements end on a jump between a column and the one that lies a gap before it. */
  private boolean isFollowed(double[] breaks, double at, double gap, int axis) {
    double ramp = grid.spacing().get(axis);
    return Arrays.stream(breaks).anyMatch(x -> x > at - gap - ramp && x < at + ramp);
  }

  /** The largest ratio that two columns keep over so many samples in a row. */
  private static double wall(double[] column, double[] other, int tall) {
    double largest = 1;
    // Runs that start half a run apart miss little.
    for (int top = 0; top + tall <= column.length; top += Math.ceilDiv(tall, 2)) {
      double least = Double.POSITIVE_INFINITY;
      for (int k = top; k < top + tall && least > largest; k++) {
        least = Math.min(least, ratio(column[k], other[k]));
      }
      largest = Math.max(largest, least);
    }
    return largest;
  }

  private static double ratio(double a, double b) {
    return Math.max(a / b, b / a);
  }

  private static double size(double ratio) {
    return StrictMath.log(Math.max(1, ratio));
  }
}
