package org.stoneley.waves.internal.run;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.stoneley.base.internal.ResultFolder;
import org.stoneley.base.internal.Shutdown;
import org.stoneley.formats.BadInputException;
import org.stoneley.propagation.internal.check.Measurement;
import org.stoneley.propagation.internal.run.Outcome;
import org.stoneley.propagation.internal.run.PlanKey;
import org.stoneley.waves.internal.input.CaseFile;
import org.stoneley.waves.internal.input.SolverOptions;
import org.stoneley.waves.internal.output.CheckpointFile;
import org.stoneley.waves.internal.output.MapFiles;
import org.stoneley.waves.internal.output.RunDirectory;
import org.stoneley.waves.internal.output.TraceExport;
import org.stoneley.waves.internal.output.TraceImport;
import org.stoneley.waves.internal.run.MethodChoice.Choice;
import org.stoneley.waves.internal.run.PassSequence.Result;
import org.stoneley.waves.internal.run.PassSequence.Started;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Rank 0's part of a simulation's {@link Job}: it starts from nothing or from a checkpoint, runs
 * the passes, and writes the files. All that can refuse it comes before the first file is touched.
 */
final class Run {
  private final CaseFile file;
  private final SolverOptions options;
  private final Passes passes;
  private final TraceExport export;
  private final RunObserver observer;
  private final MapFiles maps;

  Run(
      CaseFile file,
      SolverOptions options,
      Passes passes,
      TraceExport export,
      RunObserver observer) {
    this.file = file;
    this.options = options;
    this.passes = passes;
    this.export = export;
    this.observer = observer;
    maps = new MapFiles(file.problem());
    var _ = Job.named(file, export::check);
  }

  Outcome inMemory() {
    PassSequence sequence = new PassSequence(file, options, passes, new History(), observer);
    Choice choice = choose();
    observer.planned(passes.open(choice.key()).forecast(choice.reason()));
    Started first =
        sequence.start(sequence.policy().opening(choice.key().method()), choice.reason());
    Result result = sequence.run(first, new PassSequence.Store() {});
    showMaps(result);
    return result.outcome();
  }

  Outcome into(RunDestination destination) {
    Path path = destination.directory();
    RunDirectory directory =
        new RunDirectory(
            path, Stream.concat(export.targets().stream(), maps.targets().stream()).toList());
    ResultFolder.recover(path);
    if (destination.resume()
        && directory.hasTraces()
        && RunRecord.showsDone(directory.earlierRecord(), file, options)) {
      // A batch script that resumes until it succeeds cannot know that its last try finished.
      directory.tidy();
      Optional<Measurement> measured = RunRecord.measurementIn(path);
      observer.notice(
          "The run in %s is already done.%s"
              .formatted(
                  path,
                  measured.isEmpty() && options.verifies() ? " Its error was not measured." : ""));
      return new Outcome(
          TraceImport.read(path), List.of(), Outcome.Status.DONE, Optional.empty(), measured);
    }
    directory.requireUsable(destination.force(), destination.resume(), file.inputs());
    Checkpoints checkpoints = new Checkpoints(directory.checkpoint(), file, options);
    Optional<CheckpointFile> found = destination.resume() ? checkpoints.find() : Optional.empty();
    Optional<CheckpointFile> saved = found.filter(f -> checkpoints.restorePlan(f, passes));
    return from(destination, directory, checkpoints, found, saved);
  }

  /**
   * Goes on from the checkpoint that was found if that is {@code saved} too, or else starts over.
   */
  private Outcome from(
      RunDestination destination,
      RunDirectory directory,
      Checkpoints checkpoints,
      Optional<CheckpointFile> found,
      Optional<CheckpointFile> saved) {
    Path path = destination.directory();
    History history = saved.map(checkpoints::history).orElseGet(History::new);
    PassSequence sequence = new PassSequence(file, options, passes, history, observer);
    Choice choice = saved.map(Checkpoints::choice).orElseGet(this::choose);
    String method = choice.key().method();

    PlanKey shown =
        sequence.policy().isCheck(choice.key()) ? passes.plans().first(method) : choice.key();
    Pass pass = Job.named(file, () -> passes.open(shown));
    if (pass.obstacle().isPresent()) {
      throw new BadInputException(file.name() + ": " + pass.obstacle().get());
    }
    OptionalInt interval =
        options.checkpointEvery().isEmpty()
            ? found.stream()
                .mapToInt(f -> f.header().checkpointEvery())
                .filter(n -> n > 0)
                .findAny()
            : options.checkpointEvery();
    CheckpointSchedule schedule =
        new CheckpointSchedule(interval, observer, () -> 1e-9 * System.nanoTime());
    RunFiles files = new RunFiles(destination, directory, checkpoints, history, schedule);
    files.requireRoom(pass, saved.filter(_ -> shown.equals(choice.key())));
    observer.planned(pass.forecast(choice.reason()));

    Started first =
        sequence.start(
            saved.isPresent() ? choice.key() : sequence.policy().opening(method), choice.reason());
    if (saved.isPresent() && !checkpoints.restore(saved.get(), first.loop())) {
      return from(destination, directory, checkpoints, found, Optional.empty());
    }
    if (saved.isPresent()) {
      sequence.markResumed();
      observer.notice(
          "Resuming from step %s of %s%s."
              .formatted(
                  first.loop().step(),
                  first.pass().scheme().steps(),
                  options.verifies() ? " in pass " + (history.passes().size() + 1) : ""));
    } else if (found.isPresent()) {
      observer.notice(
          "The checkpoint in %s was saved by a scheme that has since been replaced, so the run is computed again."
              .formatted(path));
    } else if (destination.resume()) {
      observer.notice(
          "There is no checkpoint in %s yet, so the run starts from the beginning."
              .formatted(path));
    }
    try (Shutdown.Registration _ = schedule.isOff() ? () -> {} : Shutdown.delay();
        ResultFolder _ = directory.claim(saved.isPresent())) {
      int firstPass = saved.isPresent() ? history.passes().size() + 1 : 0;
      int firstStep = first.loop().step();
      Result result = run(sequence, first, files, path);
      RunRecord record =
          new RunRecord(file, options, result, history.passes(), firstPass, firstStep);
      directory.finish(write(path, record)).ifPresent(this::tellOfEarlier);
      return result.outcome();
    }
  }

  private Result run(PassSequence sequence, Started first, RunFiles files, Path path) {
    try {
      return sequence.run(first, files);
    } catch (CancellationException e) {
      if (Shutdown.isRequested()) {
        ResultFolder.earlierIn(path).stream().findFirst().ifPresent(this::tellOfEarlier);
      }
      throw e;
    }
  }

  private void tellOfEarlier(Path aside) {
    observer.notice("The earlier results are kept in " + aside + ".");
  }

  private Choice choose() {
    return Job.named(file, () -> new MethodChoice(passes, options).choose());
  }

  /** Writes the results, and returns their record. */
  private JsonNode write(Path directory, RunRecord run) {
    Result result = run.result();
    List<String> written = new ArrayList<>(export.write(directory, result.outcome().traces()));
    showMaps(result);
    result.outcome().maps().forEach(map -> written.addAll(maps.write(directory, map)));
    result.cells().ifPresent(cells -> written.add(MapFiles.write(directory, cells)));
    if (file.problem().maps().mesh() && !result.forecast().scheme().work().onMesh()) {
      observer.notice("The method " + result.forecast().method() + " has no mesh to write.");
    }
    ObjectNode record = run.toJson(written, export.check());
    result
        .outcome()
        .maps()
        .forEach(map -> record.withObjectProperty("maps").set(map.kind().key(), maps.summary(map)));
    return record;
  }

  private void showMaps(Result result) {
    result.outcome().maps().forEach(map -> maps.sections(map).forEach(observer::map));
  }
}
