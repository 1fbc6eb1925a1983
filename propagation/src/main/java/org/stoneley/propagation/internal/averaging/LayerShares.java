package org.stoneley.propagation.internal.averaging;

/**
 * The share of each layer in one cell of a grid. One instance is refilled for cell after cell.
 *
 * <p>A later layer cuts the earlier ones. So the interfaces are taken from the last to the first,
 * and one counts only where it lies above all the later ones.
 */
public final class LayerShares {
  /** How a cell lies to the interfaces. Interface i is the top of layer i + 1. */
  public interface Cell {
    /** Grows as the interface lies higher above the cell's middle. At -∞ it is left out. */
    double height(int i);

    /** The distance from the cell's middle to the interface whose share was just taken. */
    default double distance(int i, double height) {
      return Math.abs(height);
    }

    /** The cell's share below the interface of this height. A low-pass filter may leave 0 to 1. */
    double shareBelow(int i, double height);
  }

  private final double[] shares;
  private int nearest;

  public LayerShares(int layers) {
    shares = new double[layers];
  }

  /** Takes a cell, and says whether it lies inside the same layer as the one before. */
  public boolean fill(Cell cell) {
    double highest = Double.NEGATIVE_INFINITY;
    double least = Double.POSITIVE_INFINITY;
    double below = 0;
    boolean same = true;
    nearest = -1;
    for (int i = shares.length - 2; i >= -1; i--) {
      double share = i < 0 ? 1 : below;
      double height = share == 1 ? Double.NEGATIVE_INFINITY : cell.height(i);
      if (height > highest) {
        highest = height;
        share = cell.shareBelow(i, height);
        if (share != below && share != 1 && cell.distance(i, height) < least) {
          least = cell.distance(i, height);
          nearest = i;
        }
      }
      same &= shares[i + 1] == share - below;
      shares[i + 1] = share - below;
      below = share;
    }
    return same && nearest < 0;
  }

  /** The nearest interface that cuts the cell, or -1. Its normal is that of the fine layers. */
  public int nearest() {
    return nearest;
  }

  /** The mean of a value of each layer. An infinite one counts only where its layer has a share. */
  public double mean(double[] values) {
    double sum = 0;
    for (int layer = shares.length - 1; layer >= 0; layer--) {
      sum += shares[layer] == 0 ? 0 : shares[layer] * values[layer];
    }
    return sum;
  }
}
