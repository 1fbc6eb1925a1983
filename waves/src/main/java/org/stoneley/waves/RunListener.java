package org.stoneley.waves;

/**
 * Hears of a run as it goes, on the thread that called {@link Simulation#run}. An exception from a
 * listener stops the run, and leaves its last checkpoint in place.
 */
public interface RunListener {
  /** The input has been accepted, and the run is about to start. Later passes come as notices. */
  default void planned(Plan plan) {}

  /** Something that may make the result differ from what was meant. */
  default void warning(String message) {}

  /** Something worth saying that is no fault, such as the step that a run resumes from. */
  default void notice(String message) {}

  /** Comes after each batch of steps, which may be many times a second. */
  default void progress(Progress progress) {}

  /** A section through the first source, of a property as the method sampled it. */
  default void model(Slice slice) {}

  /**
   * A section of the wavefield that the case's {@code [snapshots]} table asks for. A finer pass
   * sends its own, which take the place of all earlier ones.
   */
  default void snapshot(Slice slice) {}

  /** At the end, a plane of a map that the case's {@code [maps]} table asks for. */
  default void map(Slice slice) {}
}
