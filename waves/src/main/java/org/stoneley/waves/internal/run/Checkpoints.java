package org.stoneley.waves.internal.run;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.stoneley.formats.BadInputException;
import org.stoneley.waves.internal.input.CaseFile;
import org.stoneley.waves.internal.method.Scheme;
import org.stoneley.waves.internal.output.CheckpointFile;

/** Saves a run's state as it goes, and gives it back only to the same run. */
final class Checkpoints {
  private final Path path;
  private final CaseFile file;
  private final Forecast forecast;
  private final String caseDigest;
  private final String planDigest;

  Checkpoints(Path path, CaseFile file, Forecast forecast) {
    this.path = path;
    this.file = file;
    this.forecast = forecast;
    caseDigest = Fingerprint.ofCase(file);
    planDigest = Fingerprint.ofPlan(forecast);
  }

  /** The checkpoint, if there is one. A damaged one, or one of another run, is refused. */
  Optional<CheckpointFile> find() {
    if (!Files.exists(path)) {
      return Optional.empty();
    }
    CheckpointFile saved = CheckpointFile.open(path);
    if (!saved.header().caseDigest().equals(caseDigest)) {
      throw mismatch("the case or a file that it names has changed", "Restore the case");
    }
    if (!saved.header().planDigest().equals(planDigest)) {
      throw mismatch(
          "the plan has changed",
          "It had %s and %s points. Give the flags and the [solver] table of that run%s"
              .formatted(
                  saved.header().describePlan(),
                  saved.header().points(),
                  saved.header().release().equals(RunRecord.RELEASE)
                      ? ""
                      : ", and use Stoneley " + saved.header().release()));
    }
    return Optional.of(saved);
  }

  void restore(CheckpointFile saved, TimeLoop loop) {
    saved.load(loop.raw(), loop.solver().state());
    loop.resumeAt(saved.header().step(), saved.header().loopSeconds());
  }

  Chore chore(int every, TimeLoop loop) {
    Scheme scheme = forecast.scheme();
    return new Chore() {
      @Override
      public long nextAfter(int step) {
        long next = (step / every + 1L) * every;
        return step >= 0 && next < scheme.steps() ? next : Long.MAX_VALUE;
      }

      @Override
      public void perform(int step) {
        CheckpointFile.Header header =
            new CheckpointFile.Header(
                RunRecord.RELEASE,
                file.name(),
                caseDigest,
                planDigest,
                forecast.method(),
                RunRecord.plan(forecast),
                every,
                scheme.points(),
                step,
                scheme.steps(),
                scheme.timeAfter(step),
                loop.seconds(),
                scheme.channels(),
                CheckpointFile.layoutOf(loop.solver().state()));
        CheckpointFile.write(path, header, loop.raw(), loop.solver().state());
      }
    };
  }

  private BadInputException mismatch(String cause, String cure) {
    return new BadInputException(
        "%s: %s since this checkpoint was saved. %s, or start again with --force in place of --resume."
            .formatted(path, cause, cure));
  }
}
