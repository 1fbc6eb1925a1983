package org.stoneley.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.BooleanSupplier;
import org.stoneley.parallel.Mpi;

/** A command in a process of its own, which can be sent signals. */
final class Child implements AutoCloseable {
  /** Enough that only a command which ignores its signal outruns them all. */
  private static final int ATTEMPTS = 20;

  final Process process;
  private final Path log = Files.createTempFile("stoneley", ".log");

  Child(Object... command) throws IOException {
    // A build that runs in the background would hand down its deafness to SIGINT.
    List<String> words = new ArrayList<>(List.of("env", "--default-signal=INT"));
    words.addAll(Mpi.java(Main.class, command));
    // Only generated kernels repay the optimising compiler in so short a run.
    words.addAll(
        3,
        List.of(
            "-XX:CompileCommand=quiet",
            "-XX:CompileCommand=CompileThresholdScaling,*Generated*.*,0.002",
            "-XX:Tier4InvocationThreshold=500000",
            "-XX:Tier4MinInvocationThreshold=60000",
            "-XX:Tier4CompileThreshold=1500000",
            "-XX:Tier4BackEdgeThreshold=4000000"));
    process =
        new ProcessBuilder(words).redirectErrorStream(true).redirectOutput(log.toFile()).start();
  }

  /**
   * Repeats an attempt to stop a command until it says that the signal came in time. A signal races
   * the command's end, and on a loaded machine either may win.
   */
  static void untilInTime(Callable<Boolean> attempt) throws Exception {
    for (int n = 0; n < ATTEMPTS; n++) {
      if (attempt.call()) {
        return;
      }
    }
    throw new AssertionError("The command ran to its end despite " + ATTEMPTS + " signals");
  }

  Child until(BooleanSupplier reached) throws InterruptedException {
    while (process.isAlive() && !reached.getAsBoolean()) {
      Thread.sleep(1);
    }
    return this;
  }

  /** Sends INT, TERM or KILL, and gives the exit status. */
  int stop(String signal) throws IOException, InterruptedException {
    if (signal.equals("KILL")) {
      process.destroyForcibly();
    } else if (signal.equals("TERM")) {
      process.destroy();
    } else if (process.isAlive()) {
      new ProcessBuilder("bash", "-c", "kill -" + signal + " " + process.pid()).start().waitFor();
    }
    return process.waitFor();
  }

  String output() throws IOException {
    return Files.readString(log, UTF_8);
  }

  @Override
  public void close() throws IOException {
    process.destroyForcibly();
    Files.delete(log);
  }
}
