package org.stoneley.waves.internal.dg.plan;

import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import org.stoneley.waves.internal.dg.solve.Basis;
import org.stoneley.waves.internal.dg.solve.Setup;
import org.stoneley.waves.internal.dg.solve.Stations;

/**
 * The planner's choices.
 *
 * @param size that of the cells where waves are slowest, in metres
 * @param errors the misfit that each cause is expected to give
 */
public record Design(
    Setup setup,
    Stations stations,
    double size,
    SequencedMap<String, Double> errors,
    List<String> warnings) {
  public double expectedError() {
    return total(errors);
  }

  static double total(Map<String, Double> errors) {
    return Math.sqrt(errors.values().stream().mapToDouble(error -> error * error).sum());
  }

  /** The time that one core takes over a cell's step, in seconds. */
  public static double cost(int degree) {
    double nodes = Basis.size(degree);
    return 1e-9 * nodes * (24 + 0.0035 * nodes * nodes);
  }
}
