package org.stoneley.propagation.internal.fd.points;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.stoneley.base.Vec3;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Expr;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.compute.internal.kernel.Shape;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.Wavelet;
import org.stoneley.propagation.internal.fd.physics.Allocator;
import org.stoneley.propagation.internal.fd.physics.FdEquations;
import org.stoneley.propagation.internal.fd.physics.FdUnits;
import org.stoneley.propagation.internal.fd.physics.FieldComponent;
import org.stoneley.propagation.internal.method.SignalTable;
import org.stoneley.propagation.internal.method.SignalTable.Signal;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.propagation.internal.signal.Delays;
import org.stoneley.propagation.internal.signal.TimeDispersion;

/**
 * The source terms that each finite-difference step adds.
 *
 * <p>A force drives the terms that would record velocity at its place, and a pressure source those
 * that would record pressure. So the scheme is reciprocal wherever they stand.
 */
public final class FdSources {
  /**
   * A force in newtons or a rate of volume in m³/s, for each unit of a signal, spread as a term is.
   *
   * @param glut whether it is instead an increment of stress times volume, which skips the rheology
   */
  private record Drive(PointStencil term, Signal signal, double strength, boolean glut) {}

  private final Delays delays;
  private final PointInterpolation interpolation;
  private final FdUnits units;
  private final List<Drive> drives = new ArrayList<>();
  private final SignalTable signals;
  private final double stressUnit;

  public FdSources(
      List<Source> sources,
      PointInterpolation interpolation,
      FdUnits units,
      TimeDispersion time,
      int steps,
      boolean secondOrder) {
    this.interpolation = interpolation;
    this.units = units;
    delays = new Delays(sources);
    sources.forEach(source -> add(source, secondOrder));
    signals = SignalTable.of(drives.stream().map(Drive::signal).distinct().toList(), time, steps);
    double largest = drives.stream().mapToDouble(d -> size(d, secondOrder)).reduce(0, Math::max);
    stressUnit = largest > 0 ? largest : 1;
  }

  /** The stress in pascals that the fields count as 1: about the most that one step adds. */
  public double stressUnit() {
    return stressUnit;
  }

  /** An upper bound on the memory of the table of signals. */
  public static Shape tableShape(List<Source> sources, int steps) {
    Delays delays = new Delays(sources);
    long wavelets =
        sources.stream()
            .flatMap(source -> delays.parts(source.wavelet()).stream())
            .map(Delays.Part::wavelet)
            .distinct()
            .count();
    return SignalTable.shape(Math.toIntExact(3 * wavelets), steps);
  }

  private void add(Source source, boolean secondOrder) {
    Vec3 at = source.position();
    // In 2D the normal stress along y moves nothing, and there may be no fields for SH waves.
    boolean planar = interpolation.grid().is2D();
    boolean inPlane = planar && !Problem.makesSh(source);
    switch (source) {
      case Source.Force force -> {
        for (int axis : inPlane ? List.of(0, 2) : List.of(0, 1, 2)) {
          drive(interpolation.velocity(at, axis), source.wavelet(), 0, force.force().get(axis));
        }
      }
      case Source.Pressure pressure -> {
        // A rate of volume q gives p = ρ q' / 4πr.
        double rate = 4 * Math.PI * pressure.amplitude() / interpolation.material(at).density();
        double strength = secondOrder ? rate : rate * units.step();
        drive(interpolation.pressure(at), source.wavelet(), secondOrder ? 0 : -1, strength);
      }
      case Source.Moment m -> {
        FieldComponent[] parts = {
          FieldComponent.XX,
          FieldComponent.YY,
          FieldComponent.ZZ,
          FieldComponent.YZ,
          FieldComponent.XZ,
          FieldComponent.XY
        };
        double[] moments = {
          m.xx(), planar ? 0 : m.yy(), m.zz(), inPlane ? 0 : m.yz(), m.xz(), inPlane ? 0 : m.xy()
        };
        for (int n = 0; n < parts.length; n++) {
          if (moments[n] != 0) {
            for (PointStencil term :
                interpolation.strain(at, parts[n], !(m.wavelet() instanceof Wavelet.OfSurface))) {
              if (term.rate()) {
                drive(List.of(term), m.wavelet(), 0, moments[n]);
              } else {
                drive(term, m.wavelet(), 1, -moments[n], true);
              }
            }
          }
        }
      }
    }
  }

  private void drive(List<PointStencil> terms, Wavelet wavelet, int order, double strength) {
    for (PointStencil term : strength == 0 ? List.<PointStencil>of() : terms) {
      // The adjoint of a time derivative is its negative.
      double scale = term.scale() * (term.rate() ? -1 / units.step() : 1);
      drive(term, wavelet, order + (term.rate() ? 1 : 0), strength * scale, false);
    }
  }

  private void drive(PointStencil term, Wavelet wavelet, int order, double strength, boolean glut) {
    for (Delays.Part part : delays.parts(wavelet)) {
      drives.add(
          new Drive(term, new Signal(part.wavelet(), order), strength * part.weight(), glut));
    }
  }

  /** What a drive adds to a field whose coefficient is 1, times the volume that it is spread on. */
  private double amount(Drive drive) {
    double toKernel =
        units.spacing() * (drive.term.component().isVelocity() ? 1 : units.impedance());
    // A line's strength is for a metre, and the one cell along it is a spacing long.
    double length = interpolation.grid().is2D() ? units.spacing() : 1;
    return length * drive.strength * signals.peak(drive.signal) * (drive.glut ? 1 : toKernel);
  }

  private double size(Drive drive, boolean secondOrder) {
    double cell = units.spacing() * units.spacing() * units.spacing();
    return Math.abs(amount(drive)) / cell * (secondOrder ? units.step() : 1);
  }

  /** Copies the signals, each scaled to a peak of 1, to the back end. */
  public Field table(Allocator memory) {
    return signals.field(memory::allocate);
  }

  /** The kernels that drive the velocities, or else the stresses, in a step and a window. */
  public List<Kernel> kernels(
      FdEquations equations, Field table, int step, boolean velocities, Box window) {
    return kernels(
        new SourceInjection(interpolation.grid(), equations, step, UnaryOperator.identity()),
        drive -> drive.term.component().isVelocity() == velocities,
        table,
        window);
  }

  /** The derivatives of those kernels' weights by one coefficient, each at its own point. */
  public List<Kernel> byCoefficient(
      Field coefficient, FdEquations equations, Field table, int step, boolean velocities) {
    return kernels(
        new SourceInjection(
            interpolation.grid(), equations, step, c -> Expr.of(coefficient.equals(c) ? 1 : 0)),
        drive -> !drive.glut && drive.term.component().isVelocity() == velocities,
        table,
        interpolation.grid().box());
  }

  public SignalTable signals() {
    return signals;
  }

  private List<Kernel> kernels(
      SourceInjection injection, Predicate<Drive> wanted, Field table, Box window) {
    double unit = stressUnit * units.spacing() * units.spacing();
    return injection.kernels(
        drives.stream()
            .filter(wanted)
            .map(drive ->
                new SourceInjection.Load(
                    drive.term,
                    drive.glut,
                    drive.signal.wavelet() instanceof Wavelet.OfSurface,
                    signals.column(drive.signal),
                    amount(drive) / unit))
            .toList(),
        table,
        window);
  }
}
