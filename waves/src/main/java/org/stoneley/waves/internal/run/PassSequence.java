package org.stoneley.waves.internal.run;

import static org.stoneley.base.internal.Numbers.show;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.stoneley.formats.BadInputException;
import org.stoneley.propagation.internal.check.Measurement;
import org.stoneley.propagation.internal.check.Recording;
import org.stoneley.propagation.internal.method.MeshCells;
import org.stoneley.propagation.internal.method.Scheme;
import org.stoneley.propagation.internal.method.Solver;
import org.stoneley.propagation.internal.run.Forecast;
import org.stoneley.propagation.internal.run.Instability;
import org.stoneley.propagation.internal.run.Outcome;
import org.stoneley.propagation.internal.run.PlanKey;
import org.stoneley.propagation.internal.run.StepCallback;
import org.stoneley.propagation.internal.run.TimeLoop;
import org.stoneley.waves.internal.input.CaseFile;
import org.stoneley.waves.internal.input.SolverOptions;

/**
 * The refinement loop of a simulation, on rank 0. It runs one {@link Pass} after another until one
 * meets the tolerance, one fails, or no more would help.
 */
final class PassSequence {
  /** What a run does with its files, if it has any, as its passes go by. */
  interface Store {
    /** Why a pass cannot run for want of disk, if it cannot. */
    default Optional<String> obstacle(Pass pass) {
      return Optional.empty();
    }

    /** A pass is about to step. It returns the chores beside those of the snapshots. */
    default List<StepCallback> begin(Forecast forecast, TimeLoop loop) {
      return List.of();
    }

    default StepCallback snapshots(Pass pass, Solver solver, RunObserver observer) {
      return pass.snapshots().chore(solver, observer, null);
    }

    /** The pictures and snapshots so far are of a pass that is not the result. */
    default void discardPictures() {}
  }

  /** The pass whose results are kept. */
  record Result(
      Outcome outcome,
      Forecast forecast,
      Optional<MeshCells> cells,
      double loopSeconds,
      double waitSeconds) {}

  private final CaseFile file;
  private final SolverOptions options;
  private final Passes passes;
  private final History history;
  private final RefinementPolicy policy;
  private final RunObserver observer;
  private final Map<String, String> reasons = new HashMap<>();

  /** How many of the first passes were planned before a resume, perhaps by another release. */
  private int inherited;

  PassSequence(
      CaseFile file, SolverOptions options, Passes passes, History history, RunObserver observer) {
    this.file = file;
    this.options = options;
    this.passes = passes;
    this.history = history;
    this.observer = observer;
    policy = new RefinementPolicy(passes, options, history);
  }

  /** A pass whose solver is built. */
  record Started(Pass pass, Forecast forecast, TimeLoop loop) {}

  RefinementPolicy policy() {
    return policy;
  }

  /** Says that the passes so far, and the one that has started, come from a checkpoint. */
  void markResumed() {
    inherited = history.passes().size() + 1;
  }

  Started start(PlanKey key, String reason) {
    reasons.put(key.method(), reason);
    Pass pass = passes.open(key);
    Forecast forecast = pass.forecast(reason);
    Instability instability = new Instability(file.problem(), options.accuracy(), key.method());
    return new Started(
        pass,
        forecast,
        new TimeLoop(file.problem(), pass.scheme(), passes.start(key), instability));
  }

  Result run(Started first, Store store) {
    for (Started started = first; ; ) {
      Result result = step(started, store);
      PassRecord last = history.passes().getLast();
      if (!policy.isCheck(last.plan()) && isFinal(last)) {
        return result;
      }
      RefinementPolicy.Next next = policy.after(last);
      if (next instanceof RefinementPolicy.Go go) {
        next = finerThanInherited(go);
      }
      if (next instanceof RefinementPolicy.Go go && !policy.isCheck(last.plan())) {
        Optional<String> obstacle = store.obstacle(passes.open(go.plan()));
        next = obstacle.isPresent() ? new RefinementPolicy.Stop(obstacle.get()) : next;
      }
      switch (next) {
        case RefinementPolicy.Stop stop -> {
          return inaccurate(result, stop.cause(), store);
        }
        case RefinementPolicy.Go go -> {
          String method = go.plan().method();
          verdict(last, method).ifPresent(observer::notice);
          started =
              start(
                  go.plan(),
                  reasons.getOrDefault(
                      method, "The tolerance was not met by " + last.plan().method() + "."));
        }
      }
    }
  }

  /**
   * A pass's error is measured against its method's last, which is taken to be coarser by the ratio
   * of their factors. If that one is finer than today's planner would make it, the next follows
   * suit.
   */
  private RefinementPolicy.Next finerThanInherited(RefinementPolicy.Go go) {
    List<PassRecord> sound = history.sound(go.plan().method());
    if (sound.isEmpty() || history.passes().indexOf(sound.getLast()) >= inherited) {
      return go;
    }
    PassRecord last = sound.getLast();
    double drift;
    try {
      drift = passes.plans().get(last.plan()).spacing() / last.spacing();
    } catch (BadInputException _) {
      return go;
    }
    passes.plans().forget(last.plan());
    if (drift <= 1) {
      return go;
    }
    PlanKey finer = go.plan().times(drift);
    return passes
        .obstacle(finer)
        .<RefinementPolicy.Next>map(
            cause -> new RefinementPolicy.Stop("The next pass cannot run: " + cause))
        .orElse(new RefinementPolicy.Go(finer, go.cost()));
  }

  private boolean isFinal(PassRecord pass) {
    return pass.failure() != null
        || !options.verifies()
        || pass.error() <= options.accuracy().tolerance();
  }

  /** Runs a pass to its end, and adds it to the history. */
  private Result step(Started started, Store store) {
    Pass pass = started.pass;
    Scheme scheme = pass.scheme();
    TimeLoop loop = started.loop;
    Solver solver = loop.solver();
    boolean check = policy.isCheck(pass.key());
    announce(pass, check);
    List<StepCallback> callbacks = new ArrayList<>(store.begin(started.forecast, loop));
    if (!check) {
      new SectionSampler(file.problem(), scheme.spacing()).showModel(solver, observer);
      // Snapshots come first, so that a checkpoint vouches for all of them up to its step.
      callbacks.addFirst(store.snapshots(pass, solver, observer));
      callbacks.addAll(0, observer.callbacks(file.problem(), scheme, solver));
    }
    int number = history.passes().size() + 1;
    double before = history.seconds();
    Outcome outcome =
        loop.run(
            callbacks,
            (step, left) ->
                observer.progress(
                    new RunObserver.Advance(
                        number, check, step, scheme.steps(), before + loop.seconds(), left)));
    boolean sound = outcome.failure().isEmpty();
    Recording results = new Recording(outcome.traces(), outcome.maps());
    Measurement measured =
        sound ? history.measure(file.problem(), pass.key(), scheme, results) : null;
    history.add(PassRecord.of(started.forecast, loop.seconds(), measured, outcome), results);
    return new Result(
        outcome.measured(measured),
        started.forecast,
        file.problem().maps().mesh() && !check ? solver.cells() : Optional.empty(),
        loop.seconds(),
        pass.group().waitedSeconds());
  }

  private void announce(Pass pass, boolean check) {
    if (options.verifies()) {
      observer.notice(
          "Pass %s%s: %s at a refinement of %s, %s points, %s steps."
              .formatted(
                  history.passes().size() + 1,
                  check ? ", the check" : "",
                  pass.key().method(),
                  show(pass.key().factor(), 3),
                  pass.scheme().points(),
                  pass.scheme().steps()));
    }
  }

  /** Why there is another pass, or nothing after a sound check. */
  private Optional<String> verdict(PassRecord last, String nextMethod) {
    if (policy.isCheck(last.plan())) {
      return Optional.ofNullable(last.failure())
          .map(cause -> "The check failed, so a finer pass will take its place. " + cause);
    }
    return Optional.of(last.verdict(options.accuracy().tolerance(), nextMethod));
  }

  /** Keeps the most accurate method's results, which need not be the last. */
  private Result inaccurate(Result last, String cause, Store store) {
    PassRecord best = history.best().orElseThrow();
    String method = best.plan().method();
    Outcome outcome = history.inaccurate(cause, options.accuracy().tolerance());
    if (method.equals(last.forecast.method())) {
      return new Result(outcome, last.forecast, last.cells, last.loopSeconds, last.waitSeconds);
    }
    store.discardPictures();
    observer.notice(
        "The traces by %s are the most accurate. They are kept, without snapshots or a mesh."
            .formatted(method));
    Forecast forecast = passes.open(best.plan()).forecast("It came nearest to the tolerance.");
    return new Result(outcome, forecast, Optional.empty(), best.seconds(), 0);
  }
}
