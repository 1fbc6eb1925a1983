package org.stoneley.propagation.internal.kspace.plan;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Collectors;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.Wavelet;
import org.stoneley.propagation.internal.kspace.physics.KSpaceMedium;
import org.stoneley.propagation.internal.problem.AcquisitionExtent;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.propagation.internal.signal.Band;

/** What a case asks of any grid: its band, its fluids and its longest path. */
final class KSpaceScales {
  /**
   * More points than this with one wavelet make a surface, whose near field is not that of a point.
   */
  private static final int FEW_SOURCES = 8;

  final Problem problem;
  final KSpaceMaterialRange fluids;
  final Band band;
  final Harmonics harmonics;

  /** Maps count as receivers everywhere. */
  final AcquisitionExtent extent;

  /** The longest that a recorded wave travels, in seconds. */
  final double travelTime;

  private final double[] overtones;

  /** The sources that are not part of a surface. */
  final List<Source> pointSources;

  KSpaceScales(Problem problem) {
    this.problem = problem;
    Domain domain = problem.domain();
    fluids = KSpaceMaterialRange.of(problem);
    // A ghost differentiates a pulse, and a guided wave half does.
    band = Band.of(problem, domain.freeTop() ? 1 : fluids.isUniform() ? 0 : 0.5);
    double fundamental = band.upperEdge(Math.sqrt(0.5));
    harmonics =
        problem.shots().stream()
            .map(shot -> Harmonics.of(shot, fluids, fundamental))
            .max(Comparator.comparingInt(each -> each.amplitudes().length))
            .orElseThrow();
    overtones = harmonics.amplitudes();
    AcquisitionExtent heard = AcquisitionExtent.of(problem);
    extent =
        problem.maps().quantities().isEmpty()
            ? heard
            : new AcquisitionExtent(domain, heard.from(), domain.bounds());
    double path =
        fluids.isUniform() && !domain.freeTop() ? extent.longestPath() : 2 * domain.diagonal();
    travelTime =
        Math.min(problem.sampling().end() - problem.onset(), path / fluids.speed().least());
    pointSources = pointSources(problem.largestShot());
  }

  static List<Source> pointSources(Problem problem) {
    Map<Wavelet, List<Source>> byWavelet =
        problem.sources().stream()
            .collect(
                Collectors.groupingBy(
                    s -> s.wavelet() instanceof Wavelet.Delayed late ? late.base() : s.wavelet(),
                    LinkedHashMap::new,
                    Collectors.toList()));
    return byWavelet.values().stream()
        .filter(points -> points.size() <= FEW_SOURCES)
        .flatMap(List::stream)
        .toList();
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

  /** How far the highest harmonic lies above the sources' band, in radians a second. */
  double highestOvertone() {
    return overtones.length * harmonics.fundamental();
  }

  /** The largest absorption over the wavenumber, at the reference frequency. */
  double lossTangent() {
    double y = problem.absorptionPower();
    return KSpaceMedium.PowerLaw.nepers(fluids.lossRate(), y)
        * StrictMath.pow(2 * Math.PI * problem.referenceFrequency(), y - 1);
  }

  /** The nepers that a wave of an angular frequency loses in a second, at most. */
  double decayRate(double frequency) {
    double y = problem.absorptionPower();
    return KSpaceMedium.PowerLaw.nepers(fluids.lossRate(), y) * StrictMath.pow(frequency, y);
  }
}
