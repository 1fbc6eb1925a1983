package org.stoneley.propagation.internal.fd.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.stoneley.base.Bounds;
import org.stoneley.compute.internal.Backend;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.internal.fd.grid.FdGridDesign;
import org.stoneley.propagation.internal.fd.grid.Slab;
import org.stoneley.propagation.internal.fd.grid.Slab.End;
import org.stoneley.propagation.internal.fd.grid.Stencil;
import org.stoneley.propagation.internal.fd.grid.Stretch;
import org.stoneley.propagation.internal.fd.medium.Layering;
import org.stoneley.propagation.internal.fd.physics.FdAbsorbingLayers;
import org.stoneley.propagation.internal.method.Accuracy;
import org.stoneley.propagation.internal.method.Planning;
import org.stoneley.propagation.internal.signal.Kaiser;

/** Lays out a finite-difference grid: cells over the box, and absorbing layers around it. */
final class GridLayout {
  /** A fast slab's cells stay near the others' size, because slow waves leak into it. */
  private static final double LARGEST_STRETCH = 1.4;

  /** What an immersed seabed and tilted cells add to the cost of a point, as shares of it. */
  private static final double SEABED_COST = 1;

  private static final double TILT_COST = 0.5;

  /** The cost of a point in 2D, over that in 3D. */
  private static final double PLANAR_COST = 0.5;

  /** Fewer cells across a slab cannot place a source or a receiver in it well. */
  private static final int FEWEST_AROUND_A_POINT = 5;

  /**
   * The share of the band's highest wavenumber up to which closures and interpolators are fitted.
   */
  private static final double FITTED_BAND = 0.9;

  /**
   * How many times thinner cells may be made, to get {@link #FEWEST_AROUND_A_POINT} into a slab.
   */
  private static final double MOST_THINNING = 2.5;

  /** A refined slab gets no further cell for a fraction of one that is under this. */
  private static final double SPARED_CELL = 0.2;

  /**
   * The share of their width that graded cells regain before an absorbing layer starts. A layer
   * among narrower ones would grow at both rates, right beside the source, and no finer pass would
   * do much better.
   */
  private static final double UNGRADED = 0.88;

  private final FdAnalysis analysis;
  private final FdResolution resolution;
  private final FdAbsorbingDesign absorption;
  private final double wavenumber;
  private final Kaiser sinc;
  private final Bounds points;

  /** The domain, and the places beyond it from which a dipping layer reflects into it. */
  private final Bounds box;

  private final double largestStretch;

  private final double factor;
  private final List<FdAbsorbingLayers.Side> sides = new ArrayList<>();
  private final List<List<Slab>> slabs = new ArrayList<>();

  GridLayout(
      FdAnalysis analysis,
      FdResolution resolution,
      FdAbsorbingDesign absorption,
      Accuracy accuracy) {
    this.analysis = analysis;
    this.resolution = resolution;
    this.absorption = absorption;
    double edge =
        resolution.wavenumber(
            analysis
                .scales()
                .band()
                .upperEdge(Math.min(Planning.LOOSEST_TARGET, accuracy.target())));
    wavenumber = Math.min(edge, Math.PI);
    sinc = Kaiser.forBand(wavenumber, Math.min(accuracy.target(), Planning.LOOSEST_TARGET) / 20);

    factor = accuracy.refinement().factor();
    points = analysis.scales().extent().from().and(analysis.scales().extent().to());
    box = analysis.reflecting(factor);
    largestStretch = accuracy.spacing().isPresent() ? 1 : LARGEST_STRETCH;
    slabs.add(List.of(even(0)));
    double h = resolution.spacing();
    slabs.add(List.of(domain().is2D() ? Slab.open(-h / 2, h, 1) : even(1)));
    boolean plain = !domain().freeTop() && resolution.layering().breaks().isEmpty();
    slabs.add(plain ? List.of(even(2)) : vertical());
  }

  /** The height of a slab's cells in spacings, unless the spacing is given. */
  static double height(FdAnalysis analysis, Layering layering, int slab) {
    return Math.min(
        LARGEST_STRETCH, layering.slabs().get(slab).slowest() / analysis.materialRange().slowest());
  }

  private Domain domain() {
    return analysis.problem().domain();
  }

  /**
   * Where the absorbing layer starts: outside the box, clear of every point's weights, and past any
   * grading.
   */
  private double edge(int axis, boolean high, double spacing) {
    // A check's supergrid starts no further out than the run's, or distance would weaken
    // its reflection.
    double share = analysis.form() == Form.CONSTANT_DENSITY ? 1 : Math.min(1, factor);
    double margin = (sinc.radius() - 1) * spacing * share;
    double side = (high ? box.high() : box.low()).get(axis);
    double graded = resolution.grading().get(axis).end(high, UNGRADED).orElse(side);
    return high
        ? Math.max(
            coordinate(axis, Math.max(side, graded)),
            coordinate(axis, points.high().get(axis)) + margin)
        : Math.min(
            coordinate(axis, Math.min(side, graded)),
            coordinate(axis, points.low().get(axis)) - margin);
  }

  private double coordinate(int axis, double place) {
    return resolution.grading().get(axis).coordinate(place);
  }

  private Slab even(int axis) {
    double h = resolution.spacing();
    double low = edge(axis, false, h);
    double high = edge(axis, true, h);
    int layer = absorption.cells(axis);
    int cells = cells(high - low, h) + 2 * layer;
    if (axis == 0) {
      // Rows fill whole vectors. The spare cells widen the box: in the layers they could make a
      // check absorb better than the run that it checks, which would hide that run's reflections.
      cells += Math.floorMod(-cells, Backend.ALIGNMENT);
    }
    sides.add(absorption.side(axis, false, layer, h));
    sides.add(absorption.side(axis, true, layer, h));
    return Slab.open((low + high - cells * h) / 2, h, cells);
  }

  private List<Slab> vertical() {
    Layering layering = resolution.layering();
    int layer = absorption.cells(2);
    End top = !domain().freeTop() ? End.OPEN : analysis.hasSolidTop() ? End.CLOSED : End.MIRROR;
    List<Slab> stack = new ArrayList<>();
    double start = coordinate(2, domain().low().z());
    for (int b = 0; b < layering.slabs().size(); b++) {

      double h = resolution.spacing() * Math.min(height(analysis, layering, b), largestStretch);
      End low = b == 0 ? top : End.CLOSED;
      if (b == layering.breaks().size()) {
        int inner = Math.max(cells(edge(2, true, h) - start, h) + 1, clearance());
        stack.add(new Slab(start, h, inner + layer, low, End.OPEN));
        sides.add(absorption.side(2, true, layer, h));
        break;
      }
      double end = coordinate(2, layering.breaks().get(b));
      if (low == End.OPEN) {
        int inner = Math.max(cells(end - edge(2, false, h), h) + 1, clearance());
        stack.add(Slab.endingAt(end, h, inner + layer, resolution.order()));
        sides.add(absorption.side(2, false, layer, h));
      } else {
        double above = b == 0 ? domain().low().z() : layering.breaks().get(b - 1);
        stack.add(
            Slab.filling(
                start,
                end - start,
                cellsAcross(end - start, h, above, layering.breaks().get(b), low),
                low,
                resolution.order()));
      }
      start = end;
    }
    return stack;
  }

  /**
   * The cells of a closed slab. They are those of the first plan, refined: a count that only
   * rounded up could be the same in a run and its check.
   */
  private int cellsAcross(double thickness, double spacing, double top, double bottom, End low) {
    double first = Math.min(spacing * factor, toBend(top, bottom));
    int cells = Slab.cellsAcross(thickness, first, low, resolution.order());
    if (points.low().z() <= bottom && points.high().z() >= top) {
      cells =
          Math.max(
              cells, Math.min(FEWEST_AROUND_A_POINT, (int) (MOST_THINNING * thickness / first)));
    }
    double refined = cells * factor;
    return Math.max(
        low == End.CLOSED ? 2 : 1,
        (int)
            (factor < 1
                ? Math.min(Math.rint(refined), cells - 1)
                : Math.ceil(refined - SPARED_CELL)));
  }

  /**
   * The widest spacing that lets any plate around a slab bend, in the check too. Fewer cells lock.
   */
  private double toBend(double top, double bottom) {
    return analysis.plates().stream()
        .filter(plate -> plate.top() <= top && bottom <= plate.bottom())
        .mapToDouble(plate -> plate.thickness() / (resolution.order() == 4 ? 5 : 4))
        .min()
        .orElse(Double.POSITIVE_INFINITY);
  }

  /** The cells that keep an absorbing layer off a closure or a mirror's images. */
  private int clearance() {
    return Math.max(7, resolution.order() / 2);
  }

  private static int cells(double length, double spacing) {
    // Capped, so that an absurd request reaches the planner's check without overflowing.
    return (int) Math.min(1e9, Math.ceil(length / spacing - 1e-9));
  }

  int cells(int axis) {
    return (int) Math.min(2_000_000_000L, slabs.get(axis).stream().mapToLong(Slab::cells).sum());
  }

  double points() {
    return (double) cells(0) * cells(1) * cells(2);
  }

  List<Slab> slabs(int axis) {
    return slabs.get(axis);
  }

  FdAbsorbingLayers absorbing() {
    return new FdAbsorbingLayers(List.copyOf(sides), absorption.frequency());
  }

  FdGridDesign design() {
    Stencil first =
        analysis.form() == Form.CONSTANT_DENSITY
            ? resolution.stencil().firstDerivativeWithin()
            : resolution.stencil();
    double fitted = FITTED_BAND * wavenumber;
    List<FdGridDesign.Line> axes =
        IntStream.range(0, 3)
            .mapToObj(a ->
                new FdGridDesign.Line(
                    slabs.get(a), resolution.grading().get(a), stretch(a, false), stretch(a, true)))
            .toList();
    return new FdGridDesign(axes, resolution.spacing(), first.coefficients(), sinc, fitted);
  }

  private Stretch stretch(int axis, boolean high) {
    return sides.stream()
        .filter(side -> side.axis() == axis && side.high() == high)
        .map(absorption::stretch)
        .findFirst()
        .orElse(Stretch.NONE);
  }

  /** The nanoseconds of one core for a step. */
  double cost(int mechanisms) {
    double layers =
        sides.stream().mapToDouble(side -> (double) side.cells() / cells(side.axis())).sum();
    double point = analysis.form().cost(resolution.order(), mechanisms);
    double plain = analysis.form().cost(resolution.order(), 0);
    double more =
        (analysis.hasSlopingSeabed() ? SEABED_COST : 0)
            + (resolution.layering().isTilted() ? TILT_COST : 0);
    double share = domain().is2D() ? PLANAR_COST : 1;
    return share * points() * (point * (1 + more) + plain * absorption.extraCost() * layers);
  }
}
