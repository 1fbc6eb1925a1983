package org.stoneley.tomography.internal.invert;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stoneley.formats.internal.table.TableWriter;
import org.stoneley.tomography.internal.grid.Overlay;
import org.stoneley.tomography.internal.invert.Lineariser.Pass;
import org.stoneley.tomography.internal.picks.PickTable;
import org.stoneley.tomography.internal.predict.Predictor;
import org.stoneley.tomography.internal.predict.Tracing;
import org.stoneley.tomography.internal.ray.RayMedium;
import org.stoneley.tomography.internal.relocate.LinkedEvents;
import org.stoneley.tomography.internal.solve.Lsqr;

/**
 * The parts of one Gauss-Newton iteration of travel-time tomography: tracing, solving by LSQR,
 * relocating and choosing the step's length. A new model's rays are traced before it is kept, and
 * it is kept only if it fits better.
 */
record GaussNewtonStepper(
    PickTable table,
    Predictor start,
    InversionSettings settings,
    Unknowns unknowns,
    Overlay overlay,
    double clusterKm,
    @Nullable LinkedEvents linked,
    Tracing tracing) {
  /**
   * LSQR may visit so many entries of the matrix, within these numbers of steps. A solution that it
   * cuts short lacks only its worst-determined parts, and the next iteration goes on from it.
   */
  private static final double LSQR_WORK = 5e9;

  private static final int USUAL_LSQR_STEPS = 300;
  private static final int MOST_LSQR_STEPS = 3000;
  private static final double LSQR_TOLERANCE = 1e-3;

  /** An iteration that lowers the misfit by less than this part is the last. */
  private static final double LEAST_GAIN = 0.005;

  /** A step that raises the misfit by more is halved, at most so many times. */
  private static final int MOST_HALVINGS = 2;

  /** No step changes the logarithm of a slowness by more percent: its rays would not hold. */
  private static final double LONGEST_STEP = 40;

  /** A state, with its model's rays and their fit. */
  record Traced(State state, RayMedium medium, Pass pass, Fit fit) {
    Traced with(State other) {
      return new Traced(other, medium, pass, fit);
    }
  }

  Traced trace(State state) {
    return trace(state, linked);
  }

  /** The same without the delays, which have no say in the regularisation. */
  Traced tracePicks(State state) {
    return trace(state, null);
  }

  private Traced trace(State state, @Nullable LinkedEvents links) {
    RayMedium medium = new RayMedium(overlay.apply(state.x()));
    Pass pass =
        new Lineariser(unknowns, table.picks(), clusterKm, links, tracing)
            .trace(
                "tracing model " + state.iterations(),
                medium,
                Hypocentres.events(table, state),
                state.observed(),
                state.x());
    return new Traced(state, medium, pass, new Fit(pass.system(), state.x(), settings.robust()));
  }

  boolean isLast(Traced model) {
    List<State.Misfit> earlier = model.state.misfits();
    return earlier.size() >= settings.iterations()
        || (!earlier.isEmpty()
            && linked == null
            && model.fit.misfit().weightedRms()
                > (1 - LEAST_GAIN) * earlier.getLast().weightedRms());
  }

  /**
   * Settles the scale of the errors and the regularisation, from the starting model's fit.
   *
   * @param first the starting state, whose events may have moved in that fit
   * @param residuals those of the starting state
   */
  State planned(State first, double[] residuals, Traced model) {
    Fit fit = model.fit;
    double scale = fit.system.spread(fit.residuals);
    CrossValidation.Choice choice =
        new CrossValidation.Choice(model.state.regularisation(), List.of());
    if (Double.isNaN(settings.damping() + settings.smoothing())) {
      choice =
          CrossValidation.run(
              LeastSquaresProblem.of(LeastSquaresProblem.withClockErrors(fit), scale),
              Folds.of(
                  table.picks(),
                  Hypocentres.events(table, model.state),
                  fit.system,
                  model.medium.ellipsoid()),
              settings,
              tracing);
      tracing
          .listener()
          .notice(
              "Cross-validation chose damping %s and smoothing %s."
                  .formatted(
                      TableWriter.fixed(choice.regularisation().damping(), 4),
                      TableWriter.fixed(choice.regularisation().smoothing(), 4)));
    }
    return first.planned(scale, choice, residuals);
  }

  /** A model's state, with the events located in that model. */
  State relocated(Traced model) {
    double[] x = LeastSquaresProblem.withClockErrors(model.fit).x;
    Forecast forecast = Forecast.of(model.pass, x, x);
    return model.state.moved(x, relocate(model.state, model.medium, x, forecast, 0));
  }

  private List<double[]> relocate(
      State state, RayMedium medium, double[] x, Forecast forecast, double part) {
    StandIn model =
        StandIn.of(predictor(medium, x), table, Hypocentres.events(table, state), forecast, part);
    return Hypocentres.relocate(model, state, unknowns, x, linked, tracing);
  }

  /** The unknowns that fit best if the rays stay as they are. */
  double[] solve(Traced model) {
    State state = model.state;
    Fit solved = LeastSquaresProblem.withClockErrors(model.fit);
    // The first weights come from a model that explains nothing, so they are found twice.
    for (int round = state.iterations() == 0 && settings.robust() ? 0 : 1; round < 2; round++) {
      Lsqr.Result result =
          LeastSquaresProblem.of(solved, state.scale())
              .solve(
                  state.regularisation(),
                  model.pass.delays(),
                  lsqr(solved.system),
                  step ->
                      tracing
                          .listener()
                          .progress("solving", step, Math.max(step + 1, USUAL_LSQR_STEPS)));
      if (round == 1 && !result.converged()) {
        tracing.listener().notice("LSQR was stopped after %s steps.".formatted(result.steps()));
      }
      solved = new Fit(solved.system, result.x(), settings.robust());
    }
    return solved.x;
  }

  /** The longest part of a step that fits better than the model in hand, or null if none does. */
  @Nullable Traced step(
      State state, Standard standard, double[] from, double[] to, Forecast forecast) {
    double longest =
        IntStream.range(0, unknowns.grid.nodes())
            .mapToDouble(node -> Math.abs(to[node] - from[node]))
            .max()
            .orElse(0);
    for (int halvings = 0; halvings <= MOST_HALVINGS; halvings++) {
      double part = Math.scalb(Math.min(1, LONGEST_STEP / longest), -halvings);
      double[] x = new double[from.length];
      Arrays.setAll(x, i -> from[i] + part * (to[i] - from[i]));
      List<double[]> positions = state.positions();
      if (settings.relocate()) {
        positions = relocate(state, new RayMedium(overlay.apply(x)), x, forecast, part);
      }
      Traced trial = trace(state.next(standard.misfit(), x, positions));
      double ratio = standard.ratio(trial.fit, trial.pass.delays());
      if (ratio <= 1) {
        return trial;
      }
      if (ratio < 1 + LEAST_GAIN) {
        break;
      }
    }
    return null;
  }

  /** The unknowns hold only the changes to the starting model's station terms. */
  Predictor predictor(RayMedium medium, double[] x) {
    return new Predictor(medium, start.terms().plus(unknowns.terms(x)));
  }

  Lsqr lsqr(Linearised system) {
    int steps =
        Math.clamp(Math.round(LSQR_WORK / system.entries()), USUAL_LSQR_STEPS, MOST_LSQR_STEPS);
    return new Lsqr(tracing.tasks(), settings.backend(), LSQR_TOLERANCE, steps);
  }
}
