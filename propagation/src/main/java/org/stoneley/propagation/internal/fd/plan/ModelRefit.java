package org.stoneley.propagation.internal.fd.plan;

import java.util.stream.Collectors;
import org.stoneley.base.internal.Numbers;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.formats.BadValueException;
import org.stoneley.propagation.internal.fd.medium.Layering;
import org.stoneley.propagation.internal.fd.medium.Structure;
import org.stoneley.propagation.internal.fd.physics.FdDiscretization;
import org.stoneley.propagation.internal.method.ErrorBudget;
import org.stoneley.propagation.internal.method.Planning;

/**
 * Lays another model on the grid of a plan that was made for bounds. The grid, the step, the
 * absorbing layers and the relaxation mechanisms stay. Only the averaging is new, and with it the
 * error to expect at interfaces.
 */
public final class ModelRefit {
  private ModelRefit() {}

  /** Refuses a model whose water lies otherwise than the grid is built for. */
  public static FdPlan of(FdPlan plan, EarthModel model) {
    var analysis =
        new FdAnalysis(
            plan.analysis().problem().withModel(model),
            plan.analysis().form() != Form.CONSTANT_DENSITY,
            plan.tolerance());
    requireSameWater(plan.analysis(), analysis);
    FdResolution planned = plan.resolution();
    Layering layering = planned.layering().over(analysis.structure());
    var resolution =
        new FdResolution(analysis, planned.spacing(), planned.order(), planned.grading(), layering);
    FdDiscretization kept = plan.discretization();
    var averaging = new AveragingChoice(analysis, layering, kept.grid());
    ErrorBudget errors =
        plan.errors()
            .with("interfaces", resolution.interfaces())
            .with("seabed", resolution.seabed())
            .with("ramps", analysis.rampsAt(layering));
    return new FdPlan(
        plan.decisions(),
        analysis,
        resolution,
        plan.tolerance(),
        new FdDiscretization(
            kept.grid(),
            kept.motion(),
            kept.units(),
            averaging.main(),
            averaging.seabed(),
            kept.absorbing(),
            kept.relaxation()),
        errors,
        errors.warning(plan.tolerance(), _ -> Planning.ROUGHER_MODEL).stream().toList());
  }

  /** A level seabed ends a slab of the grid, and one that slopes has a second wavefield. */
  private static void requireSameWater(FdAnalysis planned, FdAnalysis other) {
    Structure was = planned.structure();
    Structure is = other.structure();
    // The free surface of a solid serves a fluid too, but a fluid's is only a mirror.
    boolean same =
        planned.hasSlopingSeabed()
            ? other.hasSlopingSeabed() && (planned.hasSolidTop() || !other.hasSolidTop())
            : !other.hasSlopingSeabed()
                && was.startsInFluid() == is.startsInFluid()
                && was.levelSeabeds().equals(is.levelSeabeds());
    if (!same) {
      throw new BadValueException(
          "model",
          "it has %s, and the grid is planned for %s. Plan a new propagator with this model."
              .formatted(water(other), water(planned)));
    }
  }

  private static String water(FdAnalysis analysis) {
    if (analysis.hasSlopingSeabed()) {
      return "a seabed that slopes" + (analysis.hasSolidTop() ? " and may reach the surface" : "");
    }
    Structure structure = analysis.structure();
    String top = structure.startsInFluid() ? "a fluid" : "a solid";
    return structure.levelSeabeds().isEmpty()
        ? top + " throughout"
        : top
            + " down to a level boundary between fluid and solid at z = "
            + structure.levelSeabeds().stream()
                .map(Numbers::show)
                .collect(Collectors.joining(" and "))
            + " m";
  }
}
