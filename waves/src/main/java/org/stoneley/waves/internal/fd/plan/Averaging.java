package org.stoneley.waves.internal.fd.plan;

import org.jspecify.annotations.Nullable;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.earth.internal.GriddedModel;
import org.stoneley.earth.internal.LayeredModel;
import org.stoneley.waves.internal.fd.grid.Grid;
import org.stoneley.waves.internal.fd.medium.Averager;
import org.stoneley.waves.internal.fd.medium.FluidBoundary;
import org.stoneley.waves.internal.fd.medium.GridAverager;
import org.stoneley.waves.internal.fd.medium.LayerAverager;
import org.stoneley.waves.internal.fd.medium.Layering;
import org.stoneley.waves.internal.fd.medium.SeabedDistance;
import org.stoneley.waves.internal.fd.medium.Strata;
import org.stoneley.waves.internal.fd.physics.Setting;
import org.stoneley.waves.internal.problem.Domain;

/** Chooses how a model is averaged over a grid: whole, or a side of its seabed at a time. */
record Averaging(Survey survey, Layering layering, Grid grid) {
  /** Of the whole model, or of its solid if it has a seabed that slopes. */
  Averager main() {
    Setting.Seabed seabed = seabed();
    return seabed == null
        ? of(survey.model(), survey.extremes().hasSolid(), survey.extremes().hasFluid())
        : seabed.distance().marking(side(false));
  }

  Setting.@Nullable Seabed seabed() {
    FluidBoundary boundary = survey.structure().seabed();
    if (boundary == null) {
      return null;
    }
    var distance = new SeabedDistance(boundary, grid, survey.varies());
    return new Setting.Seabed(distance, distance.marking(side(true)));
  }

  private Averager side(boolean fluid) {
    EarthModel model = survey.model();
    return of(
        model instanceof LayeredModel layered
            ? Strata.side(layered, fluid)
            : ((GriddedModel) model).extended(fluid),
        !fluid,
        fluid);
  }

  private Averager of(EarthModel model, boolean solid, boolean fluid) {
    Domain domain = survey.problem().domain();
    return model instanceof LayeredModel layered
        ? new LayerAverager(layered, layering, solid, survey.varies(), domain, grid)
        : new GridAverager(
            (GriddedModel) model,
            new GridAverager.Contents(solid, fluid, survey.extremes().isLossy()),
            layering,
            survey.varies(),
            domain,
            grid);
  }
}
