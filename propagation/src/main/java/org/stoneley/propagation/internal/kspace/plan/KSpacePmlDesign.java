package org.stoneley.propagation.internal.kspace.plan;

import java.util.stream.IntStream;
import org.stoneley.base.Bounds;
import org.stoneley.propagation.internal.kspace.basis.GridPartition;
import org.stoneley.propagation.internal.method.Accuracy;
import org.stoneley.propagation.internal.method.Planning;
import org.stoneley.propagation.internal.problem.AcquisitionExtent;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.propagation.internal.problem.UndampedRegion;

/**
 * Sizes the absorbing layers of each axis.
 *
 * <p>A wave that crosses both layers of an axis, as it must to come round the period, is left with
 * exp(-strength cos θ). So the most grazing path sets the strength. The grid reflects where damping
 * grows fast from cell to cell, and that sets the thickness.
 */
final class KSpacePmlDesign {
  private static final int POWER = 3;
  private static final int THINNEST = 6;
  private static final int THICKEST = 48;

  /** The share of the misfit for each of two errors: what comes round, and what is reflected. */
  private static final double SHARE = 1.0 / 8;

  /** The reflection, times the cube of the thickness in cells, over the strength. */
  static final double REFLECTION = 0.1;

  /** The share of a sinc's reach that must stay clear of the layers. */
  private static final double CLEAR = 0.6;

  private final KSpaceSpectrum spectrum;
  private final double spacing;
  private final double target;
  private final int[] margins = new int[3];
  private final int[] cells = new int[3];

  /** For points that reach so many cells, most of which must stay clear of the layers. */
  KSpacePmlDesign(KSpaceSpectrum spectrum, Accuracy accuracy, double spacing, double reach) {
    this.spectrum = spectrum;
    this.spacing = spacing;
    target = SHARE * Math.min(accuracy.target(), Planning.LOOSEST_TARGET);
    Problem problem = spectrum.problem;
    Bounds points =
        problem.receivers().stream()
            .map(receiver -> new Bounds(receiver.position(), receiver.position()))
            .reduce(spectrum.scales.extent().from(), Bounds::and);
    AcquisitionExtent among = new AcquisitionExtent(problem.domain(), points, points);
    double wavelength =
        2 * Math.PI * spectrum.fluids.speed().most() / spectrum.scales.band().rms(w -> w);
    Bounds box = problem.domain().bounds();
    Bounds wide = UndampedRegion.of(problem, wavelength * accuracy.refinement().factor());
    for (int a = 0; a < 3; a++) {
      cells[a] =
          accuracy.absorbingPoints().isEmpty()
              ? THINNEST
              : (int)
                  Math.max(
                      1,
                      Math.round(
                          accuracy.absorbingPoints().getAsInt() * accuracy.refinement().factor()));
      while (accuracy.absorbingPoints().isEmpty()
          && cells[a] < THICKEST
          && reflectionMisfit(a, cells[a]) > target) {
        cells[a]++;
      }
      double room = among.gap(a) / 2 / spacing;
      margins[a] =
          (int) Math.ceil(Math.max(0, Math.max(CLEAR * reach, reach + 1 - cells[a]) - room));
      double beyond =
          Math.max(box.low().get(a) - wide.low().get(a), wide.high().get(a) - box.high().get(a));
      margins[a] = Math.max(margins[a], (int) Math.ceil(beyond / spacing - 1e-9));
    }
  }

  /** The cells that are needed beyond each side of the domain. */
  int[] beyond() {
    return IntStream.range(0, 3).map(a -> margins[a] + cells[a]).toArray();
  }

  /** The layers take all that the frame has beyond the margin. */
  double thickness(GridExtent frame, int axis) {
    return frame.outside(axis) - margins[axis];
  }

  double error(GridExtent frame) {
    return StrictMath.hypot(
        target,
        IntStream.range(0, 3)
            .mapToDouble(a -> reflectionMisfit(a, thickness(frame, a)))
            .max()
            .orElseThrow());
  }

  private double reflectionMisfit(int axis, double thickness) {
    double spread = Math.sqrt(spectrum.fluids.speed().ratio());
    return Math.min(
        1, REFLECTION * strength(axis, thickness) * spread / StrictMath.pow(thickness, 3));
  }

  private double strength(int axis, double thickness) {
    double furthest = spectrum.fluids.speed().most() * spectrum.scales.travelTime();
    return -StrictMath.log(target / 2)
        / spectrum.scales.extent().grazing(axis, thickness * spacing, furthest);
  }

  KSpaceDecisions.Period period(GridExtent frame, int axis, double step) {
    int n = frame.box().size(GridPartition.AXES.get(axis));
    double thickness = thickness(frame, axis);
    double courant = spectrum.fluids.speed().most() * step / spacing;
    double most = courant * strength(axis, thickness) * (POWER + 1) / (2 * thickness);
    return new KSpaceDecisions.Period(n, thickness, most, POWER);
  }
}
