package org.stoneley.propagation.internal.ranks;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;

/**
 * Set operations on boxes of grid points: difference, and growth or shrinkage by a stencil's
 * offsets. Ranks use them to find which points of a step depend on the halo.
 */
final class Boxes {
  /** Past any grid, with room for offsets. */
  static final int FAR = Integer.MAX_VALUE / 2;

  static final Box EVERYWHERE = Box.of(0, 0, 0).grown(FAR);
  static final Box NOWHERE = Box.of(0, 0, 0);

  /** Cuts across z come first, because they leave whole rows and planes. */
  private static final List<Axis> SLOWEST_FIRST = List.of(Axis.Z, Axis.Y, Axis.X);

  private Boxes() {}

  static boolean isEmpty(Box box) {
    return box.x1() <= box.x0() || box.y1() <= box.y0() || box.z1() <= box.z0();
  }

  static boolean has(Box box, int x, int y, int z) {
    return box.contains(new Box(x, x + 1, y, y + 1, z, z + 1));
  }

  /** The points that are reached from a box by some of the offsets. */
  static Box reached(Box box, Box offsets) {
    return moved(box, offsets::low, axis -> offsets.high(axis) - 1);
  }

  /** The points from which all the offsets stay in a box. */
  static Box staying(Box box, Box offsets) {
    return moved(box, axis -> -offsets.low(axis), axis -> 1 - offsets.high(axis));
  }

  /** The points that no offset reaches from outside a box. */
  static Box unreached(Box box, Box offsets) {
    return moved(box, axis -> offsets.high(axis) - 1, offsets::low);
  }

  /** Up to six boxes that make up what a box has outside another. */
  static List<Box> without(Box box, Box hole) {
    Box inner = box.overlap(hole);
    if (isEmpty(inner)) {
      return isEmpty(box) ? List.of() : List.of(box);
    }
    List<Box> parts = new ArrayList<>();
    Box rest = box;
    for (Axis axis : SLOWEST_FIRST) {
      parts.add(rest.with(axis, rest.low(axis), inner.low(axis)));
      parts.add(rest.with(axis, inner.high(axis), rest.high(axis)));
      rest = rest.with(axis, inner.low(axis), inner.high(axis));
    }
    parts.removeIf(Boxes::isEmpty);
    return parts;
  }

  private static Box moved(Box box, ToIntFunction<Axis> low, ToIntFunction<Axis> high) {
    Box moved = box;
    for (Axis axis : Axis.values()) {
      moved =
          moved.with(
              axis, box.low(axis) + low.applyAsInt(axis), box.high(axis) + high.applyAsInt(axis));
    }
    return moved;
  }
}
