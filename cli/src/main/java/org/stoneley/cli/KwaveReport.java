package org.stoneley.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import org.stoneley.waves.Kwave;
import org.stoneley.waves.Progress;
import org.stoneley.waves.RunListener;

/**
 * Tells the user how a run of {@code kwave} goes.
 *
 * @param percent between lines of progress
 */
record KwaveReport(PrintWriter err, int percent) implements RunListener {
  @Override
  public void progress(Progress progress) {
    long taken = progress.step();
    long steps = progress.steps();
    if (100 * taken / steps / percent > 100 * (taken - 1) / steps / percent && taken < steps) {
      err.println(
          "step %s of %s (%s%%), %s left"
              .formatted(
                  Show.count(taken),
                  Show.count(steps),
                  100 * taken / steps,
                  Show.duration(progress.secondsLeft())));
    }
  }

  void ended(Kwave.Leg leg, Path out) {
    String pace =
        "%s ms a step"
            .formatted(Show.digits(1000 * leg.seconds() / (leg.taken() - leg.firstStep()), 3));
    err.println(
        leg.isLast()
            ? "wrote %s: %s steps, %s".formatted(out, leg.steps(), pace)
            : "stopped after step %s of %s, at %s. Run the same command to go on."
                .formatted(leg.taken(), leg.steps(), pace));
  }
}
