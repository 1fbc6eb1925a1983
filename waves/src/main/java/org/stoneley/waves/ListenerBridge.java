package org.stoneley.waves;

import java.util.List;
import org.stoneley.parallel.Ranks;
import org.stoneley.propagation.internal.method.Scheme;
import org.stoneley.propagation.internal.method.Solver;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.propagation.internal.run.Forecast;
import org.stoneley.propagation.internal.run.StepCallback;
import org.stoneley.waves.internal.output.Section;
import org.stoneley.waves.internal.run.RunObserver;

/** Passes what a run reports to a user's listener, in public types. */
record ListenerBridge(RunListener listener, List<WavefieldCallback> callbacks)
    implements RunObserver {
  @Override
  public void planned(Forecast forecast) {
    listener.planned(new Plan(forecast));
    forecast.warnings().forEach(listener::warning);
  }

  @Override
  public List<StepCallback> callbacks(Problem problem, Scheme scheme, Solver solver) {
    return callbacks.stream().map(callback -> callback.on(problem, scheme, solver)).toList();
  }

  @Override
  public void warning(String message) {
    listener.warning(message);
  }

  @Override
  public void notice(String message) {
    listener.notice(message);
  }

  @Override
  public void progress(Advance advance) {
    listener.progress(new Progress(advance));
  }

  @Override
  public void model(Section section) {
    listener.model(new Slice(section));
  }

  @Override
  public void snapshot(Section section) {
    listener.snapshot(new Slice(section));
  }

  @Override
  public void map(Section section) {
    listener.map(new Slice(section));
  }

  /** Under MPI every process has a run's traces, and only the first has heard of the run. */
  static void end(RunListener listener, Seismograms traces, boolean done) {
    if (!Ranks.isFirstProcess()) {
      return;
    }
    if (done) {
      listener.finished(traces);
    } else {
      listener.failed(traces);
    }
  }
}
