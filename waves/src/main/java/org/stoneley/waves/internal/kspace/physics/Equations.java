package org.stoneley.waves.internal.kspace.physics;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Expr;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Filter;
import org.stoneley.compute.internal.kernel.GridKernel;
import org.stoneley.waves.internal.kspace.basis.Basis;
import org.stoneley.waves.internal.kspace.basis.Convolution;
import org.stoneley.waves.internal.kspace.basis.Script;

/**
 * The first-order k-space equations (Treeby, Jaros, Rendell and Cox 2012), as fields and kernels.
 *
 * <p>The split-field layers need a part of the density for each axis. Away from an axis's layers
 * that part evolves like the rest, so it is kept only inside them, beside the total. The pressure
 * lives in the first work field, from the end of one step to the gradient of the next.
 */
final class Equations {
  /**
   * The part of the density that goes with an axis, in a slab of the grid.
   *
   * @param outflow holds what a step takes from it, before damping
   */
  record Part(Axis axis, Box slab, Field field, Field outflow) {}

  private final Basis basis;
  final Coefficients coefficients;
  final Operators operators;
  final List<Axis> axes;
  private final List<Field> work;
  final List<Field> velocities;
  final Field density;
  final List<Part> parts = new ArrayList<>();

  /** A memory variable for each relaxation mechanism. */
  final List<Field> memories = new ArrayList<>();

  private final Setup setup;
  private final Box core;

  Equations(Setup setup, Units units, Basis basis) {
    this.setup = setup;
    this.basis = basis;
    core = basis.core();
    axes = setup.grid().axes();
    coefficients = new Coefficients(setup, units, basis);
    operators = new Operators(setup.grid(), basis.frame());
    work =
        IntStream.range(0, axes.size())
            .mapToObj(i -> basis.allocateWork(i == 0 ? "pressure" : "work " + i))
            .toList();
    velocities =
        axes.stream().map(axis -> basis.allocate("velocity " + axis, basis.grid())).toList();
    density = basis.allocate("compression", basis.grid());
    if (setup.medium().absorption() instanceof RelaxationLoss loss) {
      loss.mechanisms()
          .forEach(_ -> memories.add(basis.allocate("memory " + memories.size(), basis.grid())));
    }
    for (Axis axis : axes) {
      for (Box slab : setup.layer(axis).slabs(basis.grid(), axis)) {
        String name = "compression " + axis + " from " + slab.low(axis);
        Field outflow =
            setup.keepsOutflowApart(axis) ? basis.allocate("outflow", slab) : slope(axis);
        parts.add(new Part(axis, slab, basis.allocate(name, slab), outflow));
      }
    }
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
  void stepVelocity(Script script) {
    gradient(script);
    // As one kernel it reads more streams at once, which memory serves faster.
    GridKernel.Builder momentum = GridKernel.over("velocity", core);
    for (Axis axis : axes) {
      Field u = velocity(axis);
      Field layer = coefficients.get(Coefficients.layer(axis, true));
      momentum.set(u, layer.times(layer.times(u).minus(push(axis))));
    }
    script.add(momentum.build());
  }

  /**
   * Sets the velocity to that of half a step before the fluid was at rest. It uses up the pressure.
   */
  void startVelocity(Script script) {
    gradient(script);
    axes.forEach(axis ->
        script.add(
            GridKernel.over("start", core).set(velocity(axis), push(axis).times(0.5)).build()));
  }

  private void gradient(Script script) {
    List<Filter.Output> slopes =
        axes.stream().map(axis -> operators.derivative(slope(axis), axis, 0.5)).toList();
    basis.convolve(script, List.of(new Convolution(pressure(), operators.correction, slopes)));
  }

  private Expr push(Axis axis) {
    return coefficients.get(Coefficients.buoyancy(axis)).times(slope(axis));
  }

  /**
   * The conservation of mass. With k-Wave's loss, the first work field keeps the rate of expansion.
   */
  void stepDensity(Script script) {
    basis.convolve(
        script,
        axes.stream()
            .map(axis ->
                new Convolution(
                    velocity(axis),
                    operators.correction,
                    List.of(operators.derivative(slope(axis), axis, -0.5))))
            .toList());
    Field rest = coefficients.get(Coefficients.DENSITY);
    Expr moving =
        setup.medium().nonlinearity() == null
            ? rest
            : rest.plus(coefficients.get(Coefficients.CONVECTION).times(density));
    Expr divergence = axes.stream().<Expr>map(this::slope).reduce(Expr::plus).orElseThrow();
    GridKernel.Builder mass =
        GridKernel.over("mass", core).set(density, density.minus(moving.times(divergence)));
    for (Axis axis : axes) {
      mass.set(
          slope(axis),
          setup.keepsOutflowApart(axis) ? rest.times(divergence) : moving.times(slope(axis)));
    }
    parts.stream()
        .filter(part -> setup.keepsOutflowApart(part.axis))
        .forEach(part ->
            script.add(
                GridKernel.over("outflow", basis.local(part.slab))
                    .set(part.outflow, moving.times(slope(part.axis)))
                    .build()));
    script.add(mass.build());
    for (Part part : parts) {
      Field layer = coefficients.get(Coefficients.layer(part.axis, false));
      Expr undamped = part.field.minus(part.outflow);
      Expr damped = layer.times(layer.times(part.field).minus(part.outflow));
      script.add(
          GridKernel.over("layer", basis.local(part.slab))
              .set(part.field, damped)
              .add(density, damped.minus(undamped))
              .build());
    }
  }

  /** The equation of state. */
  void stepPressure(Script script) {
    Field speed = coefficients.get(Coefficients.SPEED);
    Expr state = density;
    if (setup.medium().nonlinearity() != null) {
      state = state.plus(coefficients.get(Coefficients.STIFFENING).times(density).times(density));
    }
    if (setup.medium().absorption() instanceof Medium.PowerLaw law) {
      Field rate = work.getFirst();
      Expr loss = rate;
      if (!law.isViscous()) {
        double y = law.power();
        basis.convolve(
            script,
            List.of(
                new Convolution(rate, operators.power(y - 2), List.of(operators.plain(rate))),
                new Convolution(
                    density, operators.power(y - 1), List.of(operators.plain(spare())))));
        loss = rate.plus(speed.times(StrictMath.tan(Math.PI * y / 2)).times(spare()));
      }
      state = state.plus(coefficients.get(Coefficients.LOSS).times(loss));
    }
    GridKernel.Builder kernel = GridKernel.over("pressure", core);
    if (setup.medium().absorption() instanceof RelaxationLoss loss) {
      state = state.plus(relax(loss, kernel));
    }
    script.add(kernel.set(pressure(), speed.times(speed).times(state)).build());
  }

  /**
   * Steps each mechanism's high-pass filter by the trapezoid rule, which keeps it passive, and
   * gives what they add to the compression.
   */
  private Expr relax(RelaxationLoss loss, GridKernel.Builder kernel) {
    Field share = coefficients.get(Coefficients.LOSS);
    Expr sum = loss.relaxed().at(share).times(density);
    for (int l = 0; l < memories.size(); l++) {
      RelaxationLoss.Mechanism mechanism = loss.mechanisms().get(l);
      double half = mechanism.rate() * setup.grid().step() / 2;
      Expr input = density.times(1 / (1 + half));
      Expr unrelaxed = input.plus(memories.get(l));
      kernel.set(memories.get(l), unrelaxed.times((1 - half) / (1 + half)).minus(input));
      sum = sum.plus(mechanism.weight().at(share).times(unrelaxed));
    }
    return sum;
  }

  /** Puts the square of the velocity in the spare field. */
  GridKernel speedSquared() {
    Expr squares =
        axes.stream()
            .map(axis -> velocity(axis).times(velocity(axis)))
            .reduce(Expr::plus)
            .orElseThrow();
    return GridKernel.over("energy", core).set(spare(), squares).build();
  }
}
