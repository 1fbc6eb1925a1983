package org.stoneley.waves.internal.run;

import java.util.List;
import org.stoneley.propagation.internal.method.Scheme;
import org.stoneley.propagation.internal.method.Solver;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.propagation.internal.run.Forecast;
import org.stoneley.propagation.internal.run.StepCallback;
import org.stoneley.waves.internal.output.Section;

/**
 * The internal listener of a simulation, which receives its plan, progress, messages and slices as
 * it goes.
 */
public interface RunObserver {
  /**
   * How far a pass has come.
   *
   * @param pass counted from 1
   * @param secondsElapsed in the time loops of all passes
   * @param secondsLeft in this pass
   */
  record Advance(
      int pass, boolean check, int step, int steps, double secondsElapsed, double secondsLeft) {}

  /** The user's own callbacks for a pass whose results may be kept. */
  default List<StepCallback> callbacks(Problem problem, Scheme scheme, Solver solver) {
    return List.of();
  }

  default void planned(Forecast forecast) {}

  default void notice(String message) {}

  default void warning(String message) {}

  default void progress(Advance advance) {}

  default void model(Section section) {}

  default void snapshot(Section section) {}

  default void map(Section section) {}
}
