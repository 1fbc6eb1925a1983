package org.stoneley.waves.internal.run;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.stoneley.waves.internal.input.CaseFile;
import org.stoneley.waves.internal.input.SolverOptions;
import org.stoneley.waves.internal.method.FieldMap;
import org.stoneley.waves.internal.method.Solver;
import org.stoneley.waves.internal.output.CheckpointFile;
import org.stoneley.waves.internal.output.MapFiles;
import org.stoneley.waves.internal.output.RunDirectory;
import org.stoneley.waves.internal.output.TraceExport;
import org.stoneley.waves.internal.output.TraceTable;
import org.stoneley.waves.internal.problem.Maps;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * What rank 0 does with a job that can run. All that can still refuse it comes before the first
 * file is touched.
 */
final class Run {
  private final CaseFile file;
  private final SolverOptions options;
  private final Forecast forecast;
  private final Team team;
  private final Snapshots snapshots;
  private final TraceExport export;
  private final Observer observer;
  private final MapFiles maps;

  Run(
      CaseFile file,
      SolverOptions options,
      Forecast forecast,
      Team team,
      Snapshots snapshots,
      TraceExport export,
      Observer observer) {
    this.file = file;
    this.options = options;
    this.forecast = forecast;
    this.team = team;
    this.snapshots = snapshots;
    this.export = export;
    this.observer = observer;
    maps = new MapFiles(file.problem());
  }

  Outcome inMemory() {
    TimeLoop loop = start();
    showModel(loop.solver());
    Outcome outcome = loop.run(List.of(snapshots.chore(loop.solver(), observer, null)));
    showMaps(loop.solver(), outcome);
    return outcome;
  }

  /** Returns the maps that the case asks for. After a blow-up they mean nothing. */
  private List<FieldMap> showMaps(Solver solver, Outcome outcome) {
    Maps asked = file.problem().maps();
    if (outcome.failure().isPresent() || asked.quantities().isEmpty()) {
      return List.of();
    }
    List<FieldMap> gathered = solver.maps().stream().filter(map -> asked.has(map.kind())).toList();
    gathered.forEach(map -> maps.sections(map).forEach(observer::map));
    return gathered;
  }

  Outcome into(Destination destination) {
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
    TimeLoop loop = start();
    saved.ifPresent(checkpoint -> checkpoints.restore(checkpoint, loop));
    if (destination.resume()) {
      observer.notice(
          saved.isPresent()
              ? "Resuming from step " + loop.step() + " of " + forecast.scheme().steps() + "."
              : "There is no checkpoint in "
                  + destination.directory()
                  + " yet, so the run starts from the beginning.");
    }
    try (RunDirectory.Claim _ = directory.claim(saved.isPresent())) {
      showModel(loop.solver());
      List<Chore> chores = new ArrayList<>();
      // Snapshots come first, so that a checkpoint vouches for all of them up to its step.
      chores.add(snapshots.chore(loop.solver(), observer, destination.directory()));
      interval.ifPresent(every -> chores.add(checkpoints.chore(every, loop)));
      int firstStep = loop.step();
      Outcome outcome = loop.run(chores);
      JsonNode record = write(destination.directory(), loop, outcome, firstStep);
      directory.finish(record, outcome.failure().isEmpty());
      return outcome;
    }
  }

  /** Writes the results, and returns their record. */
  private JsonNode write(Path directory, TimeLoop loop, Outcome outcome, int firstStep) {
    List<String> written = new ArrayList<>(export.write(directory, outcome.traces()));
    List<FieldMap> gathered = showMaps(loop.solver(), outcome);
    gathered.forEach(map -> written.addAll(maps.write(directory, map)));
    if (file.problem().maps().mesh()) {
      loop.solver()
          .cells()
          .ifPresentOrElse(
              cells -> written.add(MapFiles.write(directory, cells)),
              () -> observer.notice("The method " + forecast.method() + " has no mesh to write."));
    }
    ObjectNode record =
        new RunRecord(
                file, options, forecast, outcome, firstStep, loop.seconds(), team.waitedSeconds())
            .toJson(written, export.check());
    gathered.forEach(
        map -> record.withObjectProperty("maps").set(map.kind().key(), maps.summary(map)));
    return record;
  }

  private TimeLoop start() {
    observer.planned(forecast);

    return new TimeLoop(file.problem(), forecast.scheme(), team.start(), observer);
  }

  private void showModel(Solver solver) {
    new Sections(file.problem(), forecast.scheme().spacing()).showModel(solver, observer);
  }
}
