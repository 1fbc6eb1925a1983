package org.stoneley.waves.internal.output;

import java.nio.file.Path;
import java.util.SequencedMap;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.planet.Planet;
import org.stoneley.formats.internal.vtk.Vtk;
import org.stoneley.propagation.internal.method.Lattice;

/** Writes values on a curved surface, such as the ground or a globe, as a VTK file for ParaView. */
final class Sheets {
  private Sheets() {}

  /** Writes a flat lattice's points as quadrangles, each point moved to its true place. */
  static void write(
      Path file, Lattice lattice, UnaryOperator<Vec3> place, SequencedMap<String, float[]> arrays) {
    int nx = lattice.nx();
    int count = (int) lattice.points();
    double[] xyz =
        IntStream.range(0, count)
            .mapToObj(n -> place.apply(lattice.position(n)))
            .flatMapToDouble(p -> DoubleStream.of(p.x(), p.y(), p.z()))
            .toArray();
    int[] corners =
        IntStream.range(0, count - nx)
            .filter(n -> n % nx < nx - 1)
            .flatMap(n -> IntStream.of(n, n + 1, n + nx + 1, n + nx))
            .toArray();
    Vtk.writeCells(file, Vtk.CellType.QUADRANGLE, xyz, corners, true, arrays);
  }

  /** From a latitude, a longitude and a depth. */
  static UnaryOperator<Vec3> on(Planet planet) {
    return at -> planet.deformed(planet.position(at.x(), at.y(), at.z()));
  }
}
