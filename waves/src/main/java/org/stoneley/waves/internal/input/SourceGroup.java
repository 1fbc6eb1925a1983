package org.stoneley.waves.internal.input;

import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.propagation.internal.problem.InitialPressure;
import org.stoneley.propagation.internal.problem.Source;
import org.stoneley.propagation.internal.problem.Wavelet;
import org.stoneley.propagation.internal.signal.Band;

/** What one {@code [[sources]]} table sets off: some points, or an initial pressure. */
public record SourceGroup(List<Source> points, @Nullable InitialPressure initial)
    implements Serializable {
  static SourceGroup of(List<Source> points) {
    return new SourceGroup(points, null);
  }

  /** Several that act in one run. */
  static SourceGroup together(List<SourceGroup> shots) {
    List<InitialPressure> parts =
        shots.stream().map(SourceGroup::initial).filter(Objects::nonNull).toList();
    return new SourceGroup(
        shots.stream().flatMap(shot -> shot.points.stream()).toList(),
        parts.isEmpty()
            ? null
            : parts.size() == 1 ? parts.getFirst() : new InitialPressure.Sum(parts));
  }

  boolean startsBefore(double time) {
    return initial != null || points.stream().anyMatch(point -> point.wavelet().onset() < time);
  }

  /** In Hz: the mean over the distinct wavelets, or else that of the initial pressure's wave. */
  double centreFrequency(EarthModel model) {
    if (points.isEmpty() && initial != null) {
      // A Gaussian ball sends out the derivative of its profile.
      return rmsFrequency(
          new Wavelet.Gaussian(initial.width() / model.at(initial.centre()).vp(), 0), 1);
    }
    return points.stream()
        .map(source ->
            source.wavelet() instanceof Wavelet.Delayed late ? late.base() : source.wavelet())
        .distinct()
        .mapToDouble(wavelet ->
            switch (wavelet) {
              case Wavelet.Ricker ricker -> ricker.frequency();
              case Wavelet.Burst burst -> burst.frequency();
              case Wavelet.Step step -> rmsFrequency(step, 1);
              default -> rmsFrequency(wavelet, 0);
            })
        .average()
        .orElseThrow();
  }

  private static double rmsFrequency(Wavelet wavelet, int derivatives) {
    return Band.of(wavelet, derivatives).rms(w -> w) / (2 * Math.PI);
  }
}
