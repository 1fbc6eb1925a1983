package org.stoneley.propagation.internal.dg.plan;

import java.util.List;
import org.stoneley.propagation.internal.dg.solve.DgDiscretization;
import org.stoneley.propagation.internal.dg.solve.Stations;
import org.stoneley.propagation.internal.dg.solve.TetBasis;
import org.stoneley.propagation.internal.method.ErrorBudget;

/**
 * The planned mesh, degree, PML and time steps of a dg run.
 *
 * @param size that of the cells where waves are slowest, in metres
 */
public record DgPlan(
    DgDiscretization discretization,
    Stations stations,
    double size,
    ErrorBudget errors,
    List<String> warnings) {
  /** The cost of a node in a step, apart from its matrices. */
  private static final double NODE_NANOSECONDS = 24;

  /** What the matrices add to that, over the square of an element's nodes. */
  private static final double MATRIX_NANOSECONDS = 0.0035;

  /** The time that one core takes over a cell's step, in seconds. */
  public static double cost(int degree) {
    double nodes = TetBasis.size(degree);
    return 1e-9 * nodes * (NODE_NANOSECONDS + MATRIX_NANOSECONDS * nodes * nodes);
  }
}
