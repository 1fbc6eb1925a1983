package org.stoneley.waves.internal.run;

import static org.stoneley.earth.internal.Numbers.showBytes;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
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
import org.stoneley.waves.internal.method.FieldMap;
import org.stoneley.waves.internal.method.Scheme;
import org.stoneley.waves.internal.method.Solver;
import org.stoneley.waves.internal.output.CheckpointFile;
import org.stoneley.waves.internal.output.MapFiles;
import org.stoneley.waves.internal.output.RunDirectory;
import org.stoneley.waves.internal.output.TraceExport;
import org.stoneley.waves.internal.output.TraceTable;
import org.stoneley.waves.internal.problem.Maps;
import tools.jackson.databind.node.ObjectNode;

/** One run from plan to files. All that can refuse it comes before the first file is touched. */
public final class Job implements AutoCloseable {
  private final CaseFile file;
  private final SolverOptions options;
  private final Scheme scheme;
  private final Backend backend;
  private final Snapshots snapshots;
  private final TraceExport export;
  private final MapFiles maps;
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
    maps = new MapFiles(file.problem());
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
            team.seconds(),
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

  /** Refuses a run that memory or the chosen formats cannot hold. */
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
    snapshots.requireWithinLimit();
    try {
      export.check();
    } catch (BadInputException e) {
      throw refusal(String.valueOf(e.getMessage()));
    }
  }

  public Outcome run(@Nullable Destination destination, Observer observer) {
    requireFeasible();
    return team.run(
        forecast,
        () -> destination == null ? runInMemory(observer) : runInto(destination, observer));
  }

  private Outcome runInMemory(Observer observer) {
    observer.planned(forecast);
    TimeLoop loop = new TimeLoop(file.problem(), scheme, start(), observer);
    snapshots.showModel(loop.solver(), observer);
    Outcome outcome = loop.run(List.of(snapshots.chore(loop.solver(), observer, null)));
    showMaps(loop.solver(), outcome, observer);
    return outcome;
  }

  /** Returns the maps that the case asks for. After a blow-up they mean nothing. */
  private List<FieldMap> showMaps(Solver solver, Outcome outcome, Observer observer) {
    Maps asked = file.problem().maps();
    if (outcome.failure().isPresent() || asked.quantities().isEmpty()) {
      return List.of();
    }
    List<FieldMap> gathered = solver.maps().stream().filter(map -> asked.has(map.kind())).toList();
    gathered.forEach(map -> maps.sections(map).forEach(observer::map));
    return gathered;
  }

  private Outcome runInto(Destination destination, Observer observer) {
    RunDirectory directory =
        new RunDirectory(
            destination.directory(),
            Stream.concat(export.targets().stream(), maps.targets().stream()).toList());
    if (destination.resume()
        && directory.hasTraces()
        && RunRecord.showsDone(directory.earlierRecord(), file, forecast)) {
      // A batch script that resumes until it succeeds cannot know that its last try finished.
      TraceTable traces = TraceTable.read(destination.directory());
      observer.planned(forecast);
      observer.notice("The run in " + destination.directory() + " is already done.");
      return new Outcome(traces, Optional.empty());
    }
    directory.requireUsable(destination.force(), destination.resume());
    Checkpoints checkpoints = new Checkpoints(directory.checkpoint(), file, forecast);
    Optional<CheckpointFile> saved = destination.resume() ? checkpoints.find() : Optional.empty();
    OptionalInt interval =
        options.checkpointEvery().isEmpty() && saved.isPresent()
            ? OptionalInt.of(saved.get().header().checkpointEvery())
            : options.checkpointEvery();
    // A checkpoint is replaced by a whole new one, so two exist for a moment.
    long copies = interval.isEmpty() ? 0 : saved.isPresent() ? 1 : 2;
    directory.requireRoom(
        copies * forecast.fieldBytes()
            + snapshots.diskBytes(saved.map(s -> s.header().step()).orElse(-1)),
        destination.force());
    observer.planned(forecast);
    TimeLoop loop = new TimeLoop(file.problem(), scheme, start(), observer);
    saved.ifPresent(checkpoint -> checkpoints.restore(checkpoint, loop));
    if (destination.resume()) {
      observer.notice(
          saved.isPresent()
              ? "Resuming from step " + loop.step() + " of " + scheme.steps() + "."
              : "There is no checkpoint in "
                  + destination.directory()
                  + " yet, so the run starts from the beginning.");
    }
    try (RunDirectory.Claim _ = directory.claim(saved.isPresent())) {
      snapshots.showModel(loop.solver(), observer);
      List<Chore> chores = new ArrayList<>();
      // Snapshots come first, so that a checkpoint vouches for all of them up to its step.
      chores.add(snapshots.chore(loop.solver(), observer, destination.directory()));
      interval.ifPresent(every -> chores.add(checkpoints.chore(every, loop)));
      int firstStep = loop.step();
      Outcome outcome = loop.run(chores);
      List<String> written =
          new ArrayList<>(export.write(destination.directory(), outcome.traces()));
      List<FieldMap> gathered = showMaps(loop.solver(), outcome, observer);
      gathered.forEach(map -> written.addAll(maps.write(destination.directory(), map)));
      if (file.problem().maps().mesh()) {
        loop.solver()
            .cells()
            .ifPresentOrElse(
                cells -> written.add(MapFiles.write(destination.directory(), cells)),
                () ->
                    observer.notice("The method " + forecast.method() + " has no mesh to write."));
      }
      ObjectNode record =
          new RunRecord(
                  file, options, forecast, outcome, firstStep, loop.seconds(), team.waitedSeconds())
              .toJson(written, export.check());
      gathered.forEach(
          map -> record.withObjectProperty("maps").set(map.kind().key(), maps.summary(map)));
      directory.finish(record, outcome.failure().isEmpty());
      return outcome;
    }
  }

  private Solver start() {
    Solver solver = team.start();
    snapshots.requireOffered(solver);
    return solver;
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
