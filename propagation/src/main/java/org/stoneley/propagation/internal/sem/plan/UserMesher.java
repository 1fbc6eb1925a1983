package org.stoneley.propagation.internal.sem.plan;

import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.CellShape;
import org.stoneley.earth.internal.Material;
import org.stoneley.earth.internal.MeshModel;
import org.stoneley.propagation.internal.method.ProblemScales;
import org.stoneley.propagation.internal.method.WaveSpeeds;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.propagation.internal.sem.mesh.Extrusion;
import org.stoneley.propagation.internal.sem.mesh.HexMesh;
import org.stoneley.propagation.internal.sem.mesh.Jacobian;
import org.stoneley.propagation.internal.sem.mesh.Quality;
import org.stoneley.propagation.internal.sem.mesh.SupergridLayer;
import org.stoneley.propagation.internal.sem.mesh.UserHexMesh;
import org.stoneley.propagation.internal.sem.supergrid.Incidence;

/**
 * Prepares a user's hexahedral mesh for spectral elements: checks it, and extrudes absorbing layers
 * from the sides of its bounding box.
 */
final class UserMesher {
  private final UserHexMesh mesh;
  private final MeshModel model;
  private final WaveSpeeds speeds;

  /** The mean width of the elements along each absorbing side, which is numbered as a face is. */
  private final Map<Integer, Double> widths = new TreeMap<>();

  private final double transit;
  private final double size;
  private final double smallest;
  private final boolean free;

  UserMesher(MeshModel model) {
    this.model = model;
    mesh = new UserHexMesh(model);
    speeds = WaveSpeeds.of(model.materials().stream().map(WaveSpeeds::of));
    smallest = Quality.of(mesh).smallest();
    Map<MeshModel.Boundary, List<UserHexMesh.Outer>> faces = mesh.boundaries();
    Map<Integer, DoubleSummaryStatistics> found = new TreeMap<>();
    for (UserHexMesh.Outer face : faces.getOrDefault(MeshModel.Boundary.ABSORBING, List.of())) {
      int side =
          sideOf(face)
              .orElseThrow(() ->
                  mesh.refusal(
                      face.element(),
                      "has an absorbing face off the sides of the mesh's bounding box. Extend the mesh to a box"));
      Jacobian jacobian = mesh.frame(face.element(), new Vec3(0, 0, 0));
      found
          .computeIfAbsent(side, _ -> new DoubleSummaryStatistics())
          .accept(2 * jacobian.tangent(face.face() / 2).length());
    }
    found.forEach((side, all) -> widths.put(side, all.getAverage()));
    for (UserHexMesh.Outer face : faces.getOrDefault(MeshModel.Boundary.FREE, List.of())) {
      if (widths.containsKey(sideOf(face).orElse(-1))) {
        throw mesh.refusal(
            face.element(),
            "has a free face on a side that absorbs elsewhere. Give a side one boundary");
      }
    }
    Map<Material, Double> slowest = new HashMap<>();
    double longest = 0;
    double width = 0;
    for (int element = 0; element < mesh.elements(); element++) {
      Jacobian jacobian = mesh.frame(element, new Vec3(0, 0, 0));
      double side =
          2
              * Math.max(
                  jacobian.u().length(), Math.max(jacobian.v().length(), jacobian.w().length()));
      double time =
          side / slowest.computeIfAbsent(model.material(element), m -> WaveSpeeds.of(m).slowest());
      width = time > longest ? side : width;
      longest = Math.max(longest, time);
    }
    free = faces.containsKey(MeshModel.Boundary.FREE);
    transit = longest;
    size = width;
  }

  ProblemScales scales(Problem problem) {
    return SemPlanner.scales(problem, speeds, free, widths.isEmpty());
  }

  double transit() {
    return transit;
  }

  CandidateMesh candidate(SemResolution resolution, AbsorbingSides sides) {
    if (model.shape() == CellShape.CURVED_HEXAHEDRON) {
      Quality.requireUnfolded(mesh, resolution.basis());
    }
    List<Incidence.Medium> media =
        model.materials().stream()
            .map(WaveSpeeds::of)
            .map(Incidence.Medium::of)
            .distinct()
            .toList();
    HexMesh lined =
        lined(
            widths.entrySet().stream()
                .map(side -> sides.layer(side.getKey() / 2, media, 0, side.getValue()))
                .toList());
    return new CandidateMesh(
        lined, lined.elements(), resolution, size, transit, 0, 0, smallest, null);
  }

  /** The mesh with a layer on each of its absorbing sides, in their order. */
  HexMesh lined(List<SupergridLayer> layers) {
    HexMesh lined = mesh;
    int next = 0;
    for (int side : widths.keySet()) {
      lined = new Extrusion(lined, wall(side), 2 * (side % 2) - 1, layers.get(next++));
    }
    return lined;
  }

  private OptionalInt sideOf(UserHexMesh.Outer face) {
    return IntStream.range(0, 6)
        .filter(side -> wall(side).holds(mesh, face.element(), face.face()))
        .findFirst();
  }

  private Extrusion.Wall wall(int side) {
    double slack = 1e-9 * model.high().minus(model.low()).length();
    return new Extrusion.Wall(
        side / 2, (side % 2 == 0 ? model.low() : model.high()).get(side / 2), slack);
  }
}
