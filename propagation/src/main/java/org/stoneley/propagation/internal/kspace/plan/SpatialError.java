package org.stoneley.propagation.internal.kspace.plan;

import java.util.function.DoubleUnaryOperator;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.internal.averaging.SmoothStep;
import org.stoneley.propagation.internal.problem.Problem;

/**
 * Estimates the errors that a grid spacing costs a k-space run, and finds the largest spacing that
 * meets a misfit.
 */
final class SpatialError {
  /** The share of the misfit for the spacing. */
  private static final double SHARE = 0.45;

  // The misfit of an interface is a cubic in the radians a cell, times the size of its jump. These
  // are its coefficients, which `validation/constants kspace` measures.

  /** First order: a jump in density that dips, and so couples the axes. */
  static final double SLANTED_DENSITY = 0.22;

  /** Second order: a jump in density, which kinks the pressure. */
  static final double DENSITY = 0.025;

  /** Second order: a jump so large that its filter is blunted, to keep from overshooting. */
  static final double BLUNTED = 0.5;

  /** Third order: a jump in compressibility, which leaves the pressure and its slope whole. */
  static final double SOFTNESS = 0.012;

  final BandLimitedPoint sources;
  final BandLimitedPoint receivers;
  private final KSpaceSpectrum spectrum;
  private final double allowed;
  private final DoubleUnaryOperator lost;

  /** The spacing that the sources' band alone would take. */
  private final double plain;

  private final KSpaceMaterialRange.Jumps jumps;

  SpatialError(KSpaceSpectrum spectrum, double misfit) {
    this.spectrum = spectrum;
    allowed = SHARE * misfit;
    sources = BandLimitedPoint.forSources(misfit);
    receivers = BandLimitedPoint.forReceivers(misfit);
    DoubleUnaryOperator sent = sources.error();
    DoubleUnaryOperator received = receivers.error();
    lost = k -> Math.min(1, sent.applyAsDouble(k) + received.applyAsDouble(k));
    double shortest =
        Math.PI * spectrum.fluids.speed().least() / spectrum.scales.band().upperEdge(0.5);
    plain =
        KSpacePlanner.largest(
            shortest, h -> spectrum.scales.band().rms(w -> lost(w, h)) <= allowed);
    jumps = spectrum.fluids.jumps(plain, spectrum.problem.domain().bounds());
  }

  /**
   * With each receiver clear of the sincs of the point sources, unless {@link KSpaceNearField}
   * covers it.
   */
  double largestSpacing() {
    double clear = plain;
    for (Problem shot : spectrum.problem.shots()) {
      for (Source source : shot.pointSources()) {
        for (Receiver receiver : shot.receivers()) {
          double distance = receiver.position().minus(source.position()).length();
          if (distance > 0 && !KSpaceNearField.covers(source, receiver.recording())) {
            clear = Math.min(clear, distance / sources.reach());
          }
        }
      }
    }
    return KSpacePlanner.largest(
        clear, h -> StrictMath.hypot(resolution(h), interfaces(h)) <= allowed);
  }

  /**
   * Whether {@link #resolution} is the only error of a spacing, and so known in full: the fluid is
   * uniform and linear, and no receiver lies in a source's sinc.
   */
  boolean isSpectral() {
    double reach = sources.reach() * plain;
    return spectrum.fluids.isUniform()
        && spectrum.fluids.absorption().least() == spectrum.fluids.absorption().most()
        && spectrum.highestOvertone() == 0
        && spectrum.problem.initialPressure() == null
        && spectrum.problem.receivers().stream()
            .allMatch(receiver ->
                spectrum.problem.sources().stream()
                    .allMatch(
                        source -> source.position().minus(receiver.position()).length() > reach));
  }

  /** The largest spacing at which the resolution alone meets the misfit. */
  double largestResolved() {
    return KSpacePlanner.largest(plain, h -> resolution(h) <= allowed);
  }

  /** The slowest wave's radians a cell. */
  double wavenumber(double frequency, double spacing) {
    return frequency * spacing / spectrum.fluids.speed().least();
  }

  /** What the sincs of sources and receivers lose of a frequency: all of it, past Nyquist. */
  double lost(double frequency, double spacing) {
    return lost.applyAsDouble(wavenumber(frequency, spacing));
  }

  double resolution(double spacing) {
    return spectrum.misfit(w -> lost(w, spacing));
  }

  double interfaces(double spacing) {
    double blunt =
        1
            - SmoothStep.sharpness(
                Math.max(
                    spectrum.fluids.compressibility().ratio(), spectrum.fluids.density().ratio()));
    double first = SLANTED_DENSITY * jumps.slant() * jumps.density() * jumps.density();
    double second =
        DENSITY * jumps.density()
            + BLUNTED * blunt * Math.max(jumps.compressibility(), jumps.density());
    double third = SOFTNESS * jumps.compressibility();
    return spectrum.misfit(w -> {
      double k = Math.min(Math.PI, wavenumber(w, spacing));
      return k * (first + k * (second + k * third));
    });
  }
}
