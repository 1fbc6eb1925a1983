package org.stoneley.propagation.internal.fd.plan;

import java.util.OptionalInt;
import org.stoneley.propagation.internal.fd.grid.Stretch;
import org.stoneley.propagation.internal.fd.physics.FdAbsorbingLayers;

/**
 * Sizes the PML of each axis.
 *
 * <p>A layer that returns R of a wave head on returns {@code R^cos θ} at an angle, so the most
 * grazing path between the sources and receivers sets the strength. The grid itself reflects where
 * the damping grows fast from cell to cell, and that sets the thickness.
 *
 * @param tolerance the misfit that the whole plan aims at
 */
record FdPmlDesign(FdAnalysis analysis, OptionalInt fixed, double tolerance, double spacing)
    implements FdAbsorbingDesign {
  /** The grid's own reflection, times the cube of the cells, over {@code -ln R}. */
  static final double GRID_REFLECTION = 0.25;

  /** The share of the tolerance for each of the two reflections. */
  private static final double SHARE = 0.2;

  private static final int THINNEST = 4;
  private static final int THICKEST = 200;

  /** The PML's cost at a point, as a share of that of the wave equation. */
  private static final double EXTRA_COST = 1.2;

  /** The misfit at which the band's lower edge is taken, for the frequency shift. */
  private static final double BELOW_BAND = 0.1;

  @Override
  public int cells(int axis) {
    int cells = fixed.orElse(THINNEST);
    while (fixed.isEmpty() && cells < THICKEST && gridReflection(axis, cells) > SHARE * tolerance) {
      cells++;
    }
    return cells;
  }

  @Override
  public double error() {
    double worst = 0;
    for (int axis : analysis.problem().domain().axes()) {
      worst = Math.max(worst, gridReflection(axis, cells(axis)));
    }
    return Math.min(1, StrictMath.hypot(SHARE * tolerance, worst));
  }

  private double gridReflection(int axis, int cells) {
    // The damping suits the fastest wave, so slower ones meet it more abruptly.
    double spread =
        Math.sqrt(analysis.materialRange().fastest() / analysis.materialRange().slowest());
    return GRID_REFLECTION * strength(axis, cells) * spread / (cells * cells * cells);
  }

  /** {@code -ln R}. */
  private double strength(int axis, int cells) {
    return -StrictMath.log(SHARE * tolerance / 2)
        / analysis.scales().extent().grazing(axis, cells * spacing, analysis.scales().furthest());
  }

  @Override
  public FdAbsorbingLayers.Side side(int axis, boolean high, int cells, double cell) {
    // The peak of a quadratic profile that returns R is 3 c ln(1/R) / 2L.
    double damping =
        1.5 * analysis.materialRange().fastest() * strength(axis, cells) / (cells * cell);
    return new FdAbsorbingLayers.Side(axis, high, cells, damping);
  }

  @Override
  public Stretch stretch(FdAbsorbingLayers.Side side) {
    return Stretch.NONE;
  }

  /** Below the band, where damping gives way to stretching, which keeps long runs stable. */
  @Override
  public double frequency() {
    return 0.5 * analysis.scales().band().lowerEdge(BELOW_BAND);
  }

  @Override
  public double extraCost() {
    return EXTRA_COST;
  }
}
