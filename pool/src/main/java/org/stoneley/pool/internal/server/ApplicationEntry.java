package org.stoneley.pool.internal.server;

import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.stoneley.pool.internal.control.ApplicationReport;
import org.stoneley.pool.internal.control.Status;
import org.stoneley.pool.internal.policy.Needs;

/** A running application as the server sees it. Times are seconds on the server's steady clock. */
final class ApplicationEntry {
  /** Throughput and efficiency are means over this many seconds. */
  private static final double WINDOW = 10;

  private record Sample(double time, long tasks, double busySeconds, double nodeSeconds) {}

  final String id;
  final String member;
  ApplicationReport report;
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
  private final Deque<Sample> samples = new ArrayDeque<>();
  private double nodeSeconds;

  ApplicationEntry(
      ApplicationReport report,
      String member,
      Optional<Store.Saved> earlier,
      Instant instant,
      double now) {
    this.report = report;
    this.member = member;
    id = report.id();
    started = earlier.map(s -> s.past().started()).orElse(instant);
    nodeSeconds = earlier.map(s -> s.past().nodeSeconds()).orElse(0.0);
    priority = earlier.map(Store.Saved::priority).orElse(null);
    mostNodes = earlier.map(Store.Saved::mostNodes).orElse(null);
    heard = now;
    streakStart = now;
  }

  void hear(ApplicationReport latest, double now) {
    nodeSeconds += (now - heard) * report.holding().size();
    report = latest;
    heard = now;
    ApplicationReport.Tally tally = latest.tally();
    samples.add(new Sample(now, tally.done() + tally.failed(), tally.busySeconds(), nodeSeconds));
    while (samples.getFirst().time() < now - WINDOW) {
      samples.removeFirst();
    }
  }

  Needs needs() {
    return report.needs().with(priority, mostNodes);
  }

  boolean canUse(NodeEntry node) {
    return node.meets(needs()) && !report.shunned().contains(node.id);
  }

  Store.Saved toSave(String outcome, Instant instant) {
    ApplicationReport.Tally tally = report.tally();
    return new Store.Saved(
        new Status.Past(
            id,
            report.name(),
            member,
            started,
            instant,
            outcome,
            tally.done(),
            tally.failed(),
            tally.busySeconds(),
            nodeSeconds),
        priority,
        mostNodes);
  }

  Status.Application status(List<NodeEntry> held, double poolPower, String viewToken) {
    Sample first = samples.getFirst();
    Sample last = samples.getLast();
    return new Status.Application(
        id,
        report.name(),
        member,
        started,
        needs(),
        report.demand(),
        held.size(),
        Math.min(
            1, ratio(held.stream().mapToDouble(node -> node.machine.speed()).sum(), poolPower)),
        held.stream().mapToDouble(node -> node.cpu).sum(),
        ratio((double) (last.tasks() - first.tasks()), last.time() - first.time()),
        Math.clamp(
            ratio(
                last.busySeconds() - first.busySeconds(), last.nodeSeconds() - first.nodeSeconds()),
            0,
            1),
        report.tally(),
        viewToken);
  }

  private static double ratio(double part, double whole) {
    return whole > 0 ? part / whole : 0;
  }
}
