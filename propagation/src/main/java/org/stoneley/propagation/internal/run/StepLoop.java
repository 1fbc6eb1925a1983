package org.stoneley.propagation.internal.run;

import java.util.List;

/**
 * The loop over time steps, for cases and for k-Wave's files alike. It steps in batches, scans the
 * wavefield for a blow-up, and stops for callbacks. It knows no physics.
 */
public final class StepLoop {
  /** Sources add about 1 in a step, so a field this large is on its way to infinity. */
  private static final double BLOW_UP = 1e12;

  /** Past this the batches are short, to find the place before NaN spreads from it. */
  private static final double SUSPECT = 1e7;

  /** Where steps are slow, batches are cut to about this, so that a signal is answered in time. */
  private static final double BATCH_SECONDS = 2;

  /** The pace is a mean over about this many steps, so that it forgets the compiler's warm-up. */
  private static final double PACE_STEPS = 200;

  /** What the loop drives. */
  public interface Stepper {
    void advance(int firstStep, int steps);

    /** Scans the wavefield for its largest magnitude, or NaN. */
    double magnitude();

    /** The first step after this one at which {@link #hasGrown} is to be asked. */
    default long nextGrowthCheck(int step) {
      return Long.MAX_VALUE;
    }

    /** Whether the wavefield gains energy that no source gives it. No callback runs after that. */
    default boolean hasGrown(int step, double magnitude) {
      return false;
    }

    /** Whether such growth has gone far enough for the wavefield's peak to show its place. */
    default boolean showsGrowth(double magnitude) {
      return true;
    }

    /** Whether to end here before the last step, as a leg of a longer run does. */
    default boolean pauses(int step) {
      return false;
    }
  }

  /** Hears of each batch. */
  public interface Listener {
    void reached(int step, double secondsLeft);
  }

  /**
   * The fewest and the most steps in a batch. The clock chooses between the two, so ranks that each
   * run the loop must make them equal.
   *
   * @param scanEvery a batch ends in a scan if it ends on a multiple of this, or ends the run
   */
  public record Batches(int shortest, int longest, int scanEvery) {}

  /** Why the loop ended. */
  public enum Cause {
    /** It reached the last step or a pause. */
    FINISHED,
    BLOW_UP,
    GROWTH
  }

  /**
   * How the loop ended.
   *
   * @param soundStep the last step at which the wavefield was sound
   * @param rate the growth of the peak in the last batch, in nepers a step
   */
  public record End(Cause cause, int soundStep, double rate) {}

  private final Stepper stepper;
  private final int steps;
  private final Batches batches;
  private int step;
  private double seconds;

  public StepLoop(Stepper stepper, int steps, Batches batches) {
    this.stepper = stepper;
    this.steps = steps;
    this.batches = batches;
  }

  /** The steps taken so far. */
  public int step() {
    return step;
  }

  /** The wall-clock time in the loop so far, callbacks included. */
  public double seconds() {
    return seconds;
  }

  /** Goes on from a state that has been put into the stepper. */
  public void resumeAt(int step, double seconds) {
    this.step = step;
    this.seconds = seconds;
  }

  public End run(List<StepCallback> callbacks, Listener listener) {
    int soundStep = step;
    double magnitude = 0;
    double rate = 0;
    double secondsPerStep = 0;
    if (step == 0) {
      perform(callbacks, -1);
    }
    for (boolean ends = step >= steps; !ends; ) {
      long began = System.nanoTime();
      int from = step;
      int count = nextBatch(callbacks, magnitude, secondsPerStep);
      stepper.advance(from, count);
      step += count;
      ends = step == steps || stepper.pauses(step);
      if (ends || step % batches.scanEvery == 0) {
        double before = magnitude;
        magnitude = Math.abs(stepper.magnitude());
        rate = Math.log(magnitude / before) / count;
      }
      boolean blown = !(magnitude <= BLOW_UP);
      if (!blown
          && soundStep == from
          && !(step == stepper.nextGrowthCheck(from) && stepper.hasGrown(step, magnitude))) {
        soundStep = step;
        perform(callbacks, from);
      }
      double taken = (System.nanoTime() - began) * 1e-9;
      seconds += taken;
      if (blown || (soundStep < step && stepper.showsGrowth(magnitude))) {
        return new End(blown ? Cause.BLOW_UP : Cause.GROWTH, soundStep, rate);
      }
      double weight = secondsPerStep == 0 ? 1 : count / PACE_STEPS;
      secondsPerStep += weight * (taken / count - secondsPerStep);
      listener.reached(step, secondsPerStep * (steps - step));
    }
    return new End(Cause.FINISHED, soundStep, rate);
  }

  private int nextBatch(List<StepCallback> callbacks, double magnitude, double secondsPerStep) {
    long due = Math.min(steps, stepper.nextGrowthCheck(step));
    for (StepCallback callback : callbacks) {
      due = Math.min(due, callback.nextAfter(step));
    }
    long prompt = secondsPerStep == 0 ? batches.longest : (long) (BATCH_SECONDS / secondsPerStep);
    int count =
        magnitude > SUSPECT
            ? batches.shortest
            : Math.clamp(prompt, batches.shortest, batches.longest);
    return (int) Math.min(count, due - step);
  }

  private void perform(List<StepCallback> callbacks, int previousStep) {
    for (StepCallback callback : callbacks) {
      if (callback.nextAfter(previousStep) == step || callback.isUrgent()) {
        callback.perform(step);
      }
    }
  }
}
