package org.stoneley.waves.internal.run;

import static org.stoneley.earth.internal.Numbers.show;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.stoneley.waves.internal.method.Scheme;
import org.stoneley.waves.internal.method.Solver;
import org.stoneley.waves.internal.output.TraceTable;
import org.stoneley.waves.internal.problem.Problem;

/** Steps a solver in batches, watches for a blow-up, and stops for chores. It knows no physics. */
final class TimeLoop {
  private static final double BLOW_UP = 1e12;

  /** Past this the watch comes often, to find the place before NaN spreads from it. */
  private static final double SUSPECT = 1e7;

  private static final int SHORT_BATCH = 8;

  /** Point updates in a batch, which keeps progress coming every few seconds on a large grid. */
  private static final long BATCH_WORK = 2_000_000_000L;

  private final Problem problem;
  private final Scheme scheme;
  private final Solver solver;
  private final Observer observer;
  private final float[][] raw;
  private int step;
  private double seconds;

  TimeLoop(Problem problem, Scheme scheme, Solver solver, Observer observer) {
    this.problem = problem;
    this.scheme = scheme;
    this.solver = solver;
    this.observer = observer;
    raw = new float[scheme.channels()][scheme.steps()];
  }

  Solver solver() {
    return solver;
  }

  float[][] raw() {
    return raw;
  }

  int step() {
    return step;
  }

  /** The wall-clock time in the loop so far, chores included. */
  double seconds() {
    return seconds;
  }

  /** Goes on from a state that has been put into the solver and the raw samples. */
  void resumeAt(int step, double seconds) {
    this.step = step;
    this.seconds = seconds;
  }

  Outcome run(List<Chore> chores) {
    int steps = scheme.steps();
    int usual = Math.clamp(BATCH_WORK / scheme.points(), SHORT_BATCH, Solver.MAX_BATCH);
    int batch = usual;
    double secondsPerStep = 0;
    if (step == 0) {
      perform(chores, -1);
    }
    while (step < steps) {
      long began = System.nanoTime();
      int from = step;
      long due = chores.stream().mapToLong(chore -> chore.nextAfter(from)).min().orElse(steps);
      int count = (int) Math.min(batch, Math.min(due, steps) - from);
      solver.advance(from, count, raw);
      step += count;
      Solver.Peak peak = solver.peak();
      boolean sound = Math.abs(peak.magnitude()) <= BLOW_UP;
      if (sound) {
        perform(chores, from);
      }
      double taken = (System.nanoTime() - began) * 1e-9;
      seconds += taken;
      if (!sound) {
        return new Outcome(finitePart(seismograms(from)), Optional.of(blowUp(from, peak)));
      }
      batch = Math.abs(peak.magnitude()) > SUSPECT ? SHORT_BATCH : usual;
      // A mean over about the last 200 steps, so that it forgets the compiler's warm-up.
      double weight = secondsPerStep == 0 ? 1 : count / 200.0;
      secondsPerStep += weight * (taken / count - secondsPerStep);
      observer.progress(step, steps, seconds, secondsPerStep * (steps - step));
    }
    float[][] traces = seismograms(steps);
    TraceTable finite = finitePart(traces);
    return new Outcome(
        finite,
        finite.length() == traces[0].length
            ? Optional.empty()
            : Optional.of(
                "The traces overflow single precision at sample %s. Use weaker sources and scale the result."
                    .formatted(finite.length())));
  }

  private void perform(List<Chore> chores, int previousStep) {
    for (Chore chore : chores) {
      if (chore.nextAfter(previousStep) == step) {
        chore.perform(step);
      }
    }
  }

  private String blowUp(int soundStep, Solver.Peak peak) {
    return "The wavefield blew up by step %s of %s (time %s s), near %s m. The traces are kept up to step %s. Try a smaller time_step, or smooth the model there."
        .formatted(
            step, scheme.steps(), show(scheme.timeAfter(step)), show(peak.position()), soundStep);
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
