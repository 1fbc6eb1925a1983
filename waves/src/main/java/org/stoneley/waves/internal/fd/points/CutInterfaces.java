package org.stoneley.waves.internal.fd.points;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.earth.internal.GriddedModel;
import org.stoneley.earth.internal.Material;
import org.stoneley.earth.internal.Vec3;
import org.stoneley.waves.internal.fd.grid.Grid;
import org.stoneley.waves.internal.fd.grid.Site;
import org.stoneley.waves.internal.fd.medium.Averager;
import org.stoneley.waves.internal.fd.medium.SeabedDistance;
import org.stoneley.waves.internal.fd.physics.Component;
import org.stoneley.waves.internal.fd.physics.Occupancy;
import org.stoneley.waves.internal.fd.physics.Setting;
import org.stoneley.waves.internal.problem.Bounds;
import org.stoneley.waves.internal.problem.Domain;

/** The terms of a quantity beside a seabed or a strong jump in rigidity that cuts cells. */
final class CutInterfaces {
  /** A seabed's wavefields are true this many cells inside their own sides, and further in. */
  private static final double INSIDE = Double.parseDouble(System.getProperty("inside", "0.2"));

  /** A jump in rigidity under this ratio bends a wave too little to matter to a sinc. */
  private static final double WEAKEST_JUMP = 1.6;

  private final Grid grid;
  private final EarthModel model;
  private final Domain domain;
  private final @Nullable SeabedDistance seabed;
  private final boolean jumps;
  private final SidedFit fit;

  CutInterfaces(Setting setting, EarthModel model, Domain domain) {
    this.model = model;
    this.domain = domain;
    grid = setting.grid();
    seabed = setting.seabed() == null ? null : setting.seabed().distance();
    jumps = setting.averager().symmetry() != Averager.Symmetry.ISOTROPIC;
    fit =
        new SidedFit(
            grid,
            IntStream.range(0, 3)
                .filter(a -> setting.averager().varies().contains(Grid.AXES.get(a)))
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
  Optional<List<Term>> atSeabed(Component component, Vec3 at, double scale, boolean weighed) {
    if (seabed == null) {
      return Optional.empty();
    }
    Box box = fit.around(at);
    SeabedDistance.Area area = seabed.under(box);
    double[][] planes =
        IntStream.range(box.z0(), box.z1())
            .mapToObj(k -> area.plane(component.site(), k))
            .toArray(double[][]::new);
    if (Arrays.stream(planes)
        .flatMapToDouble(Arrays::stream)
        .allMatch(d -> Math.abs(d) > SidedFit.RADIUS)) {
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
    boolean odd = fluid && domain.freeTop() && component.site() == Site.NORMAL;
    // In a narrow wedge the side's tail has to serve.
    return DoubleStream.of(INSIDE, -0.5, -1.5, -3)
        .mapToObj(least ->
            fit.terms(
                component,
                at,
                scale,
                odd,
                index -> {
                  double distance = intoSolid.applyAsDouble(index);
                  return (fluid ? -distance : distance) < least
                      ? 0
                      : weighed ? 1 / own.share(distance) : 1;
                }))
        .flatMap(Optional::stream)
        .findFirst();
  }

  /** The terms in a solid beside a strong jump, from the cells that lie whole on its own side. */
  Optional<List<Term>> atJump(Component component, Vec3 at, double scale) {
    double own = rigidity(at);
    if (!jumps || own == 0) {
      return Optional.empty();
    }
    // The neighbour across the strongest jump. A steady gradient has no jump.
    double other = own;
    for (Vec3 arm : arms(0.5)) {
      double before = own;
      for (int n = 1; n <= 5 && isInSlab(at, at.plus(arm.times(n))); n++) {
        double next = rigidity(at.plus(arm.times(n)));
        if (next > 0
            && ratio(next, before) > WEAKEST_JUMP
            && ratio(next, own) > ratio(other, own)) {
          other = next;
        }
        before = next;
      }
    }
    if (ratio(other, own) < WEAKEST_JUMP) {
      return Optional.empty();
    }
    double between = Math.sqrt(own * other);
    // Velocity is the same on both sides of the jump, and smoother on the stiff one.
    boolean stiff =
        own > other
            || (component.isVelocity()
                && arms(0.02).stream().anyMatch(arm -> rigidity(at.plus(arm)) > between));
    List<Vec3> arms = arms(0.5);
    return fit.terms(
        component,
        at,
        scale,
        false,
        index -> {
          double[] place = {at.x(), at.y(), at.z()};
          fit.axes().forEach(a -> place[a] = grid.position(component.site(), a, index[a]));
          return arms.stream()
                  .allMatch(arm -> rigidity(Vec3.of(place).plus(arm)) > between == stiff)
              ? 1
              : 0;
        });
  }

  /** Steps of so many cells, both ways along each axis on which the model varies. */
  private List<Vec3> arms(double cells) {
    return fit.axes().stream()
        .map(axis -> Bounds.with(new Vec3(0, 0, 0), axis, cells * grid.spacing()))
        .flatMap(arm -> Stream.of(arm, arm.times(-1)))
        .toList();
  }

  private boolean isInSlab(Vec3 at, Vec3 other) {
    return grid.axis(2).slabAt(at.z()) == grid.axis(2).slabAt(other.z());
  }

  private double rigidity(Vec3 at) {
    Material material = model.at(model instanceof GriddedModel ? domain.bounds().nearest(at) : at);
    return material.density() * material.vs() * material.vs();
  }

  private static double ratio(double a, double b) {
    return Math.max(a / b, b / a);
  }
}
