package org.stoneley.waves.internal.run;

import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.stoneley.formats.BadInputException;
import org.stoneley.parallel.Communicator;
import org.stoneley.parallel.Ranks;
import org.stoneley.propagation.internal.run.Forecast;
import org.stoneley.propagation.internal.run.Methods;
import org.stoneley.propagation.internal.run.Outcome;
import org.stoneley.propagation.internal.run.Plans;
import org.stoneley.waves.internal.input.CaseFile;
import org.stoneley.waves.internal.input.SolverOptions;
import org.stoneley.waves.internal.output.TraceExport;

/**
 * One rank's entry point for planning or running a simulation's case. Its methods are collective.
 */
public final class Job implements AutoCloseable {
  private final CaseFile file;
  private final SolverOptions options;
  private final Communicator ranks;
  private final Passes passes;
  private final TraceExport export;

  Job(CaseFile file, SolverOptions options, Plans plans, Communicator ranks) {
    this.file = file;
    this.options = options;
    this.ranks = ranks;
    passes = new Passes(file, options, plans, ranks);
    export = new TraceExport(file.problem(), file.origin(), options.formats());
  }

  /** Uses a job on each rank. It returns this process's lowest rank's result. */
  public static <T> T with(CaseFile file, SolverOptions options, Function<Job, T> use) {
    if (file.survey() != null && file.shotCount() > 1) {
      throw new BadInputException(
          "%s: it has %s shots, and a simulation runs one. Use a Propagator or a Survey."
              .formatted(file.name(), file.shotCount()));
    }
    Plans plans = new Plans(Methods.ALL, file.problem(), options.accuracy());
    return Ranks.call(
        threads(options),
        ranks -> {
          requireRanks(file, options, ranks);
          try (Job job = new Job(file, options, plans, ranks)) {
            return use.apply(job);
          }
        });
  }

  /** The ranks that this process runs as threads. */
  static int threads(SolverOptions options) {
    int threads = Ranks.underMpi() ? 1 : options.ranks().orElse(1);
    if (threads > Ranks.MOST_THREADS) {
      throw new BadInputException(
          "One process runs %s ranks at most. Use mpirun.".formatted(Ranks.MOST_THREADS));
    }
    return threads;
  }

  static void requireRanks(CaseFile file, SolverOptions options, Communicator ranks) {
    if (options.ranks().orElse(ranks.size()) != ranks.size()) {
      throw new BadInputException(
          "%s: MPI started %s ranks, and ranks asks for %s. Leave ranks out."
              .formatted(file.name(), ranks.size(), options.ranks().getAsInt()));
    }
  }

  /** The first plan. A run that memory, the solver or the formats cannot serve is refused. */
  public Forecast forecast() {
    MethodChoice.Choice choice = named(file, () -> new MethodChoice(passes, options).choose());
    var _ = named(file, export::check);
    return passes.open(choice.key()).forecast(choice.reason());
  }

  /** Runs on rank 0, while the others follow it. Under MPI all get its outcome. */
  public Outcome run(@Nullable RunDestination destination, RunObserver observer) {
    boolean saves = destination != null && !options.checkpointEvery().equals(OptionalInt.of(0));
    Outcome outcome =
        passes
            .led(
                saves,
                () -> {
                  Run run = new Run(file, options, passes, export, observer);
                  return destination == null ? run.inMemory() : run.into(destination);
                })
            .orElse(Outcome.NONE);
    return Ranks.underMpi() ? outcome.sharedAmong(ranks) : outcome;
  }

  /** Puts the case's name before a refusal. */
  static <T> T named(CaseFile file, Supplier<T> step) {
    try {
      return step.get();
    } catch (BadInputException e) {
      throw new BadInputException(file.name() + ": " + e.getMessage(), e);
    }
  }

  @Override
  public void close() {
    passes.close();
  }
}
