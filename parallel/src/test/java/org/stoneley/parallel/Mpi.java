package org.stoneley.parallel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Starts a class under a real MPI launcher, on loopback. It skips without one, but fails in CI. */
public enum Mpi {
  OPEN_MPI(
      "mpirun.openmpi",
      "--allow-run-as-root --oversubscribe --bind-to none --mca btl self,vader --mca pml ob1 --mca oob_tcp_if_include lo"),
  MPICH("mpirun.mpich", "-hosts 127.0.0.1 -iface lo");

  /** How a launch ended, with both streams of all ranks. */
  public record Launch(int status, String output) {}

  private final String launcher;
  private final String flags;

  Mpi(String launcher, String flags) {
    this.launcher = launcher;
    this.flags = flags;
  }

  public Launch run(int ranks, Class<?> main, Object... args)
      throws IOException, InterruptedException {
    return launch(command(ranks, java(main, args)));
  }

  /** Starts two ranks, each with its own command. */
  public Launch runPair(List<String> first, List<String> second)
      throws IOException, InterruptedException {
    List<String> command = command(1, first);
    command.addAll(List.of(":", "-np", "1"));
    command.addAll(second);
    return launch(command);
  }

  private List<String> command(int ranks, List<String> each) {
    need(launcher);
    List<String> command = new ArrayList<>(List.of(launcher, "-np", Integer.toString(ranks)));
    command.addAll(Arrays.asList(flags.split(" ", -1)));
    command.addAll(each);
    return command;
  }

  /** The build's flags for a JVM that will not live long. */
  public static Stream<String> thriftyFlags() {
    return Stream.of(System.getProperty("stoneley.thrifty", "-XX:+UseSerialGC").split(" ", -1));
  }

  /** The command that runs a class in a JVM of its own. */
  public static List<String> java(Class<?> main, Object... args) {
    return Stream.of(
            Stream.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--add-modules=jdk.incubator.vector",
                "--add-exports=java.base/jdk.internal.vm.vector=ALL-UNNAMED",
                "--enable-native-access=ALL-UNNAMED",
                "-Djava.awt.headless=true",
                "-cp",
                System.getProperty("java.class.path")),
            thriftyFlags(),
            Stream.of(main.getName()),
            Stream.of(args).map(Object::toString))
        .flatMap(words -> words)
        .toList();
  }

  public static Launch launch(List<String> command) throws IOException, InterruptedException {
    Path log = Files.createTempFile("mpi", ".log");
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
    builder
        .environment()
        .putAll(Map.of("UCX_TLS", "self,sm", "FI_PROVIDER", "tcp", "FI_TCP_IFACE", "lo"));
    Process process = builder.start();
    try {
      assertThat(process.waitFor(5, TimeUnit.MINUTES))
          .as("ends: " + Files.readString(log))
          .isTrue();
      return new Launch(process.exitValue(), Files.readString(log));
    } finally {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
      Files.delete(log);
    }
  }

  /** Skips, or fails in CI, unless a program is on the path. */
  public static void need(String program) {
    need(
        Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
            .anyMatch(folder -> Files.isExecutable(Path.of(folder, program))),
        program + " is not installed");
  }

  public static void need(boolean present, String reason) {
    assertThat(present || System.getenv("CI") == null).as(reason).isTrue();
    assumeTrue(present, reason);
  }
}
