package org.stoneley.waves.internal.fd.points;

import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;

/** The sum of many terms' weights in a box. Only the rows that they touch take memory. */
final class Pile {
  /** Takes a point, its index in the box with x fastest, and its weight. */
  interface Visitor {
    void at(int i, int j, int k, int index, double weight);
  }

  private final Box box;
  private final double[][] rows;

  Pile(Box box) {
    this.box = box;
    rows = new double[box.size(Axis.Y) * box.size(Axis.Z)][];
  }

  /** Adds a multiple of a term, where it is in a part of the box. */
  void add(Term term, Box part, double scale) {
    for (int k = part.z0(); k < part.z1(); k++) {
      for (int j = part.y0(); j < part.y1(); j++) {
        double factor =
            scale
                * term.z().weights()[k - term.z().first()]
                * term.y().weights()[j - term.y().first()];
        int index = (k - box.z0()) * box.size(Axis.Y) + j - box.y0();
        double[] row = rows[index];
        if (row == null) {
          row = new double[box.size(Axis.X)];
          rows[index] = row;
        }
        for (int i = part.x0(); i < part.x1(); i++) {
          row[i - box.x0()] += factor * term.x().weights()[i - term.x().first()];
        }
      }
    }
  }

  void forEach(Visitor visitor) {
    for (int index = 0; index < rows.length; index++) {
      double[] row = rows[index];
      for (int i = 0; row != null && i < row.length; i++) {
        visitor.at(
            box.x0() + i,
            box.y0() + index % box.size(Axis.Y),
            box.z0() + index / box.size(Axis.Y),
            index * row.length + i,
            row[i]);
      }
    }
  }
}
