package org.stoneley.propagation.internal.problem;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.EarthModel;

/**
 * The physics of a case.
 *
 * @param referenceFrequency where the model's speeds are phase speeds, in Hz; unused without loss
 * @param sources empty only if there is an initial pressure
 * @param absorptionPower the y of every material's power law; unused without absorption
 */
public record Problem(
    Domain domain,
    Sampling sampling,
    EarthModel model,
    double referenceFrequency,
    List<Source> sources,
    List<Receiver> receivers,
    double absorptionPower,
    @Nullable InitialPressure initialPressure,
    Maps maps)
    implements Serializable {
  public Problem {
    sources = List.copyOf(sources);
    receivers = List.copyOf(receivers);
  }

  /** A case with no power law, initial pressure or maps. */
  public Problem(
      Domain domain,
      Sampling sampling,
      EarthModel model,
      double referenceFrequency,
      List<Source> sources,
      List<Receiver> receivers) {
    this(domain, sampling, model, referenceFrequency, sources, receivers, 0, null, Maps.NONE);
  }

  public Problem withSources(List<Source> others, @Nullable InitialPressure initial) {
    return new Problem(
        domain,
        sampling,
        model,
        referenceFrequency,
        others,
        receivers,
        absorptionPower,
        initial,
        maps);
  }

  public Problem withModel(EarthModel other) {
    return new Problem(
        domain,
        sampling,
        other,
        referenceFrequency,
        sources,
        receivers,
        absorptionPower,
        initialPressure,
        maps);
  }

  /** Whether the wavefield has to be right everywhere, and not only at the receivers. */
  public boolean pictured() {
    return maps.snapshots() || !maps.quantities().isEmpty();
  }

  /** Where the waves start: at the first source, or else in the initial pressure. */
  public Vec3 start() {
    return sources.isEmpty() && initialPressure != null
        ? initialPressure.centre()
        : sources.getFirst().position();
  }

  /**
   * The sources whose own singular near field a receiver can feel. The points of a fault or a
   * transducer are left out, however few: they sample a surface, whose field is smooth.
   */
  public List<Source> pointSources() {
    return sources.stream().filter(Problem::isPoint).toList();
  }

  private static boolean isPoint(Source source) {
    return !(source.wavelet() instanceof Wavelet.Delayed);
  }

  /** Whether a receiver stands on a lone point source, where the true field is infinite. */
  public boolean isSingular(Receiver receiver) {
    double hair = Bounds.ROUNDING * domain.diagonal();
    return sources.stream()
        .anyMatch(source ->
            isPoint(source) && source.position().minus(receiver.position()).length() <= hair);
  }

  /** When the first wave starts. */
  public double onset() {
    return sources.stream()
        .mapToDouble(source -> source.wavelet().onset())
        .reduce(initialPressure == null ? sampling.end() : 0, Math::min);
  }

  /** The name of each trace, in the receivers' order. */
  public List<String> traceNames() {
    return receivers.stream()
        .flatMap(r -> r.recording().components().stream().map(part -> r.name() + "." + part))
        .toList();
  }
}
