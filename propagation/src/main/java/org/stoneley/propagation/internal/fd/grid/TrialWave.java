package org.stoneley.propagation.internal.fd.grid;

import java.util.ArrayList;
import java.util.List;

/**
 * One of the functions that operators near a boundary are fitted to: {@code exp(-decay x) cos(k x +
 * phase)}, with x the distance from the boundary in cells. The decaying ones stand for surface
 * waves.
 */
record TrialWave(double k, double phase, double decay, double weight) {
  private static final int SAMPLES = 10;

  /** Waves up to a wavenumber, weighted as a smooth pulse's spectrum is, and a constant. */
  static List<TrialWave> upTo(double wavenumber) {
    List<TrialWave> waves = new ArrayList<>();
    waves.add(new TrialWave(0, 0, 0, 1e3));
    for (int i = 0; i < SAMPLES; i++) {
      double part = (i + 0.5) / SAMPLES;
      double weight = 1 / ((0.15 + part * part) * (0.15 + part * part));
      waves.add(new TrialWave(part * wavenumber, 0, 0, weight));
      waves.add(new TrialWave(part * wavenumber, Math.PI / 2, 0, weight));
      waves.add(new TrialWave(0, 0, part * wavenumber / 2, weight));
    }
    return waves;
  }

  double at(double x) {
    return StrictMath.exp(-decay * x) * StrictMath.cos(k * x + phase);
  }

  double slope(double x) {
    return -decay * at(x) - k * StrictMath.exp(-decay * x) * StrictMath.sin(k * x + phase);
  }
}
