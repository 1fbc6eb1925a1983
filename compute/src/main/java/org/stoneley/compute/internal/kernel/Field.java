package org.stoneley.compute.internal.kernel;

/** Float32 values that a back end holds, zero at first. As an expression, the value at a point. */
public non-sealed interface Field extends Expr {
  String name();

  Shape shape();

  /** Copies a part of the shape's box to the host, packed with x fastest. */
  void read(Box part, float[] values);

  /** Copies packed values, x fastest, into a part of the shape's box. */
  void write(Box part, float[] values);

  /** The value some points further along an axis. */
  default Expr shifted(Axis axis, int offset) {
    return new Neighbour(
        this,
        axis == Axis.X ? offset : 0,
        axis == Axis.Y ? offset : 0,
        axis == Axis.Z ? offset : 0);
  }
}
