package org.stoneley.waves.internal.dg.solve;

import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.MathArrays;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.earth.internal.CellShape;
import org.stoneley.earth.internal.Material;
import org.stoneley.earth.internal.Vec3;
import org.stoneley.waves.internal.dg.mesh.TetMesh;
import org.stoneley.waves.internal.dg.mesh.Tetrahedron;
import org.stoneley.waves.internal.method.Cells;
import org.stoneley.waves.internal.method.Lattice;
import org.stoneley.waves.internal.method.Quantity;

/** The wavefield and the materials at the points of a lattice, and the mesh itself. */
final class Pictures {
  static final List<Quantity> WAVEFIELD =
      List.of(Quantity.PRESSURE, Quantity.VX, Quantity.VY, Quantity.VZ);

  private final Setup setup;
  private final Stations stations;

  /**
   * For the lattices that were asked for, each point's cell and then its index, in rising order.
   */
  private final Map<Lattice, long[]> found = new HashMap<>();

  Pictures(Setup setup, Stations stations) {
    this.setup = setup;
    this.stations = stations;
  }

  /** Points that lie in no cell get NaN. {@code state} holds each unknown's parts in turn. */
  float[] sample(Quantity quantity, Lattice lattice, List<Field> state) {
    float[] values = new float[Math.toIntExact(lattice.points())];
    Arrays.fill(values, Float.NaN);
    long[] places = found.computeIfAbsent(lattice, this::find);
    int component = WAVEFIELD.indexOf(quantity);
    if (component >= 0) {
      evaluate(state.get(component * Unknown.PARTS.size()), component, lattice, places, values);
    } else {
      for (long place : places) {
        Material fluid = setup.mesh().material((int) (place >> 32));
        values[(int) place] =
            (float)
                (quantity == Quantity.VP
                    ? fluid.vp()
                    : quantity == Quantity.VS ? fluid.vs() : fluid.density());
      }
    }
    return values;
  }

  /** With the corners of each cell right-handed, as VTK wants them. */
  Cells cells() {
    TetMesh mesh = setup.mesh();
    double[] xyz = new double[3 * mesh.points().size()];
    Arrays.setAll(xyz, n -> mesh.points().get(n / 3).get(n % 3));
    int[] nodes = new int[4 * mesh.cells()];
    for (int cell = 0; cell < mesh.cells(); cell++) {
      int[] corners = mesh.corners(cell);
      int swap = mesh.shape(cell).signedVolume() < 0 ? 1 : 0;
      for (int k = 0; k < 4; k++) {
        nodes[4 * cell + k] = corners[k < 2 ? k ^ swap : k];
      }
    }
    SequencedMap<String, float[]> data = new LinkedHashMap<>();
    data.put("vp", byCell(cell -> mesh.material(cell).vp()));
    data.put("density", byCell(cell -> mesh.material(cell).density()));
    data.put("time_step", byCell(cell -> setup.levels().step(setup.levels().of(cell))));
    data.put("absorbing", byCell(cell -> Integer.signum(setup.stretches(cell))));
    return new Cells(CellShape.TETRAHEDRON, xyz, nodes, data);
  }

  private void evaluate(
      Field field, int component, Lattice lattice, long[] places, float[] values) {
    Basis basis = setup.basis();
    Box box = field.shape().box();
    float[] plane = new float[box.x1() * box.y1()];
    double[] nodal = new double[basis.size()];
    for (int n = 0, z = -1; n < places.length; ) {
      int cell = (int) (places[n] >> 32);
      if (cell / box.y1() != z) {
        z = cell / box.y1();
        field.read(box.with(Axis.Z, z, z + 1), plane);
      }
      double scale = stations.scale(cell, component);
      Arrays.setAll(nodal, node -> scale * plane[cell % box.y1() * nodal.length + node]);
      double[] coefficients = basis.coefficients(nodal);
      Tetrahedron shape = setup.mesh().shape(cell);
      for (; n < places.length && places[n] >> 32 == cell; n++) {
        double[] terms = basis.bernstein(shape.barycentric(point(lattice, (int) places[n])));
        values[(int) places[n]] = (float) MathArrays.linearCombination(terms, coefficients);
      }
    }
  }

  private long[] find(Lattice lattice) {
    return IntStream.range(0, (int) lattice.points())
        .mapToLong(n ->
            stations
                .locator
                .find(point(lattice, n))
                .map(at -> (long) at.cell() << 32 | n)
                .orElse(-1L))
        .filter(place -> place >= 0)
        .sorted()
        .toArray();
  }

  private float[] byCell(IntToDoubleFunction value) {
    float[] values = new float[setup.mesh().cells()];
    for (int cell = 0; cell < values.length; cell++) {
      values[cell] = (float) value.applyAsDouble(cell);
    }
    return values;
  }

  private static Vec3 point(Lattice lattice, int n) {
    Box at = Box.of(lattice.nx(), lattice.ny(), lattice.nz()).point(n);
    Vec3 spacing = lattice.spacing();
    return lattice
        .origin()
        .plus(new Vec3(at.x0() * spacing.x(), at.y0() * spacing.y(), at.z0() * spacing.z()));
  }
}
