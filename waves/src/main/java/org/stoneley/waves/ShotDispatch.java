package org.stoneley.waves;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.stoneley.parallel.Communicator;
import org.stoneley.parallel.Delivery;
import org.stoneley.parallel.task.ExecutorFailure;
import org.stoneley.parallel.task.Shared;
import org.stoneley.parallel.task.Tasks;
import org.stoneley.propagation.Shot;
import org.stoneley.waves.ShotWorkers.Traces;
import org.stoneley.waves.internal.survey.SurveyShots;

/**
 * Sends some of a survey's shots to threads, MPI ranks or a pool, and brings each one's traces back
 * to the calling thread.
 */
record ShotDispatch(SurveyShots shots, List<Integer> wanted, ShotWorkers.Settings settings) {
  private static final int TAG = 0;

  /** A shot that the pool gives up stops no other. */
  void onPool(Tasks pool, Consumer<Traces> results) {
    List<String> givenUp = new ArrayList<>();
    pool.expect(wanted.size());
    try (ShotWorkers.OnNode workers = new ShotWorkers.OnNode(settings);
        Shared<ShotWorkers.OnNode> shared = pool.share(workers)) {
      ShotScheduling.<Traces>run(
          pool,
          wanted,
          index -> {
            Shot shot = shots.get(index).shot();
            return () -> shared.get().workers().run(index, shot);
          },
          (ended, index) -> {
            try {
              results.accept(Tasks.await(ended));
            } catch (ExecutorFailure e) {
              givenUp.add("Shot " + (index + 1) + ": " + e.getMessage());
            }
          },
          () -> {});
    }
    if (!givenUp.isEmpty()) {
      throw new ExecutorFailure(
          "The pool gave up %s of the shots, and `resume` runs those again. %s"
              .formatted(givenUp.size(), givenUp.getFirst()));
    }
  }

  /**
   * Each rank takes every so-manyth shot, and runs so many at once. All results go to rank 0's
   * consumer, so the ranks need share no disk. Collective.
   */
  void onRanks(Communicator ranks, int atOnce, Consumer<Traces> results) {
    Inbox inbox = new Inbox(ranks, results);
    try (ShotWorkers workers = new ShotWorkers(settings);
        Tasks threads = Tasks.concurrent(atOnce)) {
      ShotScheduling.<Traces>run(
          threads,
          shareOf(ranks.rank(), ranks),
          index -> () -> workers.run(index, shots.get(index).shot()),
          (ended, _) -> {
            if (ranks.rank() == 0) {
              results.accept(Tasks.await(ended));
            } else {
              ranks.sendObject(Tasks.await(ended), 0, TAG);
            }
          },
          inbox::poll);
    }
    while (inbox.poll()) {
      ShotScheduling.pause();
    }
  }

  private List<Integer> shareOf(int rank, Communicator ranks) {
    return IntStream.iterate(rank, n -> n < wanted.size(), n -> n + ranks.size())
        .mapToObj(wanted::get)
        .toList();
  }

  /** What rank 0 still expects of the other ranks. */
  private final class Inbox {
    private final Communicator ranks;
    private final Consumer<Traces> results;
    private final int[] owed;
    private final Map<Integer, Delivery<Traces>> coming = new HashMap<>();

    Inbox(Communicator ranks, Consumer<Traces> results) {
      this.ranks = ranks;
      this.results = results;
      owed = new int[ranks.rank() == 0 ? ranks.size() : 0];
      for (int rank = 1; rank < owed.length; rank++) {
        owed[rank] = shareOf(rank, ranks).size();
      }
    }

    /** Passes on what has arrived, and says whether more is to come. */
    boolean poll() {
      for (int rank = 1; rank < owed.length; rank++) {
        if (owed[rank] > 0) {
          Delivery<Traces> next =
              coming.computeIfAbsent(
                  rank, from -> ranks.startReceiveObject(Traces.class, from, TAG));
          if (next.isDone()) {
            coming.remove(rank);
            owed[rank]--;
            results.accept(next.await());
          }
        }
      }
      return IntStream.of(owed).anyMatch(count -> count > 0);
    }
  }
}
