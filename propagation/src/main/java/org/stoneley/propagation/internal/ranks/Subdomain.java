package org.stoneley.propagation.internal.ranks;

import java.util.List;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.Program;
import org.stoneley.compute.internal.kernel.ActiveRegion;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.compute.internal.kernel.Shape;

/** What a solver sees of its grid: all of it on one back end, or this rank's part. */
public interface Subdomain extends AutoCloseable {
  /** The indices that the fields of the grid hold here. */
  Box window();

  /** Allocates the part of a field that is held here. */
  Field allocate(String name, Shape shape);

  /**
   * Takes kernels over the whole grid, the fields that they change, and the one of samples. The
   * program replaces any earlier one.
   *
   * @param scope the back end, or a scope of it
   * @param active the points to update, in a table that every rank holds whole, or null for all
   */
  Program compile(
      Backend scope,
      List<List<Kernel>> phases,
      List<Field> state,
      Field samples,
      @Nullable ActiveRegion active);

  /** A view through which all of a field, or of the samples, can be read, wherever it is held. */
  Field whole(Field field);

  Backend.Peak peak(Field field);

  /** The sum over the whole grid of what a function gives for a part that is held here. */
  double sum(ToDoubleFunction<Box> part);

  /** The time that this rank has waited for its neighbours. */
  default double waitedSeconds() {
    return 0;
  }

  @Override
  default void close() {}

  /** The whole grid. */
  record All(Backend backend, Box window) implements Subdomain {
    @Override
    public Field allocate(String name, Shape shape) {
      return backend.allocate(name, shape);
    }

    @Override
    public Program compile(
        Backend scope,
        List<List<Kernel>> phases,
        List<Field> state,
        Field samples,
        @Nullable ActiveRegion active) {
      return scope.compile(phases, Integer.MAX_VALUE, active);
    }

    @Override
    public Field whole(Field field) {
      return field;
    }

    @Override
    public Backend.Peak peak(Field field) {
      return backend.peak(field);
    }

    @Override
    public double sum(ToDoubleFunction<Box> part) {
      return part.applyAsDouble(window);
    }
  }
}
