package org.stoneley.propagation.internal.sem.plan;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Bounds;
import org.stoneley.base.Vec3;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.internal.method.Accuracy;
import org.stoneley.propagation.internal.method.Planning;
import org.stoneley.propagation.internal.problem.AcquisitionExtent;
import org.stoneley.propagation.internal.problem.Problem;

/**
 * Judges whether a spectral-element mesh serves a shot at positions that it was not planned for, by
 * the rules that sized it. The shot lies within the boxes of the planned sources and receivers.
 */
public final class SemCoverage {
  private final Problem planned;
  private final Accuracy accuracy;
  private final Alignment seen;
  private final CandidateMesh candidate;
  private final @Nullable BoxMesher box;

  SemCoverage(
      Problem planned,
      Accuracy accuracy,
      Alignment seen,
      CandidateMesh candidate,
      @Nullable BoxMesher box) {
    this.planned = planned;
    this.accuracy = accuracy;
    this.seen = seen;
    this.candidate = candidate;
    this.box = box;
  }

  /**
   * Why the mesh does not serve a shot, as a sentence, if it does not.
   *
   * @param elementSize the longest side of the element at a position
   */
  public Optional<String> obstacle(Problem shot, ToDoubleFunction<Vec3> elementSize) {
    List<Vec3> from = shot.sources().stream().map(Source::position).map(seen::turn).toList();
    List<Vec3> to = shot.receivers().stream().map(Receiver::position).map(seen::turn).toList();
    AcquisitionExtent extent = AcquisitionExtent.of(seen.problem());
    if (!holds(extent.from(), from) || !holds(extent.to(), to)) {
      return Optional.of(
          "the mesh is turned to the dip of the layers, and does not reach as far as this shot.");
    }
    if (box != null && !box.isFineFor(candidate.transit(), from, to)) {
      return Optional.of(
          "it lies nearer to a slow layer than the planned shots, and the mesh is too coarse for that layer's waves.");
    }
    Set<String> kinds = kinds(shot);
    kinds.removeAll(kinds(planned));
    return kinds.stream()
        .findFirst()
        .map(kind -> "no planned shot has " + kind + ".")
        .or(() -> nearField(shot, elementSize));
  }

  /** The medium decides whether a point takes a derivative, and how much reflections matter. */
  private static Set<String> kinds(Problem problem) {
    Function<Vec3, String> medium =
        at -> problem.model().at(at).isFluid() ? " in a fluid" : " in a solid";
    Set<String> kinds = new TreeSet<>();
    for (Source source : problem.sources()) {
      if (source instanceof Source.Force) {
        kinds.add("a force" + medium.apply(source.position()));
      }
    }
    if (problem.domain().is2D() && problem.motionAxes().contains(1)) {
      kinds.add("a source of SH waves");
    }
    for (Receiver receiver : problem.receivers()) {
      kinds.add("a receiver of " + receiver.recording().key() + medium.apply(receiver.position()));
    }
    return kinds;
  }

  private Optional<String> nearField(Problem shot, ToDoubleFunction<Vec3> elementSize) {
    double fineness = Math.sqrt(accuracy.refinement().factor());
    for (SemNearField.Zone zone : SemNearField.of(shot, candidate.size(), fineness).zones()) {
      Vec3 gap = zone.receiver().minus(zone.source());
      double size =
          DoubleStream.of(0, 0.5, 1)
              .map(share -> elementSize.applyAsDouble(zone.source().plus(gap.times(share))))
              .max()
              .orElseThrow();
      if (size > zone.size()) {
        return Optional.of(Planning.nearField(gap.length(), gap.length() * size / zone.size()));
      }
    }
    return Optional.empty();
  }

  private boolean holds(Bounds bounds, List<Vec3> points) {
    double hair = Bounds.ROUNDING * planned.domain().diagonal();
    return points.stream().allMatch(at -> bounds.nearest(at).minus(at).length() <= 2 * hair);
  }
}
