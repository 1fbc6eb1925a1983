package org.stoneley.waves.internal.output;

import java.util.List;
import java.util.stream.IntStream;
import org.stoneley.earth.internal.Vec3;
import org.stoneley.waves.internal.method.Lattice;
import org.stoneley.waves.internal.problem.Problem;

/** Values on a lattice that is flat along the axis {@code normal}, with x fastest. */
@SuppressWarnings("ArrayRecordComponent")
public record Section(
    String name,
    String quantity,
    String unit,
    double time,
    int normal,
    Lattice lattice,
    float[] values,
    Problem problem) {
  public static final List<String> AXES = List.of("x", "y", "z");

  public int columnAxis() {
    return normal == 0 ? 1 : 0;
  }

  public int rowAxis() {
    return normal == 2 ? 1 : 2;
  }

  public double[] coordinates(int axis) {
    return IntStream.range(0, lattice.count(axis))
        .mapToDouble(i -> lattice.origin().get(axis) + i * lattice.spacing().get(axis))
        .toArray();
  }

  public List<double[]> sources() {
    return problem.sources().stream().map(source -> project(source.position())).toList();
  }

  public List<double[]> receivers() {
    return problem.receivers().stream().map(receiver -> project(receiver.position())).toList();
  }

  private double[] project(Vec3 position) {
    return new double[] {position.get(columnAxis()), position.get(rowAxis())};
  }
}
