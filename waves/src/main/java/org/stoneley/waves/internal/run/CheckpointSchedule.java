package org.stoneley.waves.internal.run;

import java.io.UncheckedIOException;
import java.util.OptionalInt;
import java.util.function.DoubleSupplier;
import org.stoneley.base.internal.Shutdown;
import org.stoneley.propagation.internal.run.StepCallback;

/** When a run saves checkpoints: by the clock or by steps, and when a signal ends the program. */
final class CheckpointSchedule {
  private static final double SHORTEST_WAIT_SECONDS = 30;

  /** A run steps this many times as long as it takes to save, so saving costs it under 2%. */
  private static final double WAIT_OVER_SAVE = 60;

  /** Bytes a second, until a checkpoint has been timed. */
  private static final double ASSUMED_RATE = 2e8;

  private final OptionalInt every;
  private final RunObserver observer;
  private final DoubleSupplier clock;
  private double lastSaved;
  private double rate = ASSUMED_RATE;

  /**
   * @param every steps, or 0 for no checkpoints. Without a value, the clock decides
   * @param clock in seconds
   */
  CheckpointSchedule(OptionalInt every, RunObserver observer, DoubleSupplier clock) {
    this.every = every;
    this.observer = observer;
    this.clock = clock;
    lastSaved = clock.getAsDouble();
  }

  boolean isOff() {
    return every.equals(OptionalInt.of(0));
  }

  /** The steps between checkpoints, or 0 if they do not go by steps. */
  int steps() {
    return every.orElse(0);
  }

  /**
   * The chore of one pass. After a signal it saves, and then throws {@link Shutdown#stopped}.
   *
   * @param bytes about the size of a checkpoint
   */
  StepCallback chore(int steps, long bytes, Runnable save) {
    return new StepCallback() {
      @Override
      public long nextAfter(int step) {
        long next = steps() == 0 ? steps : (step / steps() + 1L) * steps();
        return step >= 0 && next < steps ? next : Long.MAX_VALUE;
      }

      // It stores the state, of which a resumed run needs no more than this one does.
      @Override
      public boolean seesWavefield(int steps) {
        return false;
      }

      @Override
      public boolean isUrgent() {
        double wait = Math.max(SHORTEST_WAIT_SECONDS, WAIT_OVER_SAVE * (double) bytes / rate);
        return Shutdown.isRequested()
            || (every.isEmpty() && clock.getAsDouble() - lastSaved >= wait);
      }

      @Override
      public void perform(int step) {
        if (step == steps) {
          // The results are written next, or the next pass saves them as it starts.
          return;
        }
        boolean stopping = Shutdown.isRequested();
        double began = clock.getAsDouble();
        boolean saved = trySave(step, save);
        lastSaved = clock.getAsDouble();
        if (step > 0) {
          rate = (double) bytes / Math.max(lastSaved - began, Double.MIN_NORMAL);
        }
        if (stopping) {
          observer.notice(
              "Stopped at step %s of %s%s. Give `resume` to go on."
                  .formatted(step, steps, saved ? ", with a checkpoint" : ""));
          throw Shutdown.stopped();
        }
      }
    };
  }

  /** A checkpoint that nobody asked for is no reason to lose the run. */
  private boolean trySave(int step, Runnable save) {
    try {
      save.run();
      return true;
    } catch (UncheckedIOException e) {
      if (every.isPresent()) {
        throw e;
      }
      observer.notice("No checkpoint is saved at step %s. %s".formatted(step, e.getMessage()));
      return false;
    }
  }
}
