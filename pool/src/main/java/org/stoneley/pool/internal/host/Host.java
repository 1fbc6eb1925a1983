package org.stoneley.pool.internal.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.stoneley.pool.internal.Disk;
import org.stoneley.pool.internal.PoolFailure;
import org.stoneley.pool.internal.Refusal;
import org.stoneley.pool.internal.control.Control;
import org.stoneley.pool.internal.control.HostReport;
import org.stoneley.pool.internal.grid.ClassPath;
import org.stoneley.pool.internal.identity.Credential;
import org.stoneley.pool.internal.identity.Revocations;
import org.stoneley.pool.internal.node.JarCache;
import org.stoneley.pool.status.Machine;

/**
 * The main loop of a machine that is lent to a pool. It runs as many node processes as the server
 * directs, and replaces those that die.
 */
public final class Host implements AutoCloseable {
  private static final long REPORT_MILLIS = 400;

  /** A refusal may pass: a killed host's name is held for a moment. */
  private static final int REFUSALS = 12;

  private static final int LONGEST_PAUSE = 300;

  /** The lines that it keeps for a server that is away. */
  private static final int NOTICES_KEPT = 400;

  /**
   * How a host is set up.
   *
   * @param work where it keeps applications' jars and its nodes' files
   * @param javaOptions for each node's Java
   */
  public record Setup(String name, Machine machine, Path work, List<String> javaOptions) {}

  private final Credential credential;
  private final Setup setup;
  private final Control control;
  private final JarCache jars;
  private final Path scratch;
  private final Consumer<String> say;
  private final String run = UUID.randomUUID().toString().substring(0, 6);
  private final List<NodeProcess> nodes = new ArrayList<>();
  private final Map<String, String> ended = new HashMap<>();
  private final List<HostReport.Notice> alarms = new ArrayList<>();
  private final Deque<HostReport.Notice> output = new ArrayDeque<>();
  private Revocations revoked = Revocations.NONE;
  private int started;
  private int failedStarts;
  private long pausedUntil = System.nanoTime();
  private boolean closed;

  public Host(Credential credential, Setup setup, Consumer<String> say) {
    Refusal.unlessName("host", setup.name());
    this.credential = credential;
    this.setup = setup;
    this.say = say;
    control = new Control(credential);
    try {
      Path work =
          Disk.privateDirectory(
              setup.work().toAbsolutePath().resolve("pool-" + credential.poolId()));
      jars = new JarCache(work.resolve("jars"));
      jars.prepare(ClassPath.own());
      // Machines may share a home directory.
      scratch =
          work.resolve("nodes-" + ClassPath.hash(setup.name().getBytes(UTF_8)).substring(0, 12));
    } catch (IOException e) {
      throw new Refusal(
          "The host cannot use "
              + setup.work()
              + " ("
              + e
              + "). Give another directory with `work`.");
    }
  }

  /** Serves until it is closed. It waits for a server that is away. */
  public void serve() throws InterruptedException {
    int refusals = 0;
    Boolean connected = null;
    while (true) {
      try {
        if (!exchange()) {
          return;
        }
        if (!Boolean.TRUE.equals(connected)) {
          say.accept("The host '" + setup.name() + "' is in the pool.");
        }
        connected = true;
        refusals = 0;
      } catch (Refusal e) {
        if (++refusals > REFUSALS) {
          throw e;
        }
      } catch (PoolFailure e) {
        if (!Boolean.FALSE.equals(connected)) {
          say.accept(e.getMessage() + " The host will keep trying.");
        }
        connected = false;
      }
      Thread.sleep(REPORT_MILLIS);
    }
  }

  private synchronized boolean exchange() throws InterruptedException {
    if (closed) {
      return false;
    }

    for (NodeProcess node : List.copyOf(nodes)) {
      if (!node.isAlive()) {
        bury(node);
      }
      output.addAll(node.news());
    }
    while (output.size() > NOTICES_KEPT) {
      output.removeFirst();
    }
    HostReport.Orders orders =
        control.report(report(Stream.concat(output.stream(), alarms.stream()).toList(), false));
    ended.clear();
    output.clear();
    alarms.clear();
    if (!orders.revoked().equals(revoked)) {
      revoked = orders.revoked();
      nodes.forEach(node -> node.tell(revoked));
    }
    for (NodeProcess node : nodes) {
      if (!node.joined && orders.joined().contains(node.id)) {
        node.joined = true;
        failedStarts = 0;
      }
      node.dismissed |= orders.drained().contains(node.id);
      if (node.dismissed || orders.silent().contains(node.id)) {
        node.kill();
      }
    }
    while (nodes.size() < orders.nodes() && System.nanoTime() - pausedUntil >= 0) {
      start();
    }
    return true;
  }

  private HostReport report(List<HostReport.Notice> notices, boolean leaving) {
    return new HostReport(
        setup.name(),
        run,
        setup.machine(),
        nodes.stream().map(NodeProcess::report).toList(),
        ended,
        notices,
        leaving);
  }

  private void start() {
    Credential current = credential.with(control.hello());
    if (started == 0) {
      Disk.discard(scratch);
    }
    started++;
    try {
      nodes.add(
          new NodeProcess(
              setup.name() + "/" + run + "-" + started,
              current,
              revoked,
              setup.machine().nodeMemory(),
              setup.javaOptions(),
              jars,
              scratch.resolve(Integer.toString(started))));
    } catch (IOException e) {
      cannotStart(e.toString());
    }
  }

  private void bury(NodeProcess node) throws InterruptedException {
    String cause = node.reap();
    nodes.remove(node);
    ended.put(node.id, cause);
    if (!node.joined && !node.dismissed) {
      cannotStart(cause + ". Its log:\n" + node.log());
    }
  }

  /** Tells everyone, and waits longer each time before the next try. */
  private void cannotStart(String why) {
    if (System.nanoTime() - pausedUntil < 0) {
      return;
    }
    String text = "A node cannot start: " + why;
    say.accept(text);
    alarms.add(new HostReport.Notice("", null, text, true));
    pausedUntil =
        System.nanoTime()
            + TimeUnit.SECONDS.toNanos(Math.min(LONGEST_PAUSE, 5L << Math.min(failedStarts++, 10)));
  }

  @Override
  public synchronized void close() {
    if (closed) {
      return;
    }
    closed = true;
    nodes.forEach(NodeProcess::kill);
    try {
      for (NodeProcess node : nodes) {
        node.reap();
      }
      control.report(report(List.of(), true));
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    } catch (Refusal | PoolFailure _) {
      // The server finds out by the silence.
    }
  }
}
