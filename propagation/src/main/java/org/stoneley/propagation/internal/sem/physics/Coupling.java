package org.stoneley.propagation.internal.sem.physics;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.stoneley.base.Vec3;
import org.stoneley.compute.internal.kernel.ElementArray.Scratch;
import org.stoneley.compute.internal.kernel.ElementKernel;
import org.stoneley.compute.internal.kernel.ElementKernel.Link;
import org.stoneley.compute.internal.kernel.Expr;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Phase;
import org.stoneley.propagation.internal.sem.mesh.ElementGeometry;
import org.stoneley.propagation.internal.sem.mesh.GllBasis;
import org.stoneley.propagation.internal.sem.mesh.HexMesh;
import org.stoneley.propagation.internal.sem.mesh.Topology;

/**
 * The faces where a solid meets a fluid. The fluid takes the solid's normal motion, and the solid
 * takes the fluid's pressure, so the two slip freely (Chaljub and Valette 2004).
 */
public final class Coupling {
  /** A face of a solid element, numbered as by {@link GllBasis#face}, and the element across it. */
  public record Face(int element, int face, int wet) {}

  private final SemDiscretization discretization;
  private final Constants constants;

  /** Those along which a normal can point. */
  private final List<Integer> axes;

  private final List<Constants.Entry> normal;

  /** Under gravity, the pressure that the solid loses for each step that it rises in the fluid. */
  private final List<Constants.Entry> head;

  public Coupling(SemDiscretization discretization) {
    this.discretization = discretization;
    constants = new Constants(nodes(), 1, 1);
    axes = discretization.basis().axes();
    normal = constants.add(1, axes.size());
    head = constants.add(1, discretization.gravity() == null ? 0 : 3);
  }

  public static List<Face> faces(Topology topology) {
    HexMesh mesh = topology.mesh();
    List<Face> faces = new ArrayList<>();
    for (int element = 0; element < mesh.elements(); element++) {
      for (int face = 0; face < 6 && !mesh.filling(element).isFluid(); face++) {
        int other = topology.neighbour(element, face);
        if (other >= 0 && mesh.filling(other).isFluid()) {
          faces.add(new Face(element, face, other));
        }
      }
    }
    return faces;
  }

  public int nodes() {
    return discretization.basis().faceNodes();
  }

  public int constants() {
    return constants.size();
  }

  /** A face's row of coefficients. */
  public float[] row(Face face) {
    GllBasis basis = discretization.basis();
    ElementGeometry geometry = discretization.geometry(face.element);
    int[] nodes = basis.face(face.face);
    float[] row = new float[constants()];
    for (int n = 0; n < nodes.length; n++) {
      double weight = (2 * (face.face % 2) - 1) * basis.volume(nodes[n]) / basis.weight(0);
      Vec3 position = geometry.position(nodes[n]);
      Gravity gravity = discretization.gravity();
      double contact = discretization.contact(discretization.mesh().filling(face.wet).at(position));
      Vec3 area = geometry.frame(nodes[n]).area(face.face / 2).times(contact);
      for (int d = 0; d < axes.size(); d++) {
        row[normal.get(d).first() + n] =
            (float) (weight * area.get(axes.get(d)) / discretization.area());
        if (gravity != null) {
          row[head.get(d).first() + n] =
              (float)
                  (gravity.at(position).get(d)
                      * discretization.step()
                      * discretization.step()
                      / discretization.length());
        }
      }
    }
    return row;
  }

  /** The batch is coloured for the solid's points. */
  public ElementKernel ontoFluid(
      Batch batch, List<Field> velocity, Field force, IntFunction<int[]> fluidPoints) {
    Phase nodes = Phase.over(nodes(), 1, 1);
    Memory.Step step = batch.memory().new Step(nodes);
    List<Scratch> v = arrays(axes.size());
    List<Scratch> flow = arrays(1);
    Expr total = Expr.of(0);
    for (int d = 0; d < axes.size(); d++) {
      total = total.minus(along(d, nodes.at(v.get(d)), batch));
    }
    step.set(flow.getFirst(), total);
    return new ElementKernel(
        "solid on fluid",
        batch.colours(),
        batch.links(alongAxes(velocity), v),
        List.of(step.phase()),
        batch.links(List.of(force), fluidPoints, flow));
  }

  /** The tension is the potential's second difference in time, which is minus the pressure. */
  public ElementKernel ontoSolid(
      Batch batch,
      Field tension,
      List<Field> velocity,
      List<Field> force,
      IntFunction<int[]> fluidPoints) {
    Phase nodes = Phase.over(nodes(), 1, 1);
    Memory.Step step = batch.memory().new Step(nodes);
    List<Scratch> pull = arrays(1);
    List<Scratch> traction = arrays(axes.size());
    List<Link> gathers = new ArrayList<>(batch.links(List.of(tension), fluidPoints, pull));
    Expr total = nodes.at(pull.getFirst());
    if (!head.isEmpty()) {
      gathers.addAll(batch.links(velocity, traction));
      for (int d = 0; d < 3; d++) {
        total =
            total.plus(
                head.get(d).in(batch.constants(constants())).times(nodes.at(traction.get(d))));
      }
    }
    for (int d = 0; d < axes.size(); d++) {
      step.set(traction.get(d), along(d, total, batch));
    }
    return new ElementKernel(
        "fluid on solid",
        batch.colours(),
        gathers,
        List.of(step.phase()),
        batch.links(alongAxes(force), traction));
  }

  /** A solid's fields, less that of SH waves in 2D, which slip past the fluid. */
  private List<Field> alongAxes(List<Field> solid) {
    return axes.stream().map(axis -> solid.get(discretization.motion().indexOf(axis))).toList();
  }

  /** A value times one component of the normal. */
  private Expr along(int axis, Expr value, Batch batch) {
    return normal.get(axis).in(batch.constants(constants())).times(value);
  }

  private List<Scratch> arrays(int count) {
    return IntStream.range(0, count).mapToObj(_ -> new Scratch(nodes())).toList();
  }
}
