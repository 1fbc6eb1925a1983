package org.stoneley.waves.internal.run;

import org.stoneley.propagation.internal.run.Forecast;
import org.stoneley.waves.internal.output.Section;

/** What a run reports as it goes. */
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

  default void planned(Forecast forecast) {}

  default void notice(String message) {}

  default void progress(Advance advance) {}

  default void model(Section section) {}

  default void snapshot(Section section) {}

  default void map(Section section) {}
}
