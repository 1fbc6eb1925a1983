package org.stoneley.propagation.internal.dg.plan;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Bounds;
import org.stoneley.base.Surface;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.earth.internal.GriddedModel;
import org.stoneley.earth.internal.LayeredModel;
import org.stoneley.earth.internal.Material;
import org.stoneley.earth.internal.MeshModel;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.Wavelet;
import org.stoneley.propagation.internal.method.Accuracy;
import org.stoneley.propagation.internal.method.ProblemScales;
import org.stoneley.propagation.internal.method.WaveSpeeds;
import org.stoneley.propagation.internal.problem.InitialPressure;
import org.stoneley.propagation.internal.problem.MaterialBounds;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.propagation.internal.problem.UndampedRegion;

/**
 * What the dg planner knows of a case's geometry: the region that a mesh must fill, the paths from
 * sources to receivers through it, and the parts of it that can affect the traces.
 */
final class DgRegion {
  /** The paths join at most this many sources to this many receivers, evenly chosen. */
  private static final int MOST_PATH_ENDS = 40;

  private static final int PROBES = 12;

  /** Where speeds differ, a recorded wave is taken to go this much further than straight. */
  private static final double DETOUR = 1.5;

  /** A wavelet is heard once it reaches this share of the tolerance. */
  private static final double AUDIBLE = 0.3;

  /**
   * A source and a receiver.
   *
   * @param onset when the source first becomes loud enough to matter
   */
  record Path(Vec3 from, Vec3 to, double onset) {
    double length() {
      return to.minus(from).length();
    }
  }

  final Problem problem;
  final ProblemScales scales;
  final Bounds box;
  final List<Path> paths = new ArrayList<>();

  /** Whether a part of the box can bear on the traces. */
  final Predicate<Bounds> heard;

  /** Null if all of the box can. */
  private final @Nullable Reach reach;

  DgRegion(Problem problem, Accuracy accuracy) {
    this(problem, accuracy, null);
  }

  private DgRegion(Problem problem, Accuracy accuracy, @Nullable DgRegion planned) {
    double tolerance = accuracy.tolerance();
    this.problem = problem;
    DoubleSummaryStatistics range = speeds().summaryStatistics();
    WaveSpeeds speeds = WaveSpeeds.ofFluids(range.getMin(), range.getMax());
    boolean uniform = range.getMin() == range.getMax();
    // The error model of DgResolution takes the band of the direct wave.
    ProblemScales direct =
        ProblemScales.of(
            problem,
            new ProblemScales.Medium(speeds, uniform, false, problem.domain().freeTop()),
            0);
    double wavelength = 2 * Math.PI * direct.fastest() / direct.band().rms(w -> w);
    if (planned != null) {
      box = planned.box;
    } else if (problem.model() instanceof MeshModel mesh) {
      box = new Bounds(mesh.low(), mesh.high());
    } else {
      box = UndampedRegion.of(problem, wavelength * accuracy.refinement().factor());
    }
    for (Source source : some(problem.sources())) {
      addPaths(source.position(), onset(source.wavelet(), tolerance));
    }
    InitialPressure initial = problem.initialPressure();
    if (initial != null) {
      // It may reach any side at once.
      addPaths(initial.centre(), Double.NEGATIVE_INFINITY);
    }
    scales = direct.withTravelTime(travelTime(direct));
    if (initial != null
        || problem.model() instanceof MeshModel
        || isMapped()
        || (planned != null && (planned.reach == null || planned.reach.isEverywhere()))) {
      reach = null;
    } else {
      Map<Wavelet, Double> byWavelet = new HashMap<>();
      Map<Vec3, Double> onsets = new HashMap<>();
      for (Source source : problem.sources()) {
        double onset = byWavelet.computeIfAbsent(source.wavelet(), one -> onset(one, tolerance));
        onsets.merge(source.position(), onset, Math::min);
      }
      reach = new Reach(problem.withModel(modelAt(scales.fastest())), box, onsets);
    }
    heard = reach == null ? _ -> true : reach::meets;
  }

  /** The part of the box that is {@link #heard}, or null if all of it is. */
  Reach.@Nullable Mask heardPart() {
    return reach == null || reach.isEverywhere() ? null : reach.mask();
  }

  /** The same box, with the paths of another shot. */
  DgRegion with(Problem shot, Accuracy accuracy) {
    return new DgRegion(shot, accuracy, this);
  }

  /** Whether all that can bear on the traces of another shot can bear on these. */
  boolean hears(DgRegion other) {
    return reach == null || other.reach == null || reach.holds(other.reach);
  }

  /** The model or, if it may change, its interfaces between fluids that all have one speed. */
  EarthModel modelAt(double speed) {
    return problem.bounds().isEmpty()
        ? problem.model()
        : new LayeredModel(
            Collections.nCopies(interfaces().size() + 1, Material.lossless(speed, 0, 1)),
            interfaces());
  }

  /** Those that a box's mesh follows. */
  List<Surface> interfaces() {
    return problem.model() instanceof LayeredModel layered ? layered.interfaces() : List.of();
  }

  /**
   * The box that cells of a size fill. Where the case's is thinner than a cell it is widened, at
   * both sides or at the bottom, since flat cells would shorten the steps.
   */
  Bounds meshed(double size) {
    if (problem.model() instanceof MeshModel) {
      return box;
    }
    Vec3 lack =
        new Vec3(size, size, size).minus(box.high().minus(box.low())).max(new Vec3(0, 0, 0));
    return new Bounds(
        box.low().minus(new Vec3(lack.x() / 2, lack.y() / 2, 0)),
        box.high().plus(new Vec3(lack.x() / 2, lack.y() / 2, lack.z())));
  }

  /** The time before the first step. */
  double start() {
    return problem.initialPressure() != null ? 0 : Math.min(0, problem.onset());
  }

  /**
   * How long the waves that matter travel. A reflection goes further than the direct wave, but is
   * as much weaker, unless a mesh's walls keep it in or its source is wide.
   */
  private double travelTime(ProblemScales direct) {
    double duration = problem.sampling().end() - start();
    if (problem.model() instanceof MeshModel || problem.initialPressure() != null) {
      return duration;
    }
    double longest = paths.stream().mapToDouble(Path::length).max().orElse(0);
    return Math.min(
        duration, (direct.medium().uniform() ? 1 : DETOUR) * longest / direct.slowest());
  }

  /** The rms change of a grid's impedance and speed over a distance, as a fraction. */
  double roughness(EarthModel model, double distance) {
    if (!(model instanceof GriddedModel grid)) {
      return 0;
    }
    double sum = 0;
    for (Vec3 point : probes()) {
      Material here = grid.at(point);
      for (Vec3 way : List.of(new Vec3(1, 0, 0), new Vec3(0, 1, 0), new Vec3(0, 0, 1))) {
        Material there = grid.at(point.plus(way.times(distance)));
        double speed = StrictMath.log(there.vp() / here.vp());
        double density = StrictMath.log(there.density() / here.density());
        sum += speed * speed + (speed + density) * (speed + density);
      }
    }
    return Math.sqrt(sum / 2 / probes().size());
  }

  /** Points spread through the box. */
  List<Vec3> probes() {
    return IntStream.range(0, PROBES * PROBES * PROBES).mapToObj(box::probe).toList();
  }

  private DoubleStream speeds() {
    Optional<MaterialBounds> bounds = problem.bounds();
    if (bounds.isPresent()) {
      return bounds.get().corners(true).stream().mapToDouble(Material::vp);
    }
    if (problem.model() instanceof GriddedModel grid) {
      return DoubleStream.of(grid.vp().min(), grid.vp().max());
    }
    List<Material> materials =
        problem.model() instanceof MeshModel mesh
            ? mesh.materials()
            : ((LayeredModel) problem.model()).layers();
    return materials.stream().mapToDouble(Material::vp);
  }

  private void addPaths(Vec3 from, double onset) {
    some(problem.receivers()).forEach(to -> paths.add(new Path(from, to.position(), onset)));
    for (int n = 0; isMapped() && n < MOST_PATH_ENDS; n++) {
      paths.add(new Path(from, problem.domain().bounds().probe(n), onset));
    }
  }

  /** A map has receivers everywhere. */
  private boolean isMapped() {
    return !problem.maps().quantities().isEmpty();
  }

  private static <T> List<T> some(List<T> all) {
    return all.size() <= MOST_PATH_ENDS
        ? all
        : IntStream.range(0, MOST_PATH_ENDS)
            .mapToObj(n -> all.get((int) (n * (all.size() - 1L) / (MOST_PATH_ENDS - 1))))
            .toList();
  }

  private static double onset(Wavelet wavelet, double tolerance) {
    double step = 0.25 / wavelet.highestFrequency();
    double[] sizes = new double[(int) ((wavelet.end() - wavelet.onset()) / step) + 2];
    Arrays.setAll(sizes, n -> Math.abs(wavelet.at(wavelet.onset() + n * step)));
    double audible = AUDIBLE * tolerance * Arrays.stream(sizes).max().orElseThrow();
    return wavelet.onset()
        + step * (Arrays.stream(sizes).takeWhile(size -> size < audible).count() - 1);
  }
}
