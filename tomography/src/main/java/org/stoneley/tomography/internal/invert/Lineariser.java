package org.stoneley.tomography.internal.invert;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.model.Wave;
import org.stoneley.formats.BadInputException;
import org.stoneley.parallel.task.Shared;
import org.stoneley.tomography.internal.cluster.Clusters;
import org.stoneley.tomography.internal.cluster.RayOutline;
import org.stoneley.tomography.internal.grid.InversionGrid;
import org.stoneley.tomography.internal.invert.Linearised.Datum;
import org.stoneley.tomography.internal.picks.Event;
import org.stoneley.tomography.internal.picks.Pick;
import org.stoneley.tomography.internal.picks.Position;
import org.stoneley.tomography.internal.predict.Tracing;
import org.stoneley.tomography.internal.ray.LocalRays;
import org.stoneley.tomography.internal.ray.RayMedium;
import org.stoneley.tomography.internal.ray.RayStatus;
import org.stoneley.tomography.internal.ray.SeismicPhase;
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
  record Pass(
      Linearised system, RayStatus[] statuses, double[] times, DelayEquations delays, Links links) {
    /**
     * How many rays each node has a share in: those of picks, or with delays those of all paths.
     */
    double[] hits() {
      return links.rows.isEmpty()
          ? system.hits()
          : system.hits(links.rows.stream().filter(Objects::nonNull));
    }
  }

  /** The time and the row of each path of the differential times, or NaN and null. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Links(double[] times, List<@Nullable SparseRow> rows) {}

  /**
   * @param moves the time's derivatives for a move of the source north, east and down
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Sensitivity(SparseRow row, RayOutline outline, float[] moves)
      implements Serializable {
    static Sensitivity of(SparseRow row, RayOutline outline, double[] moves) {
      return new Sensitivity(
          row, outline, new float[] {(float) moves[0], (float) moves[1], (float) moves[2]});
    }
  }

  /**
   * @param observed each pick's travel time, or NaN
   * @param x the unknowns that gave the medium
   */
  Pass trace(String stage, RayMedium medium, List<Event> events, double[] observed, double[] x) {
    RayStatus[] statuses = new RayStatus[picks.size()];
    double[] times = new double[picks.size()];
    List<Datum> data = new ArrayList<>();
    List<RayOutline> outlines = new ArrayList<>();
    Map<Integer, Tracing.Traced<Sensitivity>> byPath = new HashMap<>();
    each(
        stage,
        medium,
        events,
        picks,
        new HashMap<>(),
        (traced, i) -> {
          Pick pick = picks.get(i);
          Sensitivity ray = traced.extract();
          times[i] = traced.time();
          if (linked != null && linked.path(pick) >= 0) {
            byPath.put(linked.path(pick), traced);
          }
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
                    i, pick.event(), unknowns.station(pick), row(ray, pick), value, pick.error()));
            outlines.add(ray.outline());
          }
        });
    if (data.isEmpty()) {
      throw new BadInputException(
          "No pick has both a time and a ray. Run traveltime to see each one's status.");
    }
    IntFunction<Object> family =
        i ->
            List.of(
                picks.get(data.get(i).pick()).station(), picks.get(data.get(i).pick()).phaseName());
    Links links =
        linked == null
            ? new Links(new double[0], List.of())
            : links(linked, stage, medium, events, byPath);
    return new Pass(
        new Linearised(unknowns, data, Clusters.of(outlines, family, clusterKm, tracing.tasks())),
        statuses,
        times,
        linked == null ? DelayEquations.NONE : delays(linked, links, medium, events, x),
        links);
  }

  /** Takes the paths that the picks have traced already. */
  private Links links(
      LinkedEvents pairs,
      String stage,
      RayMedium medium,
      List<Event> events,
      Map<Integer, Tracing.Traced<Sensitivity>> known) {
    List<Pick> rays = DelayEquations.rays(pairs.differences);
    Links links = new Links(new double[rays.size()], new ArrayList<>());
    each(
        stage + " for the delays",
        medium,
        events,
        rays,
        known,
        (traced, i) -> {
          Sensitivity ray = traced.extract();
          links.times[i] = traced.time();
          links.rows.add(ray == null ? null : withEvent(ray.row(), ray, rays.get(i)));
        });
    return links;
  }

  private DelayEquations delays(
      LinkedEvents pairs, Links links, RayMedium medium, List<Event> events, double[] x) {
    double[] predicted = new double[links.times.length];
    Arrays.setAll(
        predicted, i -> links.times[i] + x[unknowns.event(pairs.differences.paths.event(i))]);
    return DelayEquations.of(
        pairs.differences, pairs.weigh(predicted, events, medium.ellipsoid()), links.rows, x);
  }

  /** Passes on each ray in order, and bends only those that are not known by their numbers. */
  private void each(
      String stage,
      RayMedium medium,
      List<Event> events,
      List<Pick> rays,
      Map<Integer, Tracing.Traced<Sensitivity>> known,
      ObjIntConsumer<Tracing.Traced<Sensitivity>> results) {
    if (unknowns.grid.isRadial()) {
      addLocal(medium, events, rays, known);
    }
    List<Pick> wanted =
        IntStream.range(0, rays.size())
            .mapToObj(i -> known.containsKey(i) ? rays.get(i).withoutPhase() : rays.get(i))
            .toList();
    try (Shared<InversionGrid> grid = tracing.tasks().share(unknowns.grid)) {
      tracing.each(
          stage,
          medium,
          events,
          wanted,
          extractor(grid),
          (traced, i) -> results.accept(known.getOrDefault(i, traced), i));
    }
  }

  /** In a radial model, direct local rays are summed through the layers. */
  private void addLocal(
      RayMedium medium,
      List<Event> events,
      List<Pick> rays,
      Map<Integer, Tracing.Traced<Sensitivity>> known) {
    LocalRays local = new LocalRays(medium);
    Function<Wave, SparseRow> rows = unknowns.grid.rows(medium, local);
    double[] moves = new double[3];
    for (int i = 0; i < rays.size(); i++) {
      SeismicPhase phase = rays.get(i).phase();
      Position at = events.get(rays.get(i).event()).position();
      if (phase != null && at != null && !known.containsKey(i)) {
        Vec3 source = at.point(medium.ellipsoid());
        Vec3 site = rays.get(i).site().point(medium.ellipsoid());
        double time = local.time(phase, local.end(source), local.end(site), moves);
        if (!Double.isNaN(time)) {
          Sensitivity ray =
              Sensitivity.of(rows.apply(phase.down()), RayOutline.between(source, site), moves);
          known.put(i, new Tracing.Traced<>(RayStatus.OK, time, ray));
        }
      }
    }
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
      return ray -> Sensitivity.of(rows.apply(ray), RayOutline.of(ray), ray.sourceDerivatives());
    };
  }
}
