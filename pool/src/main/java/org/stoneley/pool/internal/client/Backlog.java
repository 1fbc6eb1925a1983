package org.stoneley.pool.internal.client;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SequencedSet;
import java.util.Set;
import java.util.concurrent.RejectedExecutionException;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.pool.status.TaskTally;

/**
 * An application's queue of pool tasks that have no result yet. It knows which node each may run
 * on, and hands them to the nodes' dispatchers.
 */
final class Backlog {
  /** A task fails when this many nodes have died under it. */
  static final int TRIES = 3;

  private static final int ERRORS_A_REPORT = 5;
  private static final int ERROR_LENGTH = 4000;

  /** The backlog at one moment. */
  record Snapshot(
      Set<String> holding, Set<String> busy, TaskTally tally, int demand, List<String> errors) {}

  private final Runnable changed;
  private final SequencedSet<PoolJob<?>> loose = new LinkedHashSet<>();
  private final Map<Part<?>, SequencedSet<PoolJob<?>>> pinned = new LinkedHashMap<>();
  private final Map<Part<?>, NodeLease> homes = new HashMap<>();
  private final Map<Long, Part<?>> parts = new HashMap<>();
  private final Map<String, NodeLease> seats = new HashMap<>();
  private final List<String> errors = new ArrayList<>();
  private final TaskCounts progress = new TaskCounts();
  private @Nullable String closedBecause;
  private int peak;

  /** Takes what to call when the server should hear sooner than usual. */
  Backlog(Runnable changed) {
    this.changed = changed;
  }

  synchronized void add(PoolJob<?> job) {
    if (closedBecause != null) {
      throw new RejectedExecutionException(closedBecause);
    }
    queueOf(job).addLast(job);
    progress.submitted();
    if (job.pin != null || peak <= seats.size()) {
      peak = Math.max(peak, demand());
    }
    if (seats.isEmpty()) {
      changed.run();
    }
    notifyAll();
  }

  synchronized void expect(int tasks) {
    progress.expect(tasks);
  }

  synchronized String outcome(boolean abrupt) {
    return progress.outcome(abrupt);
  }

  synchronized void keep(Part<?> part) {
    parts.put(part.number(), part);
  }

  synchronized @Nullable Part<?> part(long number) {
    return parts.get(number);
  }

  synchronized void forget(Part<?> part) {
    parts.remove(part.number());
    Optional.ofNullable(homes.remove(part)).ifPresent(home -> home.homes--);
    seats.values().forEach(lease -> lease.stale.add(part.number()));
    notifyAll();
  }

  /** Takes in the server's word, and returns the seats that are new. */
  synchronized List<NodeLease> seat(Set<String> granted, Map<String, String> lost) {
    for (NodeLease lease : seats.values()) {
      boolean was = lease.granted;
      lease.granted = granted.contains(lease.node);
      lease.lost = lost.getOrDefault(lease.node, lease.lost);
      if (lease.lost != null || (was && !lease.granted && lease.job == null)) {
        lease.interrupt.run();
      }
    }
    List<NodeLease> fresh =
        granted.stream().filter(node -> !seats.containsKey(node)).map(NodeLease::new).toList();
    fresh.forEach(lease -> seats.put(lease.node, lease));
    notifyAll();
    return fresh;
  }

  synchronized void leave(NodeLease lease) {
    seats.remove(lease.node);
    homes.values().removeIf(lease::equals);
    changed.run();
    notifyAll();
  }

  /** Waits for a seat's next task. It gives none if the seat has something else to see to. */
  synchronized @Nullable PoolJob<?> take(NodeLease lease) throws InterruptedException {
    while (lease.granted && lease.lost == null && lease.stale.isEmpty()) {
      lease.job = pinnedFor(lease).orElseGet(() -> loose.isEmpty() ? null : loose.removeFirst());
      if (lease.job != null) {
        lease.jobStart = System.nanoTime();
        lease.counted = false;
        return lease.job;
      }
      wait();
    }
    return null;
  }

  synchronized Set<Long> takeStale(NodeLease lease) {
    Set<Long> stale = Set.copyOf(lease.stale);
    lease.stale.clear();
    return stale;
  }

  /** A part moves only if it has no node, or if its node has two more than this one. */
  private Optional<PoolJob<?>> pinnedFor(NodeLease lease) {
    Optional<Part<?>> found =
        pinned.keySet().stream()
            .filter(part -> lease.equals(homes.get(part)))
            .findFirst()
            .or(() -> pinned.keySet().stream().filter(part -> mayMove(part, lease)).findFirst());
    return found.map(part -> {
      NodeLease earlier = homes.put(part, lease);
      lease.homes++;
      if (earlier != null) {
        earlier.homes--;
        if (!earlier.equals(lease)) {
          earlier.stale.add(part.number());
        }
      }
      // To the back, so that a node's parts take turns.
      SequencedSet<PoolJob<?>> queue = Objects.requireNonNull(pinned.remove(part));
      PoolJob<?> job = queue.removeFirst();
      if (!queue.isEmpty()) {
        pinned.put(part, queue);
      }
      return job;
    });
  }

  private boolean mayMove(Part<?> part, NodeLease lease) {
    NodeLease home = homes.get(part);
    return home == null
        || (home.homes >= lease.homes + 2 && (home.job == null || !part.equals(home.job.pin)));
  }

  /** Counts a task that has ended. The caller then gives the task its result. */
  synchronized void finish(NodeLease lease, double seconds, @Nullable String error) {
    lease.counted = true;
    progress.ended(error == null, seconds, 1e-9 * (System.nanoTime() - lease.jobStart));
    if (error != null && errors.size() < ERRORS_A_REPORT) {
      errors.add(
          "A task failed on "
              + lease.node
              + ": "
              + error.substring(0, Math.min(error.length(), ERROR_LENGTH)));
    }
  }

  /** Frees a seat, and puts its task first in line if that still has no result. */
  synchronized void vacate(NodeLease lease, boolean again) {
    PoolJob<?> job = lease.job;
    lease.job = null;
    if (job != null && !job.isDone()) {
      if (again) {
        progress.retried();
      }
      queueOf(job).addFirst(job);
    }
    if (closedBecause != null) {
      changed.run();
    }
    notifyAll();
  }

  synchronized void withdraw(PoolJob<?> job) {
    queueOf(job).remove(job);
    pinned.values().removeIf(Set::isEmpty);
    seats.values().stream()
        .filter(lease -> job.equals(lease.job))
        .forEach(lease -> lease.interrupt.run());
  }

  /** Takes no more tasks, and returns those without a result, the waiting ones first. */
  synchronized List<PoolJob<?>> close(String why) {
    closedBecause = Objects.requireNonNullElse(closedBecause, why);
    changed.run();
    return Stream.concat(waiting().stream(), running()).toList();
  }

  synchronized List<PoolJob<?>> waiting() {
    return Stream.concat(loose.stream(), pinned.values().stream().flatMap(Set::stream)).toList();
  }

  synchronized boolean isClosed() {
    return closedBecause != null;
  }

  synchronized boolean isFinished() {
    return isClosed() && demand() == 0;
  }

  synchronized int granted() {
    return (int)
        seats.values().stream().filter(lease -> lease.granted && lease.lost == null).count();
  }

  /** Its demand is the most since the last snapshot, so that work between two of them is seen. */
  synchronized Snapshot snapshot() {
    List<NodeLease> busy = seats.values().stream().filter(lease -> lease.job != null).toList();
    long now = System.nanoTime();
    Snapshot snapshot =
        new Snapshot(
            Set.copyOf(seats.keySet()),
            busy.stream().map(lease -> lease.node).collect(Collectors.toSet()),
            progress.tally(
                loose.size() + pinned.values().stream().mapToInt(Set::size).sum(),
                busy.stream()
                    .filter(lease -> !lease.counted)
                    .mapToDouble(lease -> 1e-9 * (now - lease.jobStart))
                    .toArray()),
            Math.max(peak, demand()),
            List.copyOf(errors));
    peak = 0;
    errors.clear();
    return snapshot;
  }

  /** The tasks of one part run one at a time, so they can use one node. */
  private int demand() {
    return loose.size()
        + pinned.size()
        + (int) running().filter(job -> !pinned.containsKey(job.pin)).count();
  }

  private Stream<PoolJob<?>> running() {
    return seats.values().stream().<PoolJob<?>>map(lease -> lease.job).filter(Objects::nonNull);
  }

  private SequencedSet<PoolJob<?>> queueOf(PoolJob<?> job) {
    return job.pin == null ? loose : pinned.computeIfAbsent(job.pin, _ -> new LinkedHashSet<>());
  }
}
