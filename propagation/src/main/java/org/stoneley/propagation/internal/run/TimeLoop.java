package org.stoneley.propagation.internal.run;

import static org.stoneley.base.internal.Numbers.show;

import java.util.Arrays;
import java.util.List;
import org.stoneley.propagation.internal.method.Scheme;
import org.stoneley.propagation.internal.method.Solver;
import org.stoneley.propagation.internal.method.TraceTable;
import org.stoneley.propagation.internal.problem.Problem;

/** Steps a solver in batches, watches for growth, and stops for chores. It knows no physics. */
public final class TimeLoop {
  private static final double BLOW_UP = 1e12;

  /** Past this the watch comes often, to find the place before NaN spreads from it. */
  private static final double SUSPECT = 1e7;

  private static final String GROWTH = "With the sources ended, the energy had grown";

  private static final int SHORT_BATCH = 8;

  /** Point updates in a batch, which keeps progress coming every few seconds on a large grid. */
  private static final long BATCH_WORK = 2_000_000_000L;

  /** Where steps are slow, batches are cut to about this, so that a signal is answered in time. */
  private static final double BATCH_SECONDS = 2;

  /** Slow growth is followed until the wavefield's peak has risen so much, and shows its place. */
  private static final double PLAIN_RISE = 3;

  /** Hears of each batch. */
  public interface Listener {
    void reached(int step, double secondsLeft);
  }

  private final Problem problem;
  private final Scheme scheme;
  private final Solver solver;
  private final Instability instability;
  private final EnergyWatch watch;
  private final float[][] raw;
  private int step;
  private double seconds;

  public TimeLoop(Problem problem, Scheme scheme, Solver solver, Instability instability) {
    this.problem = problem;
    this.scheme = scheme;
    this.solver = solver;
    this.instability = instability;
    watch = new EnergyWatch(problem, scheme);
    raw = new float[scheme.channels()][scheme.steps()];
  }

  public Solver solver() {
    return solver;
  }

  public float[][] raw() {
    return raw;
  }

  public int step() {
    return step;
  }

  /** The wall-clock time in the loop so far, chores included. */
  public double seconds() {
    return seconds;
  }

  public EnergyWatch.State watched() {
    return watch.state();
  }

  /** Goes on from a state that has been put into the solver and the raw samples. */
  public void resumeAt(int step, double seconds, EnergyWatch.State watched) {
    watch.restore(watched);
    this.step = step;
    this.seconds = seconds;
  }

  public Outcome run(List<StepCallback> callbacks, Listener listener) {
    int steps = scheme.steps();
    int usual = Math.clamp(BATCH_WORK / scheme.points(), SHORT_BATCH, Solver.MAX_BATCH);
    int soundStep = step;
    double magnitude = 0;
    double secondsPerStep = 0;
    if (step == 0) {
      perform(callbacks, -1);
    }
    while (step < steps) {
      long began = System.nanoTime();
      int from = step;
      long due =
          callbacks.stream().mapToLong(callback -> callback.nextAfter(from)).min().orElse(steps);
      due = Math.min(Math.min(due, watch.nextAfter(from)), steps);
      long prompt = secondsPerStep == 0 ? usual : (long) (BATCH_SECONDS / secondsPerStep);
      int count =
          (int)
              Math.min(
                  magnitude > SUSPECT ? SHORT_BATCH : Math.clamp(prompt, SHORT_BATCH, usual),
                  due - from);
      solver.advance(from, count, raw);
      step += count;
      Solver.Peak peak = solver.peak();
      double rate = Math.log(Math.abs(peak.magnitude()) / magnitude) / count;
      magnitude = Math.abs(peak.magnitude());
      boolean blown = !(magnitude <= BLOW_UP);
      if (!blown
          && soundStep == from
          && !(step == watch.nextAfter(from) && watch.hasGrown(step, solver.energy(), magnitude))) {
        soundStep = step;
        perform(callbacks, from);
      }
      double taken = (System.nanoTime() - began) * 1e-9;
      seconds += taken;
      if (blown || (soundStep < step && magnitude > PLAIN_RISE * watch.state().quietPeak())) {
        return failure(
            blown ? "The wavefield blew up" : GROWTH,
            soundStep,
            instability.describe(solver.peakPlace(), rate));
      }
      // A mean over about the last 200 steps, so that it forgets the compiler's warm-up.
      double weight = secondsPerStep == 0 ? 1 : count / 200.0;
      secondsPerStep += weight * (taken / count - secondsPerStep);
      listener.reached(step, secondsPerStep * (steps - step));
    }
    if (soundStep < steps) {
      return failure(GROWTH, soundStep, ". " + instability.unplaced());
    }
    float[][] traces = seismograms(steps);
    TraceTable finite = finitePart(traces);
    return finite.length() == traces[0].length
        ? Outcome.done(finite)
        : Outcome.failed(
            finite,
            "The traces overflow single precision at sample %s. Use weaker sources and scale the result."
                .formatted(finite.length()));
  }

  private void perform(List<StepCallback> callbacks, int previousStep) {
    for (StepCallback callback : callbacks) {
      if (callback.nextAfter(previousStep) == step || callback.isUrgent()) {
        callback.perform(step);
      }
    }
  }

  private Outcome failure(String what, int soundStep, String cause) {
    return Outcome.failed(
        finitePart(seismograms(soundStep)),
        "%s by step %s of %s (time %s s)%s The traces are kept up to step %s."
            .formatted(what, step, scheme.steps(), show(scheme.timeAfter(step)), cause, soundStep));
  }

  private float[][] seismograms(int steps) {
    if (steps == 0) {
      return new float[problem.traceNames().size()][0];
    }
    return scheme.seismograms(cut(raw, steps));
  }

  private TraceTable finitePart(float[][] traces) {
    int length = traces[0].length;
    for (float[] trace : traces) {
      int finite = 0;
      while (finite < length && Float.isFinite(trace[finite])) {
        finite++;
      }
      length = finite;
    }
    return new TraceTable(
        problem.traceNames(), cut(traces, length), 0, problem.sampling().interval());
  }

  private static float[][] cut(float[][] rows, int length) {
    return Arrays.stream(rows)
        .map(row -> row.length == length ? row : Arrays.copyOf(row, length))
        .toArray(float[][]::new);
  }
}
