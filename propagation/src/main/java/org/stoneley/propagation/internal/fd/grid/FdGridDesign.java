package org.stoneley.propagation.internal.fd.grid;

import java.util.ArrayList;
import java.util.List;
import org.stoneley.propagation.internal.signal.Kaiser;

/**
 * The planner's description of a finite-difference grid, as plain values from which a {@link
 * FdGrid} is laid out.
 *
 * @param spacing along x and y, in metres
 * @param firstDerivative the coefficients of the staggered first derivative
 * @param wavenumber up to which closures and interpolators are fitted, in radians a cell
 */
public record FdGridDesign(
    List<Line> axes, double spacing, List<Double> firstDerivative, Kaiser sinc, double wavenumber) {
  /** The cells along one axis, their grading, and their stretch at its two ends. */
  public record Line(List<Slab> slabs, SourceGrading grading, Stretch low, Stretch high) {}

  /** Fits the closures, which takes a moment. */
  public FdGrid grid() {
    Stencil first = Stencil.of(Stencil.Kind.FIRST, firstDerivative);
    List<FdAxis> laid = new ArrayList<>();
    List<Mapping> mappings = new ArrayList<>();
    for (Line line : axes) {
      laid.add(new FdAxis(line.slabs, first, wavenumber));
      mappings.add(new Mapping(laid.getLast(), line.grading, line.low, line.high));
    }
    return new FdGrid(List.copyOf(laid), List.copyOf(mappings), spacing, first, sinc, wavenumber);
  }
}
