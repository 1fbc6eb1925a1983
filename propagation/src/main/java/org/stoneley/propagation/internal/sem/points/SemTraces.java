package org.stoneley.propagation.internal.sem.points;

import java.util.Arrays;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.Material;
import org.stoneley.propagation.internal.method.TraceBuilder;
import org.stoneley.propagation.internal.sem.physics.SemDiscretization;
import org.stoneley.propagation.internal.signal.Series;
import org.stoneley.propagation.internal.signal.StepSeries;

/**
 * Derives the pressure and the velocity at the receivers of a spectral-element run, from the three
 * raw channels that {@link SemReceivers} records. The fields of a step belong to half a step after
 * its start.
 *
 * @param unit the speed that the fields count as 1
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record SemTraces(
    SemReceivers receivers,
    SemDiscretization discretization,
    CoordinateSystem coordinates,
    float[][] raw,
    double unit)
    implements TraceBuilder.Recorded {
  @Override
  public StepSeries pressure(int receiver) {
    double[][] channels = channels(receiver);
    return receivers.isFluid(receiver)
        ? new StepSeries(fluidPressure(receiver, channels[0]), 0)
        : new StepSeries(solidPressure(receiver, channels), 1);
  }

  @Override
  public StepSeries velocity(int receiver, int axis) {
    Vec3 along = coordinates.direction(axis, receivers.get(receiver).position());
    return new StepSeries(
        SemSources.combine(channels(receiver), along.x(), along.y(), along.z()), 0.5);
  }

  private double[][] channels(int receiver) {
    double[][] channels = new double[3][];
    Arrays.setAll(channels, c -> Series.doubles(raw[3 * receiver + c], unit));
    return channels;
  }

  private double[] fluidPressure(int receiver, double[] potential) {
    double[] pressure = new double[potential.length];
    double scale =
        discretization.contact(receivers.material(receiver))
            * discretization.density()
            * discretization.length()
            / discretization.step();
    Arrays.setAll(pressure, n -> scale * ((n > 0 ? potential[n - 1] : 0) - potential[n]));
    return pressure;
  }

  /** The dilatation goes through the same memory as in the kernels. */
  private double[] solidPressure(int receiver, double[][] channels) {
    double[] strain = Series.summed(SemSources.combine(channels, 1, 1, 1), discretization.step());
    Material m = receivers.material(receiver);
    double p = m.density() * m.vp() * m.vp() / discretization.length();
    // The bulk modulus is λ + 2μ less 4μ/3, or in 2D less μ.
    int axes = discretization.basis().axes().size();
    double s = 2 * (axes - 1) * m.density() * m.vs() * m.vs() / (axes * discretization.length());
    double bulk = p * discretization.instant(1 / m.qp()) - s * discretization.instant(1 / m.qs());
    double[] pressure = Arrays.stream(strain).map(value -> -bulk * value).toArray();
    for (int l = 0; l < discretization.relaxation().mechanisms(); l++) {
      double uptake =
          p * discretization.delayed(l, 1 / m.qp()) - s * discretization.delayed(l, 1 / m.qs());
      double keep = discretization.mechanism(l).keep();
      double memory = 0;
      for (int n = 0; n < strain.length; n++) {
        pressure[n] += memory;
        memory = keep * memory + uptake * strain[n];
      }
    }
    return pressure;
  }
}
