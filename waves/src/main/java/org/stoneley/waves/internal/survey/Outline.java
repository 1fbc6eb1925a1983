package org.stoneley.waves.internal.survey;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.stoneley.base.Bounds;
import org.stoneley.base.Vec3;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.Shot;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.internal.problem.Fibres;

/**
 * Cuts a shot down to the few receivers that decide a grid's plan: of each kind, the outermost
 * along each axis, and the nearest to each source. A plan for these serves the whole shot, and a
 * planner can hold them for any number of shots.
 */
public final class Outline {
  /**
   * Under a fluid's surface the ghost weakens the direct wave, so that a shallower receiver counts
   * as nearer than it is, by at most this factor.
   */
  private static final double GHOST = 2;

  private Outline() {}

  public static Shot of(Shot shot, Domain domain) {
    Set<Receiver> kept = new LinkedHashSet<>();
    for (List<Receiver> kind :
        shot.receivers().stream()
            .collect(Collectors.groupingBy(Receiver::recording, TreeMap::new, Collectors.toList()))
            .values()) {
      for (int axis : domain.axes()) {
        kept.add(least(kind, at -> at.get(axis)));
        kept.add(least(kind, at -> -at.get(axis)));
      }
      for (Source source : shot.sources()) {
        kept.addAll(near(kind, source.position(), Bounds.ROUNDING * domain.diagonal()));
      }
    }
    return new Shot(shot.sources(), List.copyOf(kept));
  }

  /** Those on the source, the nearest of the others, and any shallower one a little further. */
  private static List<Receiver> near(List<Receiver> receivers, Vec3 source, double hair) {
    record Seen(Receiver receiver, Vec3 at, double distance) {}
    List<Seen> byDistance =
        receivers.stream()
            .flatMap(receiver ->
                Fibres.sampled(receiver).stream()
                    .map(at -> new Seen(receiver, at, at.minus(source).length())))
            .sorted(Comparator.comparingDouble(Seen::distance))
            .toList();
    List<Receiver> near = new ArrayList<>();
    double reach = Double.POSITIVE_INFINITY;
    double shallowest = Double.POSITIVE_INFINITY;
    for (Seen seen : byDistance) {
      if (seen.distance <= hair) {
        near.add(seen.receiver);
      } else if (seen.distance <= reach && seen.at.z() < shallowest) {
        near.add(seen.receiver);
        reach = Math.min(reach, GHOST * seen.distance);
        shallowest = seen.at.z();
      }
    }
    return near;
  }

  private static Receiver least(List<Receiver> receivers, ToDoubleFunction<Vec3> measure) {
    return Collections.min(
        receivers,
        Comparator.comparingDouble(
            r -> Fibres.sampled(r).stream().mapToDouble(measure).min().orElseThrow()));
  }
}
