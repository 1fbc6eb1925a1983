package org.stoneley.propagation.internal.method;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.stoneley.compute.internal.Program;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.propagation.internal.problem.Maps;

/**
 * Gathers the maps of peak and rms pressure that a problem asks for, in any method. Each is kept on
 * the back end at the method's own nodes, and is interpolated to a lattice once, after the run.
 */
public final class PressureMaps {
  /**
   * One statistic of the pressure at a method's nodes, in the units of its kernels.
   *
   * @param takeIn updates it with the wavefield that stands after so many steps
   * @param held its values over all ranks, for checkpoints
   * @param sampled interpolates those to a lattice, with NaN outside the fluid. Collective
   */
  public record Gauge(
      IntConsumer takeIn, Runnable reset, Field held, Function<Lattice, float[]> sampled) {}

  private final Map<Maps.Kind, Gauge> gauges = new LinkedHashMap<>();
  private final MappedSteps window;

  /** The steps taken. A run that is resumed after its last step takes none here. */
  private int taken = Integer.MAX_VALUE;

  /** Takes what allocates a gauge of a name. */
  public PressureMaps(Maps maps, MappedSteps window, BiFunction<String, Statistic, Gauge> gauge) {
    this.window = window;
    maps.ofPressure().forEach(kind -> gauges.put(kind, gauge.apply(kind.key(), statistic(kind))));
  }

  private static Statistic statistic(Maps.Kind kind) {
    return kind == Maps.Kind.RMS_PRESSURE ? Statistic.RMS : Statistic.PEAK;
  }

  /** Takes steps by a solver's program: all at once outside the window, and else one at a time. */
  public void advance(int firstStep, int steps, Program stepper) {
    int end = firstStep + steps;
    if (firstStep == 0) {
      takeIn(0);
    }
    for (taken = firstStep; taken < end; ) {
      int stop =
          gauges.isEmpty() || taken >= window.last()
              ? end
              : Math.clamp(window.first(), taken + 1, end);
      stepper.run(taken, stop - taken);
      taken = stop;
      takeIn(taken);
    }
  }

  private void takeIn(int steps) {
    if (window.holds(steps)) {
      gauges.values().forEach(gauge -> gauge.takeIn.accept(steps));
    }
  }

  /** Forgets all steps so far, for another shot. */
  public void reset() {
    gauges.values().forEach(gauge -> gauge.reset.run());
    taken = Integer.MAX_VALUE;
  }

  /** What a checkpoint must hold beside the wavefield. */
  public List<Field> state() {
    return gauges.values().stream().map(Gauge::held).toList();
  }

  /**
   * The maps as they stand. Collective.
   *
   * @param unit the pascals that the kernels count as 1
   */
  public List<FieldMap> maps(Supplier<Lattice> points, double unit) {
    List<FieldMap> maps = new ArrayList<>();
    gauges.forEach((kind, gauge) -> {
      Lattice lattice = points.get();
      float[] values = gauge.sampled.apply(lattice);
      for (int n = 0; n < values.length; n++) {
        // Interpolation may overshoot below zero beside a source.
        values[n] =
            (float) (unit * statistic(kind).result(Math.max(0, values[n]), window.counted(taken)));
      }
      maps.add(new FieldMap(kind, lattice, values));
    });
    return maps;
  }
}
