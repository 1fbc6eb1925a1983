package org.stoneley.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.stoneley.base.Listener;
import org.stoneley.parallel.Mpi;
import org.stoneley.pool.Application;
import org.stoneley.pool.Pool;
import org.stoneley.pool.PoolControl;
import org.stoneley.pool.internal.Disk;
import org.stoneley.pool.internal.PoolFailure;
import org.stoneley.pool.internal.grid.Jvm;
import org.stoneley.pool.internal.identity.PoolDirectory;
import org.stoneley.pool.status.PoolStatus;

/** A pool of real processes on loopback: a server, and the hosts a and b with two nodes each. */
final class LivePool implements AutoCloseable {
  static final Duration PATIENCE = Duration.ofMinutes(3);

  final Path folder;
  final Path directory;
  final int port;
  final List<String> warnings = new CopyOnWriteArrayList<>();

  private final PoolControl control;
  private final List<Process> started = new ArrayList<>();
  private final Map<String, Process> named = new HashMap<>();
  private Browser browser;

  /** Starting takes long, so all tests share one. Each gets it whole and idle. */
  static final class Provider implements ParameterResolver {
    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
      return parameter.getParameter().getType() == LivePool.class;
    }

    @Override
    public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
      LivePool pool =
          context
              .getRoot()
              .getStore(ExtensionContext.Namespace.GLOBAL)
              .getOrComputeIfAbsent(LivePool.class, _ -> new LivePool(), LivePool.class);
      pool.await(
          "four idle nodes",
          status ->
              status.applications().isEmpty()
                  && status.nodes().stream().filter(n -> n.state().equals("idle")).count() == 4);
      pool.warnings.clear();
      return pool;
    }
  }

  private LivePool() {
    try {
      folder = Files.createTempDirectory("live-pool");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    directory = folder.resolve("the pool");
    port =
        IntStream.iterate(21_000 + (int) (ProcessHandle.current().pid() % 100) * 50, p -> p + 50)
            .filter(p -> IntStream.range(p, p + 3).allMatch(LivePool::isFree))
            .findFirst()
            .orElseThrow();
    Ran.stoneley("pool", "init", directory, "--port", port, "--failure-timeout", 10).done();
    Ran.stoneley(
            "pool",
            "issue",
            "machines",
            "--pool",
            directory,
            "--out",
            folder.resolve("machines.credential"))
        .done();
    control = PoolControl.of(directory);
    startServer();
    startHost("a", "--processors", 2, "--node-memory", "500MB");
    startHost("b", "--processors", 2, "--node-memory", "700MB");
  }

  void startServer() {
    start("server", "server", "--pool", directory);
  }

  void startHost(String name, Object... flags) {
    start(
        name,
        Stream.concat(
                Stream.of(
                    "host",
                    "--pool",
                    folder.resolve("machines.credential"),
                    "--name",
                    name,
                    "--work",
                    folder.resolve("work")),
                Stream.concat(
                    Mpi.thriftyFlags().map(flag -> "--java-option=" + flag), Stream.of(flags)))
            .toArray());
  }

  /**
   * Starts {@code stoneley pool ...}. The quick compiler alone saves time, where there are no
   * numerics.
   */
  Process start(String name, Object... arguments) {
    return start(name, List.of(), Stream.concat(Stream.of("pool"), Stream.of(arguments)).toArray());
  }

  /** Starts {@code stoneley ...} by way of another command. */
  Process start(String name, List<String> prefix, Object[] arguments) {
    List<String> command = Jvm.command();
    command.addAll(
        List.of(
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-cp",
            System.getProperty("java.class.path"),
            Main.class.getName()));
    command.addAll(0, prefix);
    Stream.of(arguments).forEach(argument -> command.add(argument.toString()));
    return start(name, new ProcessBuilder(command));
  }

  Process start(String name, ProcessBuilder builder) {
    Process process =
        start(
            builder
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve(name + ".log").toFile()));
    named.put(name, process);
    return process;
  }

  Process start(ProcessBuilder builder) {
    try {
      Process process = builder.start();
      started.add(process);
      return process;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The dashboard's link, with today's token. */
  String link() {
    return "http://127.0.0.1:" + (port + 2) + "/#" + PoolDirectory.open(directory).token();
  }

  /** The one browser that the tests share, showing the dashboard. */
  Browser dashboard() {
    if (browser == null) {
      browser = new Browser(this, "127.0.0.1", List.of());
    }

    browser.open(link());
    browser.await("#summary", "hosts");
    return browser;
  }

  static void signal(ProcessHandle process, String signal)
      throws IOException, InterruptedException {
    assertThat(
            new ProcessBuilder("sh", "-c", "kill -" + signal + " " + process.pid())
                .start()
                .waitFor())
        .isZero();
  }

  static void kill(Process process) {
    List<ProcessHandle> children = process.descendants().toList();
    process.destroyForcibly().onExit().join();
    children.forEach(ProcessHandle::destroyForcibly);
  }

  Process process(String name) {
    return named.get(name);
  }

  String log(String name) {
    try {
      return Files.readString(folder.resolve(name + ".log"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A node's process, from among those that our hosts have started. */
  ProcessHandle node(long pid) {
    return started.stream()
        .flatMap(Process::descendants)
        .filter(child -> child.pid() == pid)
        .findFirst()
        .orElseThrow();
  }

  Pool connect(Application application) {
    return Pool.connect(directory, application.listener(Listener.ofWarnings(warnings::add)));
  }

  PoolStatus status() {
    return control.status();
  }

  PoolStatus await(String what, Predicate<PoolStatus> condition) {
    PoolStatus[] seen = new PoolStatus[1];
    until(
        what,
        () -> {
          try {
            seen[0] = status();
            return condition.test(seen[0]);
          } catch (PoolFailure _) {
            return false;
          }
        });
    return seen[0];
  }

  /** Waits until the running applications, by name, hold these numbers of nodes. */
  void awaitShares(Map<String, Integer> shares) {
    await("the shares " + shares, status -> shares(status).equals(shares));
  }

  static Map<String, Integer> shares(PoolStatus status) {
    return status.applications().stream()
        .collect(Collectors.toMap(PoolStatus.Application::name, PoolStatus.Application::nodes));
  }

  void until(String what, BooleanSupplier condition) {
    for (long end = System.nanoTime() + PATIENCE.toNanos();
        !condition.getAsBoolean();
        LockSupport.parkNanos(200_000_000)) {
      if (System.nanoTime() - end > 0) {
        throw new AssertionError(
            "Waited in vain for " + what + ". The server's log:\n" + log("server"));
      }
    }
  }

  private static boolean isFree(int port) {
    try (ServerSocket _ = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
      return true;
    } catch (IOException _) {
      return false;
    }
  }

  @Override
  public void close() {
    started.forEach(LivePool::kill);
    Disk.discard(folder);
  }
}
