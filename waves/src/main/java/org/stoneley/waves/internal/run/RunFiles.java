package org.stoneley.waves.internal.run;

import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import org.stoneley.formats.BadInputException;
import org.stoneley.propagation.internal.method.Solver;
import org.stoneley.propagation.internal.run.Forecast;
import org.stoneley.propagation.internal.run.StepCallback;
import org.stoneley.propagation.internal.run.TimeLoop;
import org.stoneley.waves.internal.output.CheckpointFile;
import org.stoneley.waves.internal.output.RunDirectory;

/**
 * Arranges the snapshots and checkpoints that a run with an output directory writes during its
 * passes, and checks that the disk has room for them.
 */
record RunFiles(
    RunDestination destination,
    RunDirectory directory,
    Checkpoints checkpoints,
    History history,
    CheckpointSchedule schedule)
    implements PassSequence.Store {
  /** Only checkpoints that were asked for count, since a run goes on without the others. */
  void requireRoom(Pass pass, Optional<CheckpointFile> saved) {
    // A checkpoint is replaced by a whole new one, so two exist for a moment.
    long copies = schedule.steps() == 0 ? 0 : saved.isPresent() ? 1 : 2;
    directory.requireRoom(
        copies * pass.fieldBytes()
            + pass.snapshots().diskBytes(saved.map(s -> s.header().step()).orElse(-1)),
        destination.force());
  }

  @Override
  public Optional<String> obstacle(Pass pass) {
    try {
      requireRoom(pass, Optional.empty());
      return Optional.empty();
    } catch (BadInputException e) {
      return Optional.of("The next pass cannot run: " + e.getMessage());
    }
  }

  @Override
  public List<StepCallback> begin(Forecast forecast, TimeLoop loop) {
    Runnable save = () -> checkpoints.save(schedule.steps(), forecast, history, loop);
    if (loop.step() == 0 && !history.passes().isEmpty()) {
      // The last checkpoint vouches for snapshots, so it goes before they do.
      if (schedule.steps() > 0 || Files.exists(directory.checkpoint())) {
        save.run();
      }
      discardPictures();
    }
    return schedule.isOff()
        ? List.of()
        : List.of(schedule.chore(forecast.scheme().steps(), forecast.fieldBytes(), save));
  }

  @Override
  public StepCallback snapshots(Pass pass, Solver solver, RunObserver observer) {
    return pass.snapshots().chore(solver, observer, destination.directory());
  }

  @Override
  public void discardPictures() {
    directory.discardPictures();
  }
}
