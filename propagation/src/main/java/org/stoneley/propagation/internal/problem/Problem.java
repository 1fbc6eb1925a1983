package org.stoneley.propagation.internal.problem;

import java.io.Serializable;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Bounds;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.Shot;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.TimeAxis;
import org.stoneley.propagation.Wavelet;

/**
 * What a numerical method is asked to solve: a case's model, domain, sources, receivers and time
 * axis.
 *
 * @param referenceFrequency where the model's speeds are phase speeds, in Hz; unused without loss
 * @param sources empty only if there is an initial pressure
 * @param absorptionPower the y of every material's power law; unused without absorption
 * @param envelope the shots and models that the plan must serve, if it is for more than this run
 */
public record Problem(
    Domain domain,
    TimeAxis sampling,
    EarthModel model,
    double referenceFrequency,
    List<Source> sources,
    List<Receiver> receivers,
    double absorptionPower,
    @Nullable InitialPressure initialPressure,
    Maps maps,
    @Nullable Envelope envelope)
    implements Serializable {
  /**
   * A fault or a transducer of at most this many points is small beside the waves, so it has the
   * near field of a point.
   */
  private static final int COMPACT = 40;

  public Problem {
    sources = List.copyOf(sources);
    receivers = List.copyOf(receivers);
  }

  /** A problem for one run. */
  public Problem(
      Domain domain,
      TimeAxis sampling,
      EarthModel model,
      double referenceFrequency,
      List<Source> sources,
      List<Receiver> receivers,
      double absorptionPower,
      @Nullable InitialPressure initialPressure,
      Maps maps) {
    this(
        domain,
        sampling,
        model,
        referenceFrequency,
        sources,
        receivers,
        absorptionPower,
        initialPressure,
        maps,
        null);
  }

  /** A case with no power law, initial pressure or maps. */
  public Problem(
      Domain domain,
      TimeAxis sampling,
      EarthModel model,
      double referenceFrequency,
      List<Source> sources,
      List<Receiver> receivers) {
    this(domain, sampling, model, referenceFrequency, sources, receivers, 0, null, Maps.NONE);
  }

  public Problem withSources(List<Source> others, @Nullable InitialPressure initial) {
    return withAcquisition(others, receivers, initial, maps, null);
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
        maps,
        envelope);
  }

  public Problem withReceivers(List<Receiver> others) {
    return withAcquisition(sources, others, initialPressure, maps, envelope);
  }

  public Problem withMaps(Maps others) {
    return withAcquisition(sources, receivers, initialPressure, others, envelope);
  }

  /** One shot in this model, which has been placed in it. */
  public Problem withShot(Shot shot) {
    Envelope own = envelope == null ? null : new Envelope(List.of(shot), envelope.bounds());
    return withAcquisition(shot.sources(), shot.receivers(), null, maps, own);
  }

  /** One shot as a problem of its own, with a plan to itself. */
  public Problem only(Shot shot) {
    return withAcquisition(shot.sources(), shot.receivers(), null, maps, null);
  }

  /** What to plan for, so that the plan serves all of an envelope. It has no snapshots or mesh. */
  public Problem serving(Envelope all) {
    Map<Receiver, Receiver> byPlace = new LinkedHashMap<>();
    for (Shot shot : all.shots()) {
      shot.receivers()
          .forEach(r ->
              byPlace.putIfAbsent(new Receiver("R", r.position(), r.recording(), r.gauge()), r));
    }
    List<Source> fired = all.shots().stream().flatMap(shot -> shot.sources().stream()).toList();
    return withAcquisition(
        fired,
        List.copyOf(byPlace.values()),
        null,
        new Maps(maps.quantities(), maps.start(), false, false),
        all);
  }

  /** The same medium and times, with other sources and recordings. */
  private Problem withAcquisition(
      List<Source> fired,
      List<Receiver> recording,
      @Nullable InitialPressure initial,
      Maps mapped,
      @Nullable Envelope served) {
    return new Problem(
        domain,
        sampling,
        model,
        referenceFrequency,
        fired,
        recording,
        absorptionPower,
        initial,
        mapped,
        served);
  }

  /** Each run that the plan is for. A source is heard only by the receivers of its own. */
  public List<Problem> shots() {
    return envelope == null
        ? List.of(this)
        : envelope.shots().stream().map(this::withShot).toList();
  }

  /** The run with the most receivers, which a solver starts with and memory is counted for. */
  public Problem largestShot() {
    return envelope == null
        ? this
        : withShot(
            Collections.max(
                envelope.shots(), Comparator.comparingInt(shot -> shot.receivers().size())));
  }

  /** The ranges of the models that the plan must take, if the model may change. */
  public Optional<MaterialBounds> bounds() {
    return Optional.ofNullable(envelope).map(Envelope::bounds);
  }

  /** The least distance from a lone point source to a receiver that hears it and is not on it. */
  public double nearestOffset() {
    double hair = Bounds.ROUNDING * domain.diagonal();
    double nearest = Double.POSITIVE_INFINITY;
    for (Problem shot : shots()) {
      for (Source source : shot.pointSources()) {
        for (Receiver receiver : shot.receivers) {
          double distance = source.position().minus(receiver.position()).length();
          nearest = distance > hair ? Math.min(nearest, distance) : nearest;
        }
      }
    }
    return nearest;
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
   * The sources whose singular near field a plan must resolve. Those are all but the points of
   * large faults and transducers, which sample a surface, and whose sum is smooth.
   */
  public List<Source> pointSources() {
    Map<Wavelet, Integer> points = new HashMap<>();
    for (Source source : sources) {
      if (source.wavelet() instanceof Wavelet.OfSurface point) {
        points.merge(point.base(), 1, Integer::sum);
      }
    }
    return sources.stream()
        .filter(source ->
            !(source.wavelet() instanceof Wavelet.OfSurface point)
                || points.getOrDefault(point.base(), 0) <= COMPACT)
        .toList();
  }

  /**
   * Whether a receiver, or an end or a bend of its gauge, stands on a lone point source, where the
   * true field is infinite.
   */
  public boolean isSingular(Receiver receiver) {
    double hair = Bounds.ROUNDING * domain.diagonal();
    return sources.stream()
        .anyMatch(source ->
            !(source.wavelet() instanceof Wavelet.OfSurface)
                && Fibres.sampled(receiver).stream()
                    .anyMatch(at -> source.position().minus(at).length() <= hair));
  }

  /** When the first wave starts. */
  public double onset() {
    return sources.stream()
        .mapToDouble(source -> source.wavelet().onset())
        .reduce(initialPressure == null ? sampling.end() : 0, Math::min);
  }

  /** The name of each trace, in the receivers' order. */
  public List<String> traceNames() {
    List<Integer> motion = motionAxes();
    return receivers.stream()
        .flatMap(r -> r.recording().components(motion).stream().map(part -> r.name() + "." + part))
        .toList();
  }

  /** The axes along which the ground moves. In 2D, y is among them if a source makes SH waves. */
  public List<Integer> motionAxes() {
    return sources.stream().anyMatch(Problem::makesSh) ? List.of(0, 1, 2) : domain.axes();
  }

  /** Whether a source pushes or shears along y, by more than a rounding of its angles. */
  public static boolean makesSh(Source source) {
    double rounding = Bounds.ROUNDING * source.strength();
    return switch (source) {
      case Source.Pressure _ -> false;
      case Source.Force force -> Math.abs(force.force().y()) > rounding;
      case Source.Moment moment -> Math.abs(moment.xy()) + Math.abs(moment.yz()) > rounding;
    };
  }
}
