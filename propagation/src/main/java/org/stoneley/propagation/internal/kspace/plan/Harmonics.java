package org.stoneley.propagation.internal.kspace.plan;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.math3.special.BesselJ;
import org.stoneley.base.Vec3;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.Wavelet;
import org.stoneley.propagation.internal.problem.InitialPressure;
import org.stoneley.propagation.internal.problem.Problem;

/**
 * Estimates, for the k-space planner, the harmonics that nonlinear propagation adds on the way to
 * the receivers, by Fubini's solution.
 *
 * @param shock the distance travelled over that at which a shock forms
 * @param fundamental in radians a second
 */
record Harmonics(double shock, double fundamental) {
  private static final int MOST = 40;
  private static final int PATHS = 6;
  private static final int SAMPLES = 48;

  /** Integrates β k p/(ρc²) along straight paths, with p from the linear field at one frequency. */
  static Harmonics of(Problem problem, KSpaceMaterialRange fluids, double fundamental) {
    if (fluids.nonlinearity() == 0) {
      return new Harmonics(0, fundamental);
    }
    double k = fundamental / fluids.speed().least();
    Map<Wavelet, Double> peaks = new HashMap<>();
    problem.sources().forEach(source -> peaks.computeIfAbsent(source.wavelet(), Harmonics::peak));
    Vec3 start =
        problem.sources().stream()
            .map(Source::position)
            .reduce(Vec3::plus)
            .map(sum -> sum.times(1.0 / problem.sources().size()))
            .orElse(problem.start());
    double largest = 0;
    List<Receiver> receivers = problem.receivers();
    for (int r = 0; r < receivers.size(); r += Math.ceilDiv(receivers.size(), PATHS)) {
      Vec3 path = receivers.get(receivers.size() - 1 - r).position().minus(start);
      double sum = 0;
      for (int i = 0; i < SAMPLES; i++) {
        sum +=
            amplitude(problem, peaks, start.plus(path.times((i + 0.5) / SAMPLES)), k, fundamental);
      }
      largest = Math.max(largest, sum * path.length() / SAMPLES);
    }
    return new Harmonics(
        (1 + fluids.nonlinearity() / 2) * k * largest * fluids.compressibility().most(),
        fundamental);
  }

  private static double amplitude(
      Problem problem, Map<Wavelet, Double> peaks, Vec3 at, double k, double frequency) {
    double re = 0;
    double im = 0;
    for (Source source : problem.sources()) {
      double r = Math.max(source.position().minus(at).length(), 1 / k);
      double strength =
          switch (source) {
            case Source.Pressure pressure -> pressure.amplitude();
            case Source.Force force -> force.force().length() * k / (4 * Math.PI);
            default -> 0;
          };
      double size = strength * peaks.getOrDefault(source.wavelet(), 0.0) / r;
      double phase = k * r + frequency * source.wavelet().onset();
      re += size * StrictMath.cos(phase);
      im += size * StrictMath.sin(phase);
    }
    InitialPressure initial = problem.initialPressure();
    double spread =
        initial == null
            ? 0
            : Math.abs(initial.at(initial.centre()))
                / (2 + at.minus(initial.centre()).length() / initial.width());
    return Math.hypot(re, im) + spread;
  }

  private static double peak(Wavelet wavelet) {
    double length = wavelet.end() - wavelet.onset();
    int samples = Math.clamp((long) (4 * length * wavelet.highestFrequency()), 16, 10_000);
    return IntStream.rangeClosed(0, samples)
        .mapToDouble(i -> Math.abs(wavelet.at(wavelet.onset() + length * i / samples)))
        .max()
        .orElse(0);
  }

  /**
   * The amplitudes of harmonics 2 and up, as shares of the source's. Past a shock they stay as at
   * it.
   */
  double[] amplitudes() {
    double s = Math.min(1, shock);
    return s == 0
        ? new double[0]
        : IntStream.rangeClosed(2, MOST)
            .mapToDouble(n -> 2 * BesselJ.value(n, n * s) / (n * s))
            .takeWhile(a -> a > 1e-6)
            .toArray();
  }
}
