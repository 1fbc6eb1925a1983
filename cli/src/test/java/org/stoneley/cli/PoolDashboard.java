package org.stoneley.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stoneley.parallel.task.Task;
import org.stoneley.pool.Application;
import org.stoneley.pool.Pool;
import org.stoneley.pool.internal.control.ApplicationReport;
import org.stoneley.pool.internal.control.Control;
import org.stoneley.pool.internal.identity.Credential;
import org.stoneley.pool.status.Needs;
import org.stoneley.pool.status.TaskTally;

abstract class PoolDashboard {
  private static final String MARKUP = "<b id=bold>rays</b>";

  /** The controls and cells that cannot be seen without scrolling sideways. */
  private static final String OFF_SCREEN =
      """
      [...document.querySelectorAll('input, button, select, a, td, .node')]
        .filter(e => e.getBoundingClientRect().right > document.documentElement.clientWidth)
        .map(e => e.outerHTML).join()\
      """;

  @TempDir Path folder;

  @Test
  void itShowsThePoolAsTextAndItsControlsWork(LivePool live) throws Exception {
    assertThat(live.log("server")).contains(live.link());
    Gate gate = Gate.in(folder);
    Browser page = live.dashboard();
    try (Pool pool = live.connect(Application.named(MARKUP))) {
      page.open(live.link().replaceFirst("#.*", ""));
      page.await("body", "needs the pool's token");
      page.open(live.link());
      assertThatThrownBy(
              pool.submit(() -> {
                System.out.println("<i id=slanted>printed</i>");
                return Integer.parseInt("<u id=lined>");
              })
                  ::get)
          .hasCauseInstanceOf(NumberFormatException.class);
      Stream.of(MARKUP, "<i id=slanted>printed</i>", "<u id=lined>", "4 nodes")
          .forEach(text -> page.await("body", text));
      assertThat(page.value("document.querySelectorAll('#bold, #slanted, #lined').length"))
          .isEqualTo("0");

      List<Future<Integer>> held =
          IntStream.range(0, 4).mapToObj(i -> pool.submit(gate.task(i))).toList();
      page.await("#summary", "4 busy");
      live.until("four running tasks", () -> gate.starts().size() == 4);
      page.type("applications", pool.id(), "priority", 5);
      live.await(
          "the priority", status -> status.applications().getFirst().needs().priority() == 5);
      page.type("hosts", "machines", "processors", 1);
      page.await("#nodes", "draining");
      assertThat(Ran.stoneley("pool", "policy", "a", "--pool", live.directory).done().out())
          .contains("1 of 2", "until");
      gate.open();
      live.await("a node fewer", status -> status.nodes().size() == 3);
      assertThat(held).extracting(Future::get).containsExactly(0, 1, 2, 3);
      assertThat(gate.starts()).hasSize(4);
      page.click("hosts", "machines", "Follow rules");
      page.type("applications", pool.id(), "nodes", 1);
      live.awaitShares(Map.of(MARKUP, 1));

      page.open(page.embedLink(pool.id()));
      page.await(
          "the embedded view",
          () -> page.value("location.pathname + document.querySelectorAll('.node').length"),
          "/embed1"::equals);
      assertThat(page.text("body")).contains(MARKUP).doesNotContain("Hosts", "Stop");
      page.open(live.link());
      page.await("#applications", "Stop");
      page.click("applications", pool.id(), "Stop");
      assertThat(pool.awaitTermination(2, TimeUnit.MINUTES)).isTrue();
      page.await("#log", "Stopped by the dashboard");
    }
  }

  @Test
  void aSurveyShowsItsTotalAndTimeLeftAndIsInterruptedByCtrlC(LivePool live) throws Exception {
    Browser page = live.dashboard();
    Path file = PoolModes.survey(folder, "line.toml", IntStream.range(60, 160).toArray());
    Object[] command = {
      "simulate",
      file,
      "--each-source",
      "--out",
      folder.resolve("shots"),
      "--mode",
      "distributed",
      "--pool",
      live.directory,
      "--nodes",
      1
    };
    // A job in a shell's background inherits an ignored SIGINT.
    Process survey = live.start("survey", List.of("env", "--default-signal=INT"), command);
    try {
      String name = "simulate line.toml to shots";
      page.awaitCell("applications", name, "Done", "[1-9]\\d? of 100");
      page.awaitCell("applications", name, "Running", "1");
      page.awaitCell("applications", name, "Time left", "about \\d.*");
      TaskTally tally = live.status().applications().getFirst().tasks();
      assertThat(tally.done() + tally.running() + tally.queued()).isEqualTo(100);
      String id = live.status().applications().getFirst().id();
      assertThat(live.log("survey")).contains(id);
      assertThat(Ran.stoneley("pool", "status", "--pool", live.directory).done().out())
          .contains(" of 100");
      LivePool.signal(survey.toHandle(), "INT");
      assertThat(survey.waitFor()).isEqualTo(130);
      page.awaitCell("history", id, "Outcome", "interrupted");
      page.awaitCell("history", id, "Done", "\\d\\d? of 100");
    } finally {
      LivePool.kill(survey);
    }
  }

  @Test
  void longTasksHaveAThroughputAndAWaitingRunAReasonAtAnyWidth(LivePool live) throws Exception {
    Browser page = live.dashboard();
    // Reports in the place of tasks that take ten minutes each.
    Control control = new Control(Credential.read(live.directory));
    TaskTally tally = new TaskTally(100, false, 76, 2, 22, 0, 0, 13_800, 600, 600);
    Needs impossible = new Needs(1, 4, 64_000_000_000L, 0, false);
    String name = "simulate " + "a-long-name-".repeat(10);
    Consumer<String> report =
        outcome -> {
          control.report(
              new ApplicationReport(
                  "long000001",
                  name,
                  Needs.NONE,
                  0,
                  false,
                  Set.of(),
                  Set.of(),
                  Set.of(),
                  tally,
                  List.of(),
                  0,
                  outcome));
          control.report(
              new ApplicationReport(
                  "waits00002",
                  name,
                  impossible,
                  1,
                  false,
                  Set.of(),
                  Set.of(),
                  Set.of(),
                  new TaskTally(1, false, 1, 0, 0, 0, 0, 0, 0, 0),
                  List.of(),
                  0,
                  outcome));
        };
    try (ScheduledExecutorService reporter = Executors.newSingleThreadScheduledExecutor()) {
      var _ =
          reporter.scheduleWithFixedDelay(() -> report.accept(null), 0, 250, TimeUnit.MILLISECONDS);
      page.awaitCell("applications", "long000001", "Throughput", "12/h");
      page.awaitCell("applications", "long000001", "Time left", "about 6 h 25 min");
      page.awaitCell("applications", "waits00002", "State", "waiting: no node has 64 GB of memory");
      assertThat(page.text("#log")).contains("long000001 simulate", "waits00002 simulate");
      for (int width : List.of(320, 390, 768, 1200, 1280)) {
        page.resize(width);
        page.photograph("width-" + width);
        assertThat(page.value(OFF_SCREEN)).as("what lies outside %s pixels", width).isEmpty();
        assertThat(page.value("document.querySelectorAll('form button').length")).isNotEqualTo("0");
      }
    } finally {
      report.accept("interrupted");
    }
  }

  @Test
  void anEmbedLinkShowsNoLineOfTheNodesLastHolder(LivePool live) throws Exception {
    Browser page = live.dashboard();
    String signal = folder.resolve("signal").toString();
    try (Pool first = live.connect(Application.named("first"));
        Pool second = live.connect(Application.named("second"))) {
      long node =
          first
              .submit(() -> {
                Thread.startVirtualThread(() -> {
                  while (!Files.exists(Path.of(signal))) {
                    LockSupport.parkNanos(20_000_000);
                  }
                  System.err.println("secret, late");
                });
                System.out.print("secret, unfinished");
                return ProcessHandle.current().pid();
              })
              .get();
      String firstLink = page.embedLink(first.id());
      String secondLink = page.embedLink(second.id());
      first.close();
      Gate gate = Gate.in(folder);
      for (int i = 0; i < 4; i++) {
        Task<Integer> held = gate.task(i);
        var _ =
            second.submit(() -> {
              System.out.println("hello from the second");
              return held.call();
            });
      }
      live.until("the node to change hands", () -> gate.starts().contains(node));
      Files.createFile(Path.of(signal));
      page.await("#log", "secret, late");
      gate.open();
      page.open(secondLink);
      page.await("#log", "hello from the second");
      assertThat(page.text("body")).doesNotContain("secret");
      page.open(firstLink);
      page.await("#log", "secret, late");
      assertThat(page.text("#log")).contains("secret, unfinished").doesNotContain("hello");
    }
  }

  @Test
  void aChangeMadeWhileTheServerHangsIsSentWhenItAnswers(LivePool live) throws Exception {
    Browser page = live.dashboard();
    try (Pool pool = live.connect(Application.named("patient"))) {
      page.await("#applications", pool.id());
      LivePool.signal(live.process("server").toHandle(), "STOP");
      try {
        page.await("#trouble", "The server does not answer. What is shown is from");
        page.type("applications", pool.id(), "priority", 7);
        page.type("applications", pool.id(), "nodes", 3);
        page.click("unsent", "nodes 3", "Discard");
        page.type("hosts", "machines", "processors", -1);
        assertThat(page.text("#unsent")).contains("Waiting to send: priority 7 for patient");
      } finally {
        LivePool.signal(live.process("server").toHandle(), "CONT");
      }
      page.awaitCell("applications", pool.id(), "Priority", "7");
      page.await("#refusals", "Not done: override a to -1");
      page.click("refusals", "override", "Dismiss");
      page.await("the banners to go", () -> page.text("#banners"), String::isBlank);
      assertThat(live.status().applications().getFirst().needs())
          .isEqualTo(Needs.NONE.with(7, null));
    }
  }
}
