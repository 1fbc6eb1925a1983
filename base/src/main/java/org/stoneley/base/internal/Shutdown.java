package org.stoneley.base.internal;

import java.time.Duration;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/**
 * What happens when SIGINT or SIGTERM ends the program: first the work in hand saves itself, and
 * then unfinished writes are cleared away. Java's own hooks would run in no order.
 */
public final class Shutdown {
  /** Work that has not saved itself by then is taken to be stuck, as on a rank that has died. */
  private static final Duration LONGEST_WAIT = Duration.ofMinutes(5);

  private static final List<Thread> SAVING = new CopyOnWriteArrayList<>();
  private static final Deque<Runnable> CLEAN_UPS = new ConcurrentLinkedDeque<>();
  private static volatile boolean requested;

  static {
    try {
      Runtime.getRuntime().addShutdownHook(new Thread(Shutdown::run, "stoneley-shutdown"));
    } catch (IllegalStateException exiting) {
      // The caller is a hook itself, which Java lets finish.
    }
  }

  /** Lasts until it is closed. */
  public interface Registration extends AutoCloseable {
    @Override
    void close();
  }

  private Shutdown() {}

  /** Whether the program is ending, so that work should be saved now. */
  public static boolean isRequested() {
    return requested;
  }

  /**
   * Makes the program's end wait for this thread, which must watch {@link #isRequested}.
   *
   * @throws CancellationException if the program is ending already
   */
  public static Registration delay() {
    Thread thread = Thread.currentThread();
    SAVING.add(thread);
    if (requested) {
      SAVING.remove(thread);
      throw stopped();
    }
    return () -> SAVING.remove(thread);
  }

  /** Runs an action if the program ends first. The latest runs first, and other threads run on. */
  public static Registration atExit(Runnable action) {
    CLEAN_UPS.push(action);
    return () -> CLEAN_UPS.remove(action);
  }

  /**
   * As {@link #atExit}, for a message that work was stopped. It is given even if the work, on
   * seeing the request, unwinds and closes the registration before the message's turn.
   */
  public static Registration onStop(Runnable message) {
    Registration registration = atExit(message);
    return () -> {
      if (!requested) {
        registration.close();
      }
    };
  }

  /** What work throws once it has saved itself. */
  public static CancellationException stopped() {
    return new CancellationException("The program is being stopped");
  }

  /** Never returns if the program is ending, since what fails then has no other cause. */
  public static void yieldIfRequested() {
    while (requested) {
      LockSupport.park();
    }
  }

  private static void run() {
    requested = true;
    long deadline = System.nanoTime() + LONGEST_WAIT.toNanos();
    while (!SAVING.stream().allMatch(Shutdown::isExiting) && System.nanoTime() - deadline < 0) {
      LockSupport.parkNanos(Duration.ofMillis(10).toNanos());
    }
    for (Runnable action = CLEAN_UPS.poll(); action != null; action = CLEAN_UPS.poll()) {
      try {
        action.run();
      } catch (RuntimeException e) {
        System.err.println("error: " + e.getMessage());
      }
    }
  }

  /** A listener may call {@link System#exit}, and its thread then waits for this one. */
  private static boolean isExiting(Thread thread) {
    return Stream.of(thread.getStackTrace())
        .anyMatch(frame ->
            frame.getClassName().equals(Runtime.class.getName())
                && frame.getMethodName().equals("exit"));
  }
}
