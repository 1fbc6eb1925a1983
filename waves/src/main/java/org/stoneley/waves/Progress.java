package org.stoneley.waves;

/** How far the time loop has come. */
public final class Progress {
  private final long step;
  private final long steps;
  private final double secondsElapsed;
  private final double secondsLeft;

  Progress(long step, long steps, double secondsElapsed, double secondsLeft) {
    this.step = step;
    this.steps = steps;
    this.secondsElapsed = secondsElapsed;
    this.secondsLeft = secondsLeft;
  }

  /** The steps that are done, those before a resume included. */
  public long step() {
    return step;
  }

  /** The steps of the whole run. */
  public long steps() {
    return steps;
  }

  /** The wall-clock time in the loop, that before a resume included. */
  public double secondsElapsed() {
    return secondsElapsed;
  }

  /** An estimate from the recent rate. */
  public double secondsLeft() {
    return secondsLeft;
  }
}
