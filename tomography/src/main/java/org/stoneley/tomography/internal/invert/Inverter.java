package org.stoneley.tomography.internal.invert;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.earth.internal.globe.ReferenceEllipsoid;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.table.TableWriter;
import org.stoneley.tomography.internal.grid.GridDesign;
import org.stoneley.tomography.internal.grid.InversionGrid;
import org.stoneley.tomography.internal.grid.Overlay;
import org.stoneley.tomography.internal.invert.GaussNewtonStepper.Traced;
import org.stoneley.tomography.internal.picks.Pick;
import org.stoneley.tomography.internal.picks.PickTable;
import org.stoneley.tomography.internal.predict.Predictor;
import org.stoneley.tomography.internal.predict.StationTerms;
import org.stoneley.tomography.internal.predict.Tracing;
import org.stoneley.tomography.internal.ray.RayMedium;
import org.stoneley.tomography.internal.ray.RayStatus;
import org.stoneley.tomography.internal.relocate.LinkedEvents;
import org.stoneley.tomography.internal.solve.Equation;

/** Runs an inversion: trace, weigh, solve, relocate and save, until the fit stops improving. */
public final class Inverter {
  /** The rays of up to so many picks stay in memory beside another model's. */
  private static final int KEPT_PICKS = 100_000;

  private final PickTable table;
  private final Predictor start;
  private final InversionSettings settings;
  private final @Nullable LinkedEvents linked;
  private final Folder folder;
  private final Tracing tracing;
  private final double spacing;
  private final double clusterKm;

  public Inverter(
      PickTable table,
      Predictor start,
      InversionSettings settings,
      @Nullable LinkedEvents linked,
      Folder folder,
      Tracing tracing) {
    if (table.relative() && (settings.relocate() || !settings.eventTerms())) {
      throw new BadInputException(
          "Relative residuals need event terms, and cannot move events. Leave out `relocate` and `event_terms = false`.");
    }
    if (settings.grid().radial() && !start.medium().reference().isRadial()) {
      throw new BadInputException("`radial` needs a starting model that varies only with depth.");
    }
    this.linked = linked;
    this.table = table;
    this.start = start;
    this.settings = settings;
    this.folder = folder;
    this.tracing = tracing;
    spacing =
        Double.isNaN(settings.spacing())
            ? GridDesign.stationSpacing(table.picks())
            : settings.spacing();
    clusterKm =
        Double.isNaN(settings.clusterKm())
            ? Math.toRadians(spacing) * start.medium().ellipsoid().radius() / 5
            : settings.clusterKm();
  }

  /** Where an interrupted inversion had got to. */
  public record Saved(State state, Unknowns unknowns) {}

  /**
   * The folder's checkpoint, if it has one of this scheme. That of another inversion is refused,
   * whatever its scheme.
   */
  public Optional<Saved> resumed() {
    return folder.checkpoint().flatMap(this::resumed);
  }

  private Optional<Saved> resumed(State state) {
    if (!InversionFingerprint.of(table, start, settings).equals(state.fingerprint())) {
      throw new BadInputException(
          folder.path()
              + " was started with other picks, another model or other settings. Give the same, or start again with `force`.");
    }
    if (state.version() < State.VERSION) {
      note("The checkpoint's scheme has since been replaced, so the inversion is computed again.");
      return Optional.empty();
    }
    Unknowns unknowns = folder.unknowns();
    if (!state.fits(unknowns, table)) {
      throw new BadInputException(
          folder.path()
              + ": its checkpoint is damaged, or does not fit its grid. Start again with `force`.");
    }
    return Optional.of(new Saved(state, unknowns));
  }

  /** Whether a finished inversion is this one. A report with no fingerprint is taken to be. */
  public boolean hasWritten(Folder finished) {
    String own = InversionFingerprint.of(table, start, settings);
    return finished.report().path("fingerprint").asString(own).equals(own);
  }

  /** Runs to the end. Nothing marks the directory as finished until the result is written. */
  public Result run(boolean resume) {
    Optional<Saved> saved = resume ? resumed() : Optional.empty();
    Unknowns laid = saved.map(Saved::unknowns).orElseGet(this::begin);
    // In a radial model S has too few rays to stand alone, so there it always follows P.
    Unknowns unknowns =
        laid.withRatio(
            settings.grid().paired() || (laid.grid.isRadial() && laid.grid.hasBothWaves()));
    Overlay overlay = new Overlay(start.medium(), unknowns.grid);
    GaussNewtonStepper stepper =
        new GaussNewtonStepper(
            table, start, settings, unknowns, overlay, clusterKm, linked, tracing);
    saved.ifPresent(at -> note("Resuming after iteration " + at.state.iterations() + "."));
    Traced model = stepper.trace(saved.map(Saved::state).orElseGet(() -> first(unknowns, overlay)));
    announce(model);
    if (saved.isEmpty()) {
      State first = model.state();
      double[] residuals = model.fit().byPick(model.fit().demeaned(), table.picks().size());
      if (settings.relocate()) {
        // Errors in the origins will go, so the model must not be damped against them.
        State moved = stepper.relocated(model);
        model = table.picks().size() > KEPT_PICKS ? null : model;
        State planned = stepper.planned(first, residuals, stepper.tracePicks(moved));
        model = model == null ? stepper.trace(planned) : model.with(planned);
      } else {
        model = model.with(stepper.planned(first, residuals, model));
      }
    }
    while (!stepper.isLast(model)) {
      State state = model.state();
      Standard standard = Standard.of(model.fit(), model.pass().delays(), table.picks().size());
      double[] from = model.fit().x;
      double[] to = stepper.solve(model);
      Forecast forecast = Forecast.of(model.pass(), from, to);
      // The rays of two models might not fit in memory together.
      model = null;
      model = stepper.step(state, standard, from, to, forecast);
      if (model == null) {
        note("No step from model %s fits better, so it is kept.".formatted(state.iterations()));
        return result(stepper, stepper.trace(state));
      }
      folder.save(model.state());
      announce(model);
    }
    return result(stepper, model);
  }

  private void announce(Traced model) {
    State.Misfit misfit = model.fit().misfit();
    note(
        "model %s: rms %s s, weighted %s s%s"
            .formatted(
                model.state().iterations(),
                TableWriter.fixed(misfit.rms(), 4),
                TableWriter.fixed(misfit.weightedRms(), 4),
                linked == null
                    ? ""
                    : ", delays " + TableWriter.fixed(model.pass().delays().rms(), 4) + " s"));
  }

  private Unknowns design() {
    List<Pick> timed =
        table.picks().stream().filter(pick -> pick.readiness() == RayStatus.OK).toList();
    int mostNodes =
        settings.covariance()
            ? Math.clamp(timed.size(), 4000, 15_000)
            : Math.clamp(timed.size(), 8000, 150_000);
    InversionGrid grid =
        GridDesign.of(
            start.medium(), table.events(), timed, spacing, mostNodes, settings.grid(), tracing);
    if (grid == null) {
      throw new BadInputException(
          "No pick has both a time and a ray. Run traveltime to see each one's status.");
    }
    if (settings.eventTerms()
        && timed.stream().map(Pick::event).distinct().count() == timed.size()) {
      throw new BadInputException(
          "No event has more than one pick, so the event terms would absorb every residual. Give each event's picks one name in the column event or, if origin times are exact, add `event_terms = false`.");
    }
    List<StationTerms.Key> stations =
        settings.stationTerms()
            ? timed.stream().map(StationTerms.Key::of).distinct().toList()
            : List.of();
    Unknowns unknowns =
        new Unknowns(
            grid,
            stations,
            table.events().size(),
            settings.relocate() ? 4 : settings.eventTerms() ? 1 : 0);
    if (settings.covariance()) {
      Covariance.requireRoom(unknowns.count(), folder.path());
    }
    return unknowns;
  }

  private Unknowns begin() {
    Unknowns unknowns = design();
    folder.begin(unknowns);
    note(
        "The grid has %s nodes on %s sheets."
            .formatted(unknowns.grid.nodes(), unknowns.grid.sheets().size()));
    return unknowns;
  }

  /** Lays out the grid, and touches no file. */
  public Outline outline() {
    Unknowns unknowns = design();
    return new Outline(
        table,
        unknowns.grid,
        unknowns.stations.size(),
        unknowns.count(),
        linked == null
            ? 0
            : IntStream.range(0, linked.differences.count())
                .filter(k -> !linked.differences.isPicked(k))
                .count(),
        start.medium().ellipsoid());
  }

  /** What an inversion would solve for. */
  public record Outline(
      PickTable table,
      InversionGrid grid,
      int stationTerms,
      int unknowns,
      long delays,
      ReferenceEllipsoid ellipsoid) {}

  private State first(Unknowns unknowns, Overlay overlay) {
    double[] x = new double[unknowns.count()];
    double[] observed = table.picks().stream().mapToDouble(Pick::time).toArray();
    if (table.relative()) {
      List<Tracing.Traced<Boolean>> reference =
          tracing.times(
              "tracing the reference",
              new RayMedium(overlay.apply(x)),
              table.events(),
              table.picks());
      Arrays.setAll(observed, i -> observed[i] + reference.get(i).time());
    } else {
      Arrays.setAll(observed, i -> observed[i] - start.terms().of(table.picks().get(i)));
    }
    return new State(
        State.VERSION,
        InversionFingerprint.of(table, start, settings),
        x,
        observed,
        Hypocentres.positions(table.events()),
        Double.NaN,
        new Regularisation(settings.damping(), settings.smoothing()),
        List.of(),
        new double[0],
        List.of());
  }

  private Result result(GaussNewtonStepper stepper, Traced model) {
    State state = model.state();
    Fit fit = model.fit();
    Linearised system = fit.system;
    LeastSquaresProblem problem = LeastSquaresProblem.of(fit, state.scale());
    Checkerboard checkerboard =
        settings.checkerboard() == 0
            ? null
            : Checkerboard.run(
                problem,
                state.regularisation(),
                fit.x,
                settings.checkerboard(),
                stepper.lsqr(system));
    Covariance.Appraisal appraisal = null;
    if (settings.covariance()) {
      SummaryRays rays = problem.rays();
      List<Equation> prior = problem.prior().equations(state.regularisation());
      double noise = rays.noise(prior, fit.x);
      UnaryOperator<List<Equation>> unit =
          equations -> equations.stream().map(e -> e.scaled(1 / Math.max(noise, 1e-6))).toList();
      List<Equation> all =
          unit.apply(
              Stream.of(rays.equations(), model.pass().delays().equations(), prior)
                  .flatMap(List::stream)
                  .toList());
      appraisal =
          Covariance.compute(system.unknowns, all, folder.file(Folder.COVARIANCE), tracing)
              .appraise(unit.apply(prior));
    }
    return new Result(
        table,
        settings,
        spacing,
        clusterKm,
        state,
        start.medium(),
        stepper.predictor(model.medium(), fit.x),
        model.pass(),
        fit,
        checkerboard,
        appraisal);
  }

  private void note(String message) {
    tracing.listener().notice(message);
  }
}
