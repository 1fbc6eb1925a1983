package org.stoneley.propagation.internal.fd.points;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Vec3;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.internal.fd.grid.FdGrid;
import org.stoneley.propagation.internal.fd.grid.Stagger;
import org.stoneley.propagation.internal.fd.medium.Averager;
import org.stoneley.propagation.internal.fd.medium.SeabedDistance;
import org.stoneley.propagation.internal.fd.physics.FdDiscretization;
import org.stoneley.propagation.internal.fd.physics.FieldComponent;
import org.stoneley.propagation.internal.fd.physics.Occupancy;

/**
 * The interpolation stencils of a source or a receiver beside a seabed or a strong jump that cuts
 * cells, where a plain sinc would straddle the discontinuity.
 */
final class CutInterfaces {
  /** The noise beside a seabed, over the square of the band's radians a cell. */
  private static final double SEABED_NOISE = 0.02;

  /** The same in what is a derivative across it: a fluid's velocity, or a solid's stress. */
  private static final double SLOPE_NOISE = 0.06;

  /** The noise in the cells that a jump cuts, over those radians. */
  private static final double JUMP_NOISE = 0.03;

  /** The share of it that is left some cells away. */
  private static final double FAR_NOISE = 0.1;

  /**
   * The cells on either side of a jump over which averaging rounds off a kink. {@code
   * DippingInterfaceTest} holds receivers on a jump to what this gives.
   */
  private static final double ROUNDED = 0.3;

  private final FdGrid grid;
  private final EarthModel model;
  private final Domain domain;
  private final @Nullable SeabedDistance seabed;
  private final boolean jumps;
  private final Kriging fit;

  CutInterfaces(FdDiscretization discretization, EarthModel model, Domain domain) {
    this.model = model;
    this.domain = domain;
    grid = discretization.grid();
    seabed = discretization.seabed() == null ? null : discretization.seabed().distance();
    jumps = discretization.averager().symmetry() != Averager.Symmetry.ISOTROPIC;
    fit =
        new Kriging(
            grid,
            IntStream.range(0, 3)
                .filter(a -> discretization.averager().varies().contains(FdGrid.AXES.get(a)))
                .boxed()
                .toList());
  }

  /** Whether the fluid has a wavefield of its own. */
  boolean hasSeabed() {
    return seabed != null;
  }

  /**
   * The terms beside a seabed, or nothing away from one.
   *
   * @param weighed whether the field holds the quantity times its side's share
   */
  Optional<List<PointStencil>> atSeabed(
      FieldComponent component, Vec3 at, double scale, boolean weighed) {
    if (seabed == null) {
      return Optional.empty();
    }
    Vec3 on = grid.coordinates(at);
    Box box = fit.around(on);
    SeabedDistance.Area area = seabed.under(box);
    double[][] planes =
        IntStream.range(box.z0(), box.z1())
            .mapToObj(k -> area.plane(component.stagger(), k))
            .toArray(double[][]::new);
    if (Arrays.stream(planes)
        .flatMapToDouble(Arrays::stream)
        .allMatch(d -> Math.abs(d) > Kriging.RADIUS)) {
      return Optional.empty();
    }
    boolean fluid = model.at(at).isFluid();
    Box held = area.box();
    ToDoubleFunction<int[]> intoSolid =
        index ->
            planes[index[2] - box.z0()][
                Math.clamp(index[1] - held.y0(), 0, held.size(Axis.Y) - 1) * held.size(Axis.X)
                    + Math.clamp(index[0] - held.x0(), 0, held.size(Axis.X) - 1)];
    Occupancy own = fluid ? Occupancy.FLUID : Occupancy.SOLID;
    boolean odd = fluid && domain.freeTop() && component.stagger() == Stagger.NORMAL;
    double noise = fluid == component.isVelocity() ? SLOPE_NOISE : SEABED_NOISE;
    // In a narrow wedge the side's tail has to serve.
    return DoubleStream.of(0, -0.5, -1.5, -3)
        .mapToObj(least ->
            fit.terms(
                component,
                on,
                scale,
                new Kriging.Prior(
                    List.of(1.0),
                    index -> {
                      double distance = intoSolid.applyAsDouble(index);
                      return Optional.of(
                              new Kriging.Sample(
                                  weighed ? 1 / own.share(distance) : 1,
                                  List.of(1.0),
                                  noise * fit.wavenumber() * fit.wavenumber()))
                          .filter(_ -> (fluid ? -distance : distance) >= least);
                    },
                    odd)))
        .flatMap(Optional::stream)
        .findFirst();
  }

  /**
   * The terms beside a jump in a solid's rigidity, at which velocity kinks and stress jumps, or in
   * a fluid's density, at which pressure kinks and velocity jumps.
   */
  Optional<List<PointStencil>> atJump(FieldComponent component, Vec3 at, double scale) {
    if (!jumps) {
      return Optional.empty();
    }
    boolean fluid = model.at(at).isFluid();
    boolean odd = fluid && domain.freeTop() && component.stagger() == Stagger.NORMAL;
    Vec3 on = grid.coordinates(at);
    return new JumpFinder(grid, fit.axes(), model, domain, on, fluid)
        .plane()
        .flatMap(plane -> {
          boolean continuous = component.isVelocity() != fluid;
          Function<int[], Optional<Kriging.Sample>> samples =
              index -> {
                double[] away = new double[3];
                fit.axes()
                    .forEach(a ->
                        away[a] =
                            (grid.position(component.stagger(), a, index[a]) - on.get(a))
                                / grid.spacing());
                double soft = plane.distanceTo(Vec3.of(away));
                double ramp =
                    Math.abs(soft) < ROUNDED
                        ? (soft + ROUNDED) * (soft + ROUNDED) / (4 * ROUNDED)
                        : Math.max(0, soft);
                return Optional.of(
                        new Kriging.Sample(
                            1,
                            shapes(ramp, continuous),
                            fit.wavenumber()
                                * JUMP_NOISE
                                * (FAR_NOISE + StrictMath.exp(-soft * soft))))
                    .filter(_ -> continuous || Math.abs(soft) >= 0.5);
              };
          double ramp = Math.max(0, plane.distanceTo(new Vec3(0, 0, 0)));
          return fit.terms(
              component, on, scale, new Kriging.Prior(shapes(ramp, continuous), samples, odd));
        });
  }

  /** A smooth field, and what departs from it so many cells into the soft side. */
  private List<Double> shapes(double ramp, boolean continuous) {
    double phase = ramp * fit.wavenumber() / 2;
    return List.of(1.0, phase, continuous ? phase * phase / 2 : Math.signum(ramp));
  }
}
