package org.stoneley.tomography.internal.invert;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.stoneley.earth.internal.globe.Figure;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.table.TableWriter;
import org.stoneley.tomography.internal.grid.Grid;
import org.stoneley.tomography.internal.grid.GridDesign;
import org.stoneley.tomography.internal.grid.Overlay;
import org.stoneley.tomography.internal.invert.Lineariser.Pass;
import org.stoneley.tomography.internal.picks.Pick;
import org.stoneley.tomography.internal.picks.PickTable;
import org.stoneley.tomography.internal.predict.Predictor;
import org.stoneley.tomography.internal.predict.StationTerms;
import org.stoneley.tomography.internal.predict.Tracing;
import org.stoneley.tomography.internal.ray.Medium;
import org.stoneley.tomography.internal.ray.Status;
import org.stoneley.tomography.internal.solve.Equation;
import org.stoneley.tomography.internal.solve.Lsqr;

/** Runs an inversion: trace, weigh, solve, relocate and save, until the fit stops improving. */
public final class Inverter {
  private static final int MOST_LSQR_STEPS = 300;
  private static final double LSQR_TOLERANCE = 1e-3;

  /** An iteration that lowers the misfit by less than this part is the last. */
  private static final double LEAST_GAIN = 0.005;

  /** An event moves only if the major half-axis of its new ellipse is shorter, in km. */
  private static final double WELL_LOCATED = 50;

  private final PickTable table;
  private final Predictor start;
  private final Settings settings;
  private final Folder folder;
  private final Tracing tracing;
  private final double spacing;

  public Inverter(
      PickTable table, Predictor start, Settings settings, Folder folder, Tracing tracing) {
    if (table.relative() && (settings.relocate() || !settings.eventTerms())) {
      throw new BadInputException(
          "Relative residuals need event terms, and cannot move events. Leave out --relocate and --no-event-terms.");
    }
    this.table = table;
    this.start = start;
    this.settings = settings;
    this.folder = folder;
    this.tracing = tracing;
    spacing =
        Double.isNaN(settings.spacing())
            ? GridDesign.stationSpacing(table.picks())
            : settings.spacing();
  }

  /** Where an interrupted inversion had got to. */
  public record Saved(State state, Unknowns unknowns) {}

  /** The folder's checkpoint, if it has one. That of another inversion is refused. */
  public Optional<Saved> resumed() {
    return folder
        .checkpoint()
        .map(state -> {
          if (!Fingerprint.of(table, start, settings).equals(state.fingerprint())) {
            throw new BadInputException(
                folder.path()
                    + " was started with other picks, another model or other settings. Give the same, or start again with --force.");
          }
          Unknowns unknowns = folder.unknowns();
          if (!state.fits(unknowns, table)) {
            throw new BadInputException(
                folder.path()
                    + ": its checkpoint is damaged, or does not fit its grid. Start again with --force.");
          }
          return new Saved(state, unknowns);
        });
  }

  /** Whether a finished inversion is this one. A report with no fingerprint is taken to be. */
  public boolean hasWritten(Folder finished) {
    String own = Fingerprint.of(table, start, settings);
    return finished.report().path("fingerprint").asString(own).equals(own);
  }

  /** Runs to the end. Nothing marks the directory as finished until the result is written. */
  public Result run(boolean resume) {
    Optional<Saved> saved = resume ? resumed() : Optional.empty();
    State state = saved.map(Saved::state).orElse(null);
    Unknowns unknowns = saved.map(Saved::unknowns).orElseGet(this::design);
    Overlay overlay = new Overlay(start.medium(), unknowns.grid);
    double clusterKm =
        Double.isNaN(settings.clusterKm())
            ? Math.toRadians(spacing) * Figure.RADIUS / 5
            : settings.clusterKm();
    Lineariser lineariser = new Lineariser(unknowns, table.picks(), clusterKm, tracing);
    if (state == null) {
      state = first(unknowns, overlay);
    } else {
      tracing.observer().note("Resuming after iteration " + state.iterations() + ".");
    }
    while (true) {
      Medium medium = new Medium(overlay.apply(state.x()));
      Pass pass =
          lineariser.trace(
              "tracing model " + state.iterations(),
              medium,
              Hypocentres.events(table, state),
              state.observed(),
              state.x());
      Fit fit = new Fit(pass.system(), state.x(), settings.robust());
      State.Misfit misfit = fit.misfit();
      tracing
          .observer()
          .note(
              "model %s: rms %s s, weighted %s s"
                  .formatted(
                      state.iterations(),
                      TableWriter.fixed(misfit.rms(), 4),
                      TableWriter.fixed(misfit.weightedRms(), 4)));
      boolean stalled =
          state.iterations() > 0
              && misfit.weightedRms() > (1 - LEAST_GAIN) * state.misfits().getLast().weightedRms();
      if (stalled
          && misfit.weightedRms() > (1 + LEAST_GAIN) * state.misfits().getLast().weightedRms()) {
        tracing
            .observer()
            .warn(
                "The last iteration made the fit worse. Try more --smoothing, or fewer --iterations.");
      }
      if (stalled || state.iterations() >= settings.iterations()) {
        return result(state, medium, pass, fit, clusterKm);
      }
      state = iterate(state, fit, overlay);
      folder.save(state);
    }
  }

  private Unknowns design() {
    List<Pick> timed =
        table.picks().stream().filter(pick -> pick.readiness() == Status.OK).toList();
    int mostNodes =
        settings.covariance()
            ? Math.clamp(timed.size(), 4000, 15_000)
            : Math.clamp(timed.size(), 8000, 150_000);
    Grid grid = GridDesign.of(start.medium(), table.events(), timed, spacing, mostNodes, tracing);
    if (grid == null) {
      throw new BadInputException(
          "No pick has both a time and a ray. Run traveltime to see each one's status.");
    }
    if (settings.eventTerms()
        && timed.stream().map(Pick::event).distinct().count() == timed.size()) {
      throw new BadInputException(
          "No event has more than one pick, so the event terms would absorb every residual. Give each event's picks one name in the column event or, if origin times are exact, add --no-event-terms.");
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
    folder.begin(unknowns);
    tracing
        .observer()
        .note("The grid has %s nodes on %s sheets.".formatted(grid.nodes(), grid.sheets().size()));
    return unknowns;
  }

  private State first(Unknowns unknowns, Overlay overlay) {
    double[] x = new double[unknowns.count()];
    double[] observed = table.picks().stream().mapToDouble(Pick::time).toArray();
    if (table.relative()) {
      List<Tracing.Traced<Boolean>> reference =
          tracing.times(
              "tracing the reference", new Medium(overlay.apply(x)), table.events(), table.picks());
      Arrays.setAll(observed, i -> observed[i] + reference.get(i).time());
    } else {
      Arrays.setAll(observed, i -> observed[i] - start.terms().of(table.picks().get(i)));
    }
    return new State(
        Folder.VERSION,
        Fingerprint.of(table, start, settings),
        x,
        observed,
        Hypocentres.positions(table.events()),
        Double.NaN,
        new Regularisation(settings.damping(), settings.smoothing()),
        List.of(),
        new double[0],
        List.of());
  }

  private State iterate(State state, Fit fit, Overlay overlay) {
    Linearised system = fit.system;
    boolean first = state.iterations() == 0;
    double scale = first ? system.spread(fit.residuals) : state.scale();
    Prior prior = prior(system, scale);
    Regularisation strength = state.regularisation();
    List<Sweep.Score> sweep = state.sweep();
    if (Double.isNaN(strength.damping() + strength.smoothing())) {
      sweep = Sweep.run(system, system.weights(fit.trust, scale), prior, fit.x, settings, tracing);
      strength = Sweep.best(sweep).regularisation();
      tracing
          .observer()
          .note(
              "Cross-validation chose damping %s and smoothing %s."
                  .formatted(
                      TableWriter.fixed(strength.damping(), 4),
                      TableWriter.fixed(strength.smoothing(), 4)));
    }
    // The first weights come from a model that explains nothing, so they are found twice.
    Fit solved = fit;
    for (int round = first && settings.robust() ? 0 : 1; round < 2; round++) {
      List<Equation> equations =
          new ArrayList<>(system.equations(system.weights(solved.trust, scale)));
      equations.addAll(prior.equations(strength));
      Lsqr.Result result =
          lsqr()
              .solve(
                  equations,
                  solved.x,
                  step -> tracing.observer().progress("solving", step, MOST_LSQR_STEPS));
      if (round == 1 && !result.converged()) {
        tracing
            .observer()
            .warn(
                "LSQR had not converged after %s steps of iteration %s. More --damping or --iterations would help."
                    .formatted(MOST_LSQR_STEPS, state.iterations() + 1));
      }
      solved = new Fit(system, result.x(), settings.robust());
    }
    List<double[]> positions = state.positions();
    if (settings.relocate()) {
      Predictor predictor = predictor(new Medium(overlay.apply(solved.x)), solved);
      positions =
          Hypocentres.relocate(
              table, state, predictor, system.unknowns, solved.x, WELL_LOCATED, tracing);
    }
    return new State(
        Folder.VERSION,
        state.fingerprint(),
        solved.x,
        state.observed(),
        positions,
        scale,
        strength,
        sweep,
        first ? fit.byPick(fit.demeaned(), table.picks().size()) : state.startingResiduals(),
        Stream.concat(state.misfits().stream(), Stream.of(fit.misfit())).toList());
  }

  private Result result(State state, Medium medium, Pass pass, Fit fit, double clusterKm) {
    Linearised system = fit.system;
    double[] weights = system.weights(fit.trust, state.scale());
    List<Equation> data = system.equations(weights);
    List<Equation> prior = prior(system, state.scale()).equations(state.regularisation());
    // At the solution, the whole sum of squares has as many degrees of freedom as there are data.
    double freedom =
        (double) data.stream().filter(e -> e.weight() > 0).count()
            - (settings.eventTerms() ? system.unknowns.events : 0);
    double noise =
        Math.hypot(Equation.norm(data, fit.x), Equation.norm(prior, fit.x))
            / Math.sqrt(Math.max(1, freedom));
    Checkerboard checkerboard =
        settings.checkerboard() == 0
            ? null
            : Checkerboard.run(system, data, prior, settings.checkerboard(), noise, lsqr());
    Covariance.Appraisal appraisal = null;
    if (settings.covariance()) {
      UnaryOperator<List<Equation>> unit =
          equations -> equations.stream().map(e -> e.scaled(1 / Math.max(noise, 1e-6))).toList();
      List<Equation> all = unit.apply(Stream.concat(data.stream(), prior.stream()).toList());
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
        predictor(medium, fit),
        pass,
        fit,
        checkerboard,
        appraisal);
  }

  /** The unknowns hold only the changes to the starting model's station terms. */
  private Predictor predictor(Medium medium, Fit fit) {
    return new Predictor(medium, start.terms().plus(fit.system.unknowns.terms(fit.x)));
  }

  private Lsqr lsqr() {
    return new Lsqr(tracing.tasks(), settings.backend(), LSQR_TOLERANCE, MOST_LSQR_STEPS);
  }

  private static Prior prior(Linearised system, double scale) {
    double[] errors = system.data.stream().mapToDouble(Linearised.Datum::error).sorted().toArray();
    return new Prior(system.unknowns, 1 / (scale * errors[errors.length / 2]));
  }
}
