package org.stoneley.waves;

import org.stoneley.waves.internal.run.RunObserver;

/**
 * How far the time loop has come. A run that checks itself goes through it in several passes.
 *
 * <pre>{@code
 * public void progress(Progress progress) {
 *   System.err.printf("%.0f s left%n", progress.secondsLeft());
 * }
 * }</pre>
 */
public final class Progress {
  private final RunObserver.Advance advance;

  Progress(RunObserver.Advance advance) {
    this.advance = advance;
  }

  /** The number of the pass, from 1. */
  public int pass() {
    return advance.pass();
  }

  /** Whether this pass is the coarse one that serves only to check the next. */
  public boolean isCheck() {
    return advance.check();
  }

  /** The steps of this pass that are done, those before a resume included. */
  public long step() {
    return advance.step();
  }

  /** The steps of this whole pass. */
  public long steps() {
    return advance.steps();
  }

  /** The wall-clock time in the loop, that of earlier passes and before a resume included. */
  public double secondsElapsed() {
    return advance.secondsElapsed();
  }

  /** An estimate for this pass, from the recent rate. */
  public double secondsLeft() {
    return advance.secondsLeft();
  }
}
