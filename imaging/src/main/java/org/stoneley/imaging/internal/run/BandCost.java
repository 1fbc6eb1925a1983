package org.stoneley.imaging.internal.run;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.stoneley.earth.Property;
import org.stoneley.imaging.internal.misfit.ShotMisfit;
import org.stoneley.imaging.internal.model.BoundedLbfgs;
import org.stoneley.imaging.internal.model.GridArrays;
import org.stoneley.imaging.internal.model.GridSmoothing;
import org.stoneley.imaging.internal.model.ModelSpace;
import org.stoneley.imaging.internal.model.TotalVariation;
import org.stoneley.imaging.internal.shots.ShotExecutor;
import org.stoneley.imaging.internal.shots.ShotTask;
import org.stoneley.propagation.internal.signal.Series;

/**
 * What an inversion minimises in one band: the mean misfit of the shots that are used, and any
 * total variation. Each evaluation also runs the held-back shots forward.
 *
 * <p>The preconditioner divides by the illumination, which stands for the diagonal of the Hessian,
 * and smooths. It shapes the path of the search, and not the cost.
 */
final class BandCost implements BoundedLbfgs.Cost {
  /** What is added to the illumination before dividing by it, as a share of its median. */
  static final double DIM = 0.1;

  /**
   * The receivers' side of the Hessian falls with depth as the sources' does, so this is over 1.
   */
  static final double POWER = 1.5;

  private final ShotExecutor executor;
  private final ModelSpace space;
  private final List<ShotMisfit> used;
  private final List<ShotMisfit> heldBack;
  private final GridSmoothing halfSmoothing;
  private final TotalVariation variation;
  private float[] illumination = new float[0];
  private float[] scaling = new float[0];
  private double lastUsed;
  private double lastHeldBack;

  BandCost(
      ShotExecutor executor,
      ModelSpace space,
      List<ShotMisfit> used,
      List<ShotMisfit> heldBack,
      GridSmoothing smoothing,
      TotalVariation variation) {
    this.executor = executor;
    this.space = space;
    this.used = used;
    this.heldBack = heldBack;
    this.variation = variation;
    halfSmoothing =
        new GridSmoothing(
            space.grid(), smoothing.level() / Math.sqrt(2), smoothing.vertical() / Math.sqrt(2));
  }

  /** The first evaluation also finds the illumination, unless it has been given. */
  @Override
  public BoundedLbfgs.Point at(float[] x) {
    List<Property> parameters = space.parameters();
    boolean first = illumination.length == 0;
    List<ShotTask<ShotSums>> tasks = new ArrayList<>();
    for (ShotMisfit misfit : used) {
      tasks.add(
          waves -> ShotSums.of(waves.gradient(misfit.shot().shot(), misfit), parameters, first));
    }
    heldBack.forEach(misfit -> tasks.add(valueOf(misfit)));
    ShotSums[] sums = {ShotSums.ZERO, ShotSums.ZERO};
    executor.run(
        space.model(x),
        tasks,
        (own, index) ->
            sums[index < used.size() ? 0 : 1] = sums[index < used.size() ? 0 : 1].plus(own));
    lastUsed = sums[0].value() / used.size();
    lastHeldBack = sums[1].value() / Math.max(1, heldBack.size());
    float[] values = space.joined(property -> space.values(x, property));
    if (first) {
      illuminate(GridArrays.times(values, GridArrays.times(values, sums[0].illumination())));
    }
    float[] slopes = GridArrays.of(x.length, n -> sums[0].gradient()[n] * values[n] / used.size());
    float[] gradient =
        space.joined(property -> {
          float[] part = GridArrays.times(space.part(slopes, property), space.free());
          var _ = variation.of(space.part(values, property), part);
          return part;
        });
    return new BoundedLbfgs.Point(x, lastUsed + penalty(x), gradient);
  }

  /** The part of the cost that is no misfit. */
  double penalty(float[] x) {
    return space.parameters().stream()
        .mapToDouble(
            property -> variation.of(space.values(x, property), new float[space.grid().size()]))
        .sum();
  }

  static ShotTask<ShotSums> valueOf(ShotMisfit misfit) {
    return waves -> ShotSums.of(misfit.value(waves.forward(misfit.shot().shot()).toArray()));
  }

  /** The mean misfit of the used shots in the last evaluation. */
  double used() {
    return lastUsed;
  }

  /** That of the held-back shots, if there are any. */
  Optional<Double> heldBack() {
    return heldBack.isEmpty() ? Optional.empty() : Optional.of(lastHeldBack);
  }

  /** For a relative change of each unknown. */
  float[] illumination() {
    return illumination;
  }

  void illuminate(float[] values) {
    illumination = values;
    ToDoubleFunction<Property> median =
        property -> GridArrays.median(space.part(values, property), space.free());
    double brightest = space.parameters().stream().mapToDouble(median).max().orElseThrow();
    scaling =
        space.joined(property -> {
          float[] own = space.part(values, property);
          // Where waves reach under half of the samples, the median says nothing.
          double typical = Math.max(median.applyAsDouble(property), 1e-6 * Series.peak(own));
          double share = brightest > 0 ? Math.max(1e-3, typical / brightest) : 1;
          return GridArrays.of(
              own.length,
              n ->
                  typical == 0
                      ? 0
                      : space.free()[n]
                          / Math.sqrt(share * StrictMath.pow(own[n] / typical + DIM, POWER)));
        });
  }

  @Override
  public float[] project(float[] x) {
    return space.project(x);
  }

  @Override
  public float[] precondition(float[] gradient) {
    float[] scaled = GridArrays.times(scaling, gradient);
    return GridArrays.times(
        scaling,
        space.joined(
            property -> halfSmoothing.apply(halfSmoothing.apply(space.part(scaled, property)))));
  }
}
