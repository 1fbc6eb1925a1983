package org.stoneley.waves.internal.fd.plan;

import java.util.OptionalInt;
import org.stoneley.waves.internal.fd.grid.Stretch;
import org.stoneley.waves.internal.fd.physics.AbsorbingLayers;
import org.stoneley.waves.internal.method.Accuracy;

/** Sizes the absorbing layers for one spacing. */
sealed interface Absorption permits PmlDesign, SupergridDesign {
  static Absorption of(Survey survey, Accuracy accuracy, double spacing) {
    OptionalInt fixed =
        accuracy.absorbingPoints().stream()
            .map(cells -> Math.max(3, (int) Math.round(cells * accuracy.refinement().factor())))
            .findFirst();
    double target = Math.min(accuracy.tolerance(), 0.1) * accuracy.refinement().errorScale();
    return survey.form() == Form.CONSTANT_DENSITY
        ? new PmlDesign(survey, fixed, target, spacing)
        : new SupergridDesign(survey, fixed, target, spacing, accuracy.refinement().factor());
  }

  /** The fewest cells of a layer across an axis. */
  int cells(int axis);

  /** The misfit that the layers are expected to cost. */
  double error();

  /** A layer of so many cells of a size. */
  AbsorbingLayers.Side side(int axis, boolean high, int cells, double cell);

  /** How a layer stretches the grid. */
  Stretch stretch(AbsorbingLayers.Side side);

  /** See {@link AbsorbingLayers#frequency}. */
  double frequency();

  /** The cost of a point in a layer beyond that of any point, as a share of it. */
  double extraCost();
}
