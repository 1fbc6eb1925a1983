package org.stoneley.propagation;

import java.io.Serializable;
import java.util.Objects;
import org.apache.commons.math3.special.Erf;
import org.stoneley.base.internal.Require;

/**
 * A source's history. The factories give wavelets that begin at time 0, as a case file's do by
 * default. The constructors take the time of the centre, which they call the delay.
 *
 * {@snippet :
 * Wavelet ricker = Wavelet.ricker(12);
 * Wavelet centredOnZero = new Wavelet.Ricker(12, 0);
 * Wavelet recorded = Wavelet.sampled(signature, 0.0005);
 * }
 */
public sealed interface Wavelet extends Serializable
    permits Wavelet.Ricker,
        Wavelet.Bell,
        Wavelet.Burst,
        Wavelet.Shifted,
        Wavelet.Rate,
        SampledWavelet {
  double at(double time);

  /** The time before which it is zero to single precision. It may be negative. */
  double onset();

  /** The time after which it is constant to single precision. */
  double end();

  /** A frequency in Hz above which it holds nothing. */
  double highestFrequency();

  /** A Ricker wavelet with this peak frequency in Hz. */
  static Wavelet ricker(double frequency) {
    return new Ricker(frequency, -new Ricker(frequency, 0).onset());
  }

  /** A Gaussian with this standard deviation in seconds. */
  static Wavelet gaussian(double sigma) {
    return new Gaussian(sigma, -new Gaussian(sigma, 0).onset());
  }

  /** A smooth step, as an earthquake's moment is. Its rate has this standard deviation. */
  static Wavelet step(double sigma) {
    return new Step(sigma, -new Step(sigma, 0).onset());
  }

  /** A tone of some cycles, whose envelope has a sigma of half a period. */
  static Wavelet burst(double frequency, double cycles) {
    double sigma = 0.5 / frequency;
    return new Burst(frequency, cycles, sigma, -new Burst(frequency, cycles, sigma, 0).onset());
  }

  /** Samples from time 0, so many seconds apart. They are copied. */
  static Wavelet sampled(float[] samples, double interval) {
    return new SampledWavelet(samples, 0, interval);
  }

  private static void requireScale(String name, double scale, double delay) {
    Require.between(name, scale, 1e-12, 1e12);
    Require.finite("delay", delay);
  }

  private static double rise(double time, double sigma, double delay) {
    return Erf.erfc((delay - time) / (sigma * Math.sqrt(2))) / 2;
  }

  /** {@code (1 - 2a²) exp(-a²)} with {@code a = π frequency (t - delay)}. */
  record Ricker(double frequency, double delay) implements Wavelet {
    public Ricker {
      requireScale("frequency", frequency, delay);
    }

    @Override
    public double at(double time) {
      double a = Math.PI * frequency * (time - delay);
      return (1 - 2 * a * a) * StrictMath.exp(-a * a);
    }

    @Override
    public double onset() {
      return delay - 1.45 / frequency;
    }

    @Override
    public double end() {
      return delay + 1.45 / frequency;
    }

    @Override
    public double highestFrequency() {
      return 4.5 * frequency;
    }
  }

  /** A wavelet whose length is set by a Gaussian's standard deviation. */
  sealed interface Bell extends Wavelet {
    double sigma();

    double delay();

    @Override
    default double onset() {
      return delay() - 5.8 * sigma();
    }

    @Override
    default double end() {
      return delay() + 5.8 * sigma();
    }

    @Override
    default double highestFrequency() {
      return 1 / sigma();
    }
  }

  /** {@code exp(-(t - delay)² / 2σ²)}. */
  record Gaussian(double sigma, double delay) implements Bell {
    public Gaussian {
      requireScale("sigma", sigma, delay);
    }

    @Override
    public double at(double time) {
      double s = (time - delay) / sigma;
      return StrictMath.exp(-s * s / 2);
    }
  }

  /** A rise from 0 to 1 whose rate is a Gaussian. */
  record Step(double sigma, double delay) implements Bell {
    public Step {
      requireScale("sigma", sigma, delay);
    }

    @Override
    public double at(double time) {
      return rise(time, sigma, delay);
    }
  }

  /**
   * {@code sin(2π frequency s)} for some cycles, under an envelope that rises and falls as a step.
   */
  record Burst(double frequency, double cycles, double sigma, double delay) implements Wavelet {
    public Burst {
      requireScale("frequency", frequency, delay);
      Require.between("cycles", cycles, 0.5, 1e5);
      Require.between("sigma", sigma, 0.05 / frequency, 1e4 / frequency);
    }

    @Override
    public double at(double time) {
      return (rise(time, sigma, delay) - rise(time - cycles / frequency, sigma, delay))
          * StrictMath.sin(2 * Math.PI * frequency * (time - delay));
    }

    @Override
    public double onset() {
      return delay - 5.3 * sigma;
    }

    @Override
    public double end() {
      return delay + cycles / frequency + 5.3 * sigma;
    }

    @Override
    public double highestFrequency() {
      return frequency + 1 / sigma;
    }
  }

  /** Another wavelet, later by some seconds. */
  sealed interface Shifted extends Wavelet {
    Wavelet base();

    double delay();

    @Override
    default double at(double time) {
      return base().at(time - delay());
    }

    @Override
    default double onset() {
      return base().onset() + delay();
    }

    @Override
    default double end() {
      return base().end() + delay();
    }

    @Override
    default double highestFrequency() {
      return base().highestFrequency();
    }
  }

  /** Any wavelet with a delay. Its source is a point source like any other. */
  record Delayed(Wavelet base, double delay) implements Shifted {
    public Delayed {
      Objects.requireNonNull(base, "base");
      Require.finite("delay", delay);
    }
  }

  /**
   * The history that a case file gives one point of a fault or a transducer. The other points share
   * the base. They sample a surface so densely that a plan resolves the near field of none, so a
   * program's own sources take {@link Delayed} instead.
   */
  record OfSurface(Wavelet base, double delay) implements Shifted {
    public OfSurface {
      Objects.requireNonNull(base, "base");
      Require.finite("delay", delay);
    }
  }

  /** A wavelet's derivative, by a difference of fourth order. */
  record Rate(Wavelet base) implements Wavelet {
    public Rate {
      Objects.requireNonNull(base, "base");
    }

    @Override
    public double at(double time) {
      double h = 0.02 / base.highestFrequency();
      return (8 * (base.at(time + h) - base.at(time - h))
              - base.at(time + 2 * h)
              + base.at(time - 2 * h))
          / (12 * h);
    }

    @Override
    public double onset() {
      return base.onset();
    }

    @Override
    public double end() {
      return base.end();
    }

    @Override
    public double highestFrequency() {
      return base.highestFrequency();
    }
  }
}
