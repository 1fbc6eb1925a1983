package org.stoneley.waves.internal.run;

import java.io.Serializable;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.internal.Shutdown;
import org.stoneley.formats.BadInputException;
import org.stoneley.parallel.Communicator;
import org.stoneley.parallel.Ranks;
import org.stoneley.propagation.internal.method.Solver;
import org.stoneley.propagation.internal.run.PlanKey;
import org.stoneley.propagation.internal.run.Plans;
import org.stoneley.waves.internal.input.CaseFile;
import org.stoneley.waves.internal.input.SolverOptions;

/**
 * Opens each {@link Pass} of a simulation on all its ranks, one at a time, so that each has the
 * memory to itself. Calls are collective, except that within {@link #led} rank 0 makes them for
 * all.
 */
final class Passes implements AutoCloseable {
  private sealed interface Command extends Serializable {}

  private record Open(PlanKey key) implements Command {}

  private record Probe(PlanKey key, double tolerance) implements Command {}

  private record Restore(PlanKey key, StoredPlan plan) implements Command {}

  private record Start() implements Command {}

  private record Finish() implements Command {}

  private final CaseFile file;
  private final SolverOptions options;
  private final Plans plans;
  private final Communicator ranks;
  private @Nullable Pass current;
  private boolean started;
  private boolean leading;

  Passes(CaseFile file, SolverOptions options, Plans plans, Communicator ranks) {
    this.file = file;
    this.options = options;
    this.plans = plans;
    this.ranks = ranks;
  }

  Plans plans() {
    return plans;
  }

  /** On rank 0, which has restored a plan, has the others do so too. */
  void share(PlanKey key, StoredPlan plan) {
    tell(new Restore(key, plan));
  }

  /** Whether a plan could run if the tolerance were another. */
  boolean wouldRun(PlanKey key, double tolerance) {
    tell(new Probe(key, tolerance));
    close();
    try (Passes others = new Passes(file, options, plans.at(tolerance), ranks)) {
      return others.obstacle(key).isEmpty();
    }
  }

  /**
   * Closes the pass that is open, unless it is this one and has not started.
   *
   * @throws BadInputException on all ranks, if the planner or the back end refuses
   */
  Pass open(PlanKey key) {
    if (current != null && !started && current.key().equals(key)) {
      return current;
    }
    tell(new Open(key));
    close();
    current = Pass.open(file, options, key, plans.get(key), ranks);
    return current;
  }

  /** Why a plan cannot be made or run here, with the cure. */
  Optional<String> obstacle(PlanKey key) {
    try {
      return open(key).obstacle();
    } catch (BadInputException e) {
      return Optional.of(String.valueOf(e.getMessage()));
    }
  }

  /** On rank 0, builds the solvers of a pass. They last until another is opened. */
  Solver start(PlanKey key) {
    Pass pass = open(key);
    tell(new Start());
    begin(pass);
    return pass.group().start();
  }

  /** Builds each rank's solver of a pass, where every rank makes the call. */
  Solver build(PlanKey key) {
    Pass pass = open(key);
    begin(pass);
    return pass.group().build();
  }

  /**
   * Does some work on rank 0, while the others follow it and return nothing.
   *
   * @param saves whether rank 0 saves a checkpoint at a signal, which needs the others alive
   */
  <T> Optional<T> led(boolean saves, Supplier<T> work) {
    if (ranks.rank() > 0) {
      try (Shutdown.Registration _ = saves && Ranks.underMpi() ? Shutdown.delay() : () -> {}) {
        follow();
      }
      return Optional.empty();
    }
    leading = true;
    T result = work.get();
    tell(new Finish());
    leading = false;
    return Optional.of(result);
  }

  private void follow() {
    while (true) {
      switch (ranks.<Command>broadcastObject(new Finish(), 0)) {
        case Open(PlanKey key) -> {
          close();
          var _ = obstacle(key);
        }
        case Probe(PlanKey key, double tolerance) -> {
          var _ = wouldRun(key, tolerance);
        }
        case Restore(PlanKey key, StoredPlan plan) -> {
          var _ = plans.restore(key, plan);
        }
        case Start _ -> {
          Pass pass = Objects.requireNonNull(current);
          begin(pass);
          pass.group().follow();
        }
        case Finish _ -> {
          return;
        }
      }
    }
  }

  private void begin(Pass pass) {
    started = true;
    plans.forget(pass.key());
    pass.group()
        .requireOnePlan(
            RunFingerprint.ofPlan(
                pass.key().method(), options.accuracy().tolerance(), pass.scheme()));
  }

  private void tell(Command command) {
    if (leading && ranks.size() > 1) {
      if (current != null && started) {
        current.group().dismiss();
      }
      ranks.broadcastObject(command, 0);
    }
  }

  @Override
  public void close() {
    if (current != null) {
      current.close();
    }
    current = null;
    started = false;
  }
}
