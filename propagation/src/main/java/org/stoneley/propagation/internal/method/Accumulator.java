package org.stoneley.propagation.internal.method;

import java.io.Serializable;
import java.util.List;
import org.stoneley.compute.internal.Program;
import org.stoneley.compute.internal.kernel.Field;

/** A statistic of the wavefield over some steps, which one rank's solver keeps as it steps. */
public interface Accumulator {
  /** What a solver can keep a statistic of. */
  enum Subject {
    /** At each of its nodes in a fluid. */
    PRESSURE,
    /**
     * The length of the velocity on top of the solid. Only its peak is kept, and only by a scheme
     * that was planned for it, since that is part of the step's own kernels.
     */
    GROUND_SPEED
  }

  /** What a solver is asked to keep. Its fields in a checkpoint take the name. */
  record Request(String name, Subject subject, Statistic statistic, MappedSteps window)
      implements Serializable {
    /** The same for a method that has no wavefield before so many steps. */
    public Request notBefore(int steps) {
      return new Request(
          name,
          subject,
          statistic,
          new MappedSteps(Math.max(steps, window.first()), window.last()));
    }
  }

  /** A statistic in SI units, x fastest. It is NaN where the subject does not exist. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Values(Lattice lattice, float[] values) {}

  /** A solver's program of steps, with the work that this does between them. */
  default Program around(Program stepper) {
    return stepper;
  }

  /** What a checkpoint must hold beside the wavefield. */
  List<Field> state();

  /** The statistic, once its window has passed. Collective. */
  Values read();
}
