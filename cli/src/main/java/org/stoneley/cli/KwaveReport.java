package org.stoneley.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.SequencedMap;
import org.stoneley.waves.internal.kwave.KwaveRun;

/**
 * Tells the user how a run of {@code kwave} goes.
 *
 * @param percent between lines of progress
 */
record KwaveReport(PrintWriter err, boolean verbose, int percent) implements KwaveRun.Listener {
  @Override
  public void planned(SequencedMap<String, String> facts) {
    if (verbose) {
      Show.facts(err, facts);
    }
  }

  @Override
  public void stepped(int firstStep, int taken, int steps, double seconds) {
    if (100L * taken / steps / percent > 100L * (taken - 1) / steps / percent && taken < steps) {
      err.println(
          "step %s of %s (%s%%), %s left"
              .formatted(
                  Show.count(taken),
                  Show.count(steps),
                  100L * taken / steps,
                  Show.duration(seconds / (taken - firstStep) * (steps - taken))));
    }
  }

  void ended(KwaveRun.Outcome outcome, Path out) {
    String pace =
        "%s ms a step"
            .formatted(
                Show.digits(1000 * outcome.seconds() / (outcome.taken() - outcome.firstStep()), 3));
    err.println(
        outcome.taken() == outcome.steps()
            ? "wrote %s: %s steps, %s".formatted(out, outcome.steps(), pace)
            : "stopped after step %s of %s, at %s. Run the same command to go on."
                .formatted(outcome.taken(), outcome.steps(), pace));
  }
}
