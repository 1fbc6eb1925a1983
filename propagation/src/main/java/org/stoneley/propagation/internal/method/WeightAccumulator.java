package org.stoneley.propagation.internal.method;

import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Gather;

/** The sum of many patches of weights in a box. Only the rows that they touch take memory. */
public final class WeightAccumulator {
  /** Takes a point, its index in the box with x fastest, and its weight. */
  public interface Visitor {
    void at(int i, int j, int k, int index, double weight);
  }

  private final Box box;
  private final double[][] rows;

  public WeightAccumulator(Box box) {
    this.box = box;
    rows = new double[box.size(Axis.Y) * box.size(Axis.Z)][];
  }

  /** Adds a multiple of a patch, where it is in the box. */
  public void add(Gather.Patch patch, double scale) {
    Box part = patch.box().overlap(box);
    for (int k = part.z0(); part.points() > 0 && k < part.z1(); k++) {
      for (int j = part.y0(); j < part.y1(); j++) {
        double factor =
            scale
                * patch.z().weights()[k - patch.z().first()]
                * patch.y().weights()[j - patch.y().first()];
        int index = (k - box.z0()) * box.size(Axis.Y) + j - box.y0();
        double[] row = rows[index];
        if (row == null) {
          row = new double[box.size(Axis.X)];
          rows[index] = row;
        }
        for (int i = part.x0(); i < part.x1(); i++) {
          row[i - box.x0()] += factor * patch.x().weights()[i - patch.x().first()];
        }
      }
    }
  }

  public void forEach(Visitor visitor) {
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
