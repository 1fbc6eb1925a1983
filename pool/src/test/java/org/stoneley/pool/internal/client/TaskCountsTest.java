package org.stoneley.pool.internal.client;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.stoneley.pool.status.TaskTally;

class TaskCountsTest {
  private final TaskCounts progress = new TaskCounts();

  private void run(int tasks) {
    for (int i = 0; i < tasks; i++) {
      progress.submitted();
      progress.ended(true, 1, 2);
    }
  }

  @Test
  void announcedTasksCountOnceAndALaterStageMarksTheTotalAsGrowing() {
    progress.expect(100);
    run(22);
    IntStream.range(0, 5).forEach(_ -> progress.submitted());
    assertThat(progress.tally(3, new double[] {1, 5}))
        .isEqualTo(new TaskTally(100, false, 76, 2, 22, 0, 0, 28, 2, 3));
    progress.expect(10);
    assertThat(progress.tally(0, new double[0]))
        .matches(tally -> tally.growing() && tally.total() == 110);
  }

  @Test
  void onlyAnApplicationThatSawItsWorkThroughIsDone() {
    run(2);
    assertThat(progress.outcome(true)).isEqualTo("done");
    progress.submitted();
    assertThat(progress.outcome(false)).as("it cancelled a task, and waited").isEqualTo("done");
    assertThat(progress.outcome(true)).isEqualTo("interrupted");
    progress.expect(5);
    progress.expect(-5);
    assertThat(progress.outcome(false)).isEqualTo("interrupted");
    progress.ended(false, 1, 1);
    assertThat(progress.outcome(true)).isEqualTo("failed");
  }
}
