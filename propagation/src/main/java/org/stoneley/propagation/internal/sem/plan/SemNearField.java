package org.stoneley.propagation.internal.sem.plan;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.stoneley.base.Bounds;
import org.stoneley.base.Vec3;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.internal.problem.Maps;
import org.stoneley.propagation.internal.problem.Problem;

/**
 * Where elements must be small because a receiver is near a source. Polynomials cannot hold a point
 * source's field in its own element or the next, so the mesh is graded down to the gap between.
 */
record SemNearField(List<Zone> zones) {
  static final SemNearField NONE = new SemNearField(List.of());

  /** The elements between a receiver and a force or a pressure source. */
  static final double MONOPOLE_ELEMENTS = 1.8;

  /** And between one and a moment, or where the receiver takes a derivative. */
  static final double DIPOLE_ELEMENTS = 2.8;

  /** How fast elements grow with distance from a zone. */
  private static final double GROWTH = 1.2;

  /** A receiver within this share of an element is on its source, where no field is finite. */
  static final double COINCIDENT = 1e-3;

  /** A source and its nearest receiver, and the largest element in the box around them. */
  record Zone(Vec3 source, Vec3 receiver, double size) {
    /** The largest element at a coordinate. */
    double size(int axis, double at) {
      double low = Math.min(source.get(axis), receiver.get(axis));
      double high = Math.max(source.get(axis), receiver.get(axis));
      return size + GROWTH * Math.abs(Math.clamp(at, low, high) - at);
    }
  }

  /**
   * The zones that a mesh would not resolve.
   *
   * @param width that of its elements
   * @param fineness a factor on the elements between a source and a receiver
   */
  static SemNearField of(Problem problem, double width, double fineness) {
    return new SemNearField(
        problem.shots().stream().flatMap(shot -> zones(shot, width, fineness).stream()).toList());
  }

  private static List<Zone> zones(Problem problem, double width, double fineness) {
    List<Zone> zones = new ArrayList<>();
    for (Source source : problem.pointSources()) {
      Vec3 from = source.position();
      listeners(problem, from)
          .filter(receiver -> receiver.position().minus(from).length() > COINCIDENT * width)
          .map(receiver ->
              new Zone(
                  from,
                  receiver.position(),
                  receiver.position().minus(from).length()
                      / (fineness * elements(problem, source, receiver))))
          .min(Comparator.comparingDouble(Zone::size))
          .ifPresent(zones::add);
    }
    return zones;
  }

  /** The receivers that are too near a source for elements of a size. */
  static List<String> unresolved(Problem problem, double size) {
    return problem.shots().stream()
        .flatMap(shot -> unresolvedIn(shot, size).stream())
        .distinct()
        .toList();
  }

  private static List<String> unresolvedIn(Problem problem, double size) {
    List<Source> sources = problem.pointSources();
    return problem.receivers().stream()
        .filter(receiver ->
            !problem.isSingular(receiver)
                && sources.stream()
                    .anyMatch(
                        source -> receiver.position().minus(source.position()).length() < size))
        .map(Receiver::name)
        .toList();
  }

  /** The largest element at a coordinate. */
  double size(int axis, double at) {
    return zones.stream()
        .mapToDouble(zone -> zone.size(axis, at))
        .min()
        .orElse(Double.POSITIVE_INFINITY);
  }

  double smallest() {
    return zones.stream().mapToDouble(Zone::size).min().orElse(Double.POSITIVE_INFINITY);
  }

  /** The receivers, and for a map of the ground its point above a source. */
  private static Stream<Receiver> listeners(Problem problem, Vec3 source) {
    Vec3 above = Bounds.with(source, 2, problem.domain().surfaceAt(source.x(), source.y()));
    boolean mapped =
        problem.maps().has(Maps.Kind.PGV)
            && problem.domain().freeTop()
            && !problem.model().at(above).isFluid();
    return Stream.concat(
        problem.receivers().stream(),
        mapped
            ? Stream.of(new Receiver("map", above, Receiver.Recording.VELOCITY))
            : Stream.empty());
  }

  /** Whether a source or a receiver takes a spatial derivative of the field. */
  static boolean takesGradients(Problem problem) {
    return problem.sources().stream().anyMatch(source -> takesGradient(problem, source))
        || problem.receivers().stream().anyMatch(receiver -> takesGradient(problem, receiver));
  }

  private static boolean takesGradient(Problem problem, Source source) {
    return source instanceof Source.Moment
        || (source instanceof Source.Force && problem.model().at(source.position()).isFluid());
  }

  private static boolean takesGradient(Problem problem, Receiver receiver) {
    return problem.model().at(receiver.position()).isFluid()
        != (receiver.recording() == Receiver.Recording.PRESSURE);
  }

  private static double elements(Problem problem, Source source, Receiver receiver) {
    return takesGradient(problem, source) || takesGradient(problem, receiver)
        ? DIPOLE_ELEMENTS
        : MONOPOLE_ELEMENTS;
  }
}
