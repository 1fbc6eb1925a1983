package org.stoneley.propagation.internal.fd.adjoint;

/**
 * Visits the segments of a run from the last to the first, with the fewest repeated ones that some
 * checkpoints allow. That is binomial checkpointing: with s states to restart from, and no segment
 * passed more than r times, (s + r)! / (s! r!) segments can be reversed.
 */
final class BinomialReversal {
  /** The run that is reversed. */
  interface Run {
    /** Steps from the start of one segment to the start of a later one, and keeps nothing. */
    void advance(int from, int to);

    /**
     * Steps through a segment and keeps its frames, then takes the adjoint field back through it.
     */
    void reverse(int segment);

    /** Checkpoints count from 1. */
    void save(int checkpoint);

    /** Checkpoint 0 is the state of rest, which takes no memory. */
    void restore(int checkpoint);
  }

  private BinomialReversal() {}

  /** Reverses a run that is at rest. Its first calls go through all the segments in order. */
  static void reverse(Run run, int segments, int checkpoints) {
    reverse(run, 0, segments, 0, checkpoints);
  }

  private static void reverse(Run run, int from, int end, int held, int free) {
    for (int to = end; to - from > 1; ) {
      int middle = from + split(to - from, free);
      run.advance(from, middle);
      if (to - middle > 1) {
        run.save(held + 1);
      }
      reverse(run, middle, to, held + 1, free - 1);
      run.restore(held);
      to = middle;
    }
    run.reverse(from);
  }

  private static int split(int segments, int free) {
    int best = segments - 1;
    long least = Long.MAX_VALUE;
    for (int first = 1; first < segments && free > 0; first++) {
      long cost = first + advances(segments - first, free - 1) + advances(first, free);
      if (cost < least) {
        least = cost;
        best = first;
      }
    }
    return best;
  }

  /** How many segments {@link Run#advance} steps through in all. */
  static long advances(int segments, int checkpoints) {
    long states = checkpoints + 1L;
    long repeats = 0;
    long reach = 1;
    while (reach < segments) {
      repeats++;
      reach = reach * (states + repeats) / repeats;
    }
    return repeats * segments - reach * repeats / (states + 1);
  }
}
