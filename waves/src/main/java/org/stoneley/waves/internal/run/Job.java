package org.stoneley.waves.internal.run;

import org.jspecify.annotations.Nullable;
import org.stoneley.waves.internal.input.CaseFile;
import org.stoneley.waves.internal.input.SolverOptions;

/** One run. */
public interface Job extends AutoCloseable {
  static Job prepare(CaseFile file, SolverOptions options) {
    throw new UnsupportedOperationException("The time loop is not written yet.");
  }

  void requireFeasible();

  Forecast forecast();

  Outcome run(@Nullable Destination destination, Observer observer);

  @Override
  void close();
}
