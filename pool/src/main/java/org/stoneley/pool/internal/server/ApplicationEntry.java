package org.stoneley.pool.internal.server;

import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.stoneley.pool.internal.Refusal;
import org.stoneley.pool.internal.control.ApplicationReport;
import org.stoneley.pool.internal.identity.Member;
import org.stoneley.pool.status.Needs;
import org.stoneley.pool.status.PoolStatus;
import org.stoneley.pool.status.TaskTally;

/** A running application as the server sees it. Times are seconds on the server's steady clock. */
final class ApplicationEntry {

  final String id;
  final String member;
  ApplicationReport report;

  /**
   * Whose certificate its reports come with. There is none until it has reported to this server.
   */
  @Nullable Member reporter;

  double heard;
  double saved;

  /** When it last got its first node, lost its last, or began to wait. */
  double streakStart;

  /** When a node last died under one of its tasks. */
  double lastDeath = Double.NEGATIVE_INFINITY;

  boolean served;
  @Nullable Integer priority;
  @Nullable Integer mostNodes;

  private final Instant started;
  private Instant lastSeen;
  private Pace pace;
  private double nodeSeconds;

  /** The application as the database has it, until it reports. */
  ApplicationEntry(Store.Saved saved, double now) {
    PoolStatus.Past past = saved.past();
    id = past.id();
    member = past.member();
    started = past.started();
    lastSeen = past.ended();
    nodeSeconds = past.nodeSeconds();
    priority = saved.priority();
    mostNodes = saved.mostNodes();
    long left = past.total() - past.done() - past.failed();
    TaskTally tally =
        new TaskTally(
            past.total(), false, left, 0, past.done(), past.failed(), 0, past.busySeconds(), 0, 0);
    report =
        new ApplicationReport(
            id,
            past.name(),
            saved.needs(),
            0,
            false,
            Set.of(),
            Set.of(),
            Set.of(),
            tally,
            List.of(),
            0,
            null);
    pace = new Pace(now, tally, nodeSeconds);
    heard = now;
    streakStart = now;
  }

  static ApplicationEntry starting(
      ApplicationReport report, Member member, Instant instant, double now) {
    PoolStatus.Past past =
        new PoolStatus.Past(
            report.id(),
            Refusal.unlessName("application", report.name()),
            member.name(),
            instant,
            instant,
            "running",
            0,
            0,
            0,
            0,
            0);
    return new ApplicationEntry(new Store.Saved(past, report.needs(), null, null), now);
  }

  void hear(ApplicationReport latest, Member from, Instant instant, double now) {
    nodeSeconds += (now - heard) * report.holding().size();
    if (reporter == null) {
      pace = new Pace(now, latest.tally(), nodeSeconds);
    } else {
      pace.add(now, latest.tally(), nodeSeconds);
    }
    report = latest;
    reporter = from;
    heard = now;
    lastSeen = instant;
  }

  Needs needs() {
    return report.needs().with(priority, mostNodes);
  }

  boolean canUse(NodeEntry node) {
    return node.meets(needs()) && !report.shunned().contains(node.id);
  }

  Store.Saved toSave(String outcome) {
    TaskTally tally = report.tally();
    return new Store.Saved(
        new PoolStatus.Past(
            id,
            report.name(),
            member,
            started,
            lastSeen,
            outcome,
            tally.total(),
            tally.done(),
            tally.failed(),
            tally.busySeconds(),
            nodeSeconds),
        report.needs(),
        priority,
        mostNodes);
  }

  PoolStatus.Application status(
      List<NodeEntry> held, double poolPower, @Nullable String waiting, String viewToken) {
    return new PoolStatus.Application(
        id,
        report.name(),
        member,
        started,
        needs(),
        report.demand(),
        held.size(),
        poolPower > 0
            ? Math.min(1, held.stream().mapToDouble(node -> node.machine.speed()).sum() / poolPower)
            : 0,
        held.stream().mapToDouble(node -> node.cpu).sum(),
        pace.throughput(),
        pace.efficiency(),
        report.tally(),
        state(waiting != null),
        waiting,
        waiting == null ? pace.secondsLeft() : null,
        viewToken);
  }

  private String state(boolean waiting) {
    if (reporter == null) {
      return "reconnecting";
    }
    return waiting ? "waiting" : report.demand() > 0 ? "running" : "idle";
  }
}
