package org.stoneley.waves;

import org.stoneley.base.Listener;
import org.stoneley.base.internal.ForwardingListener;

/**
 * Hears of a run as it goes, on the thread that called {@link Simulation#run}. An exception from a
 * listener stops the run, and leaves its last checkpoint in place.
 *
 * <pre>{@code
 * simulation.listener(
 *     new RunListener() {
 *       public void snapshot(Slice slice) {
 *         frames.add(slice.values());
 *       }
 *     });
 * }</pre>
 */
public interface RunListener extends Listener {
  /** The listener itself if it is one of these. Any other hears the messages and the progress. */
  static RunListener of(Listener listener) {
    if (listener instanceof RunListener own) {
      return own;
    }
    final class Plain extends ForwardingListener implements RunListener {
      Plain(Listener next) {
        super(next);
      }
    }
    return new Plain(listener);
  }

  /** The input has been accepted, and the run is about to start. Later passes come as notices. */
  default void planned(Plan plan) {}

  /** Comes after each batch of steps. By default it is passed on as the progress of a stage. */
  default void progress(Progress progress) {
    progress(
        progress.isCheck() ? "check" : "pass " + progress.pass(),
        progress.step(),
        progress.steps());
  }

  /** A section through the first source, of a property as the method sampled it. */
  default void model(Slice slice) {}

  /**
   * A section of the wavefield that the case's {@code [snapshots]} table asks for. A finer pass
   * sends its own, which take the place of all earlier ones.
   */
  default void snapshot(Slice slice) {}

  /** At the end, a plane of a map that the case's {@code [maps]} table asks for. */
  default void map(Slice slice) {}

  /** The run is done, and its files are written. */
  default void finished(Seismograms traces) {}

  /** The run is about to throw a {@link RunFailedException} with these traces. */
  default void failed(Seismograms traces) {}
}
