package org.stoneley.propagation.internal.verify;

import java.util.function.DoubleFunction;
import org.apache.commons.math3.complex.Complex;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.Material;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.TimeAxis;
import org.stoneley.propagation.Wavelet;
import org.stoneley.propagation.internal.signal.Relaxation;

/**
 * Exact seismograms in a uniform material without end, with constant Q, near field included.
 *
 * <p>They are summed over frequency with time dependence {@code exp(iωt)}, so the wavelet must be a
 * pulse of zero mean, such as a Ricker.
 *
 * @param referenceFrequency where the material's speeds are phase speeds, in Hz
 */
public record WholeSpace(Material material, double referenceFrequency, TimeAxis sampling) {
  /** The pressure in a fluid: {@code A exp(-ikr) / r}. */
  public double[] pressure(Source.Pressure source, Vec3 at) {
    double r = at.minus(source.position()).length();
    return synthesise(
        source.wavelet(),
        w -> outgoing(wavenumber(material.vp(), material.qp(), w), r).multiply(source.amplitude()));
  }

  /** The velocity along an axis in a solid, from a force or a moment. */
  public double[] velocity(Source source, Vec3 at, int axis) {
    Vec3 offset = at.minus(source.position());
    return synthesise(
        source.wavelet(), w -> displacement(source, offset, axis, w).multiply(new Complex(0, w)));
  }

  private Complex displacement(Source source, Vec3 offset, int axis, double w) {
    return switch (source) {
      case Source.Force force -> green(offset, axis, force.force(), w);
      case Source.Moment m ->
          couple(offset, axis, new Vec3(m.xx(), m.xy(), m.xz()), new Vec3(1, 0, 0), w)
              .add(couple(offset, axis, new Vec3(m.xy(), m.yy(), m.yz()), new Vec3(0, 1, 0), w))
              .add(couple(offset, axis, new Vec3(m.xz(), m.yz(), m.zz()), new Vec3(0, 0, 1), w));
      case Source.Pressure _ ->
          throw new IllegalArgumentException("A solid has no pressure source");
    };
  }

  /** Opposite forces a short arm apart. */
  private Complex couple(Vec3 offset, int axis, Vec3 moment, Vec3 arm, double w) {
    double half = 1e-5 * offset.length();
    return green(offset.minus(arm.times(half)), axis, moment, w)
        .subtract(green(offset.plus(arm.times(half)), axis, moment, w))
        .divide(2 * half);
  }

  /** Stokes's solution: {@code (ks² gs F + ∇∇(gs - gp) · F) / 4πρω²}. */
  private Complex green(Vec3 offset, int axis, Vec3 force, double w) {
    double r = offset.length();
    double radial = offset.get(axis) * offset.dot(force) / (r * r);
    Complex ks = wavenumber(material.vs(), material.qs(), w);
    Complex kp = wavenumber(material.vp(), material.qp(), w);
    return ks.multiply(ks)
        .multiply(outgoing(ks, r))
        .multiply(force.get(axis))
        .add(hessian(ks, r, radial, force.get(axis)))
        .subtract(hessian(kp, r, radial, force.get(axis)))
        .divide(4 * Math.PI * material.density() * w * w);
  }

  private static Complex hessian(Complex k, double r, double radial, double direct) {
    Complex near = k.multiply(Complex.I).add(1 / r).divide(r);
    return near.multiply(3 * radial - direct)
        .subtract(k.multiply(k).multiply(radial))
        .multiply(outgoing(k, r));
  }

  private static Complex outgoing(Complex k, double r) {
    return k.multiply(new Complex(0, -r)).exp().divide(r);
  }

  private Complex wavenumber(double speed, double q, double w) {
    Complex modulus = Relaxation.constantQ(1 / q, w, 2 * Math.PI * referenceFrequency);
    return modulus.sqrt().reciprocal().multiply(w / speed);
  }

  private double[] synthesise(Wavelet wavelet, DoubleFunction<Complex> response) {
    double period = 4 * (sampling.end() + wavelet.end() - wavelet.onset());
    double dt = 0.4 / wavelet.highestFrequency();
    double[] trace = new double[sampling.count()];
    for (int k = 1; k < period * wavelet.highestFrequency(); k++) {
      double w = 2 * Math.PI * k / period;
      Complex spectrum = Complex.ZERO;
      for (double t = wavelet.onset(); t < wavelet.end(); t += dt) {
        spectrum = spectrum.add(new Complex(0, -w * t).exp().multiply(wavelet.at(t)));
      }
      Complex value = spectrum.multiply(response.apply(w)).multiply(2 * dt / period);
      for (int n = 0; n < trace.length; n++) {
        double phase = w * n * sampling.interval();
        trace[n] += value.getReal() * Math.cos(phase) - value.getImaginary() * Math.sin(phase);
      }
    }
    return trace;
  }
}
