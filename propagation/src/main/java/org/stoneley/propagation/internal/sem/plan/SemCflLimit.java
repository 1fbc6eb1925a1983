package org.stoneley.propagation.internal.sem.plan;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.stoneley.base.Vec3;
import org.stoneley.propagation.internal.sem.mesh.ElementGeometry;
import org.stoneley.propagation.internal.sem.mesh.GllBasis;
import org.stoneley.propagation.internal.sem.mesh.HexMesh;
import org.stoneley.propagation.internal.sem.mesh.Jacobian;
import org.stoneley.propagation.internal.sem.mesh.RegionMaterial;
import org.stoneley.propagation.internal.sem.mesh.Topology;
import org.stoneley.propagation.internal.sem.physics.Coupling;

/**
 * The CFL limit of the leapfrog step without loss, and the element that sets it.
 *
 * <p>It comes from the eigenvalue of every element, where those of one shape and material count
 * once. A seabed rings on its own, with the fluid as a spring under the solid's nodes.
 */
record SemCflLimit(double limit, int element) {
  private static final int LARGEST_ROUND = 1024;

  /** Shapes are the same if their nodes agree to this share of an element's diagonal. */
  private static final double SAME = 1e-6;

  /** The highest eigenvalue among some elements. */
  private record Highest(double square, int element) {}

  static SemCflLimit of(HexMesh mesh, GllBasis basis) {
    long[] keys =
        IntStream.range(0, mesh.elements())
            .parallel()
            .mapToLong(e -> key(mesh, basis, e))
            .toArray();
    Set<Long> seen = new HashSet<>();
    int[] distinct =
        IntStream.range(0, keys.length).filter(e -> keys[e] == 0 || seen.add(keys[e])).toArray();
    Highest solid = highest(mesh, basis, distinct, false);
    Highest fluid = highest(mesh, basis, distinct, true);
    double a = solid.square + (solid.square > 0 && fluid.square > 0 ? seabed(mesh, basis) : 0);
    double b = fluid.square;
    // The largest root for two oscillators that the seabed couples.
    double square = (a + b) / 2 + Math.sqrt((a + b) * (a + b) / 4 - solid.square * b);
    return new SemCflLimit(2 / Math.sqrt(square), (solid.square > b ? solid : fluid).element);
  }

  /** About the square of an element's highest angular frequency. It serves to compare meshes. */
  static double score(HexMesh mesh, GllBasis basis, int element) {
    double speed = mesh.filling(element).at(mesh.centre(element)).vp();
    int stretched = mesh.stretched(element);
    double worst = 0;
    for (int corner = 0; corner < (mesh.form(element) == HexMesh.Form.BRICK ? 1 : 8); corner++) {
      Jacobian jacobian = mesh.frame(element, HexMesh.corner(corner));
      double sum = 0;
      for (int axis : mesh.fieldAxes()) {
        Vec3 gradient = jacobian.gradient(axis);
        sum += (stretched >> axis & 1) == 1 ? 0 : gradient.dot(gradient);
      }
      worst = Math.max(worst, sum);
    }
    double stiffness = 0;
    for (int l = 0; l < basis.size(); l++) {
      stiffness += basis.weight(l) * basis.derivative(l, 0) * basis.derivative(l, 0);
    }
    return 1.5 * speed * speed * worst * stiffness / basis.weight(0);
  }

  /**
   * The likeliest come first, in rounds, so that the others stop early on any number of threads.
   */
  private static Highest highest(HexMesh mesh, GllBasis basis, int[] all, boolean fluid) {
    int[] elements =
        Arrays.stream(all)
            .parallel()
            .filter(e -> mesh.filling(e).isFluid() == fluid)
            .mapToObj(e -> new Highest(score(mesh, basis, e), e))
            .sorted(Comparator.comparingDouble(Highest::square).reversed())
            .mapToInt(Highest::element)
            .toArray();
    Highest best = new Highest(0, 0);
    for (int from = 0; from < elements.length; ) {
      int to = Math.min(elements.length, from + Math.clamp(from, 2, LARGEST_ROUND));
      double rival = best.square;
      best =
          Arrays.stream(elements, from, to)
              .parallel()
              .mapToObj(e -> new Highest(new ElementEigenvalue(mesh, basis, e).highest(rival), e))
              .reduce(best, (a, b) -> b.square > a.square ? b : a);
      from = to;
    }
    return best;
  }

  /** A hash of all that decides an element's eigenvalue, or 0 if its material varies. */
  private static long key(HexMesh mesh, GllBasis basis, int element) {
    if (!(mesh.filling(element) instanceof RegionMaterial.Uniform filling)) {
      return 0;
    }
    HexMesh.Form form = mesh.form(element);
    Vec3[] nodes =
        form == HexMesh.Form.BRICK || form == HexMesh.Form.GRADED
            ? new Vec3[] {
              mesh.position(element, basis.reference(0)),
              mesh.position(element, basis.reference(basis.nodes() - 1))
            }
            : mesh.nodes(element, basis);
    double quantum =
        Math.scalb(1.0, Math.getExponent(SAME * nodes[nodes.length - 1].minus(nodes[0]).length()));
    long key =
        Objects.hash(
            filling, quantum, mesh.ring(element, 0), mesh.ring(element, 1), mesh.ring(element, 2));
    for (Vec3 node : nodes) {
      for (int d = 0; d < 3; d++) {
        key =
            Long.rotateLeft(key * 0x9E3779B97F4A7C15L, 31)
                + Math.round((node.get(d) - nodes[0].get(d)) / quantum);
      }
    }
    return key;
  }

  /** The most that the fluid's nodes on a seabed stiffen the solid's, as a squared frequency. */
  private static double seabed(HexMesh mesh, GllBasis basis) {
    Topology topology = new Topology(mesh);
    return Coupling.faces(topology).parallelStream()
        .mapToDouble(face -> {
          int back =
              IntStream.range(0, 6)
                  .filter(f -> topology.neighbour(face.wet(), f) == face.element())
                  .findFirst()
                  .orElseThrow();
          return lightness(mesh, basis, face.element(), face.face())
              * lightness(mesh, basis, face.wet(), back);
        })
        .max()
        .orElse(0);
  }

  /** The largest area over mass among the nodes of a face. */
  private static double lightness(HexMesh mesh, GllBasis basis, int element, int face) {
    ElementGeometry geometry = new ElementGeometry(mesh, basis, element);
    RegionMaterial filling = mesh.filling(element);
    return Arrays.stream(basis.face(face))
        .mapToDouble(node ->
            geometry.frame(node).gradient(face / 2).length()
                / (basis.weight(0)
                    * ElementEigenvalue.inertia(filling.at(geometry.position(node)))))
        .max()
        .orElseThrow();
  }
}
