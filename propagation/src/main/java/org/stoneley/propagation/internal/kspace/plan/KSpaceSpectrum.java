package org.stoneley.propagation.internal.kspace.plan;

import java.util.Comparator;
import java.util.function.DoubleUnaryOperator;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.internal.kspace.physics.KSpaceMedium;
import org.stoneley.propagation.internal.method.ProblemScales;
import org.stoneley.propagation.internal.method.WaveSpeeds;
import org.stoneley.propagation.internal.problem.Problem;

/**
 * The spectrum that a grid must carry: the sources' band, the harmonics that nonlinearity adds
 * above it, and the power-law absorption that weakens both.
 */
final class KSpaceSpectrum {
  final Problem problem;
  final KSpaceMaterialRange fluids;
  final ProblemScales scales;
  private final Harmonics harmonics;
  private final double[] overtones;

  KSpaceSpectrum(Problem problem) {
    this.problem = problem;
    Domain domain = problem.domain();
    fluids = KSpaceMaterialRange.of(problem);
    WaveSpeeds speeds = WaveSpeeds.ofFluids(fluids.speed().least(), fluids.speed().most());
    ProblemScales direct =
        ProblemScales.of(
            problem, new ProblemScales.Medium(speeds, fluids.isUniform(), false, domain.freeTop()));
    scales = domain.freeTop() ? direct.withPath(2 * domain.diagonal()) : direct;
    double fundamental = scales.band().upperEdge(Math.sqrt(0.5));
    harmonics =
        problem.shots().stream()
            .map(shot -> Harmonics.of(shot, fluids, fundamental))
            .max(Comparator.comparingDouble(Harmonics::shock))
            .orElseThrow();
    overtones = harmonics.amplitudes();
  }

  /** The misfit that a relative error at each angular frequency costs, harmonics included. */
  double misfit(DoubleUnaryOperator error) {
    return StrictMath.hypot(scales.band().rms(error), ofHarmonics(error));
  }

  double ofHarmonics(DoubleUnaryOperator error) {
    double sum = 0;
    for (int n = 0; n < overtones.length; n++) {
      double above = (n + 1) * harmonics.fundamental();
      sum =
          StrictMath.hypot(
              sum, overtones[n] * scales.band().rms(w -> error.applyAsDouble(w + above)));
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
