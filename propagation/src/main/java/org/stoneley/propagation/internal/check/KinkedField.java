package org.stoneley.propagation.internal.check;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.stoneley.base.Bounds;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.GriddedModel;
import org.stoneley.earth.internal.LayeredModel;
import org.stoneley.earth.internal.Material;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.Wavelet;
import org.stoneley.propagation.internal.problem.Fibres;
import org.stoneley.propagation.internal.problem.Problem;

/**
 * Finds the receivers that stand in a source's near field and beside a jump. The field is steep
 * there and has a kink, so its error falls more slowly than that of the waves, which plans go by.
 */
final class KinkedField {
  /** The order of convergence there. Against exact solutions it is 2.6 to 2.9. */
  static final double ORDER = 2.5;

  /** The near field's reach, in spacings of the first plan. */
  private static final double REACH = 5;

  /** The least ratio of moduli that counts as a jump. */
  private static final double JUMP = 1.5;

  /** The Vp/Vs over which ground counts as wet, and the order of a moment beside a jump there. */
  private static final double WET = 4;

  static final double WET_ORDER = 2;

  private KinkedField() {}

  static Set<String> receivers(Problem problem, double spacing) {
    // The points of a fault or a transducer are never heard alone.
    List<Vec3> sources =
        problem.sources().stream()
            .filter(source -> !(source.wavelet() instanceof Wavelet.OfSurface))
            .map(Source::position)
            .toList();
    return problem.receivers().stream()
        .filter(receiver ->
            sources.stream()
                .anyMatch(source ->
                    Fibres.sampled(receiver).stream()
                        .anyMatch(at -> isKinked(problem, source, at, REACH * spacing))))
        .map(Receiver::name)
        .collect(Collectors.toSet());
  }

  /**
   * Whether a moment lies in ground of high Vp/Vs, with a jump or the free surface within its near
   * field. Its P waves are then weak beside that field, whose error feeds them at {@link
   * #WET_ORDER}, and every receiver hears them.
   */
  static boolean hasWetSource(Problem problem, double spacing) {
    if (!(problem.model() instanceof LayeredModel || problem.model() instanceof GriddedModel)) {
      return false;
    }
    for (Source source : problem.pointSources()) {
      Vec3 at = source.position();
      Material own = problem.model().at(at);
      if (source instanceof Source.Moment && !own.isFluid() && own.vp() > WET * own.vs()) {
        for (double arm : List.of(-REACH * spacing, REACH * spacing)) {
          Vec3 end = at.plus(new Vec3(0, 0, arm));
          double ratio =
              modulus(problem.model().at(problem.domain().bounds().nearest(end))) / modulus(own);
          if (ratio > JUMP
              || ratio < 1 / JUMP
              || (problem.domain().freeTop() && end.z() < problem.domain().low().z())) {
            return true;
          }
        }
      }
    }
    return false;
  }

  /**
   * Whether a jump lies between the two, or within a quarter of their distance from the receiver.
   */
  private static boolean isKinked(Problem problem, Vec3 source, Vec3 receiver, double reach) {
    double distance = source.minus(receiver).length();
    if (distance > reach
        || !(problem.model() instanceof LayeredModel || problem.model() instanceof GriddedModel)) {
      return false;
    }
    double own = modulus(problem.model().at(source));
    return IntStream.range(0, Bounds.SIDES)
        .mapToObj(side ->
            Bounds.with(
                receiver, side / 2, receiver.get(side / 2) + Bounds.outward(side) * distance / 4))
        .mapToDouble(place -> modulus(problem.model().at(problem.domain().bounds().nearest(place))))
        .anyMatch(other -> other > JUMP * own || own > JUMP * other);
  }

  private static double modulus(Material material) {
    double speed = material.isFluid() ? material.vp() : material.vs();
    return material.density() * speed * speed;
  }
}
