package org.stoneley.imaging.internal.run;

import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.Consumer;
import org.stoneley.imaging.internal.shots.ShotExecutor;

/** An inversion or a migration whose settings have been checked. */
public interface ImagingWork {
  /** All the settings that its result depends on, as text that is the same in every run. */
  String choices();

  /** What it will do, as facts for people to read. It refuses what cannot run. */
  SequencedMap<String, String> plan();

  /** Refuses a job whose finest grid cannot run, which takes less time than the whole plan. */
  void requireAble();

  /**
   * Goes on from a state, or else from the start, and hands on each state that is worth keeping.
   */
  ImagingState run(ShotExecutor executor, Optional<ImagingState> from, Consumer<ImagingState> save);
}
