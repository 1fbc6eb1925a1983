package org.stoneley.propagation.internal.fd.physics;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Expr;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.GridKernel;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.compute.internal.kernel.Patches;
import org.stoneley.compute.internal.kernel.Shape;
import org.stoneley.propagation.internal.fd.grid.FdGrid;
import org.stoneley.propagation.internal.fd.grid.Mapping;
import org.stoneley.propagation.internal.fd.physics.FdAbsorbingLayers.Zone;

/**
 * The dissipation of supergrid layers. Waves shorten, as counted in cells, where the grid is
 * {@linkplain Stretch stretched}, and a sixth-order filter takes them before they outrun it.
 *
 * <p>After each velocity update, {@code v -= φ δᵀ η δ v / ρ}, where δ is the third difference
 * across the layer and φ is one over the stretch. That is symmetric in the kinetic energy, and η is
 * capped so that it takes no more than all of any wave. So it can only lose energy, in every medium
 * and at any step under the CFL limit. It leaves a smooth field alone, which holds a static offset.
 *
 * <p>η is a viscosity: the modulus that acts across the layer, over the band's frequency. A wave's
 * wavenumber across the layer then changes by a share that depends on neither its speed nor its
 * angle, so grazing and guided waves are taken as gently as any other.
 */
final class SupergridFilter {
  /** The cells inside a layer's edge that the filter reaches. */
  static final int MARGIN = 2;

  /** The loss at a depth of s e-folds is {@code LOSS growth s^POWER}. These reflect least. */
  private static final double LOSS = 0.75;

  private static final double POWER = 1.7;

  /** The square of the third difference's largest gain. */
  private static final double GAIN = 64;

  /** A velocity, its buoyancy, and the modulus that turns its slope along each axis into stress. */
  record Motion(int axis, Field velocity, Expr buoyancy, List<@Nullable Field> moduli) {}

  private record Viscosity(Field field, int axis, Motion motion, Field modulus) {}

  private final FdDiscretization discretization;
  private final List<Viscosity> viscosities = new ArrayList<>();
  private final List<Kernel> kernels = new ArrayList<>();

  SupergridFilter(
      FdDiscretization discretization,
      List<Motion> motions,
      Differences differences,
      Allocator memory) {
    this.discretization = discretization;
    for (Zone zone : discretization.absorbing().zones(discretization.grid(), MARGIN)) {
      Axis along = FdGrid.AXES.get(zone.axis());
      GridKernel.Builder ripples = GridKernel.over("ripple." + zone.name(), zone.box());
      GridKernel.Builder filter = GridKernel.over("filter." + zone.name(), zone.box());
      for (Motion motion : motions) {
        Field modulus = motion.moduli.get(zone.axis());
        if (modulus == null) {
          continue;
        }
        String name = zone.name() + "." + motion.velocity.name();
        Set<Axis> varies = EnumSet.of(along);
        varies.addAll(modulus.shape().varies());
        Field viscosity = memory.allocate(name + ".viscosity", new Shape(zone.box(), 0, varies));
        viscosities.add(new Viscosity(viscosity, zone.axis(), motion, modulus));
        Field ripple = memory.allocate(name, discretization.grid().shape(zone.box(), MARGIN));
        boolean onFaces = motion.axis == zone.axis();
        ripples.set(ripple, viscosity.times(third(motion.velocity, along, !onFaces)));
        Expr force = differences.stretched(third(ripple, along, onFaces), zone.axis(), onFaces);
        filter.add(motion.velocity, motion.buoyancy.times(force));
      }
      kernels.add(ripples.build());
      kernels.add(filter.build());
    }
  }

  /** What follows each velocity update. */
  List<Kernel> kernels() {
    return kernels;
  }

  /** Sets the viscosities from the coefficients, which are known in a window of the grid. */
  void fill(Box window) {
    for (Viscosity viscosity : viscosities) {
      Shape shape = viscosity.field.shape();
      // A buoyancy may be the mean with the cell before, which has to be in the window too.
      Box inner =
          viscosity.motion.buoyancy instanceof Field
              ? window
              : window
                  .with(Axis.X, window.x0() + 1, window.x1())
                  .with(Axis.Y, window.y0() + 1, window.y1());
      Box known = new Shape(inner, 0, shape.varies()).box();
      Box held = shape.box().overlap(known);
      for (int z = held.z0(); held.points() > 0 && z < held.z1(); z++) {
        fill(viscosity, held.with(Axis.Z, z, z + 1), known);
      }
    }
  }

  private void fill(Viscosity viscosity, Box plane, Box known) {
    int axis = viscosity.axis;
    Axis along = FdGrid.AXES.get(axis);
    boolean onFaces = viscosity.motion.axis == axis;
    Mapping mapping = discretization.grid().mapping(axis);
    Box around = plane.with(along, plane.low(along) - 2, plane.high(along) + 2).overlap(known);
    float[] buoyancy = Patches.read(viscosity.motion.buoyancy, around);
    float[] values = Patches.read(viscosity.modulus, plane);
    double[] narrowing = new double[around.size(along)];
    Arrays.setAll(narrowing, t -> 1 / mapping.width(onFaces, around.low(along) + t));
    double[] rates = new double[plane.size(along)];
    Arrays.setAll(rates, t -> rate(axis, !onFaces, plane.low(along) + t));
    int nx = plane.size(Axis.X);
    int stride = axis == 0 ? 1 : axis == 1 ? nx : nx * plane.size(Axis.Y);
    int before = plane.low(along) - around.low(along);
    for (int n = 0; n < values.length; n++) {
      int t = axis == 0 ? n % nx : axis == 1 ? n / nx : 0;
      int line = axis == 0 ? n / nx * around.size(Axis.X) : n - t * stride;
      double lightest = 0;
      for (int tap = onFaces ? -1 : -2, taps = 0; taps < 4; tap++, taps++) {
        int at = Math.clamp(before + t + tap, 0, narrowing.length - 1);
        lightest = Math.max(lightest, narrowing[at] * buoyancy[line + at * stride]);
      }
      double wanted = rates[t] * values[n];
      values[n] = (float) (wanted / (1 + wanted * GAIN * lightest));
    }
    viscosity.field.write(plane, values);
  }

  /** The viscosity for a unit modulus, in the kernels' units. */
  private double rate(int axis, boolean face, int index) {
    FdGrid grid = discretization.grid();
    Mapping mapping = grid.mapping(axis);
    double loss = LOSS * mapping.growth(index) * StrictMath.pow(mapping.depth(face, index), POWER);
    double cells = grid.spacing() / grid.axis(axis).weight(face, index);
    double steps = 1 / (discretization.absorbing().frequency() * discretization.units().step());
    return loss * steps * cells * cells / mapping.width(face, index);
  }

  /** The third difference: at faces from centres, or at centres from faces. */
  private static Expr third(Field field, Axis along, boolean atFaces) {
    int next = atFaces ? 0 : 1;
    Expr inner = field.shifted(along, next - 1).minus(field.shifted(along, next));
    return field
        .shifted(along, next + 1)
        .minus(field.shifted(along, next - 2))
        .plus(inner.times(3));
  }
}
