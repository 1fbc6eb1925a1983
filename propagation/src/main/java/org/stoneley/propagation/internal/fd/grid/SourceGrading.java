package org.stoneley.propagation.internal.fd.grid;

import java.util.List;
import java.util.OptionalDouble;
import java.util.function.DoubleFunction;
import java.util.stream.Stream;
import org.apache.commons.math3.analysis.solvers.BrentSolver;
import org.apache.commons.math3.util.FastMath;

/**
 * A smooth crowding of an axis's points around sources that have a receiver close by. The field of
 * a point needs several cells between the two, and this gives them for a few dozen more points.
 *
 * <p>Points are even in a coordinate whose slope is {@code 1 + Σ (w² + u²)^-½ - (1 + u²)^-½}, where
 * u is the distance from a focus over {@code length}. So cells are w times as wide at the focus,
 * and grow in proportion to the distance from it.
 */
public record SourceGrading(double length, List<Focus> foci) {
  public static final SourceGrading NONE = new SourceGrading(1, List.of());

  private static final int STEPS_A_LENGTH = 16;

  /** A place, and the share of their width that it leaves the cells there. */
  public record Focus(double place, double width) {}

  /** With one more focus, unless the cells there are already so narrow. */
  public SourceGrading narrowed(double place, double width) {
    double missing = 1 / width - 1 / width(place);
    return missing < 0.05 / width
        ? this
        : new SourceGrading(
            length,
            Stream.concat(foci.stream(), Stream.of(new Focus(place, 1 / (1 + missing)))).toList());
  }

  /**
   * The same with the focus's image in a mirror. Cells that still grew at the mirror would meet
   * their images in a kink, which costs an error of first order.
   */
  public SourceGrading narrowed(double place, double width, double mirror) {
    if (narrowed(place, width).equals(this)) {
      return this;
    }
    DoubleFunction<SourceGrading> pair =
        each ->
            new SourceGrading(
                length,
                Stream.concat(
                        foci.stream(),
                        Stream.of(new Focus(place, each), new Focus(2 * mirror - place, each)))
                    .toList());
    return pair.apply(
        new BrentSolver(1e-9 * width)
            .solve(200, each -> pair.apply(each).width(place) - width, width / 2, 1));
  }

  public double coordinate(double place) {
    double coordinate = place;
    for (Focus focus : foci) {
      double u = (place - focus.place) / length;
      coordinate += length * (FastMath.asinh(u / focus.width) - FastMath.asinh(u));
    }
    return coordinate;
  }

  /** The inverse of {@link #coordinate}. */
  public double place(double coordinate) {
    if (foci.isEmpty()) {
      return coordinate;
    }
    double reach =
        length * (1 - foci.stream().mapToDouble(focus -> StrictMath.log(focus.width)).sum());
    return new BrentSolver(1e-15, 1e-9 * length)
        .solve(200, x -> coordinate(x) - coordinate, coordinate - reach, coordinate + reach);
  }

  /** A cell's true width at a place, over its width in the coordinate. */
  public double width(double place) {
    double slope = 1;
    for (Focus focus : foci) {
      double u = (place - focus.place) / length;
      slope += 1 / StrictMath.hypot(focus.width, u) - 1 / StrictMath.hypot(1, u);
    }
    return 1 / slope;
  }

  /** The place beyond all foci, on the low or the high side, at which cells regain a width. */
  public OptionalDouble end(boolean high, double regained) {
    double sign = high ? 1 : -1;
    return foci.stream()
        .filter(focus -> width(focus.place) < regained)
        .mapToDouble(focus -> {
          double place = focus.place;
          while (width(place) < regained) {
            place += sign * length / STEPS_A_LENGTH;
          }
          return place;
        })
        .reduce(high ? Math::max : Math::min);
  }

  /** The least width between two places. */
  public double narrowest(double from, double to) {
    return foci.stream()
        .mapToDouble(focus -> width(Math.clamp(focus.place, from, to)))
        .min()
        .orElse(1);
  }
}
