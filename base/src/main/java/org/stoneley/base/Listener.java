package org.stoneley.base;

import java.util.function.Consumer;

/**
 * Receives the progress, the warnings and the notices of long-running work, such as a simulation or
 * an inversion. Every class that does such work has a setter called {@code listener}, and prints
 * nothing itself.
 *
 * <pre>{@code
 * Listener console =
 *     new Listener() {
 *       public void warning(String message) {
 *         System.err.println(message);
 *       }
 *
 *       public void progress(String stage, long done, long total) {
 *         System.err.printf("%s: %d%%%n", stage, 100 * done / total);
 *       }
 *     };
 * Inversion.of(picks, model).listener(console).run(directory, tasks);
 * }</pre>
 *
 * <p>Calls come on the thread that started the work and, over ranks, on rank 0 alone, unless the
 * setter says otherwise. To cancel the work, throw from any method. Messages name settings as
 * {@link SettingNames} describes.
 */
public interface Listener {
  /** Ignores everything. */
  Listener SILENT = new Listener() {};

  /** Passes warnings to the {@link System.Logger} called {@code org.stoneley}. */
  Listener LOG =
      ofWarnings(
          message -> System.getLogger("org.stoneley").log(System.Logger.Level.WARNING, message));

  /** A listener that hears only warnings and failures. */
  static Listener ofWarnings(Consumer<String> warnings) {
    return new Listener() {
      @Override
      public void warning(String message) {
        warnings.accept(message);
      }
    };
  }

  /** Something that may make the result differ from what was meant. */
  default void warning(String message) {}

  /** Something worth saying that is no fault, such as the step that a run resumes from. */
  default void notice(String message) {}

  /** A part of the work has failed, and the rest goes on. By default it counts as a warning. */
  default void failure(String message) {
    warning(message);
  }

  /**
   * How far a stage of the work has come. This may be called many times a second.
   *
   * @param stage a few words, such as {@code tracing}. A stage may come again, and count anew
   * @param done the finished part of the total, in units of the stage's own choosing
   */
  default void progress(String stage, long done, long total) {}
}
