package org.stoneley.propagation.internal.verify;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.stoneley.base.Vec3;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.ElementKernel;
import org.stoneley.compute.internal.kernel.Shape;
import org.stoneley.earth.internal.Material;
import org.stoneley.parallel.Communicator;
import org.stoneley.propagation.internal.method.Fields;
import org.stoneley.propagation.internal.sem.mesh.BoxMesh;
import org.stoneley.propagation.internal.sem.mesh.ElementGeometry;
import org.stoneley.propagation.internal.sem.mesh.GllBasis;
import org.stoneley.propagation.internal.sem.mesh.HexMesh;
import org.stoneley.propagation.internal.sem.mesh.MappedMesh;
import org.stoneley.propagation.internal.sem.mesh.RegionMaterial;
import org.stoneley.propagation.internal.sem.mesh.Topology;
import org.stoneley.propagation.internal.sem.part.MeshPartition;
import org.stoneley.propagation.internal.sem.part.Points;
import org.stoneley.propagation.internal.sem.part.SemRegion;
import org.stoneley.propagation.internal.sem.physics.SemDiscretization;

/**
 * A case for checks and benchmarks of the spectral-element kernel: the elastic forces of a standing
 * plane wave in a bent cube, which have a closed form.
 */
public final class StandingStrain {
  public static final String NAME = "forces in curved spectral elements";

  private static final Material ROCK = Material.lossless(2900, 1650, 2400);
  private static final Vec3 WAVENUMBER = new Vec3(2, -3, 4).times(1e-3);
  private static final Vec3 POLARISATION = new Vec3(1, 2, 3).times(1e-3);

  private final SemDiscretization discretization;
  private final MeshPartition partition;
  private final Points points;

  /** A cube of 1 km, with this many elements along each side. */
  public StandingStrain(int degree, int side) {
    HexMesh mesh =
        new MappedMesh(BoxMesh.cube(side, new RegionMaterial.Uniform(ROCK)), StandingStrain::bend);
    discretization = SemDiscretization.plain(mesh, degree);
    partition = new MeshPartition(discretization, new Topology(mesh), 1);
    points = new Points(partition, false, 0, false);
  }

  /** Allocates the displacement and the forces, and returns the kernel from one to the other. */
  public ElementKernel kernel(Backend backend) {
    return (ElementKernel) strained(backend).inner().getFirst();
  }

  private SemRegion strained(Backend backend) {
    try (SemRegion region = new SemRegion(partition, false, false, backend, Communicator.alone())) {
      Box box = Shape.points(points.count()).box();
      float[][] values = new float[3][(int) box.points()];
      forNodes((point, position, _, _) -> {
        for (int c = 0; c < 3; c++) {
          values[c][region.points().placed(point)] = (float) (POLARISATION.get(c) * wave(position));
        }
      });
      for (int c = 0; c < 3; c++) {
        region.medium().motion().get(c).write(box, values[c]);
      }
      return region;
    }
  }

  /** Each component of the force at each point. */
  public float[][] forces(Backend backend) {
    SemRegion region = strained(backend);
    backend.compile(List.of(region.inner())).run(0, 1);
    float[][] forces = new float[3][points.count()];
    for (int c = 0; c < 3; c++) {
      float[] field = Fields.read(region.medium().force().get(c));
      for (int point = 0; point < points.count(); point++) {
        forces[c][point] = field[region.points().placed(point)];
      }
    }
    return forces;
  }

  /** The relative error of the forces, away from the faces of the box. */
  public double misfit(float[][] forces) {
    double[] loads = new double[points.count()];
    BitSet outside = new BitSet();
    forNodes((point, position, volume, outer) -> {
      loads[point] += volume * wave(position);
      outside.set(point, outer || outside.get(point));
    });
    double squared = WAVENUMBER.dot(WAVENUMBER);
    Vec3 along = WAVENUMBER.times(WAVENUMBER.dot(POLARISATION) / squared);
    Vec3 pull =
        along
            .times(ROCK.vp() * ROCK.vp())
            .plus(POLARISATION.minus(along).times(ROCK.vs() * ROCK.vs()))
            .times(-ROCK.density() * squared);
    double miss = 0;
    double size = 0;
    for (int point = outside.nextClearBit(0);
        point < loads.length;
        point = outside.nextClearBit(point + 1)) {
      for (int c = 0; c < 3; c++) {
        double exact = pull.get(c) * loads[point];
        miss += Math.pow(forces[c][point] - exact, 2);
        size += exact * exact;
      }
    }
    return Math.sqrt(miss / size);
  }

  private interface Visit {
    void node(int point, Vec3 position, double volume, boolean outer);
  }

  private void forNodes(Visit visit) {
    GllBasis basis = discretization.basis();
    for (int element = 0; element < discretization.mesh().elements(); element++) {
      ElementGeometry geometry = discretization.geometry(element);
      int[] own = points.of(element);
      BitSet outer = new BitSet();
      for (int face = 0; face < 6; face++) {
        if (partition.topology().neighbour(element, face) < 0) {
          Arrays.stream(basis.face(face)).forEach(outer::set);
        }
      }
      for (int node = 0; node < own.length; node++) {
        double volume = geometry.frame(node).jacobian() * basis.volume(node);
        visit.node(own[node], geometry.position(node), volume, outer.get(node));
      }
    }
  }

  private static double wave(Vec3 position) {
    return StrictMath.sin(WAVENUMBER.dot(position) + 0.3);
  }

  private static Vec3 bend(Vec3 p) {
    Vec3 shift = new Vec3(p.y() * p.z(), p.x() * (p.z() - p.x()), p.y() * p.y() - p.x());
    return p.plus(shift.times(0.1)).times(1000);
  }
}
