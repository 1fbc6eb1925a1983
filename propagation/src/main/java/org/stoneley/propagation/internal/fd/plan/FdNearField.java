package org.stoneley.propagation.internal.fd.plan;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stoneley.base.Vec3;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.internal.fd.grid.SourceGrading;
import org.stoneley.propagation.internal.problem.Problem;

/**
 * The error of receivers that stand within a few cells of a source, and the grading that mends it.
 * A grid spreads a point over several cells, and the ripple that this leaves dies away only with
 * distance.
 */
final class FdNearField {
  /** The error at no distance, and the nepers by which it falls in a cell. */
  static final double AT_SOURCE = 2.5;

  static final double DECAY = 1.1;

  /** How many times more that is for a moment, whose field is steeper. */
  static final double OF_MOMENT = 6;

  /**
   * And where the long one-sided weights of a closure carry a moment's ripple three cells further.
   */
  private static final double BESIDE_CLOSURE = 25;

  /** And for a source on the free surface of a solid, where its sinc must clear the receiver's. */
  static final double ON_SURFACE = 400;

  /** By this share of its width a cell may exceed the one nearer to a source. */
  private static final double GROWTH = 0.25;

  /** The same where a closure, which is only of second order, lies in a moment's steep field. */
  private static final double GROWTH_AT_CLOSURE = 0.12;

  /**
   * A receiver that would need narrower cells than this is not graded for, and counts as a miss.
   */
  private static final double NARROWEST = 1e-3;

  /** The least share of the direct wave that a ghost is taken to leave. */
  private static final double LEAST_BESIDE_GHOST = 0.01;

  /**
   * A source, its error at no distance, whether it is a moment beside a closure, and how far its
   * receivers are.
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Heard(Vec3 source, double atSource, boolean closed, double[] distances) {
    double nearestBeyond(double bound) {
      return Arrays.stream(distances)
          .filter(d -> d >= bound)
          .min()
          .orElse(Double.POSITIVE_INFINITY);
    }
  }

  private final List<Heard> sources;

  /** The depth of a fluid's free surface. */
  private final OptionalDouble mirror;

  FdNearField(FdAnalysis analysis, Problem problem) {
    mirror =
        analysis.hasGhosts()
            ? OptionalDouble.of(problem.domain().low().z())
            : OptionalDouble.empty();
    sources = problem.shots().stream().flatMap(shot -> heardIn(analysis, shot)).toList();
  }

  private static Stream<Heard> heardIn(FdAnalysis analysis, Problem shot) {
    List<Receiver> heard =
        shot.receivers().stream().filter(receiver -> !shot.isSingular(receiver)).toList();
    return shot.pointSources().stream().map(source -> heard(analysis, source, heard));
  }

  private static Heard heard(FdAnalysis analysis, Source source, List<Receiver> receivers) {
    double[] distances =
        receivers.stream()
            .mapToDouble(r -> distance(analysis, source.position(), r.position()))
            .toArray();
    double depth = source.position().z() - analysis.problem().domain().low().z();
    // Within a cell of it, where the nearest receiver is some cells away.
    boolean shallow =
        analysis.hasSolidTop() && 4 * depth < Arrays.stream(distances).min().orElse(0);
    boolean moment = source instanceof Source.Moment;
    boolean closed = moment && !shallow && isBesideClosure(analysis, source.position(), receivers);
    double factor =
        shallow ? ON_SURFACE : closed ? OF_MOMENT * BESIDE_CLOSURE : moment ? OF_MOMENT : 1;
    return new Heard(source.position(), AT_SOURCE * factor, closed, distances);
  }

  /** Whether a closure lies about the depths of a source and of its nearest receiver. */
  private static boolean isBesideClosure(
      FdAnalysis analysis, Vec3 source, List<Receiver> receivers) {
    Vec3 nearest =
        receivers.stream()
            .map(Receiver::position)
            .min(Comparator.comparingDouble(at -> at.minus(source).length()))
            .orElse(source);
    double middle = (source.z() + nearest.z()) / 2;
    double reach = nearest.minus(source).length();
    return analysis.structure().levelDepths().stream()
            .anyMatch(depth -> Math.abs(depth - middle) <= reach)
        || (analysis.hasSolidTop() && middle - analysis.problem().domain().low().z() <= reach);
  }

  /** Counted short where a ghost cancels most of the direct wave, but not the ripple. */
  private static double distance(FdAnalysis analysis, Vec3 source, Vec3 receiver) {
    double r = source.minus(receiver).length();
    if (!analysis.hasGhosts() || r == 0) {
      return r;
    }
    double top = analysis.problem().domain().low().z();
    double k = analysis.scales().band().median() / analysis.scales().slowest();
    double left = 2 * k * (source.z() - top) * (receiver.z() - top) / r;
    return r / (1 - StrictMath.log(Math.clamp(left, LEAST_BESIDE_GHOST, 1)) / 5);
  }

  /**
   * For each axis, the grading at which the first plan costs no receiver more than a misfit. A
   * refined plan keeps it, so that the cells at a source shrink as all others do.
   *
   * @param height that of the cells at a depth, in spacings
   */
  List<SourceGrading> grading(
      double spacing, double factor, double misfit, DoubleUnaryOperator height) {
    boolean closed = sources.stream().anyMatch(Heard::closed);
    double growth = closed ? GROWTH_AT_CLOSURE : GROWTH;
    List<SourceGrading> axes =
        new ArrayList<>(
            Collections.nCopies(3, new SourceGrading(factor * spacing / growth, List.of())));

    for (Heard heard :
        sources.stream()
            .sorted(Comparator.comparingDouble(heard -> width(heard, spacing, misfit)))
            .toList()) {
      for (int axis = 0; axis < 3; axis++) {
        double cell = factor * spacing * (axis == 2 ? height.applyAsDouble(heard.source.z()) : 1);
        double place = heard.source.get(axis);
        double width = width(heard, cell, misfit);
        axes.set(
            axis,
            axis == 2 && mirror.isPresent()
                ? axes.get(axis).narrowed(place, width, mirror.getAsDouble())
                : axes.get(axis).narrowed(place, width));
      }
    }
    return axes;
  }

  /** The least share of a spacing that the cells at any source may have. */
  double narrowest(double spacing, double misfit) {
    return sources.stream().mapToDouble(heard -> width(heard, spacing, misfit)).min().orElse(1);
  }

  private static double width(Heard heard, double spacing, double misfit) {
    double reach = spacing * Math.max(1, StrictMath.log(heard.atSource / misfit) / DECAY);
    return Math.min(1, heard.nearestBeyond(NARROWEST * reach) / reach);
  }

  /** The error at the worst receiver. */
  double error(double spacing, List<SourceGrading> grading) {
    double worst = 0;
    for (Heard heard : sources) {
      double width =
          IntStream.range(0, 3)
              .mapToDouble(axis -> grading.get(axis).width(heard.source.get(axis)))
              .max()
              .orElseThrow();
      worst =
          Math.max(
              worst,
              heard.atSource * StrictMath.exp(-DECAY * heard.nearestBeyond(0) / (spacing * width)));
    }
    return Math.min(1, worst);
  }
}
