package org.stoneley.waves;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import org.stoneley.base.Listener;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.Shot;

/**
 * Adds pictures to the directories of a {@link Survey} or a {@link MethodComparison}. This module
 * draws nothing itself: {@code org.stoneley.plot.RunPlots} does. It is serialisable because a shot
 * is drawn on the machine that runs it.
 *
 * <pre>{@code
 * Survey.of(simulation).output(Path.of("shots")).illustrator(new RunPlots()).run();
 * }</pre>
 */
public interface Illustrator extends Serializable {
  /** Draws nothing. */
  Illustrator NONE = (_, listener) -> RunListener.of(listener);

  /** A listener for one run, which draws into its directory and passes everything on. */
  RunListener into(Path directory, Listener listener);

  /** Draws the methods' traces over each other, into a PNG file. */
  default void draw(Agreement agreement, Path file, Listener listener) {}

  /** Draws where a survey's shots and receivers stand. The list makes each shot as it is read. */
  default void drawGeometry(Domain domain, List<Shot> shots, Path file, Listener listener) {}

  /** Draws one shot of a survey. */
  default void drawGather(Seismograms traces, Shot shot, Path file, Listener listener) {}
}
