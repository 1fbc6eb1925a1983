package org.stoneley.compute.internal.analysis;

import static org.stoneley.compute.internal.analysis.Validation.require;

import java.util.Set;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Filter;
import org.stoneley.compute.internal.kernel.RealTransform;
import org.stoneley.compute.internal.kernel.Shape;
import org.stoneley.compute.internal.kernel.Spectral;

/**
 * Refuses a Fourier-transform or filter kernel whose boxes or fields the back ends cannot take. It
 * is the part of {@link Validation} for {@link Spectral} kernels.
 */
final class SpectralRules {
  /** Generated code reaches the rows of a plane, and the points of a slab, by int offsets. */
  private static final long MOST_IN_A_PLANE = 1 << 27;

  private SpectralRules() {}

  static void check(Spectral kernel) {
    Box box = kernel.read();
    if (box.points() == 0) {
      return;
    }
    checkField(kernel.source(), box);
    kernel.targets().forEach(target -> checkField(target, kernel.written()));
    long row = box.x1() + (long) Backend.ALIGNMENT;
    require(
        row * Math.max(box.size(Axis.Y), box.size(Axis.Z)) <= MOST_IN_A_PLANE,
        "A plane of " + box + " is too large to transform");
    switch (kernel) {
      case RealTransform real ->
          require(real.box().y0() == 0, "A transform along y must start at row 0");
      case Filter filter -> checkFilter(filter);
    }
  }

  private static void checkFilter(Filter filter) {
    Box box = filter.box();
    require(
        box.z0() == 0 && box.y0() >= 0 && box.y0() % 2 == 0 && box.y1() % 2 == 0,
        "A filter needs whole pairs of rows from plane 0, not " + box);
    require(
        Set.copyOf(filter.targets()).size() == filter.outputs().size(),
        "A filter has one target twice");
    for (Filter.Output output : filter.outputs()) {
      int floats = output.axis() == Axis.Y ? box.y1() : 2 * box.high(output.axis());
      require(
          output.factor().length >= floats,
          "The factor of " + output.target().name() + " is too short");
    }
  }

  private static void checkField(Field field, Box part) {
    Box box = field.shape().box();
    require(
        field.shape().equals(Shape.volume(box, 0))
            && box.contains(part)
            && box.x0() == 0
            && box.with(Axis.X, part.x0(), part.x1()).equals(box),
        "A transform of "
            + part
            + " needs a volume of its width with no halo, not "
            + field.name());
  }
}
