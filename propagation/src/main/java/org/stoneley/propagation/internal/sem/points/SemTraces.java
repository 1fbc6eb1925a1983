package org.stoneley.propagation.internal.sem.points;

import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stoneley.earth.internal.Material;
import org.stoneley.propagation.TimeAxis;
import org.stoneley.propagation.internal.sem.physics.SemDiscretization;
import org.stoneley.propagation.internal.signal.Series;
import org.stoneley.propagation.internal.signal.TimeDispersion;

/**
 * Makes seismograms of what the receivers recorded. The fields of a step belong to half a step
 * after its start.
 */
public record SemTraces(
    SemReceivers receivers, SemDiscretization discretization, CoordinateSystem coordinates) {
  /** In SI units, given the speed that the fields count as 1. */
  public float[][] seismograms(float[][] raw, double unit, TimeDispersion time, TimeAxis sampling) {
    TimeDispersion.Tracer tracer = time.tracer(raw[0].length, sampling);
    return IntStream.range(0, raw.length / 3)
        .parallel()
        .boxed()
        .flatMap(r -> {
          double[][] channels = new double[3][raw[3 * r].length];
          for (int c = 0; c < 3; c++) {
            float[] samples = raw[3 * r + c];
            Arrays.setAll(channels[c], n -> unit * samples[n]);
          }
          return switch (receivers.get(r).recording()) {
            case VELOCITY -> turned(r, channels).map(v -> tracer.trace(v, 0.5));
            case DISPLACEMENT ->
                turned(r, channels)
                    .map(v -> tracer.trace(Series.summed(v, discretization.step()), 1));
            case PRESSURE ->
                Stream.of(
                    receivers.isFluid(r)
                        ? tracer.trace(fluidPressure(r, channels[0]), 0)
                        : tracer.trace(solidPressure(r, channels), 1));
          };
        })
        .toArray(float[][]::new);
  }

  private Stream<double[]> turned(int receiver, double[][] channels) {
    return IntStream.range(0, 3)
        .mapToObj(axis -> coordinates.direction(axis, receivers.get(receiver).position()))
        .map(along -> SemSources.combine(channels, along.x(), along.y(), along.z()));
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
    double s = 4 * m.density() * m.vs() * m.vs() / (3 * discretization.length());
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
