package org.stoneley.imaging.internal.shots;

import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import org.stoneley.earth.VelocityModel;
import org.stoneley.waves.AdjointSetup;
import org.stoneley.waves.DifferentiablePropagator;

/** The propagators of one plan in one process: one for each shot that has run there at once. */
final class OpenPropagators implements Serializable, AutoCloseable {
  private static final long serialVersionUID = 1;

  /** No one closes these on a pool's node, so there they are freed once shots stop coming. */
  private static final Duration LONGEST_IDLE = Duration.ofSeconds(30);

  /** A model, with a number that tells it from the others of its plan. */
  record Version(long number, VelocityModel model) implements Serializable {}

  private record Idle(DifferentiablePropagator waves, long version) {}

  private final AdjointSetup setup;
  private final transient Deque<Idle> idle = new ArrayDeque<>();
  private transient long finished;
  private transient boolean closed;

  OpenPropagators(AdjointSetup setup) {
    this.setup = setup;
  }

  private Object readResolve() {
    var arrived = new OpenPropagators(setup);
    Thread.ofPlatform().daemon().name("stoneley-idle").start(arrived::freeWhenIdle);
    return arrived;
  }

  /** Any thread may call this. */
  <R> R run(Version version, ShotTask<R> task) {
    Idle own = take().orElseGet(() -> new Idle(setup.open(), -1));
    try {
      if (own.version != version.number) {
        own.waves.setModel(version.model);
        own = new Idle(own.waves, version.number);
      }
      return task.run(own.waves);
    } finally {
      giveBack(own);
    }
  }

  private synchronized Optional<Idle> take() {
    return Optional.ofNullable(idle.poll());
  }

  private synchronized void giveBack(Idle own) {
    finished++;
    idle.push(own);
    if (closed) {
      free();
    }
  }

  /** A node interrupts an application's threads when it leaves. */
  private synchronized void freeWhenIdle() {
    try {
      while (!closed) {
        long before = finished;
        wait(LONGEST_IDLE.toMillis());
        if (finished == before) {
          free();
        }
      }
    } catch (InterruptedException leaving) {
      close();
    }
  }

  private void free() {
    while (!idle.isEmpty()) {
      idle.pop().waves.close();
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    free();
    notifyAll();
  }
}
