package org.stoneley.waves.internal.run;

import org.stoneley.waves.internal.output.Section;

/** What a run reports as it goes. */
public interface Observer {
  default void planned(Forecast forecast) {}

  default void notice(String message) {}

  default void progress(int step, int steps, double secondsElapsed, double secondsLeft) {}

  default void model(Section section) {}

  default void snapshot(Section section) {}

  default void map(Section section) {}
}
