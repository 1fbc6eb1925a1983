package org.stoneley.propagation.internal.dg.solve;

import org.stoneley.base.Vec3;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Shape;
import org.stoneley.propagation.internal.dg.mesh.TetMesh;

/**
 * The geometric and material coefficients that the dg kernels need for an element, in one row of a
 * field. Each rate holds the cell's step. With c the speed, {@code g = c dt ∇λ} for each face is
 * minus its outward normal times its lift's scale.
 */
final class Factors {
  /** Component d of g on face f is at {@code GRADIENT + 4 d + f}. The next four go by face. */
  static final int GRADIENT = 0;

  /** One over the length of g. */
  static final int RECIPROCAL = 12;

  /** The weights in the penalty of the neighbour's trace, of p, and of {@code g · Z v}. */
  static final int INCOMING = 16;

  static final int PRESSURE = 20;
  static final int VELOCITY = 24;

  private static final int STRETCHES = 28;
  private static final int CHUNK = 4096;

  private Factors() {}

  static Shape shape(ElementBlock block) {
    return Shape.perElement(gain(block.kind().unknowns()), block.rows());
  }

  /** How much of a memory variable its component takes. Its rate of decay comes next. */
  static int gain(int unknown) {
    return STRETCHES + 2 * (unknown - DgDiscretization.COMPONENTS);
  }

  static void fill(Field field, ElementBlock block, DgDiscretization discretization) {
    int width = field.shape().box().x1();
    for (int first = 0; first < block.cells().length; first += CHUNK) {
      int end = Math.min(first + CHUNK, block.cells().length);
      float[] values = new float[(end - first) * width];
      for (int row = first; row < end; row++) {
        double[] own = new double[width];
        faces(own, block.cells()[row], discretization);
        stretches(own, block.cells()[row], discretization);
        for (int slot = 0; slot < width; slot++) {
          values[(row - first) * width + slot] = (float) own[slot];
        }
      }
      field.write(new Box(0, width, first, end, 0, 1), values);
    }
  }

  /**
   * The penalty is {@code Z / (Z + Z⁺)} times {@code [p] - Z⁺ n·[v]}. Between equal impedances that
   * is eqs. 5 and 6 of Modave et al. (2015). Their plain means would make air on water stiff.
   */
  private static void faces(double[] row, int cell, DgDiscretization discretization) {
    TetMesh mesh = discretization.mesh();
    double travel =
        mesh.material(cell).vp() * discretization.levels().step(discretization.levels().of(cell));
    Vec3[] gradients = mesh.shape(cell).gradients();
    for (int face = 0; face < 4; face++) {
      Vec3 g = gradients[face].times(travel);
      for (int axis = 0; axis < 3; axis++) {
        row[GRADIENT + 4 * axis + face] = g.get(axis);
      }
      int across = mesh.across(cell, face);
      double own = discretization.impedance(cell);
      double share = across < 0 ? 0.5 : own / (own + discretization.impedance(across / 4));
      row[RECIPROCAL + face] = 1 / g.length();
      // A free surface sends back the cell's own trace, upside down.
      row[INCOMING + face] = (across == TetMesh.FREE ? -share : share) * g.length();
      row[PRESSURE + face] = share * g.length();
      row[VELOCITY + face] = 1 - share;
    }
  }

  /** A stretch divides the rates of p and of the velocity along it, and multiplies the others. */
  private static void stretches(double[] row, int cell, DgDiscretization discretization) {
    Vec3 centre = discretization.mesh().shape(cell).centre();
    double step = discretization.levels().step(discretization.levels().of(cell));
    int unknown = DgDiscretization.COMPONENTS;
    for (int axis = 0; axis < 3; axis++) {
      double rate = discretization.pml().rate(centre, axis);
      for (int component = 0;
          rate > 0 && component < DgDiscretization.COMPONENTS;
          component++, unknown++) {
        boolean divides = component == 0 || component == axis + 1;
        row[gain(unknown)] = step * (divides ? -rate : rate);
        row[gain(unknown) + 1] = step * (discretization.pml().shift() + (divides ? rate : 0));
      }
    }
  }
}
