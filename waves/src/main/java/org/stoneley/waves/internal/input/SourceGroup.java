package org.stoneley.waves.internal.input;

import static org.stoneley.base.internal.Numbers.show;

import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.propagation.SampledWavelet;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.TimeAxis;
import org.stoneley.propagation.Wavelet;
import org.stoneley.propagation.internal.problem.InitialPressure;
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

  /** When the first wave starts. */
  double onset() {
    return points.stream()
        .mapToDouble(point -> point.wavelet().onset())
        .reduce(initial == null ? Double.POSITIVE_INFINITY : 0, Math::min);
  }

  /** The warning for traces that are sampled too coarsely for some sources. */
  static Optional<String> aliasing(List<SourceGroup> groups, TimeAxis time) {
    double band =
        groups.stream()
            .flatMap(group -> group.points.stream().limit(1))
            .mapToDouble(source -> band(source.wavelet()))
            .max()
            .orElse(0);
    return band > 0.5 / time.interval()
        ? Optional.of(
            "the sources reach about %s Hz, which samples %s s apart cannot show. Use %s s or less."
                .formatted(show(band), show(time.interval()), show(0.5 / band)))
        : Optional.empty();
  }

  /** A formula's highest frequency is about twice the top of the band that matters. */
  private static double band(Wavelet wavelet) {
    return switch (wavelet) {
      case Wavelet.Shifted delayed -> band(delayed.base());
      case Wavelet.Rate rate -> band(rate.base());
      case Wavelet.Burst burst -> burst.frequency() + 0.5 / burst.sigma();
      case SampledWavelet _ -> 0;
      default -> wavelet.highestFrequency() / 2;
    };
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
            source.wavelet() instanceof Wavelet.Shifted late ? late.base() : source.wavelet())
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
