package org.stoneley.propagation.internal.fd.points;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Expr;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.compute.internal.kernel.Patches;
import org.stoneley.compute.internal.kernel.Scatter;
import org.stoneley.propagation.internal.fd.grid.FdGrid;
import org.stoneley.propagation.internal.fd.grid.Stagger;
import org.stoneley.propagation.internal.fd.physics.FdEquations;
import org.stoneley.propagation.internal.fd.physics.FdEquations.Response;
import org.stoneley.propagation.internal.fd.physics.FieldComponent;
import org.stoneley.propagation.internal.method.WeightAccumulator;

/**
 * Makes the kernels that add the sources to a finite-difference wavefield in one step, spread over
 * the grid's points.
 *
 * @param coefficients gives what to take for the coefficient of a response
 */
record SourceInjection(
    FdGrid grid, FdEquations equations, int step, UnaryOperator<Expr> coefficients) {
  /** A lone source drops the weights under this, where the strongest source's are about 1. */
  private static final double FAINT = 1e-12;

  /** A fault or a transducer has far more, and drops those under this. */
  private static final double FAINT_IN_A_SHEET = 1e-5;

  /**
   * A multiple of one column of the table of signals, spread as a term is.
   *
   * @param glut whether it is an increment of stress, which skips the rheology
   * @param inSheet whether it is of a fault or a transducer
   */
  record Load(PointStencil term, boolean glut, boolean inSheet, int column, double amount) {}

  /** Where a load goes, with a factor, and another at each point of a box. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Target(Field field, float[] coefficients, double factor) {}

  /** The loads that one sum of weights can stand for. */
  private record Kind(FieldComponent component, boolean glut) {}

  List<Kernel> kernels(List<Load> loads, Field table, Box window) {
    // A coefficient may be the mean with the cell before, which has to be in the window too.
    Box known = window;
    for (Axis axis : FdGrid.AXES) {
      known = known.with(axis, window.low(axis) == 0 ? 0 : window.low(axis) + 1, window.high(axis));
    }
    Map<Field, List<Scatter.Term>> terms = new LinkedHashMap<>();
    Map<Kind, List<Load>> sheets =
        new TreeMap<>(Comparator.comparing(Kind::component).thenComparing(Kind::glut));
    for (Load load : loads) {
      Kind kind = new Kind(load.term.component(), load.glut);
      if (load.term.patch(0).box().overlap(known).points() == 0) {
        continue;
      }
      if (load.inSheet) {
        sheets.computeIfAbsent(kind, _ -> new ArrayList<>()).add(load);
      } else {
        pile(kind, List.of(load), known, FAINT, terms);
      }
    }
    for (Map.Entry<Kind, List<Load>> sheet : sheets.entrySet()) {
      pile(sheet.getKey(), sheet.getValue(), known, FAINT_IN_A_SHEET, terms);
    }
    return terms.entrySet().stream()
        .filter(entry -> !entry.getValue().isEmpty())
        .<Kernel>map(entry -> new Scatter(entry.getKey(), table, entry.getValue()))
        .toList();
  }

  /** Gives each grid point one term for each signal, however many of the loads touch it. */
  private void pile(
      Kind kind, List<Load> loads, Box known, double faint, Map<Field, List<Scatter.Term>> into) {
    Box box =
        loads.stream()
            .map(load -> load.term.patch(0).box().overlap(known))
            .reduce(Box::hull)
            .orElseThrow();
    List<Target> targets = targets(kind, box);
    Stagger stagger = kind.component.stagger();
    Map<Integer, List<Load>> byColumn = new TreeMap<>();
    loads.forEach(load -> byColumn.computeIfAbsent(load.column, _ -> new ArrayList<>()).add(load));
    byColumn.forEach((column, same) -> {
      WeightAccumulator accumulator = new WeightAccumulator(box);
      same.forEach(load -> accumulator.add(load.term.patch(0), load.amount));
      for (Target target : targets) {
        List<Scatter.Term> list = into.computeIfAbsent(target.field, _ -> new ArrayList<>());
        accumulator.forEach((i, j, k, index, sum) -> {
          double weight = sum * target.factor / volume(stagger, i, j, k);
          if (Math.abs(weight) > faint && target.coefficients[index] != 0) {
            list.add(
                new Scatter.Term(i, j, k, column, (float) (weight * target.coefficients[index])));
          }
        });
      }
    });
  }

  /** The volume that a point stands for, over the square of the spacing. */
  private double volume(Stagger stagger, int i, int j, int k) {
    return grid.mapping(0).width(stagger.onFace(0), i)
        * grid.mapping(1).width(stagger.onFace(1), j)
        * grid.mapping(2).width(stagger.onFace(2), k)
        * grid.axis(2).weight(stagger.onFace(2), k);
  }

  private List<Target> targets(Kind kind, Box box) {
    List<Response> responses = equations.responses(kind.component, step);
    if (!kind.glut) {
      return responses.stream()
          .map(r ->
              new Target(
                  r.target(), Patches.read(coefficients.apply(r.coefficient()), box), r.factor()))
          .toList();
    }
    // A stress with no stiffness behind it, as in a fluid, would never relax.
    float[] stiff = Patches.read(responses.getFirst().coefficient(), box);
    for (int n = 0; n < stiff.length; n++) {
      stiff[n] = kind.component.stagger() == Stagger.NORMAL ? 1 : Math.signum(stiff[n]);
    }
    return List.of(new Target(equations.field(kind.component, step + 1), stiff, 1));
  }
}
