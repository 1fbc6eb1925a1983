package org.stoneley.propagation.internal.fd.plan;

import org.jspecify.annotations.Nullable;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.earth.internal.GriddedModel;
import org.stoneley.earth.internal.LayeredModel;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.internal.fd.grid.FdGrid;
import org.stoneley.propagation.internal.fd.medium.Averager;
import org.stoneley.propagation.internal.fd.medium.FluidBoundary;
import org.stoneley.propagation.internal.fd.medium.GridAverager;
import org.stoneley.propagation.internal.fd.medium.LayerAverager;
import org.stoneley.propagation.internal.fd.medium.LayerContacts;
import org.stoneley.propagation.internal.fd.medium.Layering;
import org.stoneley.propagation.internal.fd.medium.SeabedDistance;
import org.stoneley.propagation.internal.fd.physics.FdDiscretization;

/**
 * Chooses how a model is averaged over a finite-difference grid: whole, or one side of a sloping
 * seabed at a time.
 */
record AveragingChoice(FdAnalysis analysis, Layering layering, FdGrid grid) {
  /** Of the whole model, or of its solid if it has a seabed that slopes. */
  Averager main() {
    FdDiscretization.Seabed seabed = seabed();
    return seabed == null
        ? of(
            analysis.model(),
            analysis.materialRange().hasSolid(),
            analysis.materialRange().hasFluid())
        : seabed.distance().marking(side(false));
  }

  FdDiscretization.@Nullable Seabed seabed() {
    FluidBoundary boundary = analysis.structure().seabed();
    if (boundary == null) {
      return null;
    }
    var distance = new SeabedDistance(boundary, grid, analysis.varies());
    return new FdDiscretization.Seabed(distance, distance.marking(side(true)));
  }

  private Averager side(boolean fluid) {
    EarthModel model = analysis.model();
    return of(
        model instanceof LayeredModel layered
            ? LayerContacts.side(layered, fluid)
            : ((GriddedModel) model).extended(fluid),
        !fluid,
        fluid);
  }

  private Averager of(EarthModel model, boolean solid, boolean fluid) {
    Domain domain = analysis.problem().domain();
    return model instanceof LayeredModel layered
        ? new LayerAverager(layered, layering, solid, analysis.varies(), domain, grid)
        : new GridAverager(
            (GriddedModel) model,
            new GridAverager.Contents(solid, fluid, analysis.materialRange().isLossy()),
            layering,
            analysis.varies(),
            domain,
            grid);
  }
}
