package org.stoneley.propagation.internal.kspace.plan;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import org.apache.commons.math3.analysis.integration.SimpsonIntegrator;
import org.apache.commons.math3.special.Erf;
import org.stoneley.base.Vec3;
import org.stoneley.compute.internal.kernel.Gather;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.Wavelet;

/**
 * What a pressure receiver misses of a pressure source a few cells away. The grid holds no
 * wavenumber past Nyquist, so it rounds off the peak of 1/r, or in 2D of -2 ln r. What it lacks
 * does not propagate, and is known in closed form where the fluid about the two points is uniform.
 *
 * <p>As in Ewald's sums, {@code 1 / (k² - K²)} is the integral of {@code exp((K² - k²) τ)} over τ.
 * Each τ is a Gaussian, which separates along the axes both in open space and between the two
 * sincs. They differ only at small τ, where two terms in K², the square of ω/c, are enough.
 */
record KSpaceNearField(KSpacePlan plan, List<Source> pointSources) {
  /** In cells squared. The grid holds a Gaussian this wide. */
  private static final double WIDEST = 1.5;

  private static final int WIDTHS = 48;
  private static final int WAVENUMBERS = 64;

  /** The exponent beyond which nothing is left of an integrand. */
  private static final double SPENT = 40;

  /** The integrals over τ, in open space, of 4π times the Gaussian and of τ times that. */
  private record Moments(double first, double second) {}

  /** Whether {@link #add} makes up for what this receiver misses of this source. */
  static boolean covers(Source source, Receiver.Recording recording) {
    return source instanceof Source.Pressure && recording == Receiver.Recording.PRESSURE;
  }

  /** Adds to the trace of a pressure receiver. */
  void add(Vec3 receiver, float[] trace) {
    for (Source source : pointSources) {
      if (source instanceof Source.Pressure pressure) {
        Vec3 at = source.position();
        add(pressure, at, 1, receiver, trace);
        if (plan.frame().domain().freeTop()) {
          double mirrored = 2 * plan.frame().domain().low().z() - at.z();
          add(pressure, new Vec3(at.x(), at.y(), mirrored), -1, receiver, trace);
        }
      }
    }
  }

  private void add(Source.Pressure source, Vec3 at, int sign, Vec3 receiver, float[] trace) {
    double spacing = plan.frame().spacing();
    double r = receiver.minus(at).length() / spacing;
    if (r == 0 || r > plan.sources().reach() + plan.receivers().reach()) {
      return;
    }
    DoubleUnaryOperator held = held(at, receiver);
    boolean line = plan.frame().domain().is2D();
    Moments open = line ? ofLine(r) : ofPoint(r);
    double first = open.first;
    double second = open.second;
    for (int n = 0; n < WIDTHS; n++) {
      double width = (n + 0.5) * WIDEST / WIDTHS;
      double part = held.applyAsDouble(width) * WIDEST / WIDTHS;
      first -= part;
      second -= part * width;
    }
    // The k-space correction turns 1/k² into 1/k² + (c dt)²/12.
    double courant = plan.grid().referenceSpeed() * plan.grid().step() / spacing;
    first -= held.applyAsDouble(0) * courant * courant / 12;

    double crossing = spacing / plan.problem().model().at(source.position()).vp();
    Wavelet curvature = new Wavelet.Rate(new Wavelet.Rate(source.wavelet()));
    for (int j = 0; j < trace.length; j++) {
      double time = j * plan.problem().sampling().interval();
      double lacking =
          first * source.wavelet().at(time) - second * crossing * crossing * curvature.at(time);
      trace[j] += (float) (sign * source.amplitude() * lacking / (line ? 1 : spacing));
    }
  }

  private static Moments ofPoint(double r) {
    double tail = Erf.erfc(r / (2 * Math.sqrt(WIDEST)));
    return new Moments(
        tail / r,
        Math.sqrt(WIDEST / Math.PI) * StrictMath.exp(-r * r / (4 * WIDEST)) - r / 2 * tail);
  }

  /** These are exponential integrals: E₁(x) is that of exp(-x eᵘ) over all u above 0. */
  private static Moments ofLine(double r) {
    double x = r * r / (4 * WIDEST);
    double end = Math.max(1, StrictMath.log(SPENT / x));
    double integral =
        new SimpsonIntegrator()
            .integrate(Integer.MAX_VALUE, u -> StrictMath.exp(-x * StrictMath.exp(u)), 0, end);
    return new Moments(integral, WIDEST * (StrictMath.exp(-x) - x * integral));
  }

  /** 4π times the Gaussian of a width τ, as the grid carries it from one place to the other. */
  private DoubleUnaryOperator held(Vec3 source, Vec3 receiver) {
    List<double[]> spectra = new ArrayList<>();
    for (int a : plan.frame().domain().axes()) {
      spectra.add(new double[WAVENUMBERS]);
      Gather.Taps from = plan.sources().taps(plan.frame().index(a, source.get(a), null));
      Gather.Taps to = plan.receivers().taps(plan.frame().index(a, receiver.get(a), null));
      Arrays.setAll(
          spectra.getLast(),
          n ->
              sum(from, wavenumber(n), StrictMath::cos) * sum(to, wavenumber(n), StrictMath::cos)
                  + sum(from, wavenumber(n), StrictMath::sin)
                      * sum(to, wavenumber(n), StrictMath::sin));
    }
    return width -> {
      double product = 4 * Math.PI;
      for (double[] spectrum : spectra) {
        double mean = 0;
        for (int n = 0; n < WAVENUMBERS; n++) {
          mean +=
              spectrum[n] * StrictMath.exp(-wavenumber(n) * wavenumber(n) * width) / WAVENUMBERS;
        }
        product *= mean;
      }
      return product;
    };
  }

  private static double wavenumber(int n) {
    return Math.PI * (n + 0.5) / WAVENUMBERS;
  }

  private static double sum(Gather.Taps taps, double k, DoubleUnaryOperator wave) {
    double sum = 0;
    for (int i = 0; i < taps.weights().length; i++) {
      sum += taps.weights()[i] * wave.applyAsDouble(k * (taps.first() + i));
    }
    return sum;
  }
}
