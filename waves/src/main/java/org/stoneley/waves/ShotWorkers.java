package org.stoneley.waves;

import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Listener;
import org.stoneley.base.internal.Shutdown;
import org.stoneley.formats.BadInputException;
import org.stoneley.parallel.Ranks;
import org.stoneley.propagation.Shot;
import org.stoneley.waves.internal.run.SurveyRecord;
import org.stoneley.waves.internal.survey.SurveyFile.ShotError;

/**
 * Runs a survey's shots on its final plan, wherever it is sent. Each process opens a propagator for
 * each shot that runs there at once, and keeps them for the shots that follow.
 */
final class ShotWorkers implements AutoCloseable {
  /** No one closes these on a pool's node, so they free their fields once shots stop coming. */
  private static final Duration LONGEST_IDLE = Duration.ofSeconds(30);

  /**
   * What travels to a rank or a node.
   *
   * @param solver the options that give the plan
   * @param planDigest that of the plan which they must give
   * @param measures whether each shot's error is measured
   */
  record Settings(Case planned, Map<String, Object> solver, String planDigest, boolean measures)
      implements Serializable {}

  /** A shot's rows of samples, or why it has none. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Traces(int shot, float[][] rows, @Nullable ShotError error, @Nullable String failure)
      implements Serializable {
    static Traces of(int shot, Seismograms traces) {
      return new Traces(
          shot,
          traces.names().stream().map(traces.table()::trace).toArray(float[][]::new),
          traces.measuredError().map(e -> new ShotError(e.worst(), e.bound())).orElse(null),
          null);
    }
  }

  /** The workers of one node of a pool, which come into being where this is first used. */
  static final class OnNode implements Serializable, AutoCloseable {
    private static final long serialVersionUID = 1;

    private final Settings settings;
    private transient @Nullable ShotWorkers workers;

    OnNode(Settings settings) {
      this.settings = settings;
    }

    synchronized ShotWorkers workers() {
      if (workers == null) {
        workers = new ShotWorkers(settings);
        Thread.ofPlatform().daemon().name("stoneley-idle").start(workers::freeWhenIdle);
      }
      return workers;
    }

    /** For an executor that ran the shots in this process. */
    @Override
    public synchronized void close() {
      if (workers != null) {
        workers.close();
      }
    }
  }

  private final Settings settings;
  private final Deque<Propagator> idle = new ArrayDeque<>();
  private boolean used;
  private boolean closed;

  ShotWorkers(Settings settings) {
    this.settings = settings;
  }

  /** Any thread may call this. Under MPI it involves no other rank. */
  Traces run(int index, Shot shot) {
    return Ranks.alone(() -> {
      Propagator waves = take().orElseGet(this::open);
      try {
        return Traces.of(index, settings.measures ? waves.verify(shot) : waves.forward(shot));
      } catch (RunFailedException e) {
        return new Traces(index, new float[0][], null, e.getMessage());
      } catch (BadInputException e) {
        throw new BadInputException("Shot " + (index + 1) + ": " + e.getMessage(), e);
      } catch (CancellationException e) {
        Shutdown.yieldIfRequested();
        throw e;
      } finally {
        giveBack(waves);
      }
    });
  }

  private Propagator open() {
    Propagator waves =
        Propagator.open(
            Simulation.of(settings.planned).withAll(settings.solver).listener(Listener.SILENT));
    if (!SurveyRecord.digest(waves.plan().forecast()).equals(settings.planDigest)) {
      waves.close();
      throw new BadInputException(
          "A worker made another plan than the survey's. Give every machine the same Stoneley and the same `backend`.");
    }
    return waves;
  }

  private synchronized Optional<Propagator> take() {
    return Optional.ofNullable(idle.poll());
  }

  private synchronized void giveBack(Propagator waves) {
    used = true;
    idle.push(waves);
    if (closed) {
      free();
    }
  }

  /** A node interrupts an application's threads when it leaves. */
  private synchronized void freeWhenIdle() {
    try {
      while (!closed) {
        used = false;
        wait(LONGEST_IDLE.toMillis());
        if (!used) {
          free();
        }
      }
    } catch (InterruptedException leaving) {
      close();
    }
  }

  private void free() {
    while (!idle.isEmpty()) {
      idle.pop().close();
    }
  }

  /** A shot that is still running frees its own propagator. */
  @Override
  public synchronized void close() {
    closed = true;
    free();
    notifyAll();
  }
}
