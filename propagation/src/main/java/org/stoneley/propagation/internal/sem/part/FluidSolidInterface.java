package org.stoneley.propagation.internal.sem.part;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.propagation.internal.sem.physics.Batch;
import org.stoneley.propagation.internal.sem.physics.Coupling;
import org.stoneley.propagation.internal.sem.physics.SemMedium;

/** One rank's faces between solid and fluid, and their kernels. */
public final class FluidSolidInterface {
  private final List<Kernel> ontoFluid = new ArrayList<>();
  private final List<Kernel> ontoSolid = new ArrayList<>();

  public FluidSolidInterface(
      MeshPartition partition, SemRegion solid, SemRegion fluid, Backend backend, int rank) {
    List<Coupling.Face> faces = partition.faces();
    Coupling coupling = new Coupling(partition.discretization());
    int[] own =
        IntStream.range(0, faces.size())
            .filter(n -> partition.owner(faces.get(n).element()) == rank)
            .toArray();
    if (own.length == 0) {
      return;
    }
    Batch batch =
        new Batch("shore", backend, own.length, m -> solid.points().of(faces.get(own[m])));
    batch.fill(coupling.constants(), m -> coupling.row(faces.get(own[m])));
    IntFunction<int[]> wet = m -> fluid.points().of(faces.get(own[m]));
    SemMedium rock = solid.medium();
    SemMedium water = fluid.medium();
    ontoFluid.add(coupling.ontoFluid(batch, rock.motion(), water.force().getFirst(), wet));
    ontoSolid.add(coupling.ontoSolid(batch, water.tension(), rock.motion(), rock.force(), wet));
  }

  public List<Kernel> onto(boolean fluid) {
    return fluid ? ontoFluid : ontoSolid;
  }
}
