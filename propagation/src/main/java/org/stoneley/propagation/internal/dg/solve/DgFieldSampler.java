package org.stoneley.propagation.internal.dg.solve;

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
import org.stoneley.propagation.internal.dg.mesh.TetMesh;
import org.stoneley.propagation.internal.dg.mesh.Tetrahedron;
import org.stoneley.propagation.internal.method.Lattice;
import org.stoneley.propagation.internal.method.MeshCells;
import org.stoneley.propagation.internal.method.Quantity;

/**
 * Samples a dg wavefield or its materials at the points of a lattice, for snapshots and maps. It
 * also gives the mesh itself, for ParaView.
 */
final class DgFieldSampler {

  private final DgDiscretization discretization;
  private final Stations stations;

  /**
   * For the lattices that were asked for, each point's cell and then its index, in rising order.
   */
  private final Map<Lattice, long[]> found = new HashMap<>();

  DgFieldSampler(DgDiscretization discretization, Stations stations) {
    this.discretization = discretization;
    this.stations = stations;
  }

  /** Points that lie in no cell get NaN. {@code state} holds each unknown's parts in turn. */
  float[] sample(Quantity quantity, Lattice lattice, List<Field> state) {
    int component = Quantity.WAVEFIELD.indexOf(quantity);
    if (component >= 0) {
      Field field = state.get(component * AdamsBashforthState.PARTS.size());
      return sample(field, cell -> stations.scale(cell, component), lattice);
    }
    float[] values = noValues(lattice);
    for (long place : found.computeIfAbsent(lattice, this::find)) {
      values[(int) place] =
          (float) quantity.of(discretization.mesh().material((int) (place >> 32)));
    }
    return values;
  }

  /** A field over all cells, times a factor for each cell. */
  float[] sample(Field field, IntToDoubleFunction scale, Lattice lattice) {
    float[] values = noValues(lattice);
    evaluate(field, scale, lattice, found.computeIfAbsent(lattice, this::find), values);
    return values;
  }

  /** The pascals that the fields count as 1. */
  double pressureUnit() {
    return stations.unit;
  }

  /** About as many points in a volume as the cells have nodes there. */
  Lattice mapLattice() {
    TetMesh mesh = discretization.mesh();
    double volume =
        IntStream.range(0, mesh.cells())
            .filter(cell -> discretization.stretches(cell) == 0)
            .mapToDouble(cell -> mesh.shape(cell).volume())
            .average()
            .orElseThrow();
    return Lattice.filling(
        stations.problem.domain(), StrictMath.cbrt(volume / discretization.basis().size()));
  }

  private static float[] noValues(Lattice lattice) {
    float[] values = new float[Math.toIntExact(lattice.points())];
    Arrays.fill(values, Float.NaN);
    return values;
  }

  /** With the corners of each cell right-handed, as VTK wants them. */
  MeshCells cells() {
    TetMesh mesh = discretization.mesh();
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
    SequencedMap<String, IntToDoubleFunction> columns = new LinkedHashMap<>();
    columns.put("vp", cell -> mesh.material(cell).vp());
    columns.put("density", cell -> mesh.material(cell).density());
    columns.put(
        "time_step", cell -> discretization.levels().step(discretization.levels().of(cell)));
    columns.put("absorbing", cell -> Integer.signum(discretization.stretches(cell)));
    return MeshCells.of(CellShape.TETRAHEDRON, xyz, nodes, columns);
  }

  private void evaluate(
      Field field, IntToDoubleFunction scales, Lattice lattice, long[] places, float[] values) {
    TetBasis basis = discretization.basis();
    Box box = field.shape().box();
    float[] plane = new float[box.x1() * box.y1()];
    double[] nodal = new double[basis.size()];
    for (int n = 0, z = -1; n < places.length; ) {
      int cell = (int) (places[n] >> 32);
      if (cell / box.y1() != z) {
        z = cell / box.y1();
        field.read(box.with(Axis.Z, z, z + 1), plane);
      }
      double scale = scales.applyAsDouble(cell);
      Arrays.setAll(nodal, node -> scale * plane[cell % box.y1() * nodal.length + node]);
      double[] coefficients = basis.coefficients(nodal);
      Tetrahedron shape = discretization.mesh().shape(cell);
      for (; n < places.length && places[n] >> 32 == cell; n++) {
        double[] terms = basis.bernstein(shape.barycentric(lattice.position((int) places[n])));
        values[(int) places[n]] = (float) MathArrays.linearCombination(terms, coefficients);
      }
    }
  }

  private long[] find(Lattice lattice) {
    long[] places = new long[(int) lattice.points()];
    int count = 0;
    for (int n = 0, cell = -1; n < places.length; n++) {
      cell = stations.locator.cell(lattice.position(n), cell);
      if (cell >= 0) {
        places[count++] = (long) cell << 32 | n;
      }
    }
    Arrays.sort(places, 0, count);
    return Arrays.copyOf(places, count);
  }
}
