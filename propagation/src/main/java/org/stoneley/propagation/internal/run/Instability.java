package org.stoneley.propagation.internal.run;

import static org.stoneley.base.internal.Numbers.show;

import java.util.List;
import org.stoneley.base.Bounds;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.planet.Planet;
import org.stoneley.propagation.internal.method.Accuracy;
import org.stoneley.propagation.internal.problem.Feature;
import org.stoneley.propagation.internal.problem.Problem;

/**
 * Words the error message for a run that blew up. It tells the likely cause, such as a step over
 * the CFL limit, from where the wavefield grew and how fast.
 */
public record Instability(Problem problem, Accuracy accuracy, String method) {
  /**
   * The growth of amplitude in a step that marks a step over the CFL limit. One that is 0.005% over
   * it gives this much, while an absorbing layer or a material gains less in a whole period.
   */
  private static final double GRID_SCALE_RATE = 0.02;

  /**
   * The end of a sentence, with the place, and then the cause and its cure.
   *
   * @param rate the logarithm of the growth in a step, or NaN if it overflowed between two scans
   */
  String describe(Vec3 place, double rate) {
    boolean nonlinear = Feature.of(problem).containsKey(Feature.NONLINEARITY);
    // A transform spreads an overflow over the whole grid at once, so that it has no place.
    String near = nonlinear && !Double.isFinite(rate) ? "" : ", near " + show(place) + " m";
    boolean shock = nonlinear && (isInside(place) || !(rate < GRID_SCALE_RATE));
    return near
        + ". "
        + (shock
            ? "The fluid is nonlinear, and the wave has steepened into a shock that the grid cannot hold. Use a weaker source, or a smaller spacing."
            : linearCause(place, rate));
  }

  private String linearCause(Vec3 place, double rate) {
    boolean fast = !(rate < GRID_SCALE_RATE);
    if (fast && accuracy.timeStep().isPresent()) {
      return "It grows at every step, so the time step is over the CFL limit. Give a smaller time_step, or none.";
    }
    if (fast) {
      return "It grows at every step, so the planned time step is over the CFL limit there. That is a fault in Stoneley: please report it. Meanwhile give a smaller time_step"
          + otherMethods(", or use ")
          + ".";
    }
    if (!isInside(place)) {
      return "That is in an absorbing layer, which is unstable for this model, and a smaller time step will not help. Widen the box on that side"
          + (accuracy.absorbingPoints().isPresent() ? ", or leave absorbing_points out" : "")
          + otherMethods(", or use ")
          + ".";
    }
    return "That is inside the box, and it grows too slowly for the time step to be the cause. The material there, as the method samples it, gains energy: check its speeds and Q"
        + otherMethods(", or use ")
        + ".";
  }

  /** As {@link #describe}, when the growth has not yet outdone the wavefield's other values. */
  String unplaced() {
    return "It grows too slowly for the time step to be the cause, and too little for its place to show. The usual one is an absorbing layer: widen the box"
        + otherMethods(", or use ")
        + ".";
  }

  private boolean isInside(Vec3 place) {
    Bounds box = problem.domain().bounds();
    Vec3 nearest = box.nearest(place);
    Vec3 beyond = place.minus(nearest);
    // Nothing absorbs above a free top.
    boolean above = problem.domain().freeTop() && beyond.z() < 0;
    return problem.model() instanceof Planet
        || (above ? Bounds.with(beyond, 2, 0) : beyond).length()
            <= Bounds.ROUNDING * box.longestSide();
  }

  private String otherMethods(String lead) {
    List<String> others =
        Methods.able(problem, accuracy).stream().filter(name -> !name.equals(method)).toList();
    return others.isEmpty() ? "" : lead + "`method = " + String.join(" or ", others) + "`";
  }
}
