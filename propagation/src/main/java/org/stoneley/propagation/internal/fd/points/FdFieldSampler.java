package org.stoneley.propagation.internal.fd.points;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Expr;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Patches;
import org.stoneley.compute.internal.kernel.Shape;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.propagation.internal.fd.grid.FdAxis;
import org.stoneley.propagation.internal.fd.grid.FdGrid;
import org.stoneley.propagation.internal.fd.grid.Stagger;
import org.stoneley.propagation.internal.fd.physics.FdEquations.MaterialView;
import org.stoneley.propagation.internal.method.Lattice;
import org.stoneley.propagation.internal.method.LatticeResampler;
import org.stoneley.propagation.internal.method.Quantity;

/**
 * Samples a finite-difference wavefield or its material at the points of a lattice, for snapshots
 * and wavefield callbacks. Fields are read one plane of z at a time.
 *
 * @param whole gives a view of a field over the whole grid, where ranks each hold a part of it
 */
public record FdFieldSampler(FdGrid grid, Lattice lattice, UnaryOperator<Field> whole) {
  /** An expression that is read as a field is. */
  private record Computed(Expr value, Shape shape, UnaryOperator<Field> whole) implements Field {
    @Override
    public String name() {
      return "picture";
    }

    @Override
    public void read(Box part, float[] values) {
      System.arraycopy(Patches.read(value, part, whole), 0, values, 0, (int) part.points());
    }

    @Override
    public void write(Box part, float[] values) {
      throw new UnsupportedOperationException("A picture is only read");
    }
  }

  /** Adds a multiple of an expression, interpolated as for a receiver, to the lattice's values. */
  public void add(Expr value, Stagger stagger, double scale, float[] values) {
    new LatticeResampler(
            lattice,
            (axis, at) ->
                grid.interpolator(axis).at(stagger.onFace(axis), grid.mapping(axis).coordinate(at)))
        .add(new Computed(value, Shape.volume(grid.box(), 0), whole), scale, values);
  }

  /** The material of the nearest cell, so that the picture shows the cells. */
  public float[] material(MaterialView view, Quantity quantity) {
    int[] xs = nearest(0);
    int[] ys = nearest(1);
    Box area = new Box(xs[0], xs[xs.length - 1] + 1, ys[0], ys[ys.length - 1] + 1, 0, 1);
    float[] values = new float[Math.toIntExact(lattice.points())];
    float[] point = new float[view.fields().size()];
    int n = 0;
    for (int z : nearest(2)) {
      List<float[]> levels =
          view.fields().stream()
              .map(f -> Patches.read(f, area.with(Axis.Z, z, z + 1), whole))
              .toList();
      for (int y : ys) {
        for (int x : xs) {
          for (int f = 0; f < point.length; f++) {
            point[f] = levels.get(f)[(y - area.y0()) * area.size(Axis.X) + x - area.x0()];
          }
          values[n++] = (float) view.decoder().applyAsDouble(quantity, point);
        }
      }
    }
    return values;
  }

  /** The material of a model itself. */
  public float[] material(EarthModel model, Quantity quantity) {
    float[] values = new float[Math.toIntExact(lattice.points())];
    for (int n = 0; n < values.length; n++) {
      values[n] = (float) quantity.of(model.at(lattice.position(n)));
    }
    return values;
  }

  private int[] nearest(int axis) {
    FdAxis cells = grid.axis(axis);
    return IntStream.range(0, lattice.count(axis))
        .map(i -> cells.cellAt(grid.mapping(axis).coordinate(lattice.coordinate(axis, i))))
        .toArray();
  }
}
