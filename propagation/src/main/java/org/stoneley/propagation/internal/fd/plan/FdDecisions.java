package org.stoneley.propagation.internal.fd.plan;

import java.util.List;
import org.stoneley.propagation.internal.fd.grid.FdGrid;
import org.stoneley.propagation.internal.fd.grid.FdGridDesign;
import org.stoneley.propagation.internal.fd.medium.FdMaterialRange;
import org.stoneley.propagation.internal.fd.medium.Layering;
import org.stoneley.propagation.internal.fd.physics.FdAbsorbingLayers;
import org.stoneley.propagation.internal.fd.physics.FdDiscretization;
import org.stoneley.propagation.internal.fd.physics.FdUnits;
import org.stoneley.propagation.internal.method.Accuracy;
import org.stoneley.propagation.internal.method.ErrorBudget;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.propagation.internal.problem.SampledLayers;
import org.stoneley.propagation.internal.signal.Relaxation;
import org.stoneley.propagation.internal.signal.TimeDispersion;

/**
 * Everything that the planner chose, as plain values. Checkpoints store them, so the names here and
 * in the records within are part of their format.
 *
 * @param sampledLayers whether a gridded model is taken for the layers that it samples
 * @param stencil the coefficients of a second derivative at constant density, and else the grid's
 * @param stabilityLimit the longest stable step, in seconds
 * @param nanosecondsAStep on one core
 */
public record FdDecisions(
    boolean sampledLayers,
    Form form,
    List<Double> stencil,
    FdGridDesign grid,
    Layering.Choice layering,
    FdAbsorbingLayers absorbing,
    Relaxation.Fit relaxation,
    TimeDispersion time,
    int steps,
    double stabilityLimit,
    double nanosecondsAStep,
    ErrorBudget errors,
    List<String> warnings) {
  /** The plan of a problem for one run, with no search. */
  public FdPlan build(Problem problem, Accuracy accuracy) {
    var analysis =
        new FdAnalysis(
            sampledLayers ? SampledLayers.taken(problem) : problem,
            form != Form.CONSTANT_DENSITY,
            accuracy.tolerance());
    var resolution =
        new FdResolution(
            analysis,
            grid.spacing(),
            2 * stencil.size(),
            grid.axes().stream().map(FdGridDesign.Line::grading).toList(),
            layering.in(analysis.structure()));
    return build(resolution, grid.grid(), accuracy);
  }

  /** The same from the parts that are slow to make, which the planner has at hand. */
  FdPlan build(FdResolution resolution, FdGrid laid, Accuracy accuracy) {
    FdAnalysis analysis = resolution.analysis();
    FdMaterialRange range = analysis.materialRange();
    double impedance =
        Math.sqrt(range.lightest() * range.slowest() * range.heaviest() * range.fastest());
    var averaging = new AveragingChoice(analysis, resolution.layering(), laid);
    var discretization =
        new FdDiscretization(
            laid,
            analysis.problem().motionAxes(),
            new FdUnits(laid.spacing(), time.step(), impedance),
            averaging.main(),
            averaging.seabed(),
            absorbing,
            new Relaxation(relaxation));
    return new FdPlan(
        this, analysis, resolution, accuracy.target(), discretization, errors, warnings);
  }
}
