package org.stoneley.waves.internal.sem.plan;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.stoneley.earth.internal.Material;
import org.stoneley.earth.internal.Vec3;
import org.stoneley.waves.internal.sem.mesh.Filling;
import org.stoneley.waves.internal.sem.mesh.Frame;
import org.stoneley.waves.internal.sem.mesh.HexMesh;
import org.stoneley.waves.internal.sem.mesh.Lobatto;
import org.stoneley.waves.internal.sem.mesh.Topology;
import org.stoneley.waves.internal.sem.physics.Coupling;

/**
 * The longest stable leapfrog step without loss, and the element that sets it.
 *
 * <p>A cheap score ranks the elements, and the worst few of each class have their highest vibration
 * computed. A seabed rings on its own, with the fluid as a spring under the solid's nodes.
 */
record Stability(double limit, int element) {
  private static final int CANDIDATES = 3;

  /** An element whose score is under this share of the worst cannot set the step. */
  private static final double CONTENDER = 0.6;

  private record Group(Filling filling, HexMesh.Form form) {}

  static Stability of(HexMesh mesh, Lobatto basis) {
    Map<Group, TreeMap<Float, Integer>> groups = new LinkedHashMap<>();
    Map<Boolean, Double> worst = new HashMap<>();
    double[] scores =
        IntStream.range(0, mesh.elements())
            .parallel()
            .mapToDouble(e -> score(mesh, basis, e, !(mesh.filling(e) instanceof Filling.Uniform)))
            .toArray();
    for (int element = 0; element < mesh.elements(); element++) {
      Filling filling = mesh.filling(element);
      double score = scores[element];
      TreeMap<Float, Integer> top =
          groups.computeIfAbsent(new Group(filling, mesh.form(element)), _ -> new TreeMap<>());
      // Rounding keeps equal elements from filling the list.
      top.putIfAbsent(Float.intBitsToFloat(Float.floatToIntBits((float) score) & -0x4000), element);
      if (top.size() > CANDIDATES) {
        top.pollFirstEntry();
      }
      worst.merge(filling.isFluid(), score, Math::max);
    }
    double[] highest = new double[2];
    int[] culprits = new int[2];
    groups.forEach((group, top) ->
        top.forEach((score, element) -> {
          boolean fluid = group.filling.isFluid();
          int side = fluid ? 1 : 0;
          if (score >= CONTENDER * worst.getOrDefault(fluid, 0.0)) {
            double square = new Vibration(mesh, basis, element).highest();
            culprits[side] = square > highest[side] ? element : culprits[side];
            highest[side] = Math.max(highest[side], square);
          }
        }));
    double a = highest[0] + (highest[0] > 0 && highest[1] > 0 ? seabed(mesh, basis) : 0);
    double b = highest[1];
    // The largest root for two oscillators that the seabed couples.
    double square = (a + b) / 2 + Math.sqrt((a + b) * (a + b) / 4 - highest[0] * b);
    return new Stability(2 / Math.sqrt(square), culprits[highest[0] > b ? 0 : 1]);
  }

  /** About the square of an element's highest angular frequency. */
  static double score(HexMesh mesh, Lobatto basis, int element, boolean byNode) {
    Filling filling = mesh.filling(element);
    Material[] nodes = byNode ? filling.edges(mesh, basis, element) : new Material[0];
    double speed = byNode ? 0 : filling.at(mesh.centre(element)).vp();
    boolean brick = mesh.form(element) == HexMesh.Form.BRICK;
    double worst = 0;
    for (int corner = 0; corner < (brick && !byNode ? 1 : 8); corner++) {
      Frame frame = mesh.frame(element, HexMesh.corner(corner));
      worst = Math.max(worst, score(basis, corner, frame, nodes, speed));
    }
    return 1.5 * worst;
  }

  /** At one corner. With no nodes, the speed holds throughout. */
  private static double score(
      Lobatto basis, int corner, Frame frame, Material[] nodes, double speed) {
    int node = 0;
    for (int axis = 0; axis < 3; axis++) {
      node += (corner >> axis & 1) * basis.degree() * basis.stride(axis);
    }
    double sum = 0;
    for (int axis = 0; axis < 3; axis++) {
      int end = (corner >> axis & 1) * basis.degree();
      double stiffness = 0;
      for (int l = 0; l < basis.size(); l++) {
        double squared =
            nodes.length > 0
                ? squaredSpeed(nodes[node + (l - end) * basis.stride(axis)], nodes[node])
                : speed * speed;
        stiffness +=
            basis.weight(l) * basis.derivative(l, end) * basis.derivative(l, end) * squared;
      }
      Vec3 gradient = frame.gradient(axis);
      sum += stiffness / basis.weight(0) * gradient.dot(gradient);
    }
    return sum;
  }

  /** The stiffness at one node over the inertia at another. */
  private static double squaredSpeed(Material spring, Material mass) {
    return Vibration.inertia(spring) * spring.vp() * spring.vp() / Vibration.inertia(mass);
  }

  /** The most that the fluid's nodes on a seabed stiffen the solid's, as a squared frequency. */
  private static double seabed(HexMesh mesh, Lobatto basis) {
    Topology topology = new Topology(mesh);
    double worst = 0;
    for (Coupling.Face face : Coupling.faces(topology)) {
      int wet = face.wet();
      int back =
          IntStream.range(0, 6)
              .filter(f -> topology.neighbour(wet, f) == face.element())
              .findFirst()
              .orElseThrow();
      worst =
          Math.max(
              worst,
              lightness(mesh, basis, face.element(), face.face())
                  * lightness(mesh, basis, wet, back));
    }
    return worst;
  }

  /** The largest area over mass among the corners of a face. */
  private static double lightness(HexMesh mesh, Lobatto basis, int element, int face) {
    return IntStream.range(0, 8)
        .filter(corner -> (corner >> (face / 2) & 1) == face % 2)
        .mapToObj(HexMesh::corner)
        .mapToDouble(at ->
            mesh.frame(element, at).gradient(face / 2).length()
                / (basis.weight(0)
                    * Vibration.inertia(mesh.filling(element).at(mesh.position(element, at)))))
        .max()
        .orElseThrow();
  }
}
