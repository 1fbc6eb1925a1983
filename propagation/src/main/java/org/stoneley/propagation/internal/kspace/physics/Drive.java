package org.stoneley.propagation.internal.kspace.physics;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Expr;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.GridKernel;
import org.stoneley.compute.internal.kernel.Scatter;
import org.stoneley.compute.internal.kernel.Shape;
import org.stoneley.propagation.internal.kspace.basis.Convolution;
import org.stoneley.propagation.internal.kspace.basis.FourierBasis;
import org.stoneley.propagation.internal.kspace.basis.StepSchedule;

/**
 * Makes the kernels that add one rank's share of a source, an {@link Injection}, to the k-space
 * wavefield.
 */
final class Drive {
  /** A field that takes a share of the source within a box. */
  private record Target(Field field, Box box, float share) {}

  private final Injection injection;
  private final FourierBasis basis;
  private final Backend scope;
  private final Field signals;
  private final List<Scatter.Term> terms;
  private final double loudest;
  private @Nullable Field keep;

  /** Reads this rank's terms and signals. */
  Drive(Injection injection, FourierBasis basis, Backend scope) {
    this.scope = scope;
    this.injection = injection;
    this.basis = basis;
    Injection.Terms own = injection.within().apply(basis.own());
    Box frame = basis.frame();
    terms =
        own.terms().stream()
            .map(t ->
                new Scatter.Term(
                    t.x() - frame.x0(),
                    t.y() - frame.y0(),
                    t.z() - frame.z0(),
                    t.signal(),
                    t.weight()))
            .toList();
    Box table = Box.of(Math.max(1, own.signals()), injection.steps(), 1);
    signals = scope.allocate("signals", Shape.volume(table, 0));
    for (int step = 0; step < injection.steps() && own.signals() > 0; step++) {
      signals.write(table.with(Axis.Y, step, step + 1), own.row().apply(step));
    }
    loudest =
        (double) basis.backend().peak(signals).magnitude()
            * terms.stream().mapToDouble(t -> Math.abs(t.weight())).max().orElse(0);
  }

  /** The most that a term adds in a step, in some units. */
  double largest(KSpaceUnits units) {
    return loudest * scale(units);
  }

  private double scale(KSpaceUnits units) {
    double local = injection.local() ? units.density() : 1;
    return injection.velocity() == null
        ? local / units.compression()
        : 1 / (local * units.velocity());
  }

  boolean drivesDensity() {
    return injection.velocity() == null;
  }

  boolean isOn(int step) {
    return step < injection.steps();
  }

  /** Adds the source to a step. */
  void inject(StepSchedule schedule, KSpaceEquations equations, KSpaceUnits units) {
    List<Scatter.Term> scaled = scaled(equations, units);
    List<Target> targets = targets(equations);
    if (injection.mode() == Injection.Mode.ADD_CORRECTED) {
      Field work = equations.spare();
      Operators operators = equations.operators;
      schedule.add(GridKernel.over("clear", basis.core()).set(work, Expr.of(0)).build());
      schedule.add(new Scatter(work, signals, scaled));
      basis.convolve(
          schedule,
          List.of(
              new Convolution(work, operators.sourceCorrection, List.of(operators.plain(work)))));
      targets.forEach(to ->
          schedule.add(
              GridKernel.over("source", to.box).add(to.field, work.times(to.share)).build()));
      return;
    }
    for (Target to : targets) {
      if (injection.mode() == Injection.Mode.SET && !terms.isEmpty()) {
        Field mask = keep();
        Box box = mask.shape().box().overlap(to.box);
        schedule.add(GridKernel.over("erase", box).set(to.field, to.field.times(mask)).build());
      }
      schedule.add(
          new Scatter(
              to.field,
              signals,
              scaled.stream()
                  .filter(t -> to.box.contains(point(t)))
                  .map(t -> weighted(t, to.share))
                  .toList()));
    }
  }

  private List<Target> targets(KSpaceEquations equations) {
    Axis axis = injection.velocity();
    List<Target> targets = new ArrayList<>();
    targets.add(
        new Target(axis == null ? equations.density : equations.velocity(axis), basis.core(), 1));
    if (axis == null) {
      equations.parts.forEach(part ->
          targets.add(
              new Target(part.field(), basis.local(part.slab()), 1f / equations.axes.size())));
    }
    return targets;
  }

  private List<Scatter.Term> scaled(KSpaceEquations equations, KSpaceUnits units) {
    double scale = scale(units);
    if (!injection.local() || terms.isEmpty()) {
      return terms.stream().map(t -> weighted(t, scale)).toList();
    }
    Axis axis = injection.velocity();
    Field field =
        equations.coefficients.get(
            axis == null ? KSpaceCoefficients.DENSITY : KSpaceCoefficients.buoyancy(axis));
    Box held = new Shape(bounds(), 0, field.shape().varies()).box();
    float[] values = new float[Math.toIntExact(held.points())];
    field.read(held, values);
    return terms.stream().map(t -> weighted(t, scale * values[index(held, t)])).toList();
  }

  /** Zero at the points that are set, and one around them. */
  private Field keep() {
    if (keep == null) {
      Box box = bounds();
      float[] values = new float[Math.toIntExact(box.points())];
      Arrays.fill(values, 1);
      terms.forEach(t -> values[index(box, t)] = 0);
      keep = scope.allocate("keep", Shape.volume(box, 0));
      keep.write(box, values);
    }
    return keep;
  }

  private Box bounds() {
    return terms.stream().map(Drive::point).reduce(Box::hull).orElseThrow();
  }

  /** A box that is one point thick stands for all of that axis. */
  private static int index(Box box, Scatter.Term t) {
    int x = Math.clamp(t.x(), box.x0(), box.x1() - 1) - box.x0();
    int y = Math.clamp(t.y(), box.y0(), box.y1() - 1) - box.y0();
    int z = Math.clamp(t.z(), box.z0(), box.z1() - 1) - box.z0();
    return (z * box.size(Axis.Y) + y) * box.size(Axis.X) + x;
  }

  private static Box point(Scatter.Term t) {
    return new Box(t.x(), t.x() + 1, t.y(), t.y() + 1, t.z(), t.z() + 1);
  }

  private static Scatter.Term weighted(Scatter.Term t, double factor) {
    return new Scatter.Term(t.x(), t.y(), t.z(), t.signal(), (float) (t.weight() * factor));
  }
}
