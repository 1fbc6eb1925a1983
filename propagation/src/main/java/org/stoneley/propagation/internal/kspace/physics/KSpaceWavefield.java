package org.stoneley.propagation.internal.kspace.physics;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Expr;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.GridKernel;
import org.stoneley.parallel.Reduction;
import org.stoneley.propagation.internal.kspace.basis.Convolution;
import org.stoneley.propagation.internal.kspace.basis.FourierBasis;
import org.stoneley.propagation.internal.kspace.basis.StepSchedule;

/**
 * One rank's share of the k-space solver. Step n takes the velocity on by a step, then the density,
 * and leaves the pressure. Every rank must make the same calls.
 */
public final class KSpaceWavefield {
  private final FourierBasis basis;
  private final KSpaceEquations equations;

  /** The three parts of a step, between which the sources enter. */
  private final StepSchedule momentum;

  private final StepSchedule mass;
  private final StepSchedule state;

  private KSpaceDiscretization discretization;

  /** Holds the sources' tables, and the programs with sources in them. */
  private Backend scope;

  private List<Drive> drives;
  private KSpaceUnits units;

  /** A step for each set of sources that are on together. */
  private final Map<List<Drive>, IntConsumer> steps = new HashMap<>();

  /** Reads this rank's part of the medium and the sources. The fluid is at rest. */
  public KSpaceWavefield(KSpaceDiscretization discretization, FourierBasis basis) {
    this.basis = basis;
    takeSources(discretization);
    equations = new KSpaceEquations(discretization, units, basis);
    momentum = new StepSchedule(basis.backend());
    mass = new StepSchedule(basis.backend());
    state = new StepSchedule(basis.backend());
    equations.stepVelocity(momentum);
    equations.stepDensity(mass);
    equations.stepPressure(state);
  }

  /** Comes to rest, and takes other sources, and perhaps another medium, on the same grid. */
  public void load(KSpaceDiscretization next, boolean newMedium) {
    scope.close();
    steps.clear();
    equations.written().forEach(basis.backend()::zero);
    takeSources(next);
    // The nonlinear terms hold the unit of pressure, which the sources set.
    if (newMedium || next.medium().nonlinearity() != null) {
      equations.coefficients.refill(next, units, basis);
    }
  }

  /** Where to put what lasts only until the next {@link #load}. */
  public Backend scope() {
    return scope;
  }

  private void takeSources(KSpaceDiscretization from) {
    discretization = from;
    scope = basis.backend().scope();
    drives =
        from.injections().stream().map(injection -> new Drive(injection, basis, scope)).toList();
    double[] largest = {
      drives.stream()
          .mapToDouble(drive -> drive.largest(new KSpaceUnits(discretization, 1)))
          .max()
          .orElse(0)
    };
    overInitialPressure((_, plane) -> {
      for (float value : plane) {
        largest[0] = Math.max(largest[0], Math.abs(value));
      }
    });
    double size = basis.ranks().reduce(largest[0], Reduction.MAX);
    units = new KSpaceUnits(discretization, size > 0 ? Math.scalb(1.0, Math.getExponent(size)) : 1);
  }

  public KSpaceUnits units() {
    return units;
  }

  public FourierBasis basis() {
    return basis;
  }

  /** This rank's pressure, in its own indices. */
  public Field pressure() {
    return equations.pressure();
  }

  public Field velocity(Axis axis) {
    return equations.velocity(axis);
  }

  /** Compiles a step ahead of its first use. */
  public IntConsumer prepare(int step) {
    return steps.computeIfAbsent(
        drives.stream().filter(drive -> drive.isOn(step)).toList(), this::compile);
  }

  public void step(int step) {
    prepare(step).accept(step);
  }

  private IntConsumer compile(List<Drive> on) {
    StepSchedule schedule = new StepSchedule(scope).addAll(momentum);
    on.stream()
        .filter(drive -> !drive.drivesDensity())
        .forEach(drive -> drive.inject(schedule, equations, units));
    schedule.addAll(mass);
    on.stream()
        .filter(Drive::drivesDensity)
        .forEach(drive -> drive.inject(schedule, equations, units));
    return schedule.addAll(state).compile();
  }

  /**
   * Gives a fluid that has not been stepped its initial pressure, and the velocity of half a step
   * before that, so that it is at rest in between. As in k-Wave, each axis takes an equal part of
   * the density, of which its absorbing layers then drain their own.
   */
  public void startFromInitialPressure() {
    addInitialPressure(1, true, 1.0 / equations.axes.size());
    StepSchedule schedule = new StepSchedule(basis.backend());
    equations.startVelocity(schedule);
    schedule.add(GridKernel.over("clear", basis.core()).set(pressure(), Expr.of(0)).build());
    schedule.compile().accept(0);
    addInitialPressure(1, false);
  }

  /**
   * Adds a multiple of the initial pressure to the pressure and, if asked, to the density. The
   * absorbing layers take no part of it, so a pressure that is even along an axis stays so.
   */
  public void addInitialPressure(double multiple, boolean compresses) {
    addInitialPressure(multiple, compresses, 0);
  }

  private void addInitialPressure(double multiple, boolean compresses, double layersPart) {
    float[][] buffers = new float[2][basis.own().size(Axis.X) * basis.own().size(Axis.Y)];
    overInitialPressure((plane, values) -> {
      add(pressure(), plane, plane, values, multiple / units.pressure(), buffers[0]);
      if (compresses) {
        float[] speed = buffers[1];
        discretization.folded().speed().read(plane, speed);
        for (int i = 0; i < values.length; i++) {
          values[i] /= (float) (units.compression() * speed[i] * speed[i]);
        }
        add(equations.density, plane, plane, values, multiple, buffers[0]);
        for (KSpaceEquations.Part part : equations.parts) {
          add(
              part.field(),
              part.slab().overlap(plane),
              plane,
              values,
              multiple * layersPart,
              buffers[0]);
        }
      }
    });
  }

  private void overInitialPressure(BiConsumer<Box, float[]> visit) {
    GridValues initial = discretization.initialPressure();
    Box own = basis.own();
    float[] values = new float[initial == null ? 0 : own.size(Axis.X) * own.size(Axis.Y)];
    for (int z = own.z0(); initial != null && z < own.z1(); z++) {
      Box plane = own.with(Axis.Z, z, z + 1);
      initial.read(plane, values);
      visit.accept(plane, values);
    }
  }

  private void add(Field field, Box part, Box plane, float[] values, double factor, float[] sums) {
    if (part.points() > 0) {
      field.read(basis.local(part), sums);
      for (int y = part.y0(), next = 0; y < part.y1(); y++) {
        int row = (y - plane.y0()) * plane.size(Axis.X) - plane.x0();
        for (int x = part.x0(); x < part.x1(); x++) {
          sums[next++] += (float) (factor * values[row + x]);
        }
      }
      field.write(basis.local(part), sums);
    }
  }

  /** The field in which {@link #centring} leaves its result, until the next step. */
  public Field centred() {
    return equations.spare();
  }

  /** Compiles the spectral shift of a velocity to the points of the pressure. */
  public IntConsumer centring(Axis axis) {
    StepSchedule schedule = new StepSchedule(basis.backend());
    Operators operators = equations.operators;
    basis.convolve(
        schedule,
        List.of(
            new Convolution(
                velocity(axis), operators.one, List.of(operators.shifted(centred(), axis, -0.5)))));
    return schedule.compile();
  }

  /** Puts the speed or else the density, in SI units, in the field that {@link #centred} gives. */
  public Field material(boolean speed) {
    KSpaceCoefficients.fill(
        centred(),
        basis.core(),
        speed ? discretization.medium().speed() : discretization.medium().density(),
        basis);
    return centred();
  }

  /**
   * Everything that a step changes, as fields of the whole grid that do not depend on the ranks.
   */
  public List<Field> state() {
    return Stream.concat(
            Stream.of(
                    List.of(pressure(), equations.density),
                    equations.velocities,
                    equations.memories)
                .flatMap(List::stream)
                .map(field -> basis.spread(field, basis.grid())),
            equations.parts.stream().map(part -> basis.spread(part.field(), part.slab())))
        .toList();
  }

  /** The kinetic energy over all ranks, in the solver's units. */
  public double energy() {
    double sum = 0;
    for (Axis axis : basis.own().points() == 0 ? List.<Axis>of() : equations.axes) {
      Field buoyancy = equations.coefficients.get(KSpaceCoefficients.buoyancy(axis));
      sum +=
          Arrays.stream(
                  basis.backend().squareSums(equations.velocity(axis), buoyancy, basis.core()))
              .sum();
    }
    return basis.ranks().reduce(sum / 2, Reduction.SUM);
  }

  /** The largest compression on any rank, or a NaN, in the grid's indices. Sources add about 1. */
  public Backend.Peak peak() {
    Backend.Peak own =
        basis.own().points() == 0
            ? new Backend.Peak(0, 0, 0, 0)
            : basis.backend().peak(equations.density);
    Box frame = basis.frame();
    Backend.Peak placed =
        new Backend.Peak(
            own.magnitude(), own.x() + frame.x0(), own.y() + frame.y0(), own.z() + frame.z0());
    return basis.ranks().size() == 1
        ? placed
        : basis
            .ranks()
            .reduceObjects(
                placed, (a, b) -> Float.compare(b.magnitude(), a.magnitude()) > 0 ? b : a);
  }
}
