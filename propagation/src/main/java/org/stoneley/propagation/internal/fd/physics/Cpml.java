package org.stoneley.propagation.internal.fd.physics;

import java.util.function.IntFunction;
import org.stoneley.compute.internal.kernel.Expr;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.propagation.internal.fd.physics.FdAbsorbingLayers.Side;
import org.stoneley.propagation.internal.fd.physics.FdAbsorbingLayers.Zone;

/**
 * The profiles of a convolutional PML (Komatitsch and Martin 2007) on the faces or the centres of
 * one zone. Inside it, a derivative D across it becomes {@code D + ψ}, where ψ is a fading memory
 * of D.
 *
 * <p>A PML amplifies waves whose phase and energy cross it in opposite ways. A fluid of one density
 * has none, and no other medium is given one.
 */
record Cpml(Field keep, Field gain) {
  private record Rates(double damping, double shift) {
    double keep(double step) {
      return StrictMath.exp(-(damping + shift) * step);
    }

    double gain(double step) {
      return damping == 0 ? 0 : damping / (damping + shift) * (keep(step) - 1);
    }
  }

  static Cpml of(FdDiscretization discretization, Zone zone, boolean face, Allocator memory) {
    String name = zone.name() + (face ? ".face" : ".centre");
    double step = discretization.units().step();
    IntFunction<Rates> rates = i -> rates(discretization, zone.axis(), i + (face ? 0 : 0.5));
    return new Cpml(
        memory.profile(name + ".keep", zone.box(), zone.axis(), i -> rates.apply(i).keep(step)),
        memory.profile(name + ".gain", zone.box(), zone.axis(), i -> rates.apply(i).gain(step)));
  }

  /** A memory after one more step. */
  Expr next(Field memory, Expr derivative) {
    return keep.times(memory).plus(gain.times(derivative));
  }

  private static Rates rates(FdDiscretization discretization, int axis, double place) {
    double shift = discretization.absorbing().frequency();
    int cells = discretization.grid().axis(axis).cells();
    for (Side side : discretization.absorbing().sides()) {
      double depth = 1 - (side.high() ? cells - place : place) / side.cells();
      if (side.axis() == axis && depth > 0) {
        return new Rates(side.strength() * depth * depth, shift * (1 - 0.75 * depth));
      }
    }
    return new Rates(0, shift);
  }
}
