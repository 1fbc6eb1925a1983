package org.stoneley.propagation.internal.fd.plan;

import java.util.List;
import java.util.function.IntToDoubleFunction;
import org.stoneley.propagation.internal.fd.grid.FdGrid;
import org.stoneley.propagation.internal.fd.grid.Slab;
import org.stoneley.propagation.internal.fd.grid.SourceGrading;
import org.stoneley.propagation.internal.fd.grid.Stencil;
import org.stoneley.propagation.internal.fd.medium.FdMaterialRange;
import org.stoneley.propagation.internal.fd.medium.Layering;

/**
 * The CFL limit of leapfrog steps, {@code dt ≤ 2 / ω}, where ω is the highest angular frequency of
 * the discrete operator in any slab of the grid.
 */
final class FdCflLimit {
  /**
   * What an immersed seabed adds to the highest frequency's square, over the square of the
   * stencil's largest wavenumber: times the fastest speed's square, and times that across the
   * seabed.
   */
  static final double SEABED_TAILS = 1.3;

  static final double SEABED_COUPLING = 5.5;

  /** An estimate of the largest wavenumber of a slab with an SBP closure, in radians a cell. */
  private static final double CLOSURE_WAVENUMBER = 3.6;

  /** The cells beyond which a closure's fastest modes have died away. */
  private static final int CLOSURE_REACH = 16;

  /** How far those modes must stay under the interior's, so that the two do not couple. */
  private static final double WELL_UNDER = 0.85;

  private FdCflLimit() {}

  /**
   * The largest vertical wavenumber that counts at a slab's fastest speed. A closure's is higher
   * than the stencil's own, but in 2D that of the deepest slab counts only at the speed of the
   * ground near it.
   */
  static double verticalWavenumber(FdResolution resolution, FdGrid grid, int b) {
    double closure = grid.axis(2).largestWavenumber(b);
    Layering layering = resolution.layering();
    if (!grid.is2D() || b == 0 || b < layering.breaks().size()) {
      return closure;
    }
    double cell = grid.axis(2).slabs().get(b).spacing();
    double interior = grid.stencil().largestWavenumber() / cell;
    double top = layering.breaks().getLast();
    double near =
        resolution
            .analysis()
            .structure()
            .materials()
            .between(top, top + CLOSURE_REACH * cell, layering.spacing())
            .fastest();
    // A grid may have no sample so near.
    double share = near > 0 ? near / (WELL_UNDER * layering.slabs().get(b).fastest()) : 1;
    return Math.min(closure, Math.max(interior, share * closure));
  }

  /** An estimate that needs no closure, for comparing layouts. */
  static double roughLimit(FdResolution resolution, List<Slab> slabs) {
    double largest = resolution.stencil().largestWavenumber();
    return limit(
        resolution,
        b -> {
          Slab slab = slabs.get(b);
          boolean closed = slab.low() == Slab.End.CLOSED || slab.high() == Slab.End.CLOSED;
          return (closed ? CLOSURE_WAVENUMBER : largest) / slab.spacing();
        });
  }

  /** The limit without attenuation, given the largest vertical wavenumber of each slab. */
  static double limit(FdResolution resolution, IntToDoubleFunction vertical) {
    Layering layering = resolution.layering();
    Stencil stencil = resolution.stencil();
    List<SourceGrading> grading = resolution.grading();
    double narrowest = Math.min(narrowest(grading.get(0)), narrowest(grading.get(1)));
    double lateral = stencil.largestWavenumber() / resolution.spacing() / narrowest;
    double tail = 0;
    for (int m = 1; m < stencil.radius(); m++) {
      tail += Math.abs(stencil.coefficient(m)) / resolution.spacing() / narrowest;
    }
    int axes = resolution.analysis().problem().domain().axes().size();
    double highest = 0;
    for (int b = 0; b < layering.slabs().size(); b++) {
      // Across an averaged jump, the stencil's tail couples light faces to stiff centres.
      FdMaterialRange slab = layering.slabs().get(b);
      double coupling = axes * tail * tail * (slab.heaviest() / slab.lightest() - 1);
      List<Double> breaks = layering.breaks();
      double z =
          vertical.applyAsDouble(b)
              / grading
                  .get(2)
                  .narrowest(
                      b == 0 ? Double.NEGATIVE_INFINITY : breaks.get(b - 1),
                      b == breaks.size() ? Double.POSITIVE_INFINITY : breaks.get(b));
      double wavenumber = Math.sqrt((axes - 1) * lateral * lateral + z * z + coupling);
      double speed = layering.speedLimit(b);
      double seabed =
          resolution.analysis().hasSlopingSeabed()
              ? lateral
                  * Math.sqrt(
                      SEABED_TAILS * speed * speed
                          + SEABED_COUPLING * slab.acrossSeabed() * slab.acrossSeabed())
              : 0;
      highest = Math.max(highest, StrictMath.hypot(speed * wavenumber, seabed));
    }
    return 2 / highest;
  }

  private static double narrowest(SourceGrading grading) {
    return grading.narrowest(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
  }
}
