package org.stoneley.propagation.internal.method;

import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.stoneley.compute.internal.Program;
import org.stoneley.compute.internal.kernel.Field;

/**
 * A statistic of the pressure, in any method. It is kept on the back end at the method's own nodes,
 * and is interpolated to a lattice once, after the run.
 */
public record PressureAccumulator(Gauge gauge, Accumulator.Request request) implements Accumulator {
  /**
   * What a method supplies: the field that holds a statistic, in the units of its kernels.
   *
   * @param takeIn updates it with the wavefield that stands after so many steps
   * @param held its values over all ranks, for checkpoints
   * @param sampled interpolates those to a lattice, with NaN outside the fluid. Collective
   * @param unit the pascals that the kernels count as 1, in the present shot
   */
  public record Gauge(
      IntConsumer takeIn,
      Runnable reset,
      Field held,
      Supplier<Lattice> lattice,
      Function<Lattice, float[]> sampled,
      DoubleSupplier unit) {}

  /** Steps are taken all at once outside the window, and one at a time inside it. */
  @Override
  public Program around(Program stepper) {
    MappedSteps window = request.window();
    return (firstStep, steps) -> {
      int end = firstStep + steps;
      if (firstStep == 0) {
        takeIn(0);
      }
      for (int taken = firstStep; taken < end; ) {
        int stop = taken >= window.last() ? end : Math.clamp(window.first(), taken + 1, end);
        stepper.run(taken, stop - taken);
        taken = stop;
        takeIn(taken);
      }
    };
  }

  private void takeIn(int steps) {
    if (request.window().holds(steps)) {
      gauge.takeIn.accept(steps);
    }
  }

  @Override
  public List<Field> state() {
    return List.of(gauge.held);
  }

  @Override
  public Values read() {
    Lattice lattice = gauge.lattice.get();
    float[] values = gauge.sampled.apply(lattice);
    double unit = gauge.unit.getAsDouble();
    int count = request.window().count();
    for (int n = 0; n < values.length; n++) {
      // Interpolation may overshoot below zero beside a source.
      values[n] = (float) (unit * request.statistic().result(Math.max(0, values[n]), count));
    }
    return new Values(lattice, values);
  }
}
