package org.stoneley.propagation.internal.dg.plan;

import java.util.List;
import org.stoneley.propagation.internal.dg.solve.DgDiscretization;
import org.stoneley.propagation.internal.dg.solve.Stations;
import org.stoneley.propagation.internal.dg.solve.TetBasis;
import org.stoneley.propagation.internal.method.ErrorBudget;

/**
 * The planner's choices.
 *
 * @param size that of the cells where waves are slowest, in metres
 */
public record DgPlan(
    DgDiscretization discretization,
    Stations stations,
    double size,
    ErrorBudget errors,
    List<String> warnings) {
  /** The time that one core takes over a cell's step, in seconds. */
  public static double cost(int degree) {
    double nodes = TetBasis.size(degree);
    return 1e-9 * nodes * (24 + 0.0035 * nodes * nodes);
  }
}
