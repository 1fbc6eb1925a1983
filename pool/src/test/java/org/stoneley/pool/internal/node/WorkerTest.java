package org.stoneley.pool.internal.node;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stoneley.parallel.task.Task;
import org.stoneley.pool.internal.grid.Bytes;
import org.stoneley.pool.internal.grid.ClassPath;
import org.stoneley.pool.internal.grid.Reply;
import org.stoneley.pool.internal.grid.Request;

/** What a node keeps from one application to the next. */
class WorkerTest {
  private static final ClassPath CLASSES = ClassPath.of(WorkerTest.class.getClassLoader());

  @TempDir static Path folder;
  private final AtomicBoolean gaveUp = new AtomicBoolean();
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
    worker = new Worker(jars, () -> gaveUp.set(true));
    bind("first");
  }

  private void bind(String application) {
    assertThat(worker.answer(new Request.Bind(application, CLASSES.hashes())))
        .isInstanceOf(Reply.Bound.class);
  }

  private Reply run(Task<Integer> task) {
    return worker.answer(new Request.Run("first", ++tasks, Bytes.of(task)));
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
            run(() -> {
              while (System.getProperty("go") == null) {
                Thread.sleep(10);
              }
              return 7;
            }))
        .isInstanceOf(Reply.Running.class);
    System.setProperty("go", "on");
    assertThat(worker.answer(new Request.Run("first", tasks, new byte[0])))
        .isInstanceOfSatisfying(
            Reply.Outcome.class,
            outcome -> assertThat(Bytes.read(outcome.bytes(), Integer.class)).isEqualTo(7));
  }

  @Test
  void anIdleApplicationHasToBindAgain() {
    for (int second = 0; second <= 600; second++) {
      worker.tick(60);
    }
    assertThat(run(() -> 0)).isInstanceOf(Reply.NotNow.class);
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
            Reply.Outcome.class, outcome -> assertThat(outcome.failure()).contains("Mute"));
  }
}
