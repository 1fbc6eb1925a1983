package org.stoneley.propagation.internal.method;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import org.stoneley.compute.internal.Backend;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.propagation.Shot;
import org.stoneley.propagation.internal.problem.Problem;

/**
 * A numerical method's plan for one case: its grid or mesh, time step and absorbing layers, from
 * which a {@link Solver} is started. Making it allocates no field.
 */
public interface Scheme {
  /** In spacings: beyond this no method's receiver feels how a point source is spread. */
  double NEAR_FIELD = 12;

  PlanSummary summary();

  /** The quantities of the wavefield that the solver can picture. The material's always can be. */
  default List<Quantity> wavefield() {
    return Quantity.WAVEFIELD;
  }

  /** The memory that the solver's fields will take on this back end. */
  long bytes(Backend backend);

  /** What plans are compared by. */
  Work work();

  /**
   * For the forecast of its time: that work, less what the solver will skip.
   *
   * @param tracesOnly as for {@link Solver#keepTracesOnly}
   */
  default Work expectedWork(boolean tracesOnly) {
    return work();
  }

  /** The method's own choices for users to read, by snake_case name: numbers, text or lists. */
  SequencedMap<String, Object> choices();

  /** The choices, and then the expected error of each cause. */
  default SequencedMap<String, Object> details() {
    SequencedMap<String, Object> details = new LinkedHashMap<>(choices());
    errors().causes().forEach((cause, error) -> details.put("error_from_" + cause, error));
    return details;
  }

  /**
   * Turns raw samples into seismograms at the output's times, in SI units.
   *
   * @param raw a row for each channel and a column for each step: fewer after a blow-up, and then
   *     the seismograms stop early too
   * @return a row for each trace, in the receivers' order
   */
  float[][] seismograms(float[][] raw);

  /**
   * The same grid and steps for another shot, which has been placed in the model. The caller has
   * made sure that it lies within what was planned for.
   */
  Scheme withShot(Shot shot);

  /**
   * The same grid and steps for another model, which is within the problem's bounds. Only a method
   * that takes {@link Feature#CHANGING_MODEL} is asked.
   *
   * @param shot placed in that model
   * @throws BadInputException if the grid or mesh cannot hold the model's shape
   */
  default Scheme withModel(EarthModel model, Shot shot) {
    throw new UnsupportedOperationException("This method takes only the model of its plan");
  }

  /**
   * Whether each receiver of a shot that was not planned for is far enough from its sources. A
   * method with a mesh is asked for its {@link #meshObstacle} instead.
   *
   * @param planned the problem that was planned for
   */
  default boolean resolvesNearField(Problem shot, Problem planned) {
    return shot.nearestOffset() >= Math.min(planned.nearestOffset(), NEAR_FIELD * spacing());
  }

  /**
   * Why a mesh does not serve a shot at positions that were not planned for, as a sentence. The
   * shot lies within the boxes of the planned sources and receivers.
   */
  default Optional<String> meshObstacle(Problem shot) {
    return Optional.of("the mesh is fitted to the planned positions.");
  }

  /** Samples the model, allocates the fields at rest and compiles the kernels. */
  Solver start(Backend backend);

  default long points() {
    return summary().points();
  }

  default double spacing() {
    return summary().spacing();
  }

  default int order() {
    return summary().order();
  }

  default double startTime() {
    return summary().startTime();
  }

  default double timeStep() {
    return summary().timeStep();
  }

  default int steps() {
    return summary().steps();
  }

  default int channels() {
    return summary().channels();
  }

  default ErrorBudget errors() {
    return summary().errors();
  }

  default List<String> warnings() {
    return summary().warnings();
  }

  /** The number of steps after which the time is nearest to this one. */
  default int stepNearest(double time) {
    return Math.clamp(Math.round((time - startTime()) / timeStep()), 0, steps());
  }

  /** The time in seconds after so many steps. */
  default double timeAfter(int steps) {
    return startTime() + steps * timeStep();
  }
}
