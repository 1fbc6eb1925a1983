package org.stoneley.tomography.internal.invert;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.stoneley.earth.internal.globe.Tessellation;
import org.stoneley.earth.internal.globe.Weights;
import org.stoneley.tomography.internal.grid.GridSheet;
import org.stoneley.tomography.internal.locate.Hampel;
import org.stoneley.tomography.internal.solve.Equation;
import org.stoneley.tomography.internal.solve.RowBuilder;
import org.stoneley.tomography.internal.solve.SparseRow;

/**
 * The damping and smoothing equations of an inversion, which decide the model where the data are
 * silent. Each node is drawn towards 0 and towards its neighbours, whatever their distance, so the
 * model is smooth on the scale of the local grid.
 */
final class Prior implements Serializable {
  private static final long serialVersionUID = 1;

  /** The crust varies more than the mantle, and the lower mantle less. */
  private static final double CRUST = 0.5;

  private static final double LOWER_MANTLE = 2;

  /** A starting model may be off by ten times as much as the Earth varies about the best one. */
  private static final double RADIAL = 0.1;

  /** A station's term is held as by this many picks of average weight with no residual. */
  private static final double STATION_PICKS = 2;

  /** The part of that which holds a term that is an outlier. */
  private static final double LEAST_HOLD = 1e-3;

  /** The standard deviations of an event's time term in s, and of its move in km. */
  private static final double EVENT_TIME = 30;

  private static final double EVENT_MOVE = 10;

  private final List<Equation> size = new ArrayList<>();
  private final List<Equation> roughness = new ArrayList<>();
  private final List<Equation> terms = new ArrayList<>();
  private final int nodes;

  /**
   * @param error of a typical pick, in seconds
   * @param x the terms so far. One that is an outlier is held less, or the model would share it.
   */
  Prior(Unknowns unknowns, double error, double[] x) {
    nodes = unknowns.grid.nodes();
    List<GridSheet> sheets = unknowns.grid.sheets();
    RowBuilder row = new RowBuilder(unknowns.grid.nodes());
    for (int i = 0; i < sheets.size(); i++) {
      GridSheet sheet = sheets.get(i);
      double weight =
          sheet.crust()
              ? CRUST
              : 1 + (LOWER_MANTLE - 1) * Math.clamp((sheet.depth() - 300) / 500, 0, 1);
      weight *= sheet.level() ? RADIAL : 1;
      double own = weight;
      sheet.nodes().forEach(node -> size.add(new Equation(SparseRow.unit(node), 0, own)));
      if (!sheet.level()) {
        along(sheet, weight, row);
      }
      for (int other = Math.max(i - 1, 0); other < Math.min(i + 2, sheets.size()); other++) {
        if (other != i && sheets.get(other).sharesStackWith(sheet)) {
          across(sheet, sheets.get(other), weight, row);
        }
      }
    }
    if (unknowns.ratio) {
      size.replaceAll(equation -> onRatio(equation, row));
      roughness.replaceAll(equation -> onRatio(equation, row));
    }
    for (int column = unknowns.grid.nodes(); column < unknowns.count(); column++) {
      int own = column - unknowns.event(0);
      double weight =
          own < 0
              ? Math.sqrt(STATION_PICKS * Math.max(Hampel.weight(x[column] / error), LEAST_HOLD))
                  / error
              : 1 / (own % unknowns.perEvent == 0 ? EVENT_TIME : EVENT_MOVE);
      terms.add(new Equation(SparseRow.unit(column), 0, weight));
    }
  }

  /**
   * An equation in S nodes, made one in Vp/Vs. The S nodes are the second half, each in the place
   * of a P node, and the change in the logarithm of Vp/Vs is the difference of the two.
   */
  private Equation onRatio(Equation equation, RowBuilder row) {
    SparseRow own = equation.row();
    row.add(own, 1);
    for (int k = 0; k < own.size(); k++) {
      if (own.columns()[k] >= nodes / 2) {
        row.add(own.columns()[k] - nodes / 2, -own.values()[k]);
      }
    }
    return new Equation(row.take(), 0, equation.weight());
  }

  /** The difference along each edge, weighted as the gradient's square is on equal triangles. */
  private void along(GridSheet sheet, double weight, RowBuilder row) {
    Tessellation triangles = sheet.tessellation();
    for (int i = 0; i < 3 * triangles.triangleCount(); i++) {
      int from = triangles.corner(i / 3, i % 3);
      int to = triangles.corner(i / 3, (i + 1) % 3);
      if (from < to) {
        row.add(sheet.first() + from, 1);
        row.add(sheet.first() + to, -1);
        roughness.add(new Equation(row.take(), 0, weight * Math.pow(3, -0.25)));
      }
    }
  }

  /** The difference from the next sheet. Each of the two is tied to the other. */
  private void across(GridSheet sheet, GridSheet other, double weight, RowBuilder row) {
    Weights under = new Weights(other.tessellation());
    sheet
        .nodes()
        .forEach(node -> {
          row.add(node, 1);
          under.at(sheet.direction(node));
          for (int corner = 0; corner < 3; corner++) {
            row.add(
                other.node(under.vertex(corner)),
                under.weight(corner) > 1e-6 ? -under.weight(corner) : 0);
          }
          roughness.add(new Equation(row.take(), 0, weight / 2));
        });
  }

  List<Equation> equations(Regularisation strength) {
    return Stream.of(
            size.stream().map(e -> e.scaled(strength.damping())),
            roughness.stream().map(e -> e.scaled(strength.smoothing())),
            terms.stream())
        .flatMap(each -> each)
        .toList();
  }

  /** The weight that draws a station's or an event's unknown towards 0. */
  double termWeight(int column) {
    return terms.get(column - nodes).weight();
  }

  /** The root of the model's squared size and roughness, for the L-curve. */
  double norm(double[] x) {
    return Math.hypot(Equation.norm(size, x), Equation.norm(roughness, x));
  }
}
