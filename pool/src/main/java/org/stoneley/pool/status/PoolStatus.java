package org.stoneley.pool.status;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the dashboard and {@code pool status} show. Scripts read it, so keys are only ever added.
 *
 * @param server starting, running, or stalled if it answers but has stopped sharing out nodes
 *     <pre>{@code
 * for (PoolStatus.Host host : PoolControl.of(pool).status().hosts()) {
 *   System.out.println(host.name() + " gives " + host.gives());
 * }
 * }</pre>
 */
public record PoolStatus(
    int version,
    String server,
    List<Host> hosts,
    List<Node> nodes,
    List<Application> applications,
    List<Past> history,
    List<Event> log) {
  public static final int VERSION = 1;

  /**
   * A machine.
   *
   * @param member whose credential it has joined with, while it is online
   * @param gives the processors that its policy allows just now
   */
  public record Host(
      String name,
      boolean online,
      @Nullable String member,
      Machine machine,
      int gives,
      int nodes,
      double cpu,
      List<String> rules,
      @Nullable Integer override,
      @Nullable Instant overrideUntil) {}

  /**
   * A process that runs tasks.
   *
   * @param state starting, silent, idle, busy or draining
   */
  public record Node(
      String id,
      String host,
      long pid,
      String state,
      @Nullable String application,
      double speed,
      double cpu) {}

  /**
   * A running application.
   *
   * @param share its part of the pool's power
   * @param cpu the processors that its nodes use
   * @param throughput tasks a second
   * @param efficiency the part of its nodes' time that went into its tasks, over ten seconds
   * @param state running, waiting, idle, or reconnecting after a restart of the server
   * @param waiting why it has no node, if it wants one
   * @param secondsLeft for the tasks known so far, if there is a pace to judge by
   * @param viewToken lets a browser see this application, and do nothing else
   */
  public record Application(
      String id,
      String name,
      String member,
      Instant started,
      Needs needs,
      int demand,
      int nodes,
      double share,
      double cpu,
      double throughput,
      double efficiency,
      TaskTally tasks,
      String state,
      @Nullable String waiting,
      @Nullable Double secondsLeft,
      String viewToken) {}

  /**
   * An application as the database has it.
   *
   * @param outcome running, done, failed, interrupted, stopped, revoked or lost
   */
  public record Past(
      String id,
      String name,
      String member,
      Instant started,
      Instant ended,
      String outcome,
      long total,
      long done,
      long failed,
      double busySeconds,
      double nodeSeconds) {}

  /**
   * A line of the log.
   *
   * @param level info, output or error
   */
  public record Event(
      Instant time, String level, String source, @Nullable String application, String text) {}
}
