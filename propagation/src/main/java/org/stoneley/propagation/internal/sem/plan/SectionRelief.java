package org.stoneley.propagation.internal.sem.plan;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stoneley.base.Plane;
import org.stoneley.base.Polyline;
import org.stoneley.base.Surface;
import org.stoneley.base.Vec3;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.internal.method.ProblemScales;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.propagation.internal.sem.mesh.GllBasis;

/**
 * Fits the columns of a 2D spectral-element mesh to its topography and curved interfaces.
 *
 * <p>A polynomial cannot follow a corner, but two elements that meet there follow it exactly. So a
 * stretch whose elements miss a profile is cut at the point farthest from its chord, as in Douglas
 * and Peucker's simplification of lines, until none misses by much. Smooth ground keeps wide
 * elements. The misfits are those of {@link ReliefError}, on the mesh's own elements.
 */
final class SectionRelief {
  private static final int SAMPLES = 24;
  private static final int MOST_PROBES = 100_000;

  /** A cut keeps this share of an element from the ends of its stretch, if a corner allows. */
  private static final double CLEARANCE = 0.3;

  /** No cut leaves an element under this share of the usual width, since it would set the step. */
  private static final double NARROWEST = 1 / 200.0;

  private record Stretch(double from, double to) {}

  private final Domain domain;
  private final List<Surface> profiles;
  private final double[] breaks;

  /** That of the slowest wave, at the centre of the band. */
  private final double wavenumber;

  /** The x of the sources and receivers within a radian of the ground. */
  private final NavigableSet<Double> sites = new TreeSet<>();

  private SectionRelief(ProblemScales scales, LayerStack strata, List<Surface> profiles) {
    Problem problem = scales.problem();
    this.profiles = profiles;
    domain = problem.domain();
    breaks = strata.breaks(0);
    wavenumber = scales.band().rms(w -> w) / strata.speeds().slowest();
    Stream.concat(
            problem.sources().stream().map(Source::position),
            problem.receivers().stream().map(Receiver::position))
        .filter(at -> (at.z() - domain.ground().depthAt(at)) * wavenumber < 1)
        .forEach(at -> sites.add(at.x()));
  }

  /** Nothing in 3D, or if all surfaces are planes. */
  static Optional<SectionRelief> of(ProblemScales scales, LayerStack strata) {
    List<Surface> curved =
        strata.layers().stream()
            .map(LayerStack.Stratum::top)
            .filter(top -> !top.isHorizontal())
            .filter(
                top -> !(top instanceof Plane) || top.equals(scales.problem().domain().ground()))
            .toList();
    return scales.problem().domain().is2D() && !curved.isEmpty()
        ? Optional.of(new SectionRelief(scales, strata, curved))
        : Optional.empty();
  }

  /** The width of an element at a place, if its side on the steepest profile is this long. */
  double width(double at, double length) {
    double from = Math.max(domain.low().x(), at - length / 4);
    double to = Math.min(domain.high().x(), at + length / 4);
    double rise = 0;
    for (Surface profile : profiles) {
      rise = Math.max(rise, Math.abs(depth(profile, to) - depth(profile, from)));
    }
    return length / StrictMath.hypot(1, rise / (to - from));
  }

  /**
   * The factor on the length of elements for their shear, which adds to the dispersion of surface
   * waves: the cosine of the ground's rms slope, as elements of a length see it.
   */
  double shear(double length) {
    int count = (int) Math.clamp(domain.size(0) / length, 1, MOST_PROBES);
    double gap = domain.size(0) / count;
    double squares =
        IntStream.range(0, count)
            .mapToDouble(n -> domain.low().x() + n * gap)
            .map(x ->
                StrictMath.pow(
                    (depth(domain.ground(), x + gap) - depth(domain.ground(), x)) / gap, 2))
            .sum();
    return 1 / Math.sqrt(1 + squares / count);
  }

  /** The rising places where elements of a length must end, for each to cost under a misfit. */
  double[] breaks(GllBasis basis, double length, double misfit) {
    NavigableSet<Double> cuts = new TreeSet<>();
    Deque<Stretch> pending = new ArrayDeque<>();
    double start = domain.low().x();
    for (double at : breaks) {
      cuts.add(at);
      pending.push(new Stretch(start, at));
      start = at;
    }
    pending.push(new Stretch(start, domain.high().x()));
    while (!pending.isEmpty()) {
      Stretch stretch = pending.pop();
      double[] edges =
          new IntervalGrading(stretch.from, stretch.to, at -> width(at, length)).edges();
      if (stretch.to - stretch.from > 2 * NARROWEST * length
          && elements(edges)
              .anyMatch(e -> StrictMath.hypot(phase(basis, e), site(basis, e)) > misfit)) {
        double cut = cut(stretch, length);
        cuts.add(cut);
        pending.push(new Stretch(stretch.from, cut));
        pending.push(new Stretch(cut, stretch.to));
      }
    }
    return cuts.stream().mapToDouble(at -> at).toArray();
  }

  /** The misfit of the elements between some edges. */
  double misfit(GllBasis basis, double[] edges) {
    double squares =
        elements(edges)
            .mapToDouble(e -> StrictMath.pow(phase(basis, e), 2) * (e.to - e.from))
            .sum();
    return StrictMath.hypot(
        Math.sqrt(squares / domain.size(0)),
        elements(edges).mapToDouble(e -> site(basis, e)).max().orElseThrow());
  }

  /** The corner farthest from its profile's chord, or the middle if there is none. */
  private double cut(Stretch stretch, double length) {
    double size = stretch.to - stretch.from;
    for (double clear : new double[] {CLEARANCE * Math.min(size, length), NARROWEST * length}) {
      double best = Double.NaN;
      double farthest = 1e-9 * length;
      for (Surface profile : profiles) {
        double start = depth(profile, stretch.from);
        double slope = (depth(profile, stretch.to) - start) / size;
        for (double at : corners(profile, stretch.from + clear, stretch.to - clear).toArray()) {
          double distance = Math.abs(depth(profile, at) - start - slope * (at - stretch.from));
          if (distance > farthest) {
            farthest = distance;
            best = at;
          }
        }
      }
      if (!Double.isNaN(best)) {
        return best;
      }
    }
    return stretch.from + size / 2;
  }

  private static DoubleStream corners(Surface profile, double from, double to) {
    return profile instanceof Polyline line ? line.corners(from, to) : DoubleStream.empty();
  }

  /** The radians that a reflection loses in an element. Misses within a radian partly cancel. */
  private double phase(GllBasis basis, Stretch element) {
    double width = element.to - element.from;
    int windows = (int) Math.clamp(Math.ceil(wavenumber * width), 1, SAMPLES);
    Vec3 arm = new Vec3(width / 2, 0, 0);
    Vec3 centre = new Vec3(element.from + width / 2, 0, 0);
    double squares = 0;
    for (Surface profile : profiles) {
      double[] nodes = ReliefError.nodes(profile, centre, arm, basis);
      double[] means = new double[windows];
      for (int q = 0; q < SAMPLES; q++) {
        double miss =
            ReliefError.miss(profile, centre, arm, basis, nodes, 2 * (q + 0.5) / SAMPLES - 1);
        means[q * windows / SAMPLES] += miss * windows / SAMPLES;
        squares += StrictMath.pow(ReliefError.FINE_ROUGHNESS * miss, 2) / SAMPLES;
      }
      squares += Arrays.stream(means).map(mean -> mean * mean).sum() / windows;
    }
    return 2 * wavenumber * Math.sqrt(squares);
  }

  /**
   * What it costs a source or a receiver that stands on an element, or beside it. A bump far
   * smaller than the waves moves with them, but for its strain times its size.
   */
  private double site(GllBasis basis, Stretch element) {
    double half = (element.to - element.from) / 2;
    return sites.subSet(element.from - half, element.to + half).isEmpty()
        ? 0
        : Math.min(1, wavenumber * half)
            * ReliefError.atSite(
                domain.ground(), new Vec3(element.from + half, 0, 0), new Vec3(half, 0, 0), basis);
  }

  private static Stream<Stretch> elements(double[] edges) {
    return IntStream.range(1, edges.length).mapToObj(n -> new Stretch(edges[n - 1], edges[n]));
  }

  private static double depth(Surface profile, double x) {
    return profile.depthAt(new Vec3(x, 0, 0));
  }
}
