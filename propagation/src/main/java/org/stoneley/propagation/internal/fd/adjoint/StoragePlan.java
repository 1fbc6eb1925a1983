package org.stoneley.propagation.internal.fd.adjoint;

import static org.stoneley.base.internal.Numbers.show;

import java.util.Optional;
import org.stoneley.base.internal.Numbers;

/**
 * How a gradient keeps the forward field within some memory. The run is cut into segments whose
 * frames fit. With more than one, each is computed again from a checkpoint. The gradient has the
 * same bits either way.
 *
 * @param frames those of a whole run
 * @param framesHeld those of a segment
 * @param bytes all that a solver takes: its fields, its arrays, the frames and the checkpoints
 */
public record StoragePlan(int frames, int framesHeld, int checkpoints, long bytes) {
  /** The plan that repeats the fewest steps, if any fits. */
  static Optional<StoragePlan> within(
      long memory, long fixed, int frames, long frameBytes, long stateBytes) {
    StoragePlan best = null;
    for (int checkpoints = 0; checkpoints < frames; checkpoints++) {
      long taken = fixed + checkpoints * stateBytes;
      long fit = Math.min(frames, Math.floorDiv(memory - taken, frameBytes));
      if (fit < 1) {
        break;
      }
      var next = new StoragePlan(frames, (int) fit, checkpoints, taken + fit * frameBytes);
      if (best == null || next.repeatedRuns() < best.repeatedRuns()) {
        best = next;
      }
    }
    return Optional.ofNullable(best);
  }

  int segments() {
    return Math.ceilDiv(frames, framesHeld);
  }

  /**
   * The first frame of a segment. The first segment is the short one, since it is repeated most.
   */
  int firstFrame(int segment) {
    return Math.max(0, frames - (segments() - segment) * framesHeld);
  }

  /** About how many whole forward runs the repeated steps come to. */
  public double repeatedRuns() {
    return (double) BinomialReversal.advances(segments(), checkpoints) / segments();
  }

  /** In words, for users. */
  public String describe() {
    String kept = "%s frames in half precision".formatted(Numbers.count(frames));
    return segments() == 1
        ? kept + ", all in memory"
        : "%s, %s at a time, from %s checkpoints, which repeats about %s forward runs"
            .formatted(kept, framesHeld, checkpoints, show(repeatedRuns(), 2));
  }
}
