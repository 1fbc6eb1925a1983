package org.stoneley.pool.internal.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.stoneley.parallel.internal.transport.Launcher;
import org.stoneley.pool.internal.Disk;
import org.stoneley.pool.internal.Json;
import org.stoneley.pool.internal.control.HostReport;
import org.stoneley.pool.internal.grid.ClassPath;
import org.stoneley.pool.internal.grid.Jvm;
import org.stoneley.pool.internal.identity.Credential;
import org.stoneley.pool.internal.identity.Revocations;
import org.stoneley.pool.internal.node.JarCache;
import org.stoneley.pool.internal.node.Node;
import org.stoneley.pool.internal.node.OutputLine;

/** One node's process, and what it prints. */
final class NodeProcess {
  private static final int LINES_KEPT = 40;
  private static final int LINE_LIMIT = 2000;

  /** As many as the server's log holds. */
  private static final int UNSENT_KEPT = 200;

  final String id;

  /** Whether the server has ever seen it. */
  boolean joined;

  /** Whether the server had no more use for it. */
  boolean dismissed;

  private final Process process;
  private final Path scratch;
  private final Thread reader;
  private final Deque<String> tail = new ArrayDeque<>();
  private final Deque<HostReport.Notice> unsent = new ArrayDeque<>();
  private long cpuNanos;
  private long cpuRead = System.nanoTime();

  NodeProcess(
      String id,
      Credential credential,
      Revocations revoked,
      long memory,
      List<String> options,
      JarCache jars,
      Path scratch)
      throws IOException {
    this.id = id;
    this.scratch = Files.createDirectories(scratch);
    List<String> command = Jvm.command();
    // A node is one processor, whatever its tasks ask the machine for.
    command.addAll(
        List.of(
            "-Xmx" + memory / 1024 + "k",
            "-XX:ActiveProcessorCount=1",
            "-XX:+UseSerialGC",
            "-Dstdout.encoding=UTF-8",
            "-Dstderr.encoding=UTF-8"));
    command.add("-Djava.io.tmpdir=" + scratch);
    command.addAll(options);
    command.addAll(
        List.of(
            "-cp",
            Jvm.classPath(ClassPath.own()),
            Node.class.getName(),
            id,
            jars.directory().toString(),
            scratch.toString()));
    ProcessBuilder builder =
        new ProcessBuilder(command).directory(scratch.toFile()).redirectErrorStream(true);
    builder.environment().put("OPENBLAS_NUM_THREADS", "1");
    // A host may be a task of srun or mpirun, and its nodes are no ranks of that job.
    builder.environment().put(Launcher.SWITCH, "off");
    process = builder.start();
    reader = Thread.ofPlatform().daemon().name("output-" + id).start(this::read);
    tell(credential);
    tell(revoked);
  }

  /** Writes a line to its standard input. */
  void tell(Record message) {
    try {
      process
          .getOutputStream()
          .write((Json.MAPPER.writeValueAsString(message) + "\n").getBytes(UTF_8));
      process.getOutputStream().flush();
    } catch (IOException _) {
      // It has died already, and its log will say why.
    }
  }

  boolean isAlive() {
    return process.isAlive();
  }

  /** Kills it, and whatever its tasks have started. */
  void kill() {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.toHandle().destroyForcibly();
  }

  /** Waits for its end, removes its files, and says how it ended. */
  String reap() throws InterruptedException {
    int status = process.waitFor();
    reader.join(500);
    process.destroy();
    Disk.discard(scratch);
    return status == Node.GAVE_UP
        ? "it ended to be rid of an abandoned task"
        : "it ended with status " + status;
  }

  HostReport.Node report() {
    long used = process.info().totalCpuDuration().map(Duration::toNanos).orElse(cpuNanos);
    long now = System.nanoTime();
    double share = (double) (used - cpuNanos) / (double) Math.max(1, now - cpuRead);
    cpuNanos = used;
    cpuRead = now;
    return new HostReport.Node(id, process.pid(), Math.max(0, share));
  }

  synchronized String log() {
    return String.join("\n", tail);
  }

  /** The latest of the lines that it has printed since the last call. */
  synchronized List<HostReport.Notice> news() {
    List<HostReport.Notice> lines = List.copyOf(unsent);
    unsent.clear();
    return lines;
  }

  private void read() {
    try (Reader output = process.inputReader(UTF_8)) {
      StringBuilder line = new StringBuilder();
      for (int c = output.read(); c >= 0; c = output.read()) {
        if (c == '\n') {
          add(line.toString());
          line.setLength(0);
        } else if (line.length() < LINE_LIMIT) {
          line.append((char) c);
        }
      }
      add(line.toString());
    } catch (IOException _) {
      // The process is gone.
    }
  }

  private synchronized void add(String framed) {
    OutputLine line = OutputLine.parse(framed);
    String text = line.text().stripTrailing();
    if (text.isEmpty() || text.startsWith("WARNING: Using incubator modules")) {
      return;
    }
    unsent.add(new HostReport.Notice(id, line.application(), text, false));
    if (unsent.size() > UNSENT_KEPT) {
      unsent.removeFirst();
    }
    // Every application may be sent the log, so it holds no application's lines.
    if (line.application() == null) {
      tail.add(text);
    }
    if (tail.size() > LINES_KEPT) {
      tail.removeFirst();
    }
  }
}
