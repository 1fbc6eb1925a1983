package org.stoneley.pool.internal.node;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.stoneley.parallel.task.Task;
import org.stoneley.pool.internal.grid.ClassPath;
import org.stoneley.pool.internal.grid.NodeReply;
import org.stoneley.pool.internal.grid.NodeRequest;
import org.stoneley.pool.internal.grid.Serialization;
import org.stoneley.pool.internal.identity.Member;
import org.stoneley.pool.internal.identity.Revocations;

/** What a node keeps from one application to the next. */
class WorkerTest {
  private static final ClassPath CLASSES = ClassPath.of(WorkerTest.class.getClassLoader());

  @TempDir static Path folder;
  private final AtomicBoolean gaveUp = new AtomicBoolean();
  private final List<OutputLine> printed = new CopyOnWriteArrayList<>();
  private final PrintStream out = System.out;
  private final PrintStream err = System.err;
  private Worker worker;
  private long tasks;

  @BeforeEach
  void start() throws IOException {
    JarCache jars = new JarCache(folder);
    for (String hash : CLASSES.hashes()) {
      if (!jars.has(hash)) {
        jars.add(CLASSES.jar(hash));
      }
    }
    worker = new Worker(jars, printed::add, () -> gaveUp.set(true));
    bind("first");
  }

  @AfterEach
  void restoreStreams() {
    System.setOut(out);
    System.setErr(err);
  }

  private void bind(String application) {
    assertThat(
            worker.answer(
                new NodeRequest.Bind(application, new Member(application, 0), CLASSES.hashes())))
        .isInstanceOf(NodeReply.Bound.class);
  }

  private NodeReply run(Task<Integer> task) {
    return run("first", task);
  }

  private NodeReply run(String application, Task<Integer> task) {
    NodeReply reply = call(application, task);
    return reply instanceof NodeReply.Running ? outcome(application) : reply;
  }

  private NodeReply call(String application, Task<Integer> task) {
    return worker.answer(new NodeRequest.Run(application, ++tasks, Serialization.of(task)));
  }

  /** Asks after the last task until it has ended, as a client does. */
  private NodeReply outcome(String application) {
    NodeReply reply;
    do {
      reply = worker.answer(new NodeRequest.Run(application, tasks, new byte[0]));
    } while (reply instanceof NodeReply.Running);
    return reply;
  }

  /** An application's lines, as the host reads them from the pipe after some native output. */
  private List<String> linesOf(String application) {
    return printed.stream()
        .flatMap(line -> ("native" + new String(line.framed(), UTF_8)).lines())
        .map(OutputLine::parse)
        .filter(line -> application.equals(line.application()))
        .map(OutputLine::text)
        .toList();
  }

  @Test
  void eachLineIsItsWritersThoughTheNodeChangesHandsInTheMiddleOfIt() {
    run(() -> {
      System.out.print("half ");
      System.err.println("on stderr");
      System.out.println("and half");
      Thread.ofPlatform().start(() -> System.out.println("from a thread")).join();
      System.out.println("\036second\036in another's name");
      System.err.print("unfinished");
      System.out.close();
      return 0;
    });
    bind("second");
    run(
        "second",
        () -> {
          System.err.println("the second's");
          System.out.println("\u00f8".repeat(1000));
          return 0;
        });
    assertThat(linesOf("first"))
        .containsExactly(
            "on stderr",
            "half and half",
            "from a thread",
            "\036second\036in another's name",
            "unfinished");
    assertThat(String.join("", linesOf("second")))
        .isEqualTo("the second's" + "\u00f8".repeat(1000));
  }

  @Test
  @Timeout(300)
  void whatAnApplicationLeftRunningPrintsUnderItsOwnName() throws Exception {
    CompletableFuture<String> later = new CompletableFuture<>();
    CountDownLatch said = new CountDownLatch(2);
    // The JDK's shared threads belong to no tenant.
    ExecutorService shared = Executors.newSingleThreadExecutor();
    shared.submit(() -> {}).get();
    System.getProperties().put("means", List.of(later, said, shared));
    try (shared) {
      run(() -> {
        List<?> means = (List<?>) System.getProperties().get("means");
        CompletableFuture<?> signal = (CompletableFuture<?>) means.get(0);
        CountDownLatch done = (CountDownLatch) means.get(1);
        Thread.startVirtualThread(() -> {
          signal.join();
          System.out.print("late, from a virtual thread");
          done.countDown();
        });
        var _ =
            signal
                .thenAcceptAsync(System.err::println, (Executor) means.get(2))
                .thenRun(done::countDown);
        return 0;
      });
      bind("second");
      later.complete("late, from a shared thread");
      said.await();
      System.out.println("the node's own");
    } finally {
      System.getProperties().remove("means");
    }
    assertThat(linesOf("first"))
        .containsExactlyInAnyOrder("late, from a virtual thread", "late, from a shared thread");
    assertThat(linesOf("second")).isEmpty();
    assertThat(printed).contains(new OutputLine(null, "the node's own"));
  }

  @Test
  void aNodeEndsWithItsTenantsCredential() {
    worker.revoke(new Revocations(Map.of("another", 1)));
    assertThat(gaveUp).isFalse();
    worker.revoke(new Revocations(Map.of("first", 1)));
    assertThat(gaveUp).isTrue();
  }

  @Test
  void anApplicationLeavesNoPropertyBehind() {
    run(() -> {
      System.setProperty("left", "behind");
      return 0;
    });
    assertThat(System.getProperty("left")).isEqualTo("behind");
    bind("second");
    assertThat(System.getProperty("left")).isNull();
    assertThat(gaveUp).isFalse();
  }

  @Test
  void aThreadThatWillNotEndCostsTheNode() {
    run(() -> {
      Thread.ofPlatform().daemon().start(new Semaphore(0)::acquireUninterruptibly);
      return 0;
    });
    bind("second");
    assertThat(gaveUp).isTrue();
  }

  @Test
  void aCallEndsBeforeALongTaskDoesAndTheNextHasItsResult() {
    assertThat(
            call(
                "first",
                () -> {
                  while (System.getProperty("go") == null) {
                    Thread.sleep(10);
                  }
                  return 7;
                }))
        .isInstanceOf(NodeReply.Running.class);
    System.setProperty("go", "on");
    assertThat(outcome("first"))
        .isInstanceOfSatisfying(
            NodeReply.Outcome.class,
            outcome -> assertThat(Serialization.read(outcome.bytes(), Integer.class)).isEqualTo(7));
  }

  @Test
  void anIdleApplicationHasToBindAgain() {
    for (int second = 0; second <= 600; second++) {
      worker.tick(60);
    }
    assertThat(run(() -> 0)).isInstanceOf(NodeReply.NotNow.class);
  }

  private static final class Mute extends Exception {
    private static final long serialVersionUID = 1;

    @Override
    public String getMessage() {
      throw new IllegalStateException();
    }
  }

  @Test
  void aTaskEndsThoughItsExceptionCannotBePrinted() {
    assertThat(
            run(() -> {
              throw new Mute();
            }))
        .isInstanceOfSatisfying(
            NodeReply.Outcome.class, outcome -> assertThat(outcome.failure()).contains("Mute"));
  }
}
