package org.stoneley.tomography.internal.invert;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.stoneley.formats.BadInputException;
import org.stoneley.parallel.task.Shared;
import org.stoneley.tomography.internal.cluster.Clusters;
import org.stoneley.tomography.internal.cluster.RayOutline;
import org.stoneley.tomography.internal.grid.InversionGrid;
import org.stoneley.tomography.internal.invert.Linearised.Datum;
import org.stoneley.tomography.internal.picks.Event;
import org.stoneley.tomography.internal.picks.Pick;
import org.stoneley.tomography.internal.predict.Tracing;
import org.stoneley.tomography.internal.ray.RayMedium;
import org.stoneley.tomography.internal.ray.RayStatus;
import org.stoneley.tomography.internal.ray.TracedRay;
import org.stoneley.tomography.internal.relocate.LinkedEvents;
import org.stoneley.tomography.internal.solve.SparseRow;

/**
 * Linearises the travel times about one model, for an iteration of the inversion. It traces each
 * pick's ray, and makes the equation {@code G x' = observed - predicted + G x} for the new unknowns
 * x', where the row G holds the time's derivatives. Nearly equal rays of one station and phase are
 * clustered, to become summary rays.
 */
record Lineariser(
    Unknowns unknowns,
    List<Pick> picks,
    double clusterKm,
    @Nullable LinkedEvents linked,
    Tracing tracing) {
  /** The equations, and each pick's status and ray's time. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Pass(Linearised system, RayStatus[] statuses, double[] times, DelayEquations delays) {}

  /**
   * @param moves the time's derivatives for a move of the source north, east and down
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Sensitivity(SparseRow row, RayOutline outline, float[] moves)
      implements Serializable {}

  /**
   * @param observed each pick's travel time, or NaN
   * @param x the unknowns that gave the medium
   */
  Pass trace(String stage, RayMedium medium, List<Event> events, double[] observed, double[] x) {
    RayStatus[] statuses = new RayStatus[picks.size()];
    double[] times = new double[picks.size()];
    List<Datum> data = new ArrayList<>();
    List<RayOutline> outlines = new ArrayList<>();
    try (Shared<InversionGrid> grid = tracing.tasks().share(unknowns.grid)) {
      tracing.each(
          stage,
          medium,
          events,
          picks,
          extractor(grid),
          (traced, i) -> {
            Pick pick = picks.get(i);
            Sensitivity ray = traced.extract();
            times[i] = traced.time();
            statuses[i] =
                ray == null
                    ? traced.status()
                    : Double.isNaN(pick.time())
                        ? RayStatus.NO_TIME
                        : Double.isNaN(observed[i]) ? RayStatus.NO_SUCH_RAY : RayStatus.OK;
            if (ray != null && statuses[i] == RayStatus.OK) {
              double value = observed[i] - traced.time() + ray.row().dot(x);
              data.add(
                  new Datum(
                      i,
                      pick.event(),
                      unknowns.station(pick),
                      row(ray, pick),
                      value,
                      pick.error()));
              outlines.add(ray.outline());
            }
          });
    }
    if (data.isEmpty()) {
      throw new BadInputException(
          "No pick has both a time and a ray. Run traveltime to see each one's status.");
    }
    IntFunction<Object> family =
        i ->
            List.of(
                picks.get(data.get(i).pick()).station(), picks.get(data.get(i).pick()).phaseName());
    return new Pass(
        new Linearised(unknowns, data, Clusters.of(outlines, family, clusterKm, tracing.tasks())),
        statuses,
        times,
        linked == null ? DelayEquations.NONE : delays(linked, stage, medium, events, x));
  }

  private DelayEquations delays(
      LinkedEvents links, String stage, RayMedium medium, List<Event> events, double[] x) {
    List<Pick> rays = DelayEquations.rays(links.differences);
    double[] predicted = new double[rays.size()];
    List<@Nullable SparseRow> rows = new ArrayList<>();
    try (Shared<InversionGrid> grid = tracing.tasks().share(unknowns.grid)) {
      tracing.each(
          stage + " for the delays",
          medium,
          events,
          rays,
          extractor(grid),
          (traced, i) -> {
            Sensitivity ray = traced.extract();
            predicted[i] = traced.time() + x[unknowns.event(rays.get(i).event())];
            rows.add(ray == null ? null : withEvent(ray.row(), ray, rays.get(i)));
          });
    }
    return DelayEquations.of(
        links.differences, links.weigh(predicted, events, medium.ellipsoid()), rows, x);
  }

  private SparseRow row(Sensitivity ray, Pick pick) {
    return withEvent(unknowns.withStation(ray.row(), pick), ray, pick);
  }

  private SparseRow withEvent(SparseRow row, Sensitivity ray, Pick pick) {
    float[] own = {1, ray.moves()[0], ray.moves()[1], ray.moves()[2]};
    return row.with(unknowns.event(pick.event()), Arrays.copyOf(own, unknowns.perEvent));
  }

  private static Tracing.Extractor<Sensitivity> extractor(Shared<InversionGrid> grid) {
    return medium -> {
      Function<TracedRay, SparseRow> rows = grid.get().rows(medium);
      return ray -> {
        double[] moves = ray.sourceDerivatives();
        return new Sensitivity(
            rows.apply(ray),
            RayOutline.of(ray),
            new float[] {(float) moves[0], (float) moves[1], (float) moves[2]});
      };
    };
  }
}
