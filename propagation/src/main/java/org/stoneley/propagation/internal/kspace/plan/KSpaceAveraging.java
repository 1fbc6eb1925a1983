package org.stoneley.propagation.internal.kspace.plan;

import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.earth.internal.GriddedModel;
import org.stoneley.earth.internal.LayeredModel;
import org.stoneley.propagation.internal.kspace.basis.GridPartition;
import org.stoneley.propagation.internal.kspace.physics.GridValues;
import org.stoneley.propagation.internal.kspace.physics.KSpaceMedium;
import org.stoneley.propagation.internal.problem.Problem;

/**
 * Averages a model onto the k-space grid through a low-pass filter, as fine layers would act
 * (Backus 1962). Compressibility is averaged. So is density along a velocity, and its inverse
 * across it.
 */
abstract sealed class KSpaceAveraging permits LayerAveraging, GridAveraging {
  private final KSpaceMaterialRange fluids;
  final GridExtent frame;

  KSpaceAveraging(KSpaceMaterialRange fluids, GridExtent frame) {
    this.fluids = fluids;
    this.frame = frame;
  }

  /** For the rank that has these points. */
  static KSpaceAveraging of(Problem problem, GridExtent frame, Box own) {
    KSpaceMaterialRange fluids = KSpaceMaterialRange.of(problem);
    return problem.model() instanceof GriddedModel grid
        ? new GridAveraging(fluids, frame, grid, own)
        : new LayerAveraging(fluids, frame, (LayeredModel) problem.model());
  }

  abstract GridValues compressibility();

  /** At the pressures, or else at a velocity. */
  abstract GridValues density(@Nullable Axis velocity);

  abstract GridValues nonlinearity();

  /**
   * The absorption over the impedance, to which the loss in the compressibility is proportional.
   */
  abstract GridValues lossyCompressibility();

  /** A model that may change is stored as a volume, whatever this one varies on. */
  final KSpaceMedium medium(PowerLawFit fit, GridValues parity, boolean mayChange) {
    UnaryOperator<GridValues> stored = values -> mayChange ? values.asVolume() : values;
    PropertyRange range = fluids.density();
    Function<@Nullable Axis, GridValues> density =
        velocity ->
            range.ratio() == 1
                ? GridValues.uniform(range.least())
                : stored
                    .apply(density(velocity))
                    .map(rho -> 1 / range.inverse().widened().clamp(1 / rho));
    PropertyRange soft = fluids.compressibility().widened();
    return new KSpaceMedium(
        fluids.isUniform()
            ? GridValues.uniform(fluids.speed().least())
            : stored
                .apply(compressibility())
                .with(density.apply(null), (k, rho) -> 1 / Math.sqrt(soft.clamp(k) * rho)),
        density.apply(null),
        GridPartition.AXES.stream().map(density).toList(),
        Math.sqrt(range.least() * range.most()),
        fluids.nonlinearity() == 0 ? null : stored.apply(nonlinearity()),
        parity,
        fit.mechanisms() == 0 ? null : fit.loss(stored.apply(lossShare())));
  }

  private GridValues lossShare() {
    return lossyCompressibility()
        .with(
            compressibility(),
            (loss, compressibility) ->
                Math.clamp(loss / (compressibility * fluids.lossRate()), 0, 1));
  }
}
