package org.stoneley.waves.internal.kspace.plan;

import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Collectors;
import org.stoneley.earth.internal.Vec3;
import org.stoneley.waves.internal.problem.Domain;
import org.stoneley.waves.internal.problem.Problem;
import org.stoneley.waves.internal.problem.Receiver;
import org.stoneley.waves.internal.problem.Source;
import org.stoneley.waves.internal.problem.Wavelet;
import org.stoneley.waves.internal.signal.Band;

/** What a case asks of any grid: its band, its fluids and its longest path. */
final class Survey {
  /**
   * More points than this with one wavelet make a surface, whose near field is not that of a point.
   */
  private static final int FEW_SOURCES = 8;

  final Problem problem;
  final Fluids fluids;
  final Band band;
  final Harmonics harmonics;

  /** The corners of a box round the sources, and of one round the receivers. */
  final List<Vec3> from;

  final List<Vec3> to;

  /** The longest that a recorded wave travels, in seconds. */
  final double travelTime;

  private final double[] overtones;
  private final List<Vec3> lonelySources;

  Survey(Problem problem) {
    this.problem = problem;
    Domain domain = problem.domain();
    fluids = Fluids.of(problem.model());
    // A ghost differentiates a pulse, and a guided wave half does.
    band = Band.of(problem, domain.freeTop() ? 1 : fluids.isUniform() ? 0 : 0.5);
    harmonics = Harmonics.of(problem, fluids, band.upperEdge(Math.sqrt(0.5)));
    overtones = harmonics.amplitudes();
    List<Vec3> whole = List.of(domain.low(), domain.high());
    from =
        problem.initialPressure() != null
            ? whole
            : corners(problem.sources().stream().map(Source::position).toList());
    to =
        problem.maps().quantities().isEmpty()
            ? corners(problem.receivers().stream().map(Receiver::position).toList())
            : whole;
    double diagonal = domain.high().minus(domain.low()).length();
    double path = fluids.isUniform() && !domain.freeTop() ? apart().length() : 2 * diagonal;
    travelTime =
        Math.min(Math.max(0, problem.sampling().end() - onset()), path / fluids.speed().least());
    Map<Wavelet, List<Vec3>> byWavelet =
        problem.sources().stream()
            .collect(
                Collectors.groupingBy(
                    s -> s.wavelet() instanceof Wavelet.Delayed late ? late.base() : s.wavelet(),
                    Collectors.mapping(Source::position, Collectors.toList())));
    lonelySources =
        byWavelet.values().stream()
            .filter(points -> points.size() <= FEW_SOURCES)
            .flatMap(List::stream)
            .toList();
  }

  static List<Vec3> corners(List<Vec3> points) {
    return List.of(
        points.stream().reduce(Vec3::min).orElseThrow(),
        points.stream().reduce(Vec3::max).orElseThrow());
  }

  /** The furthest that a receiver is from a source along each axis. */
  Vec3 apart() {
    return from.getLast().minus(to.getFirst()).max(to.getLast().minus(from.getFirst()));
  }

  /** When the first wave starts. */
  double onset() {
    return problem.sources().stream()
        .mapToDouble(source -> source.wavelet().onset())
        .reduce(problem.initialPressure() == null ? problem.sampling().end() : 0, Math::min);
  }

  /** The misfit that a relative error at each angular frequency costs, harmonics included. */
  double misfit(DoubleUnaryOperator error) {
    return StrictMath.hypot(band.rms(error), ofHarmonics(error));
  }

  double ofHarmonics(DoubleUnaryOperator error) {
    double sum = 0;
    for (int n = 0; n < overtones.length; n++) {
      double above = (n + 1) * harmonics.fundamental();
      sum = StrictMath.hypot(sum, overtones[n] * band.rms(w -> error.applyAsDouble(w + above)));
    }
    return sum;
  }

  /** From a receiver to the nearest point source. */
  double distance(Receiver receiver) {
    return lonelySources.stream()
        .mapToDouble(at -> at.minus(receiver.position()).length())
        .min()
        .orElse(Double.POSITIVE_INFINITY);
  }
}
