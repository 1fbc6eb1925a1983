package org.stoneley.pool.internal.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.stoneley.parallel.task.Task;

class BacklogTest {
  private final Backlog backlog = new Backlog(() -> {});

  private List<Part<Integer>> pin(int count) {
    return IntStream.range(0, count).mapToObj(i -> new Part<>(i, i, backlog)).toList();
  }

  private void submit(Part<?> part) {
    backlog.add(new PoolJob<>((Task<Integer>) () -> 1, part, backlog));
  }

  private Part<?> runOn(NodeLease lease) throws InterruptedException {
    var _ = backlog.takeStale(lease);
    PoolJob<?> job = backlog.take(lease);
    job.succeed(1);
    backlog.vacate(lease, false);
    return job.pin;
  }

  @Test
  @Timeout(300)
  void pinnedPartsSpreadToANewNodeAndThenStay() throws InterruptedException {
    List<Part<Integer>> parts = pin(4);
    NodeLease first = backlog.seat(Set.of("a"), Map.of()).getFirst();
    for (Part<?> part : parts) {
      submit(part);
      assertThat(runOn(first)).isSameAs(part);
    }
    NodeLease second = backlog.seat(Set.of("a", "b"), Map.of()).getFirst();
    for (int round = 0; round < 2; round++) {
      parts.forEach(this::submit);
      assertThat(List.of(runOn(second), runOn(second))).isEqualTo(parts.subList(0, 2));
      assertThat(first.stale).isEqualTo(round == 0 ? Set.of(0L, 1L) : Set.of());
      assertThat(List.of(runOn(first), runOn(first))).isEqualTo(parts.subList(2, 4));
    }
  }

  @Test
  void aPartsTasksAskForOneNodeAndACancelledTaskForNone() {
    Part<?> part = pin(1).getFirst();
    submit(part);
    submit(part);
    assertThat(backlog.snapshot().demand()).isOne();
    backlog.waiting().forEach(job -> job.cancel(true));
    assertThat(backlog.snapshot().demand()).isZero();
  }

  @Test
  void whatCannotTravelIsRefusedAtOnceByName() {
    Thread thread = Thread.currentThread();
    assertThatThrownBy(() -> new PoolJob<>((Task<String>) thread::getName, null, backlog))
        .hasMessageContaining("java.lang.Thread is not Serializable");
    Part<?> foreign = new Part<>(1, "data", new Backlog(() -> {}));
    assertThatThrownBy(() -> new PoolJob<>((Task<Object>) foreign::get, null, backlog))
        .hasMessageContaining("another connection");
  }
}
