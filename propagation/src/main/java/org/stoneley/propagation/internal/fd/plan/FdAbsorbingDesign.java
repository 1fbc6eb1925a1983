package org.stoneley.propagation.internal.fd.plan;

import java.util.OptionalInt;
import org.stoneley.propagation.internal.fd.grid.Stretch;
import org.stoneley.propagation.internal.fd.physics.FdAbsorbingLayers;
import org.stoneley.propagation.internal.method.Accuracy;
import org.stoneley.propagation.internal.method.Planning;

/**
 * Sizes the absorbing layers of a finite-difference grid of one spacing: a PML for a fluid of one
 * density, and else a supergrid layer.
 */
sealed interface FdAbsorbingDesign permits FdPmlDesign, FdSupergridDesign {
  static FdAbsorbingDesign of(FdAnalysis analysis, Accuracy accuracy, double spacing) {
    OptionalInt fixed =
        accuracy.absorbingPoints().stream()
            .map(cells -> Math.max(3, (int) Math.round(cells * accuracy.refinement().factor())))
            .findFirst();
    double target =
        Math.min(accuracy.tolerance(), Planning.LOOSEST_TARGET)
            * accuracy.refinement().errorScale();
    return analysis.form() == Form.CONSTANT_DENSITY
        ? new FdPmlDesign(analysis, fixed, target, spacing)
        : new FdSupergridDesign(analysis, fixed, target, spacing, accuracy.refinement().factor());
  }

  /** The fewest cells of a layer across an axis. */
  int cells(int axis);

  /** The misfit that the layers are expected to cost. */
  double error();

  /** A layer of so many cells of a size. */
  FdAbsorbingLayers.Side side(int axis, boolean high, int cells, double cell);

  /** How a layer stretches the grid. */
  Stretch stretch(FdAbsorbingLayers.Side side);

  /** See {@link FdAbsorbingLayers#frequency}. */
  double frequency();

  /** The cost of a point in a layer beyond that of any point, as a share of it. */
  double extraCost();
}
