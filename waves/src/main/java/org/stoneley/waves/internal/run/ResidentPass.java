package org.stoneley.waves.internal.run;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.parallel.Communicator;
import org.stoneley.parallel.Ranks;
import org.stoneley.propagation.Shot;
import org.stoneley.propagation.internal.check.Measurement;
import org.stoneley.propagation.internal.method.Scheme;
import org.stoneley.propagation.internal.method.Solver;
import org.stoneley.propagation.internal.problem.Fibres;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.propagation.internal.ranks.RankSession;
import org.stoneley.propagation.internal.run.Forecast;
import org.stoneley.propagation.internal.run.Instability;
import org.stoneley.propagation.internal.run.Outcome;
import org.stoneley.propagation.internal.run.PlanKey;
import org.stoneley.propagation.internal.run.Plans;
import org.stoneley.propagation.internal.run.RankGroup;
import org.stoneley.propagation.internal.run.StepCallback;
import org.stoneley.propagation.internal.run.TimeLoop;
import org.stoneley.waves.internal.input.CaseFile;
import org.stoneley.waves.internal.input.SolverOptions;

/**
 * The {@link Pass} behind a {@code Propagator}, whose solvers stay on their ranks and run one shot
 * after another. It is opened and stepped by the classes that serve a single run.
 */
final class ResidentPass implements AutoCloseable {
  /** What one rank keeps. */
  private static final class Rank implements RankSession.State {
    private final Communicator ranks;
    private final Passes passes;
    private @Nullable RankGroup group;
    private @Nullable Solver solver;

    Rank(Communicator ranks, Passes passes) {
      this.ranks = ranks;
      this.passes = passes;
    }

    @Override
    public void close() {
      passes.close();
    }
  }

  /** Carries what a user's callback threw past the ranks, which it must not end. */
  private static final class Cancelled extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final Throwable thrown;

    Cancelled(Throwable thrown) {
      super(thrown);
      this.thrown = thrown;
    }
  }

  /** How a shot ended, and its seconds in the time loop. */
  record Stepped(Outcome outcome, double seconds, @Nullable Throwable thrown) {}

  private final SolverOptions options;
  private final RankSession<Rank> session;
  private final Forecast forecast;
  private final Problem planned;

  /** The model of the last shot, and the plan's scheme in it. */
  private EarthModel model;

  private Scheme inModel;

  /** Builds a plan's solver on every rank. */
  ResidentPass(CaseFile file, SolverOptions options, Plans plans, PlanKey key) {
    this.options = options;
    session =
        new RankSession<>(
            Job.threads(options),
            ranks -> new Rank(ranks, new Passes(file, options, plans, ranks)));
    try {
      forecast =
          session.call(rank -> {
            Pass pass = rank.passes.open(key);
            Forecast built = pass.forecast("");
            rank.group = pass.group();
            rank.solver = rank.passes.build(key);
            return built;
          });
    } catch (RuntimeException | Error e) {
      session.close();
      throw e;
    }
    planned = file.problem();
    model = planned.model();
    inModel = forecast.scheme();
  }

  /** The plan in the first model. It gives no reason. */
  Forecast forecast() {
    return forecast;
  }

  /**
   * The plan's scheme in a model.
   *
   * @throws org.stoneley.formats.BadInputException if the grid or mesh cannot hold the model
   */
  @SuppressWarnings("ReferenceEquality") // Comparing two models would read all their samples.
  Scheme schemeIn(EarthModel other) {
    if (other != model) {
      inModel =
          other == planned.model()
              ? forecast.scheme()
              : forecast.scheme().withModel(other, probed(planned.shots().getFirst()));
      model = other;
    }
    return inModel;
  }

  /** The plan's scheme for a problem of one shot, in that problem's model. */
  Scheme schemeOf(Problem shot) {
    return schemeIn(shot.model()).withShot(probed(shot));
  }

  private static Shot probed(Problem shot) {
    return Fibres.probed(new Shot(shot.sources(), shot.receivers()));
  }

  /** Under MPI only the first process has the maps, so it measures for all. */
  @Nullable Measurement fromFirstRank(Supplier<@Nullable Measurement> measure) {
    if (!Ranks.underMpi()) {
      return measure.get();
    }
    return session.call(rank ->
            rank.ranks.broadcastObject(
                new Measured(rank.ranks.rank() == 0 ? measure.get() : null), 0))
        .measurement;
  }

  private record Measured(@Nullable Measurement measurement) implements Serializable {}

  /**
   * Loads a shot and runs it. If the observer throws, the pass can still take another shot.
   *
   * @param scheme this pass's own, with the shot and its model
   */
  Stepped run(Problem shot, Scheme scheme, int number, boolean check, RunObserver observer) {
    Stepped stepped =
        session.call(rank -> {
          RankGroup group = Objects.requireNonNull(rank.group);
          Solver solver = Objects.requireNonNull(rank.solver);
          solver.load(scheme);
          Stepped own = new Stepped(Outcome.NONE, 0, null);
          if (rank.ranks.rank() > 0) {
            group.follow();
          } else {
            own = lead(shot, scheme, solver, new Lead(number, check, observer));
            if (rank.ranks.size() > 1) {
              group.dismiss();
            }
          }
          return Ranks.underMpi() ? shared(own, rank.ranks) : own;
        });
    if (stepped.thrown instanceof RuntimeException e) {
      throw e;
    }
    if (stepped.thrown instanceof Error e) {
      throw e;
    }
    return stepped;
  }

  private record Lead(int number, boolean check, RunObserver observer) {}

  private Stepped lead(Problem shot, Scheme scheme, Solver solver, Lead lead) {
    TimeLoop loop =
        new TimeLoop(
            shot, scheme, solver, new Instability(shot, options.accuracy(), forecast.method()));
    try {
      List<StepCallback> callbacks = new ArrayList<>();
      if (!lead.check) {
        guard(() ->
            lead.observer
                .callbacks(shot, scheme, solver)
                .forEach(each -> callbacks.add(guarded(each))));
      }
      Outcome outcome =
          loop.run(
              callbacks,
              (step, left) ->
                  guard(() ->
                      lead.observer.progress(
                          new RunObserver.Advance(
                              lead.number,
                              lead.check,
                              step,
                              scheme.steps(),
                              loop.seconds(),
                              left))));
      return new Stepped(outcome, loop.seconds(), null);
    } catch (Cancelled e) {
      return new Stepped(Outcome.NONE, 0, e.thrown);
    }
  }

  /** Every process returns rank 0's traces, or else stops as it did. */
  private static Stepped shared(Stepped own, Communicator ranks) {
    if (ranks.broadcastObject(own.thrown != null, 0)) {
      return own.thrown != null
          ? own
          : new Stepped(
              Outcome.NONE, 0, new CancellationException("A callback on rank 0 stopped the shot"));
    }
    return new Stepped(own.outcome.sharedAmong(ranks), own.seconds, null);
  }

  private static StepCallback guarded(StepCallback callback) {
    return new StepCallback() {
      @Override
      public long nextAfter(int step) {
        return callback.nextAfter(step);
      }

      @Override
      public void perform(int step) {
        guard(() -> callback.perform(step));
      }
    };
  }

  private static void guard(Runnable usersCode) {
    try {
      usersCode.run();
    } catch (RuntimeException | Error e) {
      throw new Cancelled(e);
    }
  }

  @Override
  public void close() {
    session.close();
  }
}
