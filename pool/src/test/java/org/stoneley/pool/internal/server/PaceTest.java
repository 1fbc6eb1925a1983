package org.stoneley.pool.internal.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.stoneley.pool.status.TaskTally;

class PaceTest {
  private static final int NODES = 4;

  /** The tally of equal tasks whose nodes began a quarter of a task apart. */
  private static TaskTally at(double time, double each, long total) {
    long done = 0;
    double ages = 0;
    for (int node = 0; node < NODES; node++) {
      double worked = time + each * node / NODES;
      done += (long) (worked / each);
      ages += worked % each;
    }
    return new TaskTally(
        total,
        false,
        total - done - NODES,
        NODES,
        done,
        0,
        0,
        NODES * time,
        done > 0 ? each : 0,
        ages);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.01, 1, 3, 45, 7200})
  void throughputAndTimeLeftHoldAtEveryMomentForTasksOfAnyLength(double each) {
    double start = 5 * each;
    long total = (long) (NODES * 100 / each) + 100;
    Pace pace = new Pace(start, at(start, each, total), 0);
    for (double time = start + 0.25; time < start + 60; time += 0.25) {
      pace.add(time, at(time, each, total), NODES * (time - start));
      double work = (double) total * each - NODES * time - each * (NODES - 1) / 2;
      assertThat(pace.throughput()).isCloseTo(NODES / each, withinPercentage(5));
      assertThat(pace.secondsLeft()).isCloseTo(work / NODES, withinPercentage(5));
    }
  }

  @Test
  void thereIsNoEstimateBeforeATaskHasEnded() {
    assertThat(new Pace(1, at(1, 600, 100), 0).secondsLeft()).isNull();
  }
}
