package org.stoneley.waves.internal.run;

import static org.stoneley.earth.internal.Numbers.showBytes;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.backends.Backends;
import org.stoneley.earth.internal.planet.Planet;
import org.stoneley.formats.BadInputException;
import org.stoneley.parallel.Communicator;
import org.stoneley.parallel.Ranks;
import org.stoneley.parallel.internal.transport.Launcher;
import org.stoneley.waves.internal.input.CaseFile;
import org.stoneley.waves.internal.input.SolverOptions;
import org.stoneley.waves.internal.method.Scheme;
import org.stoneley.waves.internal.output.TraceExport;

/** A planned case on one rank and its back end: what it will cost, and whether it can run. */
public final class Job implements AutoCloseable {
  private final CaseFile file;
  private final SolverOptions options;
  private final Scheme scheme;
  private final Backend backend;
  private final Snapshots snapshots;
  private final TraceExport export;

  private final Team team;
  private final Forecast forecast;

  Job(
      CaseFile file,
      SolverOptions options,
      Methods.Choice method,
      Backends.Choice choice,
      Communicator ranks) {
    this.file = file;
    this.options = options;
    scheme = method.scheme();
    backend = choice.backend();
    team = new Team(ranks, scheme, backend);
    snapshots = new Snapshots(file, scheme);
    export = new TraceExport(file.problem(), file.origin(), options.formats());

    List<String> warnings = new ArrayList<>(file.warnings());
    warnings.addAll(scheme.warnings());
    warnings.addAll(choice.warnings());
    forecast =
        new Forecast(
            method.method(),
            method.reason(),
            scheme,
            options.accuracy().tolerance(),
            backend.name(),
            backend.description(),
            backend.threads(),
            ranks.size(),
            team.partition(),
            team.bytes(),
            heapBytes(),
            Timing.seconds(scheme.work(), snapshots, backend, ranks.size()),
            List.copyOf(warnings));
  }

  /**
   * Plans the case, and uses a job on each rank. It returns this process's lowest rank's result.
   */
  public static <T> T with(CaseFile file, SolverOptions options, Function<Job, T> use) {
    int threads = Ranks.underMpi() ? 1 : options.ranks().orElse(1);
    if (threads > Ranks.MOST_THREADS) {
      throw new BadInputException(
          "One process runs %s ranks at most. Use mpirun.".formatted(Ranks.MOST_THREADS));
    }
    Methods.Choice method =
        named(file, () -> Methods.choose(file.problem(), options.accuracy(), options.method()));
    return Ranks.call(
        threads,
        ranks -> {
          try (Job job = named(file, () -> open(file, options, method, ranks))) {
            return use.apply(job);
          }
        });
  }

  private static Job open(
      CaseFile file, SolverOptions options, Methods.Choice method, Communicator ranks) {
    if (options.ranks().orElse(ranks.size()) != ranks.size()) {
      throw new BadInputException(
          "MPI started %s ranks, and ranks asks for %s. Leave ranks out."
              .formatted(ranks.size(), options.ranks().getAsInt()));
    }
    int threads = options.threads(Launcher.sharingHost(ranks.size()));
    // Ranks must not part ways, so only a lone one passes over a GPU that is too small.
    Backends.Choice choice =
        Devices.choose(
            options.backend(),
            threads,
            options.device(),
            on -> ranks.size() == 1 ? method.scheme().bytes(on) : 0);
    try {
      return new Job(file, options, method, choice, ranks);
    } catch (RuntimeException e) {
      choice.backend().close();
      throw e;
    }
  }

  private static <T> T named(CaseFile file, Supplier<T> step) {
    try {
      return step.get();
    } catch (BadInputException e) {
      throw new BadInputException(file.name() + ": " + e.getMessage(), e);
    }
  }

  public Forecast forecast() {
    return forecast;
  }

  /** Refuses a run that memory, the solver or the chosen formats cannot serve. */
  public void requireFeasible() {
    long needed = team.bytesHere() + (backend.isGpu() ? 0 : forecast.heapBytes());
    Runtime java = Runtime.getRuntime();
    long heap = java.maxMemory() - (java.totalMemory() - java.freeMemory());
    if (forecast.heapBytes() > heap) {
      throw refusal(
          "the traces and snapshots need %s of memory, and Java's heap has %s. Use fewer receivers, a shorter duration or coarser snapshots, or raise -Xmx."
              .formatted(showBytes(forecast.heapBytes()), showBytes(heap)));
    }
    if (needed > backend.availableBytes()) {
      boolean onHost = !List.of("opencl", "cuda").contains(backend.name());
      throw refusal(
          "the run needs %s of memory for %s points, and %s is free%s. Use %s, or a larger tolerance or spacing%s. As it is, it would take %s ranks or more, each with that much memory to itself."
              .formatted(
                  showBytes(needed),
                  scheme.points(),
                  showBytes(backend.availableBytes()),
                  onHost ? "" : " on " + backend.description(),
                  file.problem().model() instanceof Planet
                      ? "a longer period (a larger sigma)"
                      : "a smaller domain, a lower frequency",
                  onHost ? "" : ", or another --device, or --backend cpu",
                  Math.max(
                      2,
                      Math.ceilDiv(forecast.fieldBytes(), Math.max(1, backend.availableBytes())))));
    }
    snapshots.requireFeasible();
    try {
      export.check();
    } catch (BadInputException e) {
      throw refusal(String.valueOf(e.getMessage()));
    }
  }

  public Outcome run(@Nullable Destination destination, Observer observer) {
    requireFeasible();
    Run run = new Run(file, options, forecast, team, snapshots, export, observer);
    return team.run(forecast, () -> destination == null ? run.inMemory() : run.into(destination));
  }

  /** Raw samples twice, for the copy after a failure, and traces twice, for the writers. */
  private long heapBytes() {
    long traces = (long) file.problem().traceNames().size() * file.problem().sampling().count();
    return 2 * Float.BYTES * ((long) scheme.channels() * scheme.steps() + traces)
        + snapshots.heapBytes();
  }

  private BadInputException refusal(String cause) {
    return new BadInputException(file.name() + ": " + cause);
  }

  @Override
  public void close() {
    team.close();
    backend.close();
  }
}
