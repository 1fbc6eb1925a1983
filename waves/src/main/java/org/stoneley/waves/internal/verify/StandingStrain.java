package org.stoneley.waves.internal.verify;

import java.util.List;
import java.util.stream.IntStream;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.kernel.ElementKernel;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Shape;
import org.stoneley.earth.internal.Material;
import org.stoneley.earth.internal.Vec3;
import org.stoneley.waves.internal.sem.HexMesh;
import org.stoneley.waves.internal.sem.Lobatto;
import org.stoneley.waves.internal.sem.Stiffness;

/**
 * A plane wave frozen in a box of curved spectral elements. Inside the box, its elastic forces must
 * be those of its P part and its S part: {@code -ρ k² c² u} times each point's volume.
 */
public final class StandingStrain {
  public static final String NAME = "forces in curved spectral elements";

  private static final Material ROCK = Material.lossless(2900, 1650, 2400);
  private static final Vec3 WAVENUMBER = new Vec3(2, -3, 4).times(1e-3);
  private static final Vec3 POLARISATION = new Vec3(1, 2, 3).times(1e-3);

  private final int side;
  private final HexMesh mesh;

  /** A cube of 1 km, with this many elements along each side. */
  public StandingStrain(int degree, int side) {
    this.side = side;
    mesh = HexMesh.box(new Lobatto(degree), side, side, side, StandingStrain::bend);
  }

  /** Allocates the displacement and the forces, and returns the kernel from one to the other. */
  public ElementKernel kernel(Backend backend) {
    Shape shape = Shape.points(mesh.points());
    List<Field> displacement =
        IntStream.range(0, 3).mapToObj(c -> backend.allocate("u" + c, shape)).toList();
    List<Field> force =
        IntStream.range(0, 3).mapToObj(c -> backend.allocate("f" + c, shape)).toList();
    float[] values = new float[(int) shape.box().points()];
    for (int c = 0; c < 3; c++) {
      for (int point = 0; point < mesh.points(); point++) {
        values[point] = (float) (POLARISATION.get(c) * wave(point));
      }
      displacement.get(c).write(shape.box(), values);
    }
    return new Stiffness(mesh, _ -> ROCK, backend).kernel(displacement, force);
  }

  /** Each component of the force at each point. */
  public float[][] forces(Backend backend) {
    ElementKernel kernel = kernel(backend);
    backend.compile(List.of(List.of(kernel))).run(0, 1);
    float[][] forces = new float[3][];
    for (int c = 0; c < 3; c++) {
      Field field = kernel.scatters().get(c).field();
      forces[c] = new float[(int) field.shape().box().points()];
      field.read(field.shape().box(), forces[c]);
    }
    return forces;
  }

  /** The relative error of the forces, away from the faces of the box. */
  public double misfit(float[][] forces) {
    double[] volumes = new double[mesh.points()];
    for (int element = 0; element < mesh.numbering().elements(); element++) {
      HexMesh.Metric[] metrics = mesh.metrics(element);
      for (int node = 0; node < metrics.length; node++) {
        volumes[mesh.numbering().point(element, node)] += metrics[node].volume();
      }
    }
    double squared = WAVENUMBER.dot(WAVENUMBER);
    Vec3 along = WAVENUMBER.times(WAVENUMBER.dot(POLARISATION) / squared);
    Vec3 pull =
        along
            .times(ROCK.vp() * ROCK.vp())
            .plus(POLARISATION.minus(along).times(ROCK.vs() * ROCK.vs()))
            .times(-ROCK.density() * squared);
    int last = side * mesh.basis().degree();
    double miss = 0;
    double size = 0;
    for (int point = 0; point < volumes.length; point++) {
      int row = point / (last + 1);
      if (point % (last + 1) % last != 0
          && row % (last + 1) % last != 0
          && row / (last + 1) % last != 0) {
        for (int c = 0; c < 3; c++) {
          double exact = pull.get(c) * wave(point) * volumes[point];
          miss += Math.pow(forces[c][point] - exact, 2);
          size += exact * exact;
        }
      }
    }
    return Math.sqrt(miss / size);
  }

  private double wave(int point) {
    return StrictMath.sin(WAVENUMBER.dot(mesh.positions().apply(point)) + 0.3);
  }

  private static Vec3 bend(Vec3 p) {
    Vec3 shift = new Vec3(p.y() * p.z(), p.x() * (p.z() - p.x()), p.y() * p.y() - p.x());
    return p.plus(shift.times(0.1)).times(1000);
  }
}
