package org.stoneley.tomography.internal.report;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stoneley.earth.internal.model.Probe;
import org.stoneley.earth.internal.model.TessellatedModel;
import org.stoneley.formats.internal.table.TableWriter;
import org.stoneley.parallel.task.Shared;
import org.stoneley.tomography.internal.grid.InversionGrid;
import org.stoneley.tomography.internal.invert.Covariance;
import org.stoneley.tomography.internal.invert.StoredModel;
import org.stoneley.tomography.internal.picks.Pick;
import org.stoneley.tomography.internal.picks.PickTable;
import org.stoneley.tomography.internal.picks.Position;
import org.stoneley.tomography.internal.predict.NodeWeight;
import org.stoneley.tomography.internal.predict.Tracing;
import org.stoneley.tomography.internal.ray.RayStatus;
import org.stoneley.tomography.internal.solve.SparseRow;

/** Writes the times, paths and sensitivities of a table's picks. Picks are numbered from 1. */
public record RayTables(PickTable table, StoredModel model, Tracing tracing) {
  /**
   * What is predicted for each pick.
   *
   * @param seconds with the station's term, or NaN where there is no ray
   * @param deviations in seconds, if the model has a covariance
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Predicted(
      double[] seconds, Optional<double[]> deviations, List<RayStatus> statuses) {}

  public Predicted predict() {
    Optional<Covariance> covariance = model.covariance();
    double[] seconds = new double[table.picks().size()];
    double[] deviations = new double[seconds.length];
    List<RayStatus> statuses = new ArrayList<>();
    try (Shared<List<InversionGrid>> grid =
        tracing.tasks().share(covariance.map(Covariance::grid).stream().toList())) {
      each(
          "tracing",
          rows(grid),
          (traced, i) -> {
            Pick pick = table.picks().get(i);
            SparseRow row = traced.extract();
            seconds[i] = traced.time() + model.predictor().terms().of(pick);
            deviations[i] =
                row == null || covariance.isEmpty()
                    ? Double.NaN
                    : covariance.get().deviation(row, pick);
            statuses.add(traced.status());
          });
    }
    return new Predicted(seconds, covariance.map(_ -> deviations), statuses);
  }

  /** The table with each pick's time and status, and its error if the model has a covariance. */
  public void writeTimes(Predicted predicted, Path file) {
    // An uncertainty that another model gave does not belong to these times.
    table
        .without("uncertainty_s")
        .write(
            file,
            predicted.deviations.isPresent()
                ? List.of("predicted_s", "uncertainty_s", "status")
                : List.of("predicted_s", "status"),
            i -> {
              List<String> cells = new ArrayList<>();
              cells.add(TableWriter.fixed(predicted.seconds[i], 4));
              predicted.deviations.ifPresent(known -> cells.add(TableWriter.fixed(known[i], 4)));
              cells.add(predicted.statuses.get(i).word());
              return cells;
            });
  }

  private static Tracing.Extractor<SparseRow> rows(Shared<List<InversionGrid>> grid) {
    return medium ->
        grid.get().isEmpty() ? _ -> SparseRow.unit(0) : grid.get().getFirst().rows(medium);
  }

  public void writePaths(Path file) {
    this.<Position>write(
        file,
        "tracing paths",
        List.of("lat", "lon", "depth_km"),
        medium ->
            ray ->
                IntStream.range(0, ray.pointCount())
                    .mapToObj(i -> Position.of(ray.point(i), medium.ellipsoid()))
                    .toList(),
        Position::cells);
  }

  public void writeSensitivities(Path file) {
    TessellatedModel earth = model.predictor().medium().model();
    this.<NodeWeight>write(
        file,
        "tracing sensitivities",
        List.of(
            "wave",
            "layer",
            "vertex",
            "node",
            "lat",
            "lon",
            "depth_km",
            "slowness_s_per_km",
            "length_km"),
        medium -> {
          Probe probe = new Probe(medium.model());
          return ray -> NodeWeight.of(ray, probe);
        },
        weight ->
            Stream.of(
                    Stream.of(weight.wave(), weight.layer(), weight.vertex(), weight.node())
                        .map(Object::toString),
                    Position.cells(weight.position(earth)),
                    Stream.of(
                        TableWriter.fixed(weight.slowness(earth), 8),
                        TableWriter.fixed(weight.length(), 5)))
                .flatMap(each -> each));
  }

  /** Streams a row for each item of each ray, so that no more than a few batches are in memory. */
  private <T> void write(
      Path file,
      String stage,
      List<String> columns,
      Tracing.Extractor<List<T>> items,
      Function<T, Stream<String>> cells) {
    TableWriter.write(
        file,
        Stream.concat(Stream.of("pick"), columns.stream()).toList(),
        rows ->
            each(
                stage,
                items,
                (traced, i) -> {
                  for (T item : Objects.requireNonNullElse(traced.extract(), List.<T>of())) {
                    rows.add(
                        Stream.concat(Stream.of(Integer.toString(i + 1)), cells.apply(item))
                            .toList());
                  }
                }));
  }

  private <R> void each(
      String stage, Tracing.Extractor<R> extractor, ObjIntConsumer<Tracing.Traced<R>> results) {
    tracing.each(
        stage, model.predictor().medium(), table.events(), table.picks(), extractor, results);
  }
}
