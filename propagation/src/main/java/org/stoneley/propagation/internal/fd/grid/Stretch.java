package org.stoneley.propagation.internal.fd.grid;

/**
 * The widening of cells through a supergrid layer (Petersson and Sjögreen 2014). A real change of
 * coordinate reflects nothing at any angle, and moves the grid's end far away.
 *
 * <p>The cells grow about geometrically. Growth sets in gently, and speeds up far out, where a
 * reflection has further to come back.
 *
 * @param growth about the logarithm of the ratio of one cell to the one before
 */
public record Stretch(int cells, double growth) {
  public static final Stretch NONE = new Stretch(0, 0);

  /** In e-folds of growth: the length of its onset, and that over which its rate doubles. */
  private static final double ONSET = 0.63;

  private static final double DOUBLING = 4;

  /** The fewest cells of a growth that reach so many unstretched cells out. */
  public static Stretch reaching(double reach, double growth, int fewest) {
    int cells = fewest;
    while (new Stretch(cells, growth).reach() < reach) {
      cells++;
    }
    return new Stretch(cells, growth);
  }

  /** The width of the cell at a depth into the layer, both in unstretched cells. */
  public double width(double depth) {
    double s = growth * Math.max(0, depth);
    return StrictMath.exp(s * s * s / (s * s + ONSET * ONSET) * (1 + s / (2 * DOUBLING)));
  }

  /** The layer's thickness, in unstretched cells. */
  public double reach() {
    double sum = 0;
    for (int cell = 0; cell < cells; cell++) {
      sum += width(cell + 0.5);
    }
    return sum;
  }
}
