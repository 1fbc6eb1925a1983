package org.stoneley.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.NotSerializableException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stoneley.parallel.task.Task;
import org.stoneley.pool.Application;
import org.stoneley.pool.Pool;
import org.stoneley.pool.status.PoolStatus;

abstract class PoolSharing {
  @TempDir Path folder;

  /** A user's program. It finds its version by a service in a library, and then works for ever. */
  private static final String PROGRAM =
      """
      import java.util.*;
      import java.util.function.Supplier;
      import org.stoneley.pool.Pool;

      public class Program {
        static String seen() throws InterruptedException {
          Thread.sleep(50);
          return ServiceLoader.load(Supplier.class).findFirst().orElseThrow().get().toString();
        }

        public static void main(String[] args) throws Exception {
          try (Pool pool = Pool.connect()) {
            Set<String> versions = new HashSet<>();
            pool.tasks().<String>run(1_000_000, _ -> Program::seen, (version, _) -> {
              if (versions.add(version)) System.out.println(args[0] + " saw " + version);
            });
          }
        }
      }
      """;

  private Path jar(String name, String type, String source, Map<String, String> resources)
      throws IOException {
    Path classes = Files.createDirectory(folder.resolve(name));
    Path file = Files.writeString(classes.resolve(type + ".java"), source);
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(
                    null,
                    null,
                    null,
                    "-proc:none",
                    "-cp",
                    System.getProperty("java.class.path"),
                    file.toString()))
        .isZero();
    Path jar = folder.resolve(name + ".jar");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
      zip.putNextEntry(new ZipEntry(type + ".class"));
      Files.copy(classes.resolve(type + ".class"), zip);
      for (Map.Entry<String, String> resource : resources.entrySet()) {
        zip.putNextEntry(new ZipEntry(resource.getKey()));
        zip.write(resource.getValue().getBytes(UTF_8));
      }
    }
    return jar;
  }

  private Process submit(LivePool live, Path program, String name, int priority)
      throws IOException {
    Path library =
        jar(
            name,
            "Version",
            "public class Version implements java.util.function.Supplier<String> { public String get() { return \""
                + name
                + "'s class\"; } }",
            Map.of("META-INF/services/java.util.function.Supplier", "Version"));
    return live.start(
        name,
        "submit",
        "--pool",
        live.directory,
        "--name",
        name,
        "--priority",
        priority,
        "--library",
        library,
        "--java-option=-XX:TieredStopAtLevel=1",
        program,
        "--" + name);
  }

  @Test
  void prioritiesSettleAndTheSurvivorGetsAllWithItsOwnClasses(LivePool live)
      throws IOException, InterruptedException {
    Path program =
        jar("program", "Program", PROGRAM, Map.of("META-INF/MANIFEST.MF", "Main-Class: Program\n"));
    Process low = submit(live, program, "low", 1);
    live.awaitShares(Map.of("low", 4));
    Process high = submit(live, program, "high", 3);
    live.awaitShares(Map.of("low", 1, "high", 3));
    for (int look = 0; look < 10; look++) {
      Thread.sleep(200);
      assertThat(LivePool.shares(live.status())).isEqualTo(Map.of("low", 1, "high", 3));
    }
    live.until("results", () -> live.log("high").contains("saw"));
    high.children().forEach(ProcessHandle::destroyForcibly);
    live.awaitShares(Map.of("low", 4));
    PoolStatus.Application survivor = live.status().applications().getFirst();
    live.await(
        "work on the old nodes",
        status -> status.applications().getFirst().tasks().done() > survivor.tasks().done() + 60);
    assertThat(live.status().history().getFirst())
        .extracting(PoolStatus.Past::name, PoolStatus.Past::outcome)
        .containsExactly("high", "lost");
    Ran.stoneley("pool", "application", survivor.id(), "--stop", "--pool", live.directory).done();
    assertThat(low.waitFor()).isOne();
    assertThat(live.log("low"))
        .contains("--low saw low's class", "was stopped")
        .doesNotContain("high's");
    assertThat(live.log("high")).contains("--high saw high's class").doesNotContain("low's");
  }

  @Test
  void itIsAnExecutorThatHonoursLimits(LivePool live) throws Exception {
    Pool pool = live.connect(Application.named("executor").nodeMemory(600_000_000));
    try (pool) {
      pool.request(4);
      live.awaitShares(Map.of("executor", 2));
      assertThat(live.status().nodes())
          .filteredOn(node -> node.application() != null)
          .allMatch(node -> node.host().equals("b"));
      Task<Integer> throwing = () -> Integer.parseInt("seven");
      List<Future<Integer>> all =
          pool.invokeAll(List.<Task<Integer>>of(() -> 1, throwing, () -> null));
      assertThat(all.get(0).get()).isOne();
      assertThat(all.get(1).exceptionNow()).isInstanceOf(NumberFormatException.class);
      assertThat(all.get(2).get()).isNull();
      assertThat(pool.invokeAny(List.<Task<Integer>>of(throwing, () -> 2))).isEqualTo(2);
      assertThatThrownBy(pool.submit(() -> new Object())::get)
          .hasCauseInstanceOf(NotSerializableException.class);
      assertThatThrownBy(pool.submit(() -> new long[200_000_000].length)::get)
          .hasMessageContaining("`node_memory`");
      Gate gate = Gate.in(folder);
      List<Future<Integer>> stuck = List.of(pool.submit(gate.task(0)), pool.submit(gate.task(1)));
      live.until("two running tasks", () -> gate.starts().size() == 2);
      stuck.forEach(future -> future.cancel(true));
      assertThat(pool.submit(() -> ProcessHandle.current().pid()).get()).isIn(gate.starts());
    }
    assertThat(pool.isTerminated()).isTrue();
    assertThatThrownBy(() -> pool.submit(() -> 1).get())
        .isInstanceOf(RejectedExecutionException.class);
  }
}
