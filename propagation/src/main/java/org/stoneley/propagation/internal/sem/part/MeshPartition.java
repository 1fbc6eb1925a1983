package org.stoneley.propagation.internal.sem.part;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.stoneley.base.Vec3;
import org.stoneley.formats.BadInputException;
import org.stoneley.propagation.internal.mesh.Bisection;
import org.stoneley.propagation.internal.sem.mesh.HexMesh;
import org.stoneley.propagation.internal.sem.mesh.Topology;
import org.stoneley.propagation.internal.sem.physics.Coupling;
import org.stoneley.propagation.internal.sem.physics.ElementKind;
import org.stoneley.propagation.internal.sem.physics.SemDiscretization;

/**
 * The partition of a spectral-element mesh among ranks: each element's kind, and the rank that owns
 * it. All ranks make the same one.
 */
public final class MeshPartition {
  private final SemDiscretization discretization;
  private final Topology topology;
  private final List<Coupling.Face> faces;
  private final Map<ElementKind, int[]> kinds = new LinkedHashMap<>();
  private final int[] owners;

  public MeshPartition(SemDiscretization discretization, Topology topology, int ranks) {
    this.discretization = discretization;
    this.topology = topology;
    HexMesh mesh = discretization.mesh();
    if (ranks > mesh.elements()) {
      throw new BadInputException(
          "the mesh has %s elements, too few for %s ranks. Use fewer."
              .formatted(mesh.elements(), ranks));
    }
    faces = Coupling.faces(topology);
    Map<ElementKind, IntStream.Builder> found = new LinkedHashMap<>();
    double[] centres = new double[ranks == 1 ? 0 : 3 * mesh.elements()];
    double[] weights = new double[centres.length / 3];
    for (int element = 0; element < mesh.elements(); element++) {
      ElementKind kind = ElementKind.of(mesh, element);
      found.computeIfAbsent(kind, _ -> IntStream.builder()).add(element);
      if (ranks > 1) {
        weights[element] =
            kind.cost(discretization.basis(), discretization.relaxation().mechanisms());
        Vec3 centre = mesh.centre(element);
        for (int d = 0; d < 3; d++) {
          centres[3 * element + d] = centre.get(d);
        }
      }
    }
    found.forEach((kind, members) -> kinds.put(kind, members.build().toArray()));
    owners = ranks == 1 ? new int[mesh.elements()] : Bisection.parts(centres, weights, ranks);
  }

  public SemDiscretization discretization() {
    return discretization;
  }

  public Topology topology() {
    return topology;
  }

  /** Where solids meet fluids. A face belongs to the rank of its solid element. */
  List<Coupling.Face> faces() {
    return faces;
  }

  /** The elements of each kind, in rising order. */
  public Map<ElementKind, int[]> kinds() {
    return kinds;
  }

  public int owner(int element) {
    return owners[element];
  }

  public boolean has(boolean fluid) {
    return kinds.keySet().stream().anyMatch(kind -> kind.fluid() == fluid);
  }
}
