package org.stoneley.propagation.internal.sem.physics;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.stoneley.base.Vec3;
import org.stoneley.compute.internal.kernel.ElementArray.Scratch;
import org.stoneley.compute.internal.kernel.ElementArray.Stored;
import org.stoneley.compute.internal.kernel.Expr;
import org.stoneley.compute.internal.kernel.Phase;
import org.stoneley.earth.internal.Material;
import org.stoneley.propagation.internal.sem.mesh.ElementGeometry;
import org.stoneley.propagation.internal.sem.mesh.GllBasis;
import org.stoneley.propagation.internal.sem.mesh.HexMesh;
import org.stoneley.propagation.internal.sem.mesh.SupergridLayer;
import org.stoneley.propagation.internal.sem.mesh.Voigt;

/**
 * The damping term of the spectral elements in a supergrid absorbing layer. Each line of nodes
 * across it feels {@code -Γ A h}, where A is its ring's matrix, Γ the acoustic tensor along the
 * layer's normal times the line's area, and h the motion high-passed by {@code iωτ / (1 + iωτ)}.
 * That is a spring in series with a dashpot, so it takes energy at every frequency and has no
 * static stiffness.
 */
public final class SupergridDamping {
  /**
   * The coefficients for one reference axis.
   *
   * @param matrix where A starts in the row
   * @param tensor Γ in Voigt's order: 1, 3 or 6 entries
   */
  private record Across(int axis, int matrix, List<Constants.Entry> tensor) {}

  private final SemDiscretization discretization;
  private final GllBasis basis;
  private final List<Integer> components;
  private final List<Across> axes = new ArrayList<>();

  SupergridDamping(SemDiscretization discretization, ElementKind kind, Constants constants) {
    this.discretization = discretization;
    basis = discretization.basis();
    components = discretization.components(kind.fluid());
    boolean diagonal = kind.form() == HexMesh.Form.GRADED && !kind.anisotropic();
    int entries = kind.fluid() ? 1 : diagonal ? 3 : 6;
    for (int axis : basis.axes()) {
      if (kind.stretches(axis)) {
        int others = Constants.EVERYWHERE ^ (1 << axis);
        axes.add(
            new Across(
                axis,
                constants.addTable(basis.size() * basis.size()),
                constants.add(others, entries)));
      }
    }
  }

  /** The first node of each line along an axis. */
  public static int[] lines(GllBasis basis, int axis) {
    return basis.face(2 * axis);
  }

  /** A line's Γ in Voigt's order, in Pa m². A fluid's is one number: its area over its density. */
  public static double[] tensor(
      GllBasis basis, ElementGeometry geometry, Material[] materials, int axis, int first) {
    int middle = first + basis.degree() / 2 * basis.stride(axis);
    Material material = materials[middle];
    Vec3 normal = geometry.frame(middle).area(axis);
    double area = normal.length() * basis.volume(first) / basis.weight(0);
    if (material.isFluid()) {
      return new double[] {area / material.density()};
    }
    Vec3 n = normal.unit();
    double[] tensor = new double[6];
    for (int c = 0; c < 3; c++) {
      for (int d = c; d < 3; d++) {
        for (int pair = 0; pair < 9; pair++) {
          double modulus =
              Voigt.modulus(material, Voigt.index(c, pair / 3), Voigt.index(d, pair % 3));
          tensor[Voigt.index(c, d)] += area * modulus * n.get(pair / 3) * n.get(pair % 3);
        }
      }
    }
    return tensor;
  }

  void put(float[] row, int element, ElementGeometry geometry, Material[] materials) {
    int n = basis.size();
    double length = discretization.length();
    double unit = materials[0].isFluid() ? discretization.density() : 1 / discretization.modulus();
    for (Across across : axes) {
      SupergridLayer.Ring ring = discretization.mesh().ring(element, across.axis);
      if (ring == null) {
        continue;
      }
      int[] lines = lines(basis, across.axis);
      for (int at = 0; at < n * n; at++) {
        row[across.matrix + at] = (float) (-length * ring.damping(at % n, at / n));
      }
      for (int at = 0; at < lines.length; at++) {
        double[] tensor = tensor(basis, geometry, materials, across.axis, lines[at]);
        for (int m = 0; m < across.tensor.size(); m++) {
          row[across.tensor.get(m).first() + at] =
              (float) (unit * tensor[m] / discretization.area());
        }
      }
    }
  }

  /** Filters the motion in one phase, and returns the force on each component for the next. */
  List<Expr> forces(List<Scratch> motion, Stored row, Phase nodes, Memory.Step first) {
    List<Scratch> fast = motion.stream().map(_ -> new Scratch(nodes.nodes())).toList();
    for (int c = 0; c < motion.size(); c++) {
      first.set(fast.get(c), first.highPass(nodes.at(motion.get(c)), discretization.undamped()));
    }
    List<List<Expr>> terms = motion.stream().<List<Expr>>map(_ -> new ArrayList<>()).toList();
    for (Across across : axes) {
      for (int d = 0; d < motion.size(); d++) {
        Expr product = contract(across, row, fast.get(d));
        for (int c = 0; c < motion.size(); c++) {
          int entry = Voigt.index(components.get(c), components.get(d));
          if (entry < across.tensor.size()) {
            terms.get(c).add(across.tensor.get(entry).in(row).times(product));
          }
        }
      }
    }
    return terms.stream().map(all -> all.stream().reduce(Expr::plus).orElseThrow()).toList();
  }

  /** The element's own matrix times the line through each node. */
  private Expr contract(Across across, Stored row, Scratch values) {
    int n = basis.size();
    int[] along = IntStream.range(0, 3).map(axis -> axis == across.axis ? 1 : 0).toArray();
    return IntStream.range(0, n)
        .<Expr>mapToObj(l ->
            new Expr.Slot(
                    values,
                    l * basis.stride(across.axis),
                    1 - along[0],
                    (1 - along[1]) * n,
                    (1 - along[2]) * basis.stride(2))
                .times(new Expr.Slot(row, across.matrix + l * n, along[0], along[1], along[2])))
        .reduce(Expr::plus)
        .orElseThrow();
  }
}
