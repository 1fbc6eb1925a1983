package org.stoneley.propagation.internal.dg.plan;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.propagation.internal.dg.solve.DgDiscretization;
import org.stoneley.propagation.internal.dg.solve.Stations;
import org.stoneley.propagation.internal.dg.solve.TetBasis;
import org.stoneley.propagation.internal.method.ErrorBudget;
import org.stoneley.propagation.internal.problem.Problem;

/**
 * The planned mesh, degree, PML and time steps of a dg run.
 *
 * @param reuse null in the plan of a single run
 */
public record DgPlan(
    DgDecisions decisions,
    DgDiscretization discretization,
    Stations stations,
    ErrorBudget errors,
    List<String> warnings,
    @Nullable DgReuse reuse) {
  /** The cost of a node in a step, apart from its matrices. */
  private static final double NODE_NANOSECONDS = 24;

  /** What the matrices add to that, over the square of an element's nodes. */
  private static final double MATRIX_NANOSECONDS = 0.0035;

  /** The same cells and steps in another model, which is within the problem's bounds. */
  public DgPlan withModel(EarthModel model) {
    return Objects.requireNonNull(reuse).withModel(this, model);
  }

  /** Why it does not serve a shot at other positions, as a sentence, if it does not. */
  public Optional<String> obstacle(Problem shot) {
    return Objects.requireNonNull(reuse).obstacle(this, shot);
  }

  /** The time that one core takes over a cell's step, in seconds. */
  public static double cost(int degree) {
    double nodes = TetBasis.size(degree);
    return 1e-9 * nodes * (NODE_NANOSECONDS + MATRIX_NANOSECONDS * nodes * nodes);
  }
}
