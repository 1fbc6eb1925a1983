package org.stoneley.waves.internal.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stoneley.propagation.internal.run.StepCallback;

/** The clock is the test's own, on which a step takes a second. */
class CheckpointScheduleTest {
  private final List<String> notices = new ArrayList<>();
  private double now;
  private int saves;

  @ParameterizedTest
  @CsvSource({"1e6, 0.01, 30", "1e9, 0.5, 30", "1e9, 20, 1200", "1e11, 300, 18000"})
  void savesAsOftenAsCostsUnderTwoPercent(double bytes, double secondsToSave, int stepsApart) {
    int steps = 500_000;
    step(steps, (long) bytes, () -> now += secondsToSave);
    assertThat(saves * secondsToSave / now).isLessThan(0.02);
    assertThat((double) steps / saves).isBetween(0.95 * stepsApart, 1.1 * stepsApart);
  }

  @Test
  void aFullDiskDoesNotEndTheRun() {
    step(
        100,
        1000,
        () -> {
          throw new UncheckedIOException("The disk is full.", new IOException());
        });
    assertThat(notices).hasSize(3).allMatch(notice -> notice.endsWith("The disk is full."));
  }

  private void step(int steps, long bytes, Runnable save) {
    RunObserver observer =
        new RunObserver() {
          @Override
          public void notice(String message) {
            notices.add(message);
          }
        };
    StepCallback callback =
        new CheckpointSchedule(OptionalInt.empty(), observer, () -> now)
            .chore(
                steps,
                bytes,
                () -> {
                  saves++;
                  save.run();
                });
    for (int step = 1; step <= steps; step++) {
      now++;
      if (callback.isUrgent()) {
        callback.perform(step);
      }
    }
  }
}
