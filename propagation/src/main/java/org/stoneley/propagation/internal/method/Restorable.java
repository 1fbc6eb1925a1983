package org.stoneley.propagation.internal.method;

import java.util.function.IntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.stoneley.base.Vec3;

/**
 * A scheme that can be built again from its planner's decisions, with no search. A checkpoint
 * stores them, so it outlasts a change to the planner.
 */
public interface Restorable extends Scheme {
  /**
   * A record of numbers, text, lists and further such records. The names of their components are
   * part of the checkpoint's format.
   */
  Record decisions();

  /**
   * Numbers that change if the same decisions are built into another grid or mesh, such as the
   * places of some of its points.
   */
  DoubleStream geometry();

  /** The centres of up to a few thousand elements, spread through a mesh, for its geometry. */
  static DoubleStream centres(int elements, IntFunction<Vec3> centre) {
    int stride = Math.ceilDiv(elements, 4096);
    return IntStream.range(0, elements / stride)
        .mapToObj(n -> centre.apply(n * stride))
        .flatMapToDouble(at -> DoubleStream.of(at.x(), at.y(), at.z()));
  }
}
