package org.stoneley.waves.internal.output;

import java.util.List;
import java.util.stream.IntStream;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.planet.Planet;
import org.stoneley.propagation.internal.method.Lattice;
import org.stoneley.propagation.internal.problem.Problem;

/**
 * A plane slice of a snapshot, a map or the model: values on a lattice that is flat along the axis
 * {@code normal}, with x fastest. On a globe the lattice's axes are latitude, longitude and depth.
 */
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

  private boolean onGlobe() {
    return problem.model() instanceof Planet;
  }

  public String axisName(int axis) {
    return (onGlobe() ? List.of("latitude", "longitude", "depth") : AXES).get(axis);
  }

  public int columnAxis() {
    return normal == 0 || onGlobe() ? 1 : 0;
  }

  public int rowAxis() {
    return onGlobe() ? 0 : normal == 2 ? 1 : 2;
  }

  /** A copy of the values, row after row. */
  public float[] byRows() {
    float[] rows = values.clone();
    for (int n = 0; onGlobe() && n < rows.length; n++) {
      rows[n] = values[n % lattice.ny() * lattice.nx() + n / lattice.ny()];
    }
    return rows;
  }

  public double[] coordinates(int axis) {
    return IntStream.range(0, lattice.count(axis))
        .mapToDouble(i -> lattice.coordinate(axis, i))
        .toArray();
  }

  public List<double[]> sources() {
    return problem.sources().stream().map(source -> project(source.position())).toList();
  }

  public List<double[]> receivers() {
    return problem.receivers().stream().map(receiver -> project(receiver.position())).toList();
  }

  private double[] project(Vec3 position) {
    return problem.model() instanceof Planet planet
        ? new double[] {planet.longitude(position), planet.latitude(position)}
        : new double[] {position.get(columnAxis()), position.get(rowAxis())};
  }
}
