package org.stoneley.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stoneley.parallel.task.Shared;
import org.stoneley.parallel.task.Task;
import org.stoneley.pool.Application;
import org.stoneley.pool.Pool;

abstract class PoolFaults {
  private static final int TASKS = 40;

  @TempDir Path folder;

  private interface Fault {
    void strike(long busyNode) throws IOException, InterruptedException;
  }

  /** Strikes while all four nodes are in a task, and returns how many tasks had to start again. */
  private int survive(LivePool live, Fault fault) throws Exception {
    Gate gate = Gate.in(folder);
    try (Pool pool = live.connect(Application.named("survivor"))) {
      CompletionService<Integer> results = new ExecutorCompletionService<>(pool);
      for (int i = 0; i < TASKS; i++) {
        var _ = results.submit(gate.task(i));
      }
      live.until("four running tasks", () -> gate.starts().size() == 4);
      try {
        fault.strike(gate.starts().getFirst());
      } finally {
        gate.open();
      }
      List<Integer> arrived = new ArrayList<>();
      for (int i = 0; i < TASKS; i++) {
        arrived.add(results.take().get());
      }
      assertThat(arrived)
          .containsExactlyInAnyOrderElementsOf(IntStream.range(0, TASKS).boxed().toList());
      live.await(
          "the tally",
          status -> status.applications().stream().anyMatch(a -> a.tasks().done() == TASKS));
      assertThat(results.poll()).isNull();
    }
    return gate.starts().size() - TASKS;
  }

  @Test
  void aKilledNodeIsReplacedAndItsTaskRunsAgain(LivePool live) throws Exception {
    assertThat(survive(live, node -> live.node(node).destroyForcibly())).isOne();
    assertThat(live.log("server")).contains("The node will be replaced: it ended with status 137");
  }

  @Test
  void aKilledHostTakesItsNodesAndNoResult(LivePool live) throws Exception {
    List<ProcessHandle> nodes = live.process("b").children().toList();
    try {
      assertThat(
              survive(
                  live,
                  _ -> {
                    live.process("b").destroyForcibly();
                    live.until(
                        "its nodes to end",
                        () -> nodes.stream().allMatch(node -> node.info().command().isEmpty()));
                  }))
          .isEqualTo(2);
      // The tasks can end before the host has been silent for long enough.
      live.await(
          "the host to be offline",
          status -> status.hosts().stream().anyMatch(h -> h.name().equals("b") && !h.online()));
    } finally {
      live.process("b").destroyForcibly().waitFor();
      live.startHost("b", "--processors", 2, "--node-memory", "700MB");
    }
  }

  @Test
  void aFrozenNodeIsGivenUpAndKilled(LivePool live) throws Exception {
    List<ProcessHandle> frozen = new ArrayList<>();
    assertThat(
            survive(
                live,
                node -> {
                  frozen.add(live.node(node));
                  LivePool.signal(frozen.getFirst(), "STOP");
                }))
        .isOne();
    live.until("the frozen node to be killed", () -> !frozen.getFirst().isAlive());
  }

  @Test
  void tasksAndAChangeFromTheDashboardOutliveARestartOfTheServer(LivePool live) throws Exception {
    Browser page = live.dashboard();
    assertThat(
            survive(
                live,
                _ -> {
                  String id = live.status().applications().getFirst().id();
                  page.await("#applications", id);
                  live.process("server").destroyForcibly().waitFor();
                  live.until("the application to notice", () -> !live.warnings.isEmpty());
                  page.await("#trouble", "does not answer");
                  page.type("applications", id, "priority", 9);
                  live.startServer();
                  page.await(
                      "the application to be back",
                      () -> {
                        assertThat(page.text("#history")).doesNotContain(id);
                        return page.text("#log");
                      },
                      log -> log.contains("It is back"));
                  page.awaitCell("applications", id, "Priority", "9");
                  page.await("the banners to go", () -> page.text("#banners"), String::isBlank);
                }))
        .isZero();
    assertThat(live.warnings).anyMatch(text -> text.contains("is back"));
    assertThat(live.status().history().getFirst().done()).isEqualTo(TASKS);
  }

  @Test
  void aTaskThatKillsItsNodeFailsAfterThreeTriesAndHarmsNoOther(LivePool live) throws Exception {
    Gate gate = Gate.in(folder);
    Path tries = Files.createDirectory(folder.resolve("tries"));
    String marks = tries.toString();
    try (Pool other = live.connect(Application.named("bystander").mostNodes(2));
        Pool killer = live.connect(Application.named("killer"))) {
      List<Future<Integer>> held = List.of(other.submit(gate.task(0)), other.submit(gate.task(1)));
      live.until("two running tasks", () -> gate.starts().size() == 2);
      Future<Integer> poison =
          killer.submit(() -> {
            Files.createTempFile(Path.of(marks), "", "");
            Runtime.getRuntime().halt(9);
            return 0;
          });
      assertThatThrownBy(poison::get)
          .hasMessageContaining("lost 3 nodes")
          .hasMessageContaining("status 9");
      assertThat(tries.toFile().list()).hasSize(3);
      gate.open();
      assertThat(List.of(held.get(0).get(), held.get(1).get())).containsExactly(0, 1);
      assertThat(gate.starts()).hasSize(2);
      assertThat(killer.submit(() -> "still served").get()).isEqualTo("still served");
    }
  }

  @Test
  void aPinnedPartStaysOnItsNodeAndIsSentAgainWhenThatIsLost(LivePool live) throws Exception {
    try (Pool pool = live.connect(Application.named("pinned"));
        Shared<int[]> part = pool.share(IntStream.rangeClosed(1, 3_000_000).toArray())) {
      Task<List<Long>> look =
          () ->
              List.of(
                  ProcessHandle.current().pid(),
                  (long) System.identityHashCode(part.get()),
                  IntStream.of(part.get()).asLongStream().sum());
      pool.request(4);
      live.until("four nodes", () -> pool.nodes() == 4);
      List<Long> first = pool.submitTo(part, look).get();
      for (int i = 0; i < 10; i++) {
        assertThat(pool.submitTo(part, look).get()).isEqualTo(first);
      }
      live.node(first.getFirst()).destroyForcibly();
      List<Long> moved = pool.submitTo(part, look).get();
      assertThat(moved.getFirst()).isNotEqualTo(first.getFirst());
      assertThat(moved.getLast()).isEqualTo(1_500_000L * 3_000_001);
      pool.release();
      live.awaitShares(Map.of("pinned", 0));
    }
  }

  @Test
  void aNodeThatCannotStartIsReportedWithItsLog(LivePool live) {
    try (Pool _ = live.connect(Application.named("listener"))) {
      live.startHost("broken", "--processors", 1, "--java-option=-XX:NoSuchOption");
      live.until("the alarm", () -> !live.warnings.isEmpty());
      assertThat(live.warnings.getFirst())
          .contains("broken: A node cannot start", "Unrecognized VM option 'NoSuchOption'");
    } finally {
      live.process("broken").destroy();
      live.process("broken").onExit().join();
    }
    assertThat(live.log("broken")).contains("NoSuchOption");
  }
}
