package org.stoneley.waves.internal.run;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.stoneley.propagation.internal.check.Measurement;
import org.stoneley.propagation.internal.check.Recording;
import org.stoneley.propagation.internal.method.Scheme;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.propagation.internal.run.Outcome;
import org.stoneley.propagation.internal.run.PlanKey;
import org.stoneley.waves.internal.input.SolverOptions;

/**
 * Measures the error of some shots on one plan, and refines that plan until all of them meet the
 * tolerance. The passes are those of a single run, with the worst shot deciding each next one.
 */
public final class ShotCheck {
  private static final int FEWEST = 3;

  /** The most shots of a sample that are checked together. Their traces are held meanwhile. */
  public static final int GROUP = 10;

  /**
   * The plan on which the shots ran last.
   *
   * @param outcomes those of all the shots, or else that of one which failed or stays inaccurate
   */
  record Result(PlanKey plan, List<Outcome> outcomes) {
    Optional<Outcome> failed() {
      return Optional.of(outcomes.getFirst()).filter(outcome -> outcome.failure().isPresent());
    }

    /** By the numbers of the shots, if none has failed. */
    Map<Integer, Measurement> measurements(List<Integer> shots) {
      Map<Integer, Measurement> measured = new HashMap<>();
      for (int n = 0; n < shots.size(); n++) {
        measured.put(shots.get(n), outcomes.get(n).measurement().orElseThrow());
      }
      return measured;
    }
  }

  private final ResidentPasses passes;
  private final SolverOptions options;
  private final boolean keepsCheck;

  /** The coarser plan that checks each plan, or that plan itself if there is none. */
  private final Map<PlanKey, PlanKey> checks = new HashMap<>();

  /** Keeps the check's solver in memory if {@code keepsCheck}, since more checks will follow. */
  ShotCheck(ResidentPasses passes, SolverOptions options, boolean keepsCheck) {
    this.passes = passes;
    this.options = options;
    this.keepsCheck = keepsCheck;
  }

  /**
   * About the square root of the shots, counted from 0 and evenly spread from the first to the
   * last. More than one group's worth make whole groups.
   */
  public static List<Integer> sample(int shots) {
    int root = Math.min(shots, Math.max(FEWEST, (int) Math.ceil(Math.sqrt(shots))));
    int count = root <= GROUP ? root : GROUP * Math.round((float) root / GROUP);
    return IntStream.range(0, count)
        .mapToObj(i -> (int) Math.round(i * (shots - 1.0) / Math.max(1, count - 1)))
        .toList();
  }

  /** The sample in groups, each of which spreads over all the shots. */
  static List<List<Integer>> groups(int shots) {
    List<Integer> sample = sample(shots);
    int count = Math.ceilDiv(sample.size(), GROUP);
    return IntStream.range(0, count)
        .mapToObj(first ->
            IntStream.iterate(first, n -> n < sample.size(), n -> n + count)
                .mapToObj(sample::get)
                .toList())
        .toList();
  }

  /** Frees the solvers of plans that were tried and not taken, as when a listener cancels. */
  void freeAllBut(PlanKey plan) {
    passes.freeAllBut(List.of(plan, keepsCheck ? checks.getOrDefault(plan, plan) : plan));
  }

  /** Frees the plan's solver before another group, unless the check's is to stay beside it. */
  void makeRoom() {
    if (!keepsCheck) {
      passes.close();
    }
  }

  /** Runs a shot on a plan and on its check. It has no measurement if no check could run. */
  Outcome measure(PlanKey plan, Problem shot, RunObserver observer) {
    return runChecked(plan, List.of(shot), List.of(new History()), observer).getFirst();
  }

  /**
   * Goes on from a plan to the first on which the shots meet the tolerance.
   *
   * @param rules the settings, which say whether another method may take over
   */
  Result refine(PlanKey first, List<Problem> shots, SolverOptions rules, RunObserver observer) {
    double tolerance = options.accuracy().tolerance();
    List<History> histories = shots.stream().map(_ -> new History()).toList();
    PlanKey plan = first;
    List<Outcome> outcomes = runChecked(plan, shots, histories, observer);
    while (outcomes.getLast().failure().isEmpty()) {
      History worst =
          Collections.max(histories, Comparator.comparingDouble(h -> h.passes().getLast().error()));
      PassRecord last = worst.passes().getLast();
      if (last.error() <= tolerance) {
        return new Result(plan, outcomes);
      }
      passes.close();
      switch (passes.ask(all -> new RefinementPolicy(all, rules, worst).after(last))) {
        case RefinementPolicy.Stop stop -> {
          return new Result(plan, List.of(worst.inaccurate(stop.cause(), tolerance)));
        }
        case RefinementPolicy.Go go -> {
          String method = go.plan().method();
          observer.notice(last.verdict(tolerance, method));
          boolean fresh = worst.sound(method).isEmpty();
          plan = fresh ? passes.ask(all -> all.plans().first(method)) : go.plan();
          outcomes =
              fresh
                  ? runChecked(plan, shots, histories, observer)
                  : run(plan, false, shots, histories, observer);
        }
      }
    }
    return new Result(plan, List.of(outcomes.getLast()));
  }

  private List<Outcome> runChecked(
      PlanKey plan, List<Problem> shots, List<History> histories, RunObserver observer) {
    PlanKey check = checks.computeIfAbsent(plan, this::checkOf);
    if (!check.equals(plan)) {
      var _ = run(check, true, shots, histories, observer);
      if (!keepsCheck) {
        passes.free(check);
      }
    }
    return run(plan, false, shots, histories, observer);
  }

  /** A check that does not fit beside the solvers in memory may fit without them. */
  private PlanKey checkOf(PlanKey plan) {
    Function<Passes, PlanKey> coarser =
        all -> new RefinementPolicy(all, options, new History()).check(plan);
    PlanKey check = passes.ask(coarser);
    if (!check.equals(plan)) {
      return check;
    }
    passes.close();
    return passes.ask(coarser);
  }

  /** Adds a pass to each shot's history. Unless it is a check, it stops at a shot that fails. */
  private List<Outcome> run(
      PlanKey key,
      boolean check,
      List<Problem> shots,
      List<History> histories,
      RunObserver observer) {
    ResidentPass pass = passes.get(key);
    List<Outcome> outcomes = new ArrayList<>();
    for (int n = 0; n < shots.size(); n++) {
      Problem shot = shots.get(n);
      History history = histories.get(n);
      Scheme scheme = pass.schemeOf(shot);
      ResidentPass.Stepped stepped =
          pass.run(shot, scheme, history.passes().size() + 1, check, observer);
      Outcome outcome = stepped.outcome();
      Recording results = new Recording(outcome.traces(), outcome.maps());
      boolean sound = outcome.failure().isEmpty();
      Measurement measured =
          sound ? pass.fromFirstRank(() -> history.measure(shot, key, scheme, results)) : null;
      history.add(
          PassRecord.of(
              pass.forecast().with(scheme, List.of()), stepped.seconds(), measured, outcome),
          results);
      outcomes.add(outcome.measured(measured));
      if (!sound && !check) {
        break;
      }
    }
    return outcomes;
  }
}
