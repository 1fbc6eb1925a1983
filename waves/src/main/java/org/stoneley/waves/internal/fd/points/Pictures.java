package org.stoneley.waves.internal.fd.points;

import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.waves.internal.fd.grid.Grid;
import org.stoneley.waves.internal.fd.grid.GridAxis;
import org.stoneley.waves.internal.fd.grid.Site;
import org.stoneley.waves.internal.fd.physics.Equations.MaterialView;
import org.stoneley.waves.internal.method.Lattice;
import org.stoneley.waves.internal.method.Quantity;
import org.stoneley.waves.internal.method.Resampler;

/** Fields on a lattice, read a level at a time through a view of the whole of each. */
public record Pictures(Grid grid, Lattice lattice, UnaryOperator<Field> whole) {
  /** Adds a multiple of a field, interpolated as for a receiver, to the lattice's values. */
  public void add(Field field, Site site, double scale, float[] values) {
    new Resampler(lattice, (axis, at) -> grid.interpolator(axis).at(site.onFace(axis), at))
        .add(whole.apply(field), scale, values);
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

  private int[] nearest(int axis) {
    GridAxis cells = grid.axis(axis);
    double[] faces =
        IntStream.range(0, cells.cells()).mapToDouble(i -> cells.position(true, i)).toArray();
    return IntStream.range(0, lattice.count(axis))
        .map(i -> Arrays.binarySearch(faces, lattice.coordinate(axis, i)))
        .map(at -> at >= 0 ? at : Math.max(0, -at - 2))
        .toArray();
  }
}
