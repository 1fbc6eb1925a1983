package org.stoneley.propagation.internal.fd.adjoint;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class BinomialReversalTest {
  private static final int MOST = 40;

  /** Follows a reversal, and fails at any step from a state that it does not have. */
  private static final class Walk implements BinomialReversal.Run {
    final int[] saved;
    int at;
    int next;
    long advanced;

    Walk(int segments, int checkpoints) {
      saved = new int[checkpoints + 1];
      next = segments - 1;
    }

    @Override
    public void advance(int from, int to) {
      assertThat(from).isEqualTo(at);
      advanced += to - from;
      at = to;
    }

    @Override
    public void reverse(int segment) {
      assertThat(segment).isEqualTo(at).isEqualTo(next--);
      at++;
    }

    @Override
    public void save(int checkpoint) {
      saved[checkpoint] = at;
    }

    @Override
    public void restore(int checkpoint) {
      at = saved[checkpoint];
    }
  }

  @Test
  void noOtherScheduleRepeatsFewerSegments() {
    long[][] least = new long[6][MOST + 1];
    for (int checkpoints = 0; checkpoints < least.length; checkpoints++) {
      for (int segments = 1; segments <= MOST; segments++) {
        long best = segments * (segments - 1L) / 2;
        for (int first = 1; first < segments && checkpoints > 0; first++) {
          best =
              Math.min(
                  best,
                  first + least[checkpoints - 1][segments - first] + least[checkpoints][first]);
        }
        least[checkpoints][segments] = best;
        Walk walk = new Walk(segments, checkpoints);
        BinomialReversal.reverse(walk, segments, checkpoints);
        assertThat(walk.next).isEqualTo(-1);
        assertThat(walk.advanced)
            .isEqualTo(best)
            .isEqualTo(BinomialReversal.advances(segments, checkpoints));
      }
    }
  }

  @Test
  void theStorageFollowsTheMemory() {
    assertThat(StoragePlan.within(1200, 200, 100, 10, 40))
        .contains(new StoragePlan(100, 100, 0, 1200));
    StoragePlan tight = StoragePlan.within(600, 200, 100, 10, 40).orElseThrow();
    assertThat(tight.bytes()).isLessThanOrEqualTo(600);
    assertThat(tight.repeatedRuns()).isBetween(0.5, 1.0);
    assertThat(StoragePlan.within(209, 200, 100, 10, 40)).isEmpty();
  }
}
