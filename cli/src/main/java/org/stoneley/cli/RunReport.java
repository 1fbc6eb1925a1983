package org.stoneley.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import org.stoneley.propagation.internal.method.Planning;
import org.stoneley.waves.MeasuredError;
import org.stoneley.waves.Plan;
import org.stoneley.waves.Progress;
import org.stoneley.waves.RunListener;
import org.stoneley.waves.Seismograms;

/** Prints the plan, the progress and the measured error of a run of {@code stoneley simulate}. */
final class RunReport implements RunListener, AutoCloseable {
  private final Path directory;
  private final PrintWriter err;
  private final ProgressLine line;
  private double seconds;
  private boolean verifies;

  RunReport(Path directory, PrintWriter err) {
    this.directory = directory;
    this.err = err;
    line = new ProgressLine(err);
  }

  @Override
  public void planned(Plan plan) {
    verifies = plan.verifies();
    Show.facts(err, plan.describe());
  }

  @Override
  public void warning(String message) {
    notice("warning: " + message);
  }

  @Override
  public void notice(String message) {
    line.clear();
    err.println(Flags.worded(message));
  }

  @Override
  public void progress(Progress progress) {
    seconds = progress.secondsElapsed();
    String pass = progress.isCheck() ? "check: " : verifies ? "pass " + progress.pass() + ": " : "";
    line.update(pass, progress.step(), progress.steps(), seconds, progress.secondsLeft());
  }

  @Override
  public void finished(Seismograms traces) {
    traces.measuredError().ifPresent(this::report);
    String took = seconds > 0 ? "Done: the time loop took " + Show.duration(seconds) + ". " : "";
    notice(took + "Results are in " + directory);
  }

  private void report(MeasuredError error) {
    List<String> quiet = error.quietReceivers();
    notice(
        "The measured error is "
            + Show.digits(error.worst(), 2)
            + "."
            + (quiet.isEmpty()
                ? ""
                : " Next to nothing is recorded at %s, where the error is relative to a floor."
                    .formatted(Planning.some(quiet))));
  }

  @Override
  public void failed(Seismograms traces) {
    line.clear();
  }

  @Override
  public void close() {
    line.clear();
  }
}
