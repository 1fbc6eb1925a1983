package org.stoneley.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.stoneley.plot.internal.SectionPlot;
import org.stoneley.plot.internal.SlicePlot;
import org.stoneley.plot.internal.TracePlot;
import org.stoneley.propagation.internal.method.Planning;
import org.stoneley.waves.MeasuredError;
import org.stoneley.waves.Plan;
import org.stoneley.waves.Progress;
import org.stoneley.waves.RunListener;
import org.stoneley.waves.Seismograms;
import org.stoneley.waves.Slice;
import tools.jackson.databind.JsonNode;

/** Tells the user how a run goes, and draws its pictures. */
final class RunReport implements RunListener, AutoCloseable {
  private final Path directory;
  private final PrintWriter err;
  private final ProgressLine line;
  private final PlotSaver pictures = new PlotSaver(this::warning);
  private final List<String> warnings = new ArrayList<>();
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
    Show.facts(err, PlanFacts.of(plan));
  }

  @Override
  public void warning(String message) {
    warnings.add(message);
    notice("warning: " + message);
  }

  List<String> warnings() {
    return List.copyOf(warnings);
  }

  @Override
  public void notice(String message) {
    line.clear();
    err.println(message);
  }

  @Override
  public void progress(Progress progress) {
    seconds = progress.secondsElapsed();
    String pass = progress.isCheck() ? "check: " : verifies ? "pass " + progress.pass() + ": " : "";
    line.update(pass, progress.step(), progress.steps(), seconds, progress.secondsLeft());
  }

  @Override
  public void model(Slice slice) {
    pictures.save(directory.resolve(slice.name() + ".png"), () -> SlicePlot.model(slice));
  }

  @Override
  public void snapshot(Slice slice) {
    pictures.save(directory.resolve(slice.name() + ".png"), () -> SlicePlot.wavefield(slice));
  }

  @Override
  public void map(Slice slice) {
    pictures.save(directory.resolve(slice.name() + ".png"), () -> SlicePlot.map(slice));
  }

  void ended(Seismograms traces) {
    plot(traces);
    JsonNode section = new RunFolder(directory.resolve(RunFolder.RECORD)).section();
    if (section.isObject()) {
      pictures.save(
          directory.resolve("record-section.png"), () -> SectionPlot.draw(traces, section));
    }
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

  void failed(Seismograms traces) {
    if (traces.times().length > 1) {
      plot(traces);
    }
  }

  private void plot(Seismograms traces) {
    pictures.save(directory.resolve("traces.png"), () -> TracePlot.of(traces));
  }

  @Override
  public void close() {
    line.clear();
  }
}
