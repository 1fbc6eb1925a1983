package org.stoneley.tomography.internal.invert;

import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleBiFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.globe.ReferenceEllipsoid;
import org.stoneley.earth.internal.model.Probe;
import org.stoneley.earth.internal.model.Wave;
import org.stoneley.earth.internal.modelfile.GeoTessExport;
import org.stoneley.earth.internal.modelfile.RadialExport;
import org.stoneley.formats.internal.bulletin.Times;
import org.stoneley.formats.internal.table.TableWriter;
import org.stoneley.tomography.internal.grid.GridRequest;
import org.stoneley.tomography.internal.grid.GridSheet;
import org.stoneley.tomography.internal.grid.InversionGrid;
import org.stoneley.tomography.internal.picks.Event;
import org.stoneley.tomography.internal.picks.PickTable;
import org.stoneley.tomography.internal.picks.Position;
import org.stoneley.tomography.internal.predict.Predictor;
import org.stoneley.tomography.internal.predict.StationTerms;
import org.stoneley.tomography.internal.ray.RayMedium;
import org.stoneley.tomography.internal.ray.RayStatus;

/**
 * What a tomographic inversion found (the change of speed at each node, the station terms, the
 * events and the residuals), and the writer of the files that hold it.
 */
public final class Result {
  public final PickTable table;
  public final RayMedium medium;
  public final RayMedium start;
  public final InversionGrid grid;
  public final State state;
  public final List<Event> events;
  public final List<RayStatus> statuses;

  /** Of the starting model, and of each one after it. */
  public final List<State.Misfit> misfits;

  /** For each node: the change of speed in percent, and the rays that reach it. */
  public final double[] change;

  public final double[] hits;

  /** For each pick, in seconds: with event terms, less its event's mean. */
  public final double[] residuals;

  public final @Nullable Checkerboard checkerboard;
  public final Covariance.@Nullable Appraisal appraisal;
  private final StationTerms terms;
  private final InversionSettings settings;
  private final double spacing;
  private final double clusterKm;
  private final Fit fit;
  private final DelayEquations delays;
  private final double[] times;

  Result(
      PickTable table,
      InversionSettings settings,
      double spacing,
      double clusterKm,
      State state,
      RayMedium start,
      Predictor predictor,
      Lineariser.Pass pass,
      Fit fit,
      @Nullable Checkerboard checkerboard,
      Covariance.@Nullable Appraisal appraisal) {
    this.table = table;
    this.settings = settings;
    this.spacing = spacing;
    this.clusterKm = clusterKm;
    this.state = state;
    this.start = start;
    delays = pass.delays();
    medium = predictor.medium();
    terms = predictor.terms();
    this.fit = fit;
    this.checkerboard = checkerboard;
    this.appraisal = appraisal;
    grid = fit.system.unknowns.grid;
    events = Hypocentres.events(table, state);
    statuses = List.of(pass.statuses());
    times = pass.times();
    misfits = Stream.concat(state.misfits().stream(), Stream.of(fit.misfit())).toList();
    change = Arrays.stream(fit.x, 0, grid.nodes()).map(InversionGrid::speedChange).toArray();
    hits = pass.hits();
    residuals = fit.byPick(fit.demeaned(), table.picks().size());
  }

  /**
   * The part of the starting variance that the model explains, over the picks that are not its
   * outliers. A few blunders would otherwise make up most of both variances.
   */
  public double varianceReduction() {
    Linearised system = fit.system;
    double[] starting =
        system.data.stream()
            .mapToDouble(datum -> state.startingResiduals()[datum.pick()])
            .toArray();
    double[] kept = new double[starting.length];
    for (int i = 0; i < kept.length; i++) {
      kept[i] = fit.trust[i] > 0 && !Double.isNaN(starting[i]) ? 1 : 0;
      starting[i] = kept[i] > 0 ? starting[i] : 0;
    }
    double before = squares(system.demeaned(starting, kept), kept);
    return before == 0 ? 0 : 1 - squares(system.demeaned(fit.residuals, kept), kept) / before;
  }

  private static double squares(double[] residuals, double[] weights) {
    return IntStream.range(0, weights.length)
        .mapToDouble(i -> weights[i] * residuals[i] * residuals[i])
        .sum();
  }

  public GridRequest request() {
    return settings.grid();
  }

  /**
   * A model's speed in km/s under a direction, at a depth below the mean sea level. It serves one
   * thread.
   */
  public static double speed(Probe probe, Vec3 direction, double depth, Wave wave) {
    ReferenceEllipsoid ellipsoid = probe.ellipsoid();
    probe.at(direction.times(ellipsoid.radius(ellipsoid.radius() - depth, direction.z())));
    return 1 / probe.slowness(probe.layer(), wave);
  }

  /** The depth at which a sheet's speeds are read: just inside the crust, for one on the Moho. */
  public double depthOf(GridSheet sheet) {
    double moho =
        medium.ellipsoid().radius()
            - medium.reference().boundary(medium.reference().zones().crust());
    return sheet.crust() ? Math.min(sheet.depth(), moho - 0.01) : sheet.depth() + 0.002;
  }

  /** A function of the P and the S speed, at every node. */
  private double[] atNodes(ToDoubleBiFunction<GridSheet, ToDoubleFunction<Wave>> value) {
    Probe probe = new Probe(medium.model());
    return grid.sheets().stream()
        .flatMapToDouble(sheet ->
            sheet
                .nodes()
                .mapToDouble(node ->
                    value.applyAsDouble(
                        sheet, wave -> speed(probe, sheet.direction(node), depthOf(sheet), wave))))
        .toArray();
  }

  /** The picks with rays that the robust weights leave out. */
  private long outliers() {
    return Arrays.stream(fit.trust).filter(trust -> trust == 0).count();
  }

  /** Writes every file but the plots, and last the report. */
  public void write(Folder folder) {

    GeoTessExport.write(medium.model(), folder.file(Folder.MODEL));
    if (grid.isRadial()) {
      RadialExport.write(medium.model(), folder.file(Folder.TABLE));
    }
    terms.write(folder.file(Folder.STATIONS));
    writeEvents(folder.file(Folder.EVENTS));
    writeNodes(folder.file(Folder.NODES));
    double[] trust = fit.byPick(fit.trust, residuals.length);
    table.write(
        folder.file(Folder.RESIDUALS),
        List.of("predicted_s", "start_misfit_s", "misfit_s", "weight", "status"),
        i ->
            List.of(
                TableWriter.fixed(times[i] + terms.of(table.picks().get(i)), 4),
                TableWriter.fixed(state.startingResiduals()[i], 4),
                TableWriter.fixed(residuals[i], 4),
                TableWriter.fixed(trust[i], 3),
                statuses.get(i).word()));
    folder.finish(report());
  }

  private void writeEvents(Path file) {
    Unknowns unknowns = fit.system.unknowns;
    TableWriter.write(
        file,
        Event.header("origin_time", "term_s", "status"),
        rows -> {
          for (int i = 0; i < events.size(); i++) {
            Event event = events.get(i);

            double term = unknowns.perEvent == 0 ? 0 : fit.x[unknowns.event(i)];
            rows.add(
                event.row(
                    Position.cells(event.position()),
                    event.zero().equals(Instant.EPOCH)
                        ? ""
                        : Times.show(Times.after(event.zero(), term)),
                    TableWriter.fixed(term, 4),
                    Hypocentres.status(state.positions().get(i))));
          }
        });
  }

  private void writeNodes(Path file) {
    Map<String, double[]> columns = new LinkedHashMap<>();
    columns.put("speed_change_percent", change);
    if (appraisal != null) {
      columns.put("sigma_percent", appraisal.deviation());
      columns.put("resolution", appraisal.resolution());
    }
    if (checkerboard != null) {
      columns.put("checker_in_percent", checkerboard.input());
      columns.put("checker_out_percent", checkerboard.recovered());
    }
    columns.put("speed_km_s", atNodes((sheet, speed) -> speed.applyAsDouble(sheet.wave())));
    columns.put(
        "vp_vs", atNodes((_, speed) -> speed.applyAsDouble(Wave.P) / speed.applyAsDouble(Wave.S)));
    ReferenceEllipsoid ellipsoid = medium.ellipsoid();
    TableWriter.write(
        file,
        Stream.concat(
                Stream.of("wave", "zone", "depth_km", "lat", "lon", "rays"),
                columns.keySet().stream())
            .toList(),
        rows -> {
          for (GridSheet sheet : grid.sheets()) {
            sheet
                .nodes()
                .forEach(node ->
                    rows.add(
                        Stream.concat(
                                Stream.of(
                                    sheet.wave().name(),
                                    sheet.crust() ? "crust" : "mantle",
                                    TableWriter.fixed(sheet.depth(), 2),
                                    TableWriter.fixed(ellipsoid.latitude(sheet.direction(node)), 4),
                                    TableWriter.fixed(
                                        ellipsoid.longitude(sheet.direction(node)), 4),
                                    TableWriter.fixed(hits[node], 0)),
                                columns.values().stream()
                                    .map(values -> TableWriter.fixed(values[node], 4)))
                            .toList()));
          }
        });
  }

  private Map<String, Object> report() {
    Map<String, Object> report = new LinkedHashMap<>();
    report.put("version", Folder.VERSION);
    report.put("model", medium.model().description());
    report.put("figure", medium.ellipsoid().name());
    report.put("radius_km", medium.ellipsoid().radius());
    report.put("fingerprint", state.fingerprint());
    report.put("picks", table.picks().size());
    report.put(
        "status",
        statuses.stream()
            .collect(Collectors.groupingBy(RayStatus::word, TreeMap::new, Collectors.counting())));
    report.put("outliers", outliers());
    report.put("events", events.size());
    report.put("relative", table.relative());
    report.put("nodes", grid.nodes());
    report.put("station_terms", fit.system.unknowns.stations.size());
    report.put("event_terms", settings.eventTerms());
    report.put("robust", settings.robust());
    report.put("relocate", settings.relocate());
    report.put("spacing_deg", spacing);
    report.put("region", request().region());
    report.put("depths_km", request().depths());
    report.put("radial", request().radial());
    report.put("vp_vs", request().paired());
    if (!delays.equations().isEmpty()) {
      report.put("delays", delays.equations().size());
      report.put("delay_rms", delays.rms());
    }
    report.put("cluster_km", clusterKm);
    report.put("damping", state.regularisation().damping());
    report.put("smoothing", state.regularisation().smoothing());
    report.put("iterations", state.iterations());
    report.put("variance_reduction", varianceReduction());
    report.put("misfits", misfits);
    report.put("sweep", state.sweep());
    if (checkerboard != null) {
      report.put(
          "checkerboard",
          new TreeMap<>(
              Map.of(
                  "size_deg",
                  checkerboard.size(),
                  "correlation",
                  checkerboard.correlation(),
                  "peak_percent",
                  checkerboard.peak())));
    }
    if (appraisal != null) {
      report.put("resolved_nodes", Arrays.stream(appraisal.resolution(), 0, grid.nodes()).sum());
    }
    return report;
  }
}
