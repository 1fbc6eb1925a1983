package org.stoneley.parallel.task;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TasksTest {
  private static Tasks open(int threads) {
    return threads == 0 ? Tasks.sequential() : Tasks.concurrent(threads);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 3})
  void resultsComeInOrderInEveryMode(int threads) {
    try (Tasks tasks = open(threads);
        Shared<int[]> data = tasks.share(IntStream.range(0, 200).map(i -> i * i).toArray())) {
      assertThat(tasks.<Integer>map(200, i -> () -> data.get()[i]))
          .isEqualTo(IntStream.range(0, 200).mapToObj(i -> i * i).toList());
      assertThat(Tasks.await(tasks.submitTo(data, () -> data.get()[7]))).isEqualTo(49);
    }
  }

  @Test
  void concurrentTasksRunAtOnce() {
    CountDownLatch all = new CountDownLatch(3);
    Task<Boolean> meet =
        () -> {
          all.countDown();
          return all.await(1, TimeUnit.MINUTES);
        };
    try (Tasks tasks = Tasks.concurrent(3)) {
      assertThat(tasks.map(3, _ -> meet)).containsOnly(true);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 2})
  void aFailureReachesTheCallerAndFewTasksAreMadeAhead(int threads) {
    AtomicInteger made = new AtomicInteger();
    try (Tasks tasks = open(threads)) {
      assertThatThrownBy(() ->
              tasks.<Integer>map(
                  1000,
                  i -> {
                    made.incrementAndGet();
                    return () -> 1 / (i - 5);
                  }))
          .isInstanceOf(ArithmeticException.class);
    }
    assertThat(made.get()).isBetween(6, 9);
  }
}
