package org.stoneley.propagation.internal.run;

import static org.stoneley.base.internal.Numbers.show;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.stoneley.formats.BadInputException;
import org.stoneley.propagation.internal.method.Scheme;
import org.stoneley.propagation.internal.method.Solver;
import org.stoneley.propagation.internal.method.TraceTable;
import org.stoneley.propagation.internal.problem.Fibres;
import org.stoneley.propagation.internal.problem.Problem;

/**
 * Runs a case's solver through the {@link StepLoop}, with a watch on its energy, and makes the
 * traces and the maps, or says why it failed.
 */
public final class TimeLoop {
  private static final String GROWTH = "With the sources ended, the energy had grown";

  private static final int SHORT_BATCH = 8;

  /** Point updates in a batch, which keeps progress coming every few seconds on a large grid. */
  private static final long BATCH_WORK = 2_000_000_000L;

  /** Slow growth is followed until the wavefield's peak has risen so much, and shows its place. */
  private static final double PLAIN_RISE = 3;

  private final Problem problem;
  private final Scheme scheme;
  private final Solver solver;
  private final Instability instability;
  private final EnergyWatch watch;
  private final float[][] raw;
  private final MapCallback maps;
  private final StepLoop loop;
  private boolean tracesOnly;

  public TimeLoop(Problem problem, Scheme scheme, Solver solver, Instability instability) {
    this.problem = problem;
    this.scheme = scheme;
    this.solver = solver;
    this.instability = instability;
    watch = new EnergyWatch(problem, scheme);
    maps = new MapCallback(problem, scheme, solver);
    raw = new float[scheme.channels()][scheme.steps()];
    int usual = Math.clamp(BATCH_WORK / scheme.points(), SHORT_BATCH, Solver.MAX_BATCH);
    loop = new StepLoop(new Watched(), scheme.steps(), new StepLoop.Batches(SHORT_BATCH, usual, 1));
  }

  public Solver solver() {
    return solver;
  }

  public float[][] raw() {
    return raw;
  }

  public int step() {
    return loop.step();
  }

  /** The wall-clock time in the loop so far, callbacks included. */
  public double seconds() {
    return loop.seconds();
  }

  public EnergyWatch.State watched() {
    return watch.state();
  }

  /** Whether the wavefield is right only where it can still reach a receiver. */
  public boolean keepsTracesOnly() {
    return tracesOnly;
  }

  /** Goes on from a state that has been put into the solver and the raw samples. */
  public void resumeAt(int step, double seconds, EnergyWatch.State watched, boolean tracesOnly) {
    this.tracesOnly = tracesOnly;
    watch.restore(watched);
    loop.resumeAt(step, seconds);
  }

  public Outcome run(List<StepCallback> callbacks, StepLoop.Listener listener) {
    int steps = scheme.steps();
    if (problem.maps().quantities().isEmpty()
        && callbacks.stream().noneMatch(callback -> callback.seesWavefield(steps))) {
      tracesOnly = solver.keepTracesOnly();
    } else if (tracesOnly) {
      throw new BadInputException(
          "The checkpoint is of a run with no callbacks, so it holds only the waves that can still reach a receiver. Resume without callbacks, or start again with `force` in place of `resume`.");
    }
    StepLoop.End end =
        loop.run(Stream.concat(callbacks.stream(), Stream.of(maps)).toList(), listener);
    int soundStep = end.soundStep();
    if (end.cause() != StepLoop.Cause.FINISHED) {
      return failure(
          end.cause() == StepLoop.Cause.BLOW_UP ? "The wavefield blew up" : GROWTH,
          soundStep,
          instability.describe(solver.peakPlace(), end.rate()));
    }
    if (soundStep < steps) {
      return failure(GROWTH, soundStep, ". " + instability.unplaced());
    }
    float[][] traces = seismograms(steps);
    TraceTable finite = finitePart(traces);
    return finite.length() == traces[0].length
        ? Outcome.done(finite, maps.maps())
        : Outcome.failed(
            finite,
            "The traces overflow single precision at sample %s. Use weaker sources and scale the result."
                .formatted(finite.length()));
  }

  /** The solver, under the watch on its energy. */
  private final class Watched implements StepLoop.Stepper {
    @Override
    public void advance(int firstStep, int steps) {
      solver.advance(firstStep, steps, raw);
    }

    @Override
    public double magnitude() {
      return solver.peak().magnitude();
    }

    @Override
    public long nextGrowthCheck(int step) {
      return watch.nextAfter(step);
    }

    @Override
    public boolean hasGrown(int step, double magnitude) {
      return watch.hasGrown(step, solver.energy(), magnitude);
    }

    @Override
    public boolean showsGrowth(double magnitude) {
      return magnitude > PLAIN_RISE * watch.state().quietPeak();
    }
  }

  private Outcome failure(String what, int soundStep, String cause) {
    int step = loop.step();
    return Outcome.failed(
        finitePart(seismograms(soundStep)),
        "%s by step %s of %s (time %s s)%s The traces are kept up to step %s."
            .formatted(what, step, scheme.steps(), show(scheme.timeAfter(step)), cause, soundStep));
  }

  private float[][] seismograms(int steps) {
    if (steps == 0) {
      return new float[problem.traceNames().size()][0];
    }
    return Fibres.traces(problem, scheme.seismograms(cut(raw, steps)));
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
