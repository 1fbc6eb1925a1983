package org.stoneley.propagation.internal.sem.physics;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.stoneley.compute.internal.kernel.ElementArray;
import org.stoneley.compute.internal.kernel.ElementArray.Stored;
import org.stoneley.compute.internal.kernel.Expr;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Phase;

/**
 * The memory variables that elements keep from step to step, such as those of attenuation, and the
 * kernel phase that updates them.
 */
final class Memory {
  private final IntFunction<Field> allocator;
  private final List<Field> fields = new ArrayList<>();

  /** The allocator is given the number of each new field. */
  Memory(IntFunction<Field> allocator) {
    this.allocator = allocator;
  }

  List<Field> fields() {
    return fields;
  }

  /** Collects the assignments of one phase. */
  final class Step {
    private Phase phase;

    Step(Phase nodes) {
      phase = nodes;
    }

    void set(ElementArray target, Expr value) {
      phase = phase.set(target, value);
    }

    /** A new value that decays by {@code keep} and takes in a gain. It returns the old one. */
    Expr remember(Expr keep, Expr gain) {
      Stored stored = create();
      set(stored, gain.plus(keep.times(phase.at(stored))));
      return phase.at(stored);
    }

    /** A value less its low frequencies, which pass a filter of unit gain. */
    Expr highPass(Expr value, Decay lowPass) {
      Expr keep = Expr.of(lowPass.keep());
      Expr direct = Expr.of(lowPass.direct());
      Stored stored = create();
      Expr taken = direct.times(value).plus(phase.at(stored));
      set(stored, direct.times(value).plus(keep.times(taken)));
      return value.minus(taken);
    }

    Phase phase() {
      return phase;
    }

    private Stored create() {
      fields.add(allocator.apply(fields.size()));
      return new Stored(fields.getLast());
    }
  }
}
