package org.stoneley.parallel;

import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.internal.Options;
import org.stoneley.formats.BadInputException;
import org.stoneley.parallel.internal.transport.Launcher;
import org.stoneley.parallel.internal.transport.MpiException;
import org.stoneley.parallel.internal.transport.MpiWorld;
import org.stoneley.parallel.internal.transport.ThreadWorld;

/**
 * Runs one job on several ranks: threads of this process, or the processes of an MPI launcher.
 *
 * <p>A failure on one rank ends all. With threads, the others stop at their next message, and the
 * first failure is thrown to the caller. Under MPI it is printed, and every process exits.
 *
 * <pre>{@code
 * Ranks.run(4, ranks -> System.out.println(ranks.rank() + " of " + ranks.size()));
 * }</pre>
 */
public final class Ranks {
  /** The most ranks in one process. */
  public static final int MOST_THREADS = 1024;

  private static @Nullable MpiWorld world;
  private static volatile boolean inJob;

  private static final ScopedValue<Boolean> ALONE = ScopedValue.newInstance();

  private Ranks() {}

  /**
   * Does some work as if no MPI launcher had started this process, so that each rank can run jobs
   * of its own. It holds for the calling thread.
   */
  public static <T> T alone(Supplier<T> work) {
    return ScopedValue.where(ALONE, true).call(work::get);
  }

  private static Optional<Launcher> launcher() {
    return ALONE.isBound() ? Optional.empty() : Launcher.ofThisProcess();
  }

  /** Whether an MPI launcher started this process as one of several. */
  public static boolean underMpi() {
    return launcher().isPresent();
  }

  /** Whether this process is the only one, or else rank 0 of those that a launcher started. */
  public static boolean isFirstProcess() {
    return launcher().map(launcher -> launcher.rank() == 0).orElse(true);
  }

  /**
   * As {@link #run(int, Consumer)}, on one thread by default. A count that is given must be that of
   * MPI's ranks, if there are any.
   *
   * @throws BadInputException if it is not, or is out of range
   */
  public static void run(OptionalInt count, Consumer<Communicator> job) {
    run(
        Options.within("ranks", count.orElse(1), 1, MOST_THREADS),
        ranks -> {
          if (count.orElse(ranks.size()) != ranks.size()) {
            throw new BadInputException(
                "MPI started %s ranks, and `ranks` asks for %s. Leave `ranks` out."
                    .formatted(ranks.size(), count.getAsInt()));
          }
          job.accept(ranks);
        });
  }

  /**
   * Runs the job on MPI's ranks if {@link #underMpi}, and otherwise on so many threads. It fails in
   * one of several tasks that srun started without MPI, since each would run the whole job.
   */
  public static void run(int threads, Consumer<Communicator> job) {
    if (threads < 1 || threads > MOST_THREADS) {
      throw new IllegalArgumentException(
          "The ranks must number from 1 to " + MOST_THREADS + ", not " + threads);
    }
    Launcher.refusal()
        .ifPresent(refusal -> {
          throw new MpiException(refusal);
        });
    launcher()
        .ifPresentOrElse(
            launcher -> onMpi(launcher, job),
            () -> ThreadWorld.run(threads, rank -> job.accept(new Communicator(rank))));
  }

  /** As {@link #run}, and returns the result of this process's lowest rank. */
  @SuppressWarnings("NullAway") // Either the result is set, or run throws.
  public static <T> T call(int threads, Function<Communicator, T> job) {
    AtomicReference<T> result = new AtomicReference<>();
    run(
        threads,
        ranks -> {
          T own = job.apply(ranks);
          if (ranks.rank() == 0 || underMpi()) {
            result.set(own);
          }
        });
    return result.get();
  }

  private static synchronized void onMpi(Launcher launcher, Consumer<Communicator> job) {
    if (inJob) {
      throw new IllegalStateException("A job cannot start another. Pass its communicator on.");
    }
    if (world == null) {
      MpiWorld started = MpiWorld.start(launcher);
      Runtime.getRuntime().addShutdownHook(new Thread(() -> leave(started)));
      world = started;
    }
    inJob = true;
    try {
      Communicator ranks = new Communicator(world);
      if (ranks.reduce(1, Reduction.MIN) == 0) {
        throw new MpiException("A rank exited before this job began.");
      }
      job.accept(ranks);
      ranks.barrier();
    } catch (RuntimeException | Error e) {
      world.abort(e);
    } finally {
      inJob = false;
    }
  }

  /** An exit without MPI_Finalize makes the launcher end the other ranks, as it should mid-job. */
  private static void leave(MpiWorld started) {
    if (!inJob && new Communicator(started).reduce(0, Reduction.MAX) == 0) {
      started.finish();
    }
  }
}
