package org.stoneley.propagation.internal.sem.mesh;

import static org.stoneley.base.internal.Numbers.show;

import java.util.DoubleSummaryStatistics;
import org.stoneley.base.Vec3;
import org.stoneley.formats.BadInputException;

/**
 * How well shaped a spectral-element mesh is, at the corners and the centre of each element outside
 * its absorbing layers.
 *
 * @param squareness the least {@link Jacobian#squareness}
 * @param worst the element that has it
 * @param aspect the largest ratio of an element's longest side to its shortest
 * @param smallest the shortest side, in metres
 */
public record Quality(
    double squareness, int worst, double aspect, double smallest, double largest) {
  private static final double FLAT = 1e-3;
  private static final double SLIVER = 1e5;

  /** Refuses an inverted or degenerate element. */
  public static Quality of(HexMesh mesh) {
    double squareness = 2;
    int worst = 0;
    double aspect = 1;
    DoubleSummaryStatistics all = new DoubleSummaryStatistics();
    for (int element = 0; element < mesh.elements(); element++) {
      if (mesh.stretched(element) != 0) {
        continue;
      }
      DoubleSummaryStatistics sides = new DoubleSummaryStatistics();
      for (int corner = mesh.form(element) == HexMesh.Form.BRICK ? 8 : 0; corner <= 8; corner++) {
        Vec3 at = corner == 8 ? new Vec3(0, 0, 0) : HexMesh.corner(corner);
        Jacobian jacobian = mesh.frame(element, at);
        for (int axis : mesh.fieldAxes()) {
          sides.accept(2 * jacobian.tangent(axis).length());
        }
        if (!(jacobian.squareness() > FLAT) || sides.getMax() > SLIVER * sides.getMin()) {
          throw refusal(mesh, element, mesh.position(element, at), jacobian.squareness() < -FLAT);
        }
        if (jacobian.squareness() < squareness - 1e-6) {
          squareness = jacobian.squareness();
          worst = element;
        }
      }
      aspect = Math.max(aspect, sides.getMax() / sides.getMin());
      all.combine(sides);
    }
    return new Quality(Math.min(1, squareness), worst, aspect, all.getMin(), all.getMax());
  }

  /**
   * Refuses an element that folds at any of its nodes, which a curved one may between its corners.
   */
  public static void requireUnfolded(HexMesh mesh, GllBasis basis) {
    for (int element = 0; element < mesh.elements(); element++) {
      ElementGeometry geometry = new ElementGeometry(mesh, basis, element);
      for (int node = 0; node < basis.nodes(); node++) {
        if (!(geometry.frame(node).jacobian() > 0)) {
          throw refusal(mesh, element, geometry.position(node), true);
        }
      }
    }
  }

  public static BadInputException refusal(HexMesh mesh, int element, Vec3 at, boolean inverted) {
    return new BadInputException(
        "element %s is %s at %s m. %s"
            .formatted(
                mesh.number(element),
                inverted ? "inverted" : "degenerate",
                show(at),
                mesh instanceof BoxMesh
                    ? "Keep the interfaces apart there, and smooth steep ground."
                    : "Mend the mesh there."));
  }
}
