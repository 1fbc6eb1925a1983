package org.stoneley.pool.internal.server;

import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.pool.status.PoolStatus;

/**
 * The pool server's log of its latest events, which the status and the dashboard show. Tasks'
 * output is kept apart, so that it cannot push out the errors.
 */
final class Log {
  private static final int KEPT = 200;
  private static final Duration ALARMS_STAND = Duration.ofMinutes(5);

  private final InstantSource clock;
  private final Consumer<PoolStatus.Event> echo;
  private final Deque<PoolStatus.Event> events = new ArrayDeque<>();
  private final Deque<PoolStatus.Event> output = new ArrayDeque<>();

  /** By their time in milliseconds, which still rises after a restart of the server. */
  private final NavigableMap<Long, String> alarms = new TreeMap<>();

  Log(InstantSource clock, Consumer<PoolStatus.Event> echo) {
    this.clock = clock;
    this.echo = echo;
  }

  void info(String source, @Nullable String application, String text) {
    echo.accept(add(events, "info", source, application, text));
  }

  void error(String source, @Nullable String application, String text) {
    echo.accept(add(events, "error", source, application, text));
  }

  void output(String source, @Nullable String application, String text) {
    add(output, "output", source, application, text);
  }

  /** An error that every application is told of. */
  void alarm(String source, String text) {
    error(source, null, text);
    alarms.put(Math.max(clock.millis(), lastAlarm() + 1), source + ": " + text);
    alarms.headMap(clock.millis() - ALARMS_STAND.toMillis()).clear();
  }

  List<String> alarmsAfter(long heard) {
    return List.copyOf(
        alarms.tailMap(Math.max(heard, clock.millis() - ALARMS_STAND.toMillis()), false).values());
  }

  long lastAlarm() {
    return alarms.isEmpty() ? 0 : alarms.lastKey();
  }

  List<PoolStatus.Event> all() {
    return Stream.concat(events.stream(), output.stream())
        .sorted(Comparator.comparing(PoolStatus.Event::time))
        .toList();
  }

  private PoolStatus.Event add(
      Deque<PoolStatus.Event> list,
      String level,
      String source,
      @Nullable String application,
      String text) {
    if (list.size() == KEPT) {
      list.removeFirst();
    }
    list.add(new PoolStatus.Event(clock.instant(), level, source, application, text));
    return list.getLast();
  }
}
