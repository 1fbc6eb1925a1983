package org.stoneley.propagation.internal.kspace.physics;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Expr;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Filter;
import org.stoneley.compute.internal.kernel.GridKernel;
import org.stoneley.propagation.internal.kspace.basis.Convolution;
import org.stoneley.propagation.internal.kspace.basis.FourierBasis;
import org.stoneley.propagation.internal.kspace.basis.StepSchedule;

/**
 * The first-order k-space equations (Treeby, Jaros, Rendell and Cox 2012), as fields and kernels.
 * With particle velocity u, acoustic density ρ, ambient density ρ₀ and absorption operator L:
 *
 * <pre>
 * ∂u/∂t = -∇p / ρ₀
 * ∂ρ/∂t = -(ρ₀ + 2ρ) ∇·u
 *     p = c² (ρ + (B/A) ρ² / 2ρ₀ + L ρ)
 * </pre>
 *
 * <p>A linear fluid lacks the terms 2ρ and ρ². The split-field PML needs a part of the density for
 * each axis. Away from an axis's PML that part evolves like the rest, so it is kept only inside it,
 * beside the total. The pressure lives in the first work field, from the end of one step to the
 * gradient of the next.
 */
final class KSpaceEquations {
  /**
   * The part of the density that goes with an axis, in a slab of the grid.
   *
   * @param outflow holds what a step takes from it, before damping
   */
  record Part(Axis axis, Box slab, Field field, Field outflow) {}

  private final FourierBasis basis;
  final KSpaceCoefficients coefficients;
  final Operators operators;
  final List<Axis> axes;
  private final List<Field> work;
  final List<Field> velocities;
  final Field density;
  final List<Part> parts = new ArrayList<>();

  /** A memory variable for each relaxation mechanism. */
  final List<Field> memories = new ArrayList<>();

  private final KSpaceDiscretization discretization;
  private final Box core;

  KSpaceEquations(KSpaceDiscretization discretization, KSpaceUnits units, FourierBasis basis) {
    this.discretization = discretization;
    this.basis = basis;
    core = basis.core();
    axes = discretization.grid().axes();
    coefficients = new KSpaceCoefficients(discretization, units, basis);
    operators = new Operators(discretization.grid(), basis.frame());
    work =
        IntStream.range(0, axes.size())
            .mapToObj(i -> basis.allocateWork(i == 0 ? "pressure" : "work " + i))
            .toList();
    velocities =
        axes.stream().map(axis -> basis.allocate("velocity " + axis, basis.grid())).toList();
    density = basis.allocate("compression", basis.grid());
    if (discretization.medium().absorption() instanceof RelaxationLoss loss) {
      loss.mechanisms()
          .forEach(_ -> memories.add(basis.allocate("memory " + memories.size(), basis.grid())));
    }
    for (Axis axis : axes) {
      for (Box slab : discretization.layer(axis).slabs(basis.grid(), axis)) {
        String name = "compression " + axis + " from " + slab.low(axis);
        Field outflow =
            discretization.keepsOutflowApart(axis) ? basis.allocate("outflow", slab) : slope(axis);
        parts.add(new Part(axis, slab, basis.allocate(name, slab), outflow));
      }
    }
  }

  /** Every field that a step writes. */
  List<Field> written() {
    return Stream.of(
            work,
            velocities,
            List.of(density),
            memories,
            parts.stream().map(Part::field).toList(),
            parts.stream().map(Part::outflow).toList())
        .flatMap(List::stream)
        .distinct()
        .toList();
  }

  Field pressure() {
    return work.getFirst();
  }

  /** A work field that is free wherever a source enters, and between steps. */
  Field spare() {
    return work.get(1);
  }

  Field velocity(Axis axis) {
    return velocities.get(axes.indexOf(axis));
  }

  /** The work field that takes the derivatives along an axis. */
  private Field slope(Axis axis) {
    return work.get(axes.indexOf(axis));
  }

  /** The momentum equation. It leaves all work fields free. */
  void stepVelocity(StepSchedule schedule) {
    gradient(schedule);
    // As one kernel it reads more streams at once, which memory serves faster.
    GridKernel.Builder momentum = GridKernel.over("velocity", core);
    for (Axis axis : axes) {
      Field u = velocity(axis);
      Field layer = coefficients.get(KSpaceCoefficients.layer(axis, true));
      momentum.set(u, layer.times(layer.times(u).minus(push(axis))));
    }
    schedule.add(momentum.build());
  }

  /**
   * Sets the velocity to that of half a step before the fluid was at rest. It uses up the pressure.
   */
  void startVelocity(StepSchedule schedule) {
    gradient(schedule);
    axes.forEach(axis ->
        schedule.add(
            GridKernel.over("start", core).set(velocity(axis), push(axis).times(0.5)).build()));
  }

  private void gradient(StepSchedule schedule) {
    List<Filter.Output> slopes =
        axes.stream().map(axis -> operators.derivative(slope(axis), axis, 0.5)).toList();
    basis.convolve(schedule, List.of(new Convolution(pressure(), operators.correction, slopes)));
  }

  private Expr push(Axis axis) {
    return coefficients.get(KSpaceCoefficients.buoyancy(axis)).times(slope(axis));
  }

  /**
   * The conservation of mass. With k-Wave's loss, the first work field keeps the rate of expansion.
   */
  void stepDensity(StepSchedule schedule) {
    basis.convolve(
        schedule,
        axes.stream()
            .map(axis ->
                new Convolution(
                    velocity(axis),
                    operators.correction,
                    List.of(operators.derivative(slope(axis), axis, -0.5))))
            .toList());
    Field rest = coefficients.get(KSpaceCoefficients.DENSITY);
    Expr moving =
        discretization.medium().nonlinearity() == null
            ? rest
            : rest.plus(coefficients.get(KSpaceCoefficients.CONVECTION).times(density));
    Expr divergence = axes.stream().<Expr>map(this::slope).reduce(Expr::plus).orElseThrow();
    GridKernel.Builder mass =
        GridKernel.over("mass", core).set(density, density.minus(moving.times(divergence)));
    for (Axis axis : axes) {
      mass.set(
          slope(axis),
          discretization.keepsOutflowApart(axis)
              ? rest.times(divergence)
              : moving.times(slope(axis)));
    }
    parts.stream()
        .filter(part -> discretization.keepsOutflowApart(part.axis))
        .forEach(part ->
            schedule.add(
                GridKernel.over("outflow", basis.local(part.slab))
                    .set(part.outflow, moving.times(slope(part.axis)))
                    .build()));
    schedule.add(mass.build());
    for (Part part : parts) {
      Field layer = coefficients.get(KSpaceCoefficients.layer(part.axis, false));
      Expr undamped = part.field.minus(part.outflow);
      Expr damped = layer.times(layer.times(part.field).minus(part.outflow));
      schedule.add(
          GridKernel.over("layer", basis.local(part.slab))
              .set(part.field, damped)
              .add(density, damped.minus(undamped))
              .build());
    }
  }

  /** The equation of state. */
  void stepPressure(StepSchedule schedule) {
    Field speed = coefficients.get(KSpaceCoefficients.SPEED);
    Expr state = density;
    if (discretization.medium().nonlinearity() != null) {
      state =
          state.plus(coefficients.get(KSpaceCoefficients.STIFFENING).times(density).times(density));
    }
    if (discretization.medium().absorption() instanceof KSpaceMedium.PowerLaw law) {
      Field rate = work.getFirst();
      Expr loss = rate;
      if (!law.isViscous()) {
        double y = law.power();
        basis.convolve(
            schedule,
            List.of(
                new Convolution(rate, operators.power(y - 2), List.of(operators.plain(rate))),
                new Convolution(
                    density, operators.power(y - 1), List.of(operators.plain(spare())))));
        loss = rate.plus(speed.times(StrictMath.tan(Math.PI * y / 2)).times(spare()));
      }
      state = state.plus(coefficients.get(KSpaceCoefficients.LOSS).times(loss));
    }
    GridKernel.Builder kernel = GridKernel.over("pressure", core);
    if (discretization.medium().absorption() instanceof RelaxationLoss loss) {
      state = state.plus(relax(loss, kernel));
    }
    schedule.add(kernel.set(pressure(), speed.times(speed).times(state)).build());
  }

  /**
   * Steps each mechanism's high-pass filter by the trapezoid rule, which keeps it passive, and
   * gives what they add to the compression.
   */
  private Expr relax(RelaxationLoss loss, GridKernel.Builder kernel) {
    Field share = coefficients.get(KSpaceCoefficients.LOSS);
    Expr sum = loss.relaxed().at(share).times(density);
    for (int l = 0; l < memories.size(); l++) {
      RelaxationLoss.Mechanism mechanism = loss.mechanisms().get(l);
      double half = mechanism.rate() * discretization.grid().step() / 2;
      Expr input = density.times(1 / (1 + half));
      Expr unrelaxed = input.plus(memories.get(l));
      kernel.set(memories.get(l), unrelaxed.times((1 - half) / (1 + half)).minus(input));
      sum = sum.plus(mechanism.weight().at(share).times(unrelaxed));
    }
    return sum;
  }
}
