package org.stoneley.propagation.internal.problem;

import java.io.Serializable;
import org.apache.commons.math3.special.Erf;

/** A source's history. */
public interface Wavelet extends Serializable {
  double at(double time);

  /** The time before which it is zero to single precision. It may be negative. */
  double onset();

  /** The time after which it is constant to single precision. */
  double end();

  /** A frequency in Hz above which it holds nothing. */
  double highestFrequency();

  /** {@code (1 - 2a²) exp(-a²)} with {@code a = π frequency (t - delay)}. */
  record Ricker(double frequency, double delay) implements Wavelet {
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
  interface Bell extends Wavelet {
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
    @Override
    public double at(double time) {
      double s = (time - delay) / sigma;
      return StrictMath.exp(-s * s / 2);
    }
  }

  /** A rise from 0 to 1 whose rate is a Gaussian. */
  record Step(double sigma, double delay) implements Bell {
    @Override
    public double at(double time) {
      return Erf.erfc((delay - time) / (sigma * Math.sqrt(2))) / 2;
    }
  }

  /**
   * {@code sin(2π frequency s)} for some cycles, under an envelope that rises and falls as a step.
   */
  record Burst(double frequency, double cycles, double sigma, double delay) implements Wavelet {
    @Override
    public double at(double time) {
      Step rise = new Step(sigma, delay);
      return (rise.at(time) - rise.at(time - cycles / frequency))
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

  /** The history of one point of a fault or a transducer. Its other points share the base. */
  record Delayed(Wavelet base, double delay) implements Wavelet {
    @Override
    public double at(double time) {
      return base.at(time - delay);
    }

    @Override
    public double onset() {
      return base.onset() + delay;
    }

    @Override
    public double end() {
      return base.end() + delay;
    }

    @Override
    public double highestFrequency() {
      return base.highestFrequency();
    }
  }

  /** A wavelet's derivative, by a difference of fourth order. */
  record Rate(Wavelet base) implements Wavelet {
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
