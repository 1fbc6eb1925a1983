package org.stoneley.waves.internal.output;

import java.util.List;
import java.util.stream.IntStream;
import org.stoneley.base.Bounds;
import org.stoneley.base.Surface;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.Material;
import org.stoneley.earth.internal.MeshModel;
import org.stoneley.earth.internal.planet.Planet;
import org.stoneley.propagation.internal.method.Lattice;
import org.stoneley.propagation.internal.problem.Problem;

/**
 * A plane slice of a snapshot, a map or the model: values on a lattice that is flat along the axis
 * {@code normal}, with x fastest. On a globe the lattice's axes are latitude, longitude and depth.
 *
 * @param frame the number of a snapshot among so many {@code frames}, from 1. Both are otherwise 0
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
    Problem problem,
    int frame,
    int frames) {
  public static final List<String> AXES = List.of("x", "y", "z");

  private static final int GROUND_GAPS = 2000;

  public Section(
      String name,
      String quantity,
      String unit,
      double time,
      int normal,
      Lattice lattice,
      float[] values,
      Problem problem) {
    this(name, quantity, unit, time, normal, lattice, values, problem, 0, 0);
  }

  public Section asFrame(int number, int count) {
    return new Section(name, quantity, unit, time, normal, lattice, values, problem, number, count);
  }

  /** The topography across an upright plane, as places on the column axis with their z. */
  public List<double[]> ground() {
    Surface ground = problem.domain().topography();
    if (ground == null || normal == 2) {
      return List.of();
    }
    double from = problem.domain().low().get(columnAxis());
    double size = problem.domain().size(columnAxis());
    return IntStream.rangeClosed(0, GROUND_GAPS)
        .mapToDouble(n -> from + size * n / GROUND_GAPS)
        .mapToObj(at -> new double[] {at, ground.depthAt(position(at, 0))})
        .toList();
  }

  /** The density times the slowest body wave's speed, or NaN where the plane shows no model. */
  public double impedanceAt(double column, double row) {
    if (onGlobe()) {
      return Double.NaN;
    }
    Vec3 at = problem.domain().bounds().nearest(position(column, row));
    if (problem.domain().ground().isBelow(at)
        || (problem.model() instanceof MeshModel mesh && mesh.cellAt(at) < 0)) {
      return Double.NaN;
    }
    Material material = problem.model().at(at);
    return material.density() * (material.isFluid() ? material.vp() : material.vs());
  }

  private Vec3 position(double column, double row) {
    return Bounds.with(Bounds.with(lattice.origin(), columnAxis(), column), rowAxis(), row);
  }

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
