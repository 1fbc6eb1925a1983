package org.stoneley.compute.internal.gpu;

import java.util.List;
import org.stoneley.compute.internal.gpu.driver.CommandQueue;

/**
 * A compiled GPU kernel with its arguments bound, and the memory that it touches.
 *
 * @param stepped whether its first argument says which step it is in
 */
record Launch(
    CommandQueue.Call call, int blocks, int threads, boolean stepped, List<MemoryUse> uses) {
  /** Whether the result could change if the two ran in the other order, or at once. */
  boolean conflictsWith(Launch other, boolean sameStep) {
    for (MemoryUse mine : uses) {
      for (MemoryUse theirs : other.uses) {
        if (mine.conflictsWith(theirs, sameStep)) {
          return true;
        }
      }
    }
    return false;
  }
}
