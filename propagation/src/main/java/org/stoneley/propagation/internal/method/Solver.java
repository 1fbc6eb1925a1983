package org.stoneley.propagation.internal.method;

import java.util.List;
import java.util.Optional;
import org.stoneley.base.Vec3;
import org.stoneley.compute.internal.kernel.Field;

/**
 * The time stepper of any numerical method, as the time loop drives it. It holds the wavefield on a
 * back end, and owns that memory.
 */
public interface Solver extends AutoCloseable {
  /** The most steps that one call of {@link #advance} takes. */
  int MAX_BATCH = 64;

  /**
   * The wavefield's largest value, or NaN, and its place.
   *
   * @param magnitude in units where the sources add about 1 in a step, so a sound run stays far
   *     below 1e12
   */
  record Peak(double magnitude, Vec3 position) {}

  /** Takes steps, and puts what step n records into {@code raw[channel][n]}. */
  void advance(int firstStep, int steps, float[][] raw);

  /**
   * Puts the wavefield at rest, and takes the shot and the model of a scheme that came from this
   * solver's own by {@link Scheme#withShot} or {@link Scheme#withModel}. It then gives the bits of
   * a solver that was started from that scheme. Every rank calls its own solver.
   */
  void load(Scheme next);

  /**
   * Says that until the next {@link #load} nothing but the receivers will look at the wavefield. A
   * solver may then stop updating it where it can no longer reach them.
   *
   * @return whether it will
   */
  default boolean keepTracesOnly() {
    return false;
  }

  /** Everything that a step changes. With the step's number it is all that a restart needs. */
  List<Field> state();

  /** Scans the wavefield, which costs a fraction of a step. */
  Peak peak();

  /**
   * The place of the peak, for a solver that is slow to find it and leaves it out of a small one.
   */
  default Vec3 peakPlace() {
    return peak().position();
  }

  /**
   * The kinetic energy of the waves, or where there is no velocity that of compression, in a unit
   * that stays the same through the run. Absorbing layers may be left out or count for less.
   */
  double energy();

  /** A quantity in SI units after {@code steps} steps, at points inside the domain, x fastest. */
  float[] sample(Quantity quantity, Lattice lattice, int steps);

  /**
   * Starts an accumulator, which runs within {@link #advance} and is part of the {@link #state}
   * until the next {@link #load}. The wavefield is at rest.
   */
  default void accumulate(Accumulator.Request request) {
    throw new UnsupportedOperationException("This solver runs no accumulators");
  }

  /** What the accumulator of this name holds, once its window has passed. */
  default Accumulator.Values accumulated(String name) {
    throw new UnsupportedOperationException("This solver runs no accumulators");
  }

  /** The mesh, if the method has one. */
  default Optional<MeshCells> cells() {
    return Optional.empty();
  }

  /** The time that this rank has waited for its neighbours. */
  default double waitedSeconds() {
    return 0;
  }

  /**
   * Frees what it holds beside its fields. It waits for no other rank, since one may have failed.
   */
  @Override
  default void close() {}
}
