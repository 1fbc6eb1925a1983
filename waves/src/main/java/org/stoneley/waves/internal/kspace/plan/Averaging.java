package org.stoneley.waves.internal.kspace.plan;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.earth.internal.GriddedModel;
import org.stoneley.earth.internal.LayeredModel;
import org.stoneley.waves.internal.kspace.basis.Cut;
import org.stoneley.waves.internal.kspace.physics.Medium;
import org.stoneley.waves.internal.kspace.physics.Volume;
import org.stoneley.waves.internal.problem.Problem;

/**
 * A model under a low-pass filter, as fine layers would act (Backus 1962). Compressibility is
 * averaged. So is density along a velocity, and its inverse across it.
 */
abstract sealed class Averaging permits LayerAveraging, GridAveraging {
  private final Fluids fluids;
  final Frame frame;

  Averaging(Fluids fluids, Frame frame) {
    this.fluids = fluids;
    this.frame = frame;
  }

  /** For the rank that has these points. */
  static Averaging of(Problem problem, Frame frame, Box own) {
    Fluids fluids = Fluids.of(problem.model());
    return problem.model() instanceof GriddedModel grid
        ? new GridAveraging(fluids, frame, grid, own)
        : new LayerAveraging(fluids, frame, (LayeredModel) problem.model());
  }

  abstract Volume softness();

  /** At the pressures, or else at a velocity. */
  abstract Volume density(@Nullable Axis velocity);

  abstract Volume nonlinearity();

  /**
   * The absorption over the impedance, to which the loss in the compressibility is proportional.
   */
  abstract Volume lossySoftness();

  final Medium medium(PowerLawFit fit, Volume parity) {
    Range range = fluids.density();
    Function<@Nullable Axis, Volume> density =
        velocity ->
            range.ratio() == 1
                ? Volume.uniform(range.least())
                : density(velocity).map(rho -> 1 / range.inverse().widened().clamp(1 / rho));
    Range soft = fluids.softness().widened();
    return new Medium(
        fluids.isUniform()
            ? Volume.uniform(fluids.speed().least())
            : softness().with(density.apply(null), (k, rho) -> 1 / Math.sqrt(soft.clamp(k) * rho)),
        density.apply(null),
        Cut.AXES.stream().map(density).toList(),
        Math.sqrt(range.least() * range.most()),
        fluids.nonlinearity() == 0 ? null : nonlinearity(),
        parity,
        fit.mechanisms() == 0 ? null : fit.loss(lossShare()));
  }

  private Volume lossShare() {
    return lossySoftness()
        .with(
            softness(),
            (loss, softness) -> Math.clamp(loss / (softness * fluids.lossRate()), 0, 1));
  }
}
