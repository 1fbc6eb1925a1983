package org.stoneley.propagation.internal.method;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.stoneley.compute.internal.Program;
import org.stoneley.compute.internal.kernel.Field;

/** The accumulators that one rank's solver has been asked to run in the present shot. */
public final class Accumulators {
  private final BiFunction<String, Statistic, PressureAccumulator.Gauge> newGauge;
  private final Function<MappedSteps, Accumulator> onGround;
  private final Map<String, Accumulator> running = new LinkedHashMap<>();

  /** These outlast a shot, so that the next allocates and compiles nothing. */
  private final Map<String, PressureAccumulator.Gauge> gauges = new HashMap<>();

  /** For a method of fluids alone. */
  public Accumulators(BiFunction<String, Statistic, PressureAccumulator.Gauge> newGauge) {
    this(
        newGauge,
        _ -> {
          throw new UnsupportedOperationException("This method has no solid ground");
        });
  }

  /**
   * @param newGauge allocates a statistic of the pressure, under a name
   * @param onGround starts the peak of the ground's speed
   */
  public Accumulators(
      BiFunction<String, Statistic, PressureAccumulator.Gauge> newGauge,
      Function<MappedSteps, Accumulator> onGround) {
    this.newGauge = newGauge;
    this.onGround = onGround;
  }

  public void start(Accumulator.Request request) {
    running.put(
        request.name(),
        switch (request.subject()) {
          case PRESSURE -> ofPressure(request);
          case GROUND_SPEED -> onGround.apply(request.window());
        });
  }

  private Accumulator ofPressure(Accumulator.Request request) {
    PressureAccumulator.Gauge gauge =
        gauges.computeIfAbsent(request.name(), name -> newGauge.apply(name, request.statistic()));
    gauge.reset().run();
    return new PressureAccumulator(gauge, request);
  }

  /** Stops them all, for another shot. */
  public void clear() {
    running.clear();
  }

  /** Takes steps by a solver's program, and runs the accumulators between them. */
  public void advance(int firstStep, int steps, Program stepper) {
    Program whole = stepper;
    for (Accumulator accumulator : running.values()) {
      whole = accumulator.around(whole);
    }
    whole.run(firstStep, steps);
  }

  /** Some fields of the wavefield, and then those of the accumulators. */
  public List<Field> stateAfter(List<Field> wavefield) {
    return Stream.concat(
            wavefield.stream(), running.values().stream().flatMap(each -> each.state().stream()))
        .toList();
  }

  /** Collective. */
  public Accumulator.Values read(String name) {
    return Objects.requireNonNull(running.get(name), name).read();
  }
}
