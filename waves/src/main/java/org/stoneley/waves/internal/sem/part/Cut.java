package org.stoneley.waves.internal.sem.part;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.stoneley.earth.internal.Vec3;
import org.stoneley.formats.BadInputException;
import org.stoneley.waves.internal.mesh.Bisection;
import org.stoneley.waves.internal.sem.mesh.HexMesh;
import org.stoneley.waves.internal.sem.mesh.Topology;
import org.stoneley.waves.internal.sem.physics.Coupling;
import org.stoneley.waves.internal.sem.physics.Kind;
import org.stoneley.waves.internal.sem.physics.Setting;

/** A mesh, its elements' kinds, and the rank that owns each. All ranks make the same one. */
public final class Cut {
  private final Setting setting;
  private final Topology topology;
  private final List<Coupling.Face> faces;
  private final Map<Kind, int[]> kinds = new LinkedHashMap<>();
  private final int[] owners;

  public Cut(Setting setting, Topology topology, int ranks) {
    this.setting = setting;
    this.topology = topology;
    HexMesh mesh = setting.mesh();
    if (ranks > mesh.elements()) {
      throw new BadInputException(
          "the mesh has %s elements, too few for %s ranks. Use fewer."
              .formatted(mesh.elements(), ranks));
    }
    faces = Coupling.faces(topology);
    Map<Kind, IntStream.Builder> found = new LinkedHashMap<>();
    double[] centres = new double[ranks == 1 ? 0 : 3 * mesh.elements()];
    double[] weights = new double[centres.length / 3];
    for (int element = 0; element < mesh.elements(); element++) {
      Kind kind = Kind.of(mesh, element);
      found.computeIfAbsent(kind, _ -> IntStream.builder()).add(element);
      if (ranks > 1) {
        weights[element] = kind.cost(setting.basis(), setting.relaxation().mechanisms());
        Vec3 centre = mesh.centre(element);
        for (int d = 0; d < 3; d++) {
          centres[3 * element + d] = centre.get(d);
        }
      }
    }
    found.forEach((kind, members) -> kinds.put(kind, members.build().toArray()));
    owners = ranks == 1 ? new int[mesh.elements()] : Bisection.parts(centres, weights, ranks);
  }

  public Setting setting() {
    return setting;
  }

  public Topology topology() {
    return topology;
  }

  /** Where solids meet fluids. A face belongs to the rank of its solid element. */
  List<Coupling.Face> faces() {
    return faces;
  }

  /** The elements of each kind, in rising order. */
  public Map<Kind, int[]> kinds() {
    return kinds;
  }

  public int owner(int element) {
    return owners[element];
  }

  public boolean has(boolean fluid) {
    return kinds.keySet().stream().anyMatch(kind -> kind.fluid() == fluid);
  }
}
