package org.stoneley.waves.internal.input;

import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.stoneley.waves.internal.problem.InitialPressure;
import org.stoneley.waves.internal.problem.Source;

/** What one {@code [[sources]]} table sets off: some points, or an initial pressure. */
public record Shot(List<Source> points, @Nullable InitialPressure initial) implements Serializable {
  static Shot of(List<Source> points) {
    return new Shot(points, null);
  }

  /** Several that act in one run. */
  static Shot together(List<Shot> shots) {
    List<InitialPressure> parts =
        shots.stream().map(Shot::initial).filter(Objects::nonNull).toList();
    return new Shot(
        shots.stream().flatMap(shot -> shot.points.stream()).toList(),
        parts.isEmpty()
            ? null
            : parts.size() == 1 ? parts.getFirst() : new InitialPressure.Sum(parts));
  }

  boolean startsBefore(double time) {
    return initial != null || points.stream().anyMatch(point -> point.wavelet().onset() < time);
  }
}
