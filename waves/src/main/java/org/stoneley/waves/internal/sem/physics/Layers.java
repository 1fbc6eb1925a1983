package org.stoneley.waves.internal.sem.physics;

import java.util.List;
import org.stoneley.earth.internal.Vec3;
import org.stoneley.waves.internal.sem.mesh.HexMesh;

/**
 * Perfectly matched layers around a box. Inside one, an axis is stretched by {@code s = 1 + d / (α
 * + iω)}, where d grows as the square of the depth into it.
 *
 * @param shift α, in radians a second
 * @param drag how hard the layers brake the motion from the start, as a share of d
 * @param dragAfter the time in seconds from which they brake it hard
 */
public record Layers(List<Side> sides, double shift, double drag, double dragAfter) {
  public static final Layers NONE = new Layers(List.of(), 0, 0, Double.POSITIVE_INFINITY);

  private static final double LATE_DRAG = 1;
  private static final double HAIR = 1e-6;

  /**
   * One layer.
   *
   * @param thickness negative at the low end of the axis
   * @param damping d at its far end, in radians a second
   */
  public record Side(int axis, double start, double thickness, double damping) {
    double depth(Vec3 at) {
      return Math.max(0, (at.get(axis) - start) / thickness);
    }
  }

  public double damping(int axis, Vec3 at) {
    double damping = 0;
    for (Side side : sides) {
      damping += side.axis == axis ? side.damping * side.depth(at) * side.depth(at) : 0;
    }
    return damping;
  }

  /** The sum of d over the axes, or infinity on the far end of a layer, which is held still. */
  public double damping(Vec3 at) {
    double damping = 0;
    for (Side side : sides) {
      double depth = side.depth(at);
      damping += depth > 1 - HAIR ? Double.POSITIVE_INFINITY : side.damping * depth * depth;
    }
    return damping;
  }

  /** The rate at which momentum decays, as a share of the sum of d over the axes. */
  public double drag(boolean late) {
    return drag + (late ? LATE_DRAG : 0);
  }

  /** The axes that are stretched anywhere in an element, as bits. */
  public int stretched(HexMesh mesh, int element) {
    int axes = 0;
    for (int corner = 0; corner < 8 && !sides.isEmpty(); corner++) {
      Vec3 at = mesh.position(element, HexMesh.corner(corner));
      for (Side side : sides) {
        axes |= side.depth(at) > HAIR ? 1 << side.axis : 0;
      }
    }
    return axes;
  }
}
