package org.stoneley.propagation.internal.run;

import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.stoneley.propagation.internal.method.Accumulator;
import org.stoneley.propagation.internal.method.FieldMap;
import org.stoneley.propagation.internal.method.MappedSteps;
import org.stoneley.propagation.internal.method.Scheme;
import org.stoneley.propagation.internal.method.Solver;
import org.stoneley.propagation.internal.method.Statistic;
import org.stoneley.propagation.internal.problem.Maps;
import org.stoneley.propagation.internal.problem.Problem;

/**
 * Makes the maps that a problem asks for, in any method. A map needs every step of its window, and
 * the loop takes many steps at a time. So this callback starts an {@link Accumulator} for each map,
 * which the solver runs on its back end, and is itself due only at the last step, to read them.
 */
public final class MapCallback implements StepCallback {
  private final Maps asked;
  private final Solver solver;
  private final int lastStep;
  private @Nullable List<FieldMap> read;

  /** Takes a solver that is at rest. Its state then includes the accumulators. */
  public MapCallback(Problem problem, Scheme scheme, Solver solver) {
    this.solver = solver;
    asked = problem.maps();
    lastStep = scheme.steps();
    MappedSteps window = MappedSteps.of(problem, scheme.startTime(), scheme.timeStep());
    // Checkpoints hold them in this order.
    asked.ofPressure().forEach(kind -> solver.accumulate(request(kind, window)));
    if (asked.has(Maps.Kind.PGV)) {
      solver.accumulate(request(Maps.Kind.PGV, window));
    }
  }

  private static Accumulator.Request request(Maps.Kind kind, MappedSteps window) {
    return new Accumulator.Request(
        kind.key(),
        kind == Maps.Kind.PGV ? Accumulator.Subject.GROUND_SPEED : Accumulator.Subject.PRESSURE,
        kind == Maps.Kind.RMS_PRESSURE ? Statistic.RMS : Statistic.PEAK,
        window);
  }

  @Override
  public long nextAfter(int step) {
    return step < lastStep ? lastStep : Long.MAX_VALUE;
  }

  @Override
  public void perform(int step) {
    var _ = maps();
  }

  /**
   * After the last step, which a resumed run may have taken already. That of the ground is first.
   */
  public List<FieldMap> maps() {
    if (read == null) {
      read =
          asked.quantities().stream()
              .sorted(Comparator.comparing(kind -> kind != Maps.Kind.PGV))
              .distinct()
              .map(this::map)
              .toList();
    }
    return read;
  }

  private FieldMap map(Maps.Kind kind) {
    Accumulator.Values held = solver.accumulated(kind.key());
    return new FieldMap(kind, held.lattice(), held.values());
  }
}
