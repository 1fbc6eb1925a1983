package org.stoneley.waves.internal.dg.plan;

import java.util.List;
import org.stoneley.waves.internal.dg.solve.Basis;
import org.stoneley.waves.internal.dg.solve.Setup;
import org.stoneley.waves.internal.dg.solve.Stations;
import org.stoneley.waves.internal.method.ErrorBudget;

/**
 * The planner's choices.
 *
 * @param size that of the cells where waves are slowest, in metres
 */
public record Design(
    Setup setup, Stations stations, double size, ErrorBudget errors, List<String> warnings) {
  /** The time that one core takes over a cell's step, in seconds. */
  public static double cost(int degree) {
    double nodes = Basis.size(degree);
    return 1e-9 * nodes * (24 + 0.0035 * nodes * nodes);
  }
}
