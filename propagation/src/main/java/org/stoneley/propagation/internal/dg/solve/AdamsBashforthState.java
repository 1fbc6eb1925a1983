package org.stoneley.propagation.internal.dg.solve;

import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.kernel.ElementArray.Stored;
import org.stoneley.compute.internal.kernel.Expr;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Phase;
import org.stoneley.compute.internal.kernel.Shape;

/**
 * A quantity at the nodes of a block, stepped by third-order Adams-Bashforth.
 *
 * @param last its rate times the step, at the start of the latest step
 * @param older the same a step earlier
 */
record AdamsBashforthState(Stored value, Stored last, Stored older) {
  static final List<String> PARTS = List.of("", "_last", "_older");

  static AdamsBashforthState allocate(Backend backend, int number, Shape shape) {
    IntFunction<Stored> part = n -> new Stored(backend.allocate(name(number, n), shape));
    return new AdamsBashforthState(part.apply(0), part.apply(1), part.apply(2));
  }

  static String name(int number, int part) {
    int stretch = number / DgDiscretization.COMPONENTS;
    return List.of("p", "vx", "vy", "vz").get(number % DgDiscretization.COMPONENTS)
        + (stretch == 0 ? "" : "_memory" + stretch)
        + PARTS.get(part);
  }

  Field field(int part) {
    return List.of(value, last, older).get(part).field();
  }

  /** Takes a step, given the rate at its start times its length. */
  Phase stepped(Phase phase, Expr change) {
    Expr increment =
        Expr.sum(
            change.times(23.0 / 12),
            phase.at(last).times(-16.0 / 12),
            phase.at(older).times(5.0 / 12));
    return phase
        .set(value, phase.at(value).plus(increment))
        .set(last, change)
        .set(older, phase.at(last));
  }

  /** Mends the latest step for a further part of its {@code change}. */
  Phase driven(Phase phase, Expr change) {
    return phase
        .set(value, phase.at(value).plus(change.times(23.0 / 12)))
        .set(last, phase.at(last).plus(change));
  }

  /** The value halfway through the latest step, to third order. */
  Expr halfway(Function<Stored, Expr> read) {
    return Expr.sum(
        read.apply(value), read.apply(last).times(-7.0 / 8), read.apply(older).times(3.0 / 8));
  }
}
