package org.stoneley.propagation.internal.fd.grid;

import java.util.Arrays;

/**
 * The coordinate mapping of one axis of a finite-difference grid: where its points truly lie. A
 * {@link FdAxis} counts in a coordinate in which they are even. A {@link Stretch} spreads them at
 * its ends, and a {@link SourceGrading} crowds them near sources.
 */
public final class Mapping {
  private final FdAxis axis;
  private final SourceGrading grading;
  private final Stretch low;
  private final Stretch high;

  /** The places of faces and centres in turn: in the axis's coordinate, and stretched. */
  private final double[] even;

  private final double[] stretched;
  private final double[] widths;

  public Mapping(FdAxis axis, SourceGrading grading, Stretch low, Stretch high) {
    this.grading = grading;
    this.axis = axis;
    this.low = low;
    this.high = high;
    even = new double[2 * axis.cells() + 1];
    Arrays.setAll(even, s -> axis.position(s % 2 == 0, s / 2));
    stretched = even.clone();
    for (int s = 2 * low.cells() - 1; s >= 0; s--) {
      stretched[s] = stretched[s + 1] - (even[s + 1] - even[s]) * widthAt(s / 2.0 + 0.25);
    }
    for (int s = even.length - 2 * high.cells(); s < even.length; s++) {
      stretched[s] = stretched[s - 1] + (even[s] - even[s - 1]) * widthAt(s / 2.0 - 0.25);
    }
    widths = new double[even.length];
    Arrays.setAll(widths, s -> widthAt(s / 2.0) * grading.width(grading.place(stretched[s])));
  }

  public boolean isIdentity() {
    return isUnstretched() && grading.foci().isEmpty();
  }

  /** The same as {@link #width}, at a true place inside the box. */
  public double widthNear(double place) {
    return grading.width(place);
  }

  private boolean isUnstretched() {
    return low.cells() + high.cells() == 0;
  }

  /** A cell's true width over its width in the axis's coordinate. */
  public double width(boolean face, int index) {
    return widths[2 * index + (face ? 0 : 1)];
  }

  /** How many e-folds of growth a point lies inside a layer. */
  public double depth(boolean face, int index) {
    double place = index + (face ? 0 : 0.5);
    return low.growth() * Math.max(0, low.cells() - place)
        + high.growth() * Math.max(0, place - axis.cells() + high.cells());
  }

  /** The growth of the layer that is nearer to an index. */
  public double growth(int index) {
    return (index < low.cells() ? low : high).growth();
  }

  /** The true place of a coordinate. */
  public double place(double coordinate) {
    return grading.place(isUnstretched() ? coordinate : interpolate(even, stretched, coordinate));
  }

  /** The coordinate of a true place. */
  public double coordinate(double place) {
    double graded = grading.coordinate(place);
    return isUnstretched() ? graded : interpolate(stretched, even, graded);
  }

  private double widthAt(double place) {
    return low.width(low.cells() - place) * high.width(place - axis.cells() + high.cells());
  }

  private static double interpolate(double[] from, double[] to, double value) {
    int found = Arrays.binarySearch(from, value);
    int s = Math.clamp(found >= 0 ? found : -found - 2, 0, from.length - 2);
    // Where nothing is stretched, a place on an interface must stay exactly on it.
    return to[s] == from[s] && to[s + 1] == from[s + 1]
        ? value
        : to[s] + (value - from[s]) * ((to[s + 1] - to[s]) / (from[s + 1] - from[s]));
  }
}
