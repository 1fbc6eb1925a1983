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
import org.stoneley.pool.internal.control.ApplicationReport;

/** The tasks that have no result yet, and which node each may run on. */
final class Backlog {
  /** A task fails when this many nodes have died under it. */
  static final int TRIES = 3;

  private static final int ERRORS_A_REPORT = 5;
  private static final int ERROR_LENGTH = 4000;

  /** The backlog at one moment. */
  record Snapshot(
      Set<String> holding,
      Set<String> busy,
      ApplicationReport.Tally tally,
      int demand,
      List<String> errors) {}

  private final Runnable changed;
  private final SequencedSet<Job<?>> loose = new LinkedHashSet<>();
  private final Map<Part<?>, SequencedSet<Job<?>>> pinned = new LinkedHashMap<>();
  private final Map<Part<?>, Seat> homes = new HashMap<>();
  private final Map<Long, Part<?>> parts = new HashMap<>();
  private final Map<String, Seat> seats = new HashMap<>();
  private final List<String> errors = new ArrayList<>();
  private final Progress progress = new Progress();
  private @Nullable String closedBecause;
  private int peak;

  /** Takes what to call when the server should hear sooner than usual. */
  Backlog(Runnable changed) {
    this.changed = changed;
  }

  synchronized void add(Job<?> job) {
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
    seats.values().forEach(seat -> seat.stale.add(part.number()));
    notifyAll();
  }

  /** Takes in the server's word, and returns the seats that are new. */
  synchronized List<Seat> seat(Set<String> granted, Map<String, String> lost) {
    for (Seat seat : seats.values()) {
      boolean was = seat.granted;
      seat.granted = granted.contains(seat.node);
      seat.lost = lost.getOrDefault(seat.node, seat.lost);
      if (seat.lost != null || (was && !seat.granted && seat.job == null)) {
        seat.interrupt.run();
      }
    }
    List<Seat> fresh =
        granted.stream().filter(node -> !seats.containsKey(node)).map(Seat::new).toList();
    fresh.forEach(seat -> seats.put(seat.node, seat));
    notifyAll();
    return fresh;
  }

  synchronized void leave(Seat seat) {
    seats.remove(seat.node);
    homes.values().removeIf(seat::equals);
    changed.run();
    notifyAll();
  }

  /** Waits for a seat's next task. It gives none if the seat has something else to see to. */
  synchronized @Nullable Job<?> take(Seat seat) throws InterruptedException {
    while (seat.granted && seat.lost == null && seat.stale.isEmpty()) {
      seat.job = pinnedFor(seat).orElseGet(() -> loose.isEmpty() ? null : loose.removeFirst());
      if (seat.job != null) {
        seat.jobStart = System.nanoTime();
        seat.counted = false;
        return seat.job;
      }
      wait();
    }
    return null;
  }

  synchronized Set<Long> takeStale(Seat seat) {
    Set<Long> stale = Set.copyOf(seat.stale);
    seat.stale.clear();
    return stale;
  }

  /** A part moves only if it has no node, or if its node has two more than this one. */
  private Optional<Job<?>> pinnedFor(Seat seat) {
    Optional<Part<?>> found =
        pinned.keySet().stream()
            .filter(part -> seat.equals(homes.get(part)))
            .findFirst()
            .or(() -> pinned.keySet().stream().filter(part -> mayMove(part, seat)).findFirst());
    return found.map(part -> {
      Seat earlier = homes.put(part, seat);
      seat.homes++;
      if (earlier != null) {
        earlier.homes--;
        if (!earlier.equals(seat)) {
          earlier.stale.add(part.number());
        }
      }
      // To the back, so that a node's parts take turns.
      SequencedSet<Job<?>> queue = Objects.requireNonNull(pinned.remove(part));
      Job<?> job = queue.removeFirst();
      if (!queue.isEmpty()) {
        pinned.put(part, queue);
      }
      return job;
    });
  }

  private boolean mayMove(Part<?> part, Seat seat) {
    Seat home = homes.get(part);
    return home == null
        || (home.homes >= seat.homes + 2 && (home.job == null || !part.equals(home.job.pin)));
  }

  /** Counts a task that has ended. The caller then gives the task its result. */
  synchronized void finish(Seat seat, double seconds, @Nullable String error) {
    seat.counted = true;
    progress.ended(error == null, seconds, 1e-9 * (System.nanoTime() - seat.jobStart));
    if (error != null && errors.size() < ERRORS_A_REPORT) {
      errors.add(
          "A task failed on "
              + seat.node
              + ": "
              + error.substring(0, Math.min(error.length(), ERROR_LENGTH)));
    }
  }

  /** Frees a seat, and puts its task first in line if that still has no result. */
  synchronized void vacate(Seat seat, boolean again) {
    Job<?> job = seat.job;
    seat.job = null;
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

  synchronized void withdraw(Job<?> job) {
    queueOf(job).remove(job);
    pinned.values().removeIf(Set::isEmpty);
    seats.values().stream()
        .filter(seat -> job.equals(seat.job))
        .forEach(seat -> seat.interrupt.run());
  }

  /** Takes no more tasks, and returns those without a result, the waiting ones first. */
  synchronized List<Job<?>> close(String why) {
    closedBecause = Objects.requireNonNullElse(closedBecause, why);
    changed.run();
    return Stream.concat(waiting().stream(), running()).toList();
  }

  synchronized List<Job<?>> waiting() {
    return Stream.concat(loose.stream(), pinned.values().stream().flatMap(Set::stream)).toList();
  }

  synchronized boolean isClosed() {
    return closedBecause != null;
  }

  synchronized boolean isFinished() {
    return isClosed() && demand() == 0;
  }

  synchronized int granted() {
    return (int) seats.values().stream().filter(seat -> seat.granted && seat.lost == null).count();
  }

  /** Its demand is the most since the last snapshot, so that work between two of them is seen. */
  synchronized Snapshot snapshot() {
    List<Seat> busy = seats.values().stream().filter(seat -> seat.job != null).toList();
    long now = System.nanoTime();
    Snapshot snapshot =
        new Snapshot(
            Set.copyOf(seats.keySet()),
            busy.stream().map(seat -> seat.node).collect(Collectors.toSet()),
            progress.tally(
                loose.size() + pinned.values().stream().mapToInt(Set::size).sum(),
                busy.stream()
                    .filter(seat -> !seat.counted)
                    .mapToDouble(seat -> 1e-9 * (now - seat.jobStart))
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

  private Stream<Job<?>> running() {
    return seats.values().stream().<Job<?>>map(seat -> seat.job).filter(Objects::nonNull);
  }

  private SequencedSet<Job<?>> queueOf(Job<?> job) {
    return job.pin == null ? loose : pinned.computeIfAbsent(job.pin, _ -> new LinkedHashSet<>());
  }
}
