package org.stoneley.waves.internal.input;

import static org.stoneley.earth.internal.Numbers.show;
import static org.stoneley.formats.internal.io.Inputs.number;

import java.util.Optional;
import java.util.function.Function;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.earth.internal.LayeredModel;
import org.stoneley.earth.internal.Vec3;
import org.stoneley.formats.BadInputException;
import org.stoneley.waves.internal.problem.Domain;

/**
 * Decides where a source or receiver stands.
 *
 * <p>A point on an interface is moved by a billionth of the domain to the side that it belongs to,
 * so that a method which looks up its material cannot round to the other side.
 */
record Ground(Domain domain, EarthModel model) {
  /** Refuses a position outside the domain, and puts one on an interface in the layer below. */
  Vec3 place(Vec3 given, Function<String, BadInputException> error) {
    double[] p = new double[3];
    for (int axis = 0; axis < 3; axis++) {
      double low = domain.low().get(axis);
      double high = domain.high().get(axis);
      p[axis] = Math.clamp(given.get(axis), low, high);
      if (!(Math.abs(p[axis] - given.get(axis)) <= 1e-12 * (Math.abs(low) + Math.abs(high)))) {
        throw error.apply(
            "%s is outside the domain, whose %s runs from %s to %s m. Move it or widen the domain; x is north, y east and z down."
                .formatted(show(given), "xyz".charAt(axis), number(low), number(high)));
      }
    }
    Vec3 position = new Vec3(p[0], p[1], p[2]);
    Vec3 below = shifted(position, 1);
    return model instanceof LayeredModel && !model.at(below).equals(model.at(position))
        ? below
        : position;
  }

  /** The position in a fluid that it lies in or touches, if there is one. */
  Optional<Vec3> inFluid(Vec3 position) {
    return isFluid(position)
        ? Optional.of(position)
        : Optional.of(shifted(position, -2)).filter(this::isFluid);
  }

  boolean isFluid(Vec3 position) {
    return model.at(position).isFluid();
  }

  /** Whether the pressure here is zero at all times. */
  boolean isOnFluidSurface(Vec3 position) {
    return domain.freeTop() && position.z() == domain.low().z() && isFluid(position);
  }

  private Vec3 shifted(Vec3 p, int hairs) {
    double z = p.z() + hairs * 1e-9 * domain.size(2);
    return new Vec3(p.x(), p.y(), Math.clamp(z, domain.low().z(), domain.high().z()));
  }
}
