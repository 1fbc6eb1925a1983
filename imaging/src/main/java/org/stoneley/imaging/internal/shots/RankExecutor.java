package org.stoneley.imaging.internal.shots;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import org.stoneley.earth.VelocityModel;
import org.stoneley.parallel.Communicator;
import org.stoneley.waves.AdjointSetup;

/**
 * Runs shots on ranks. Rank 0 leads, and alone reads and writes a job's folder. It hands the shots
 * out in rounds, in each of which every rank runs as many as it can at once.
 */
public final class RankExecutor implements ShotExecutor {
  private static final int TAG = 0;

  private sealed interface Command extends Serializable {}

  private record Use(AdjointSetup setup, int atOnce) implements Command {}

  private record Run(VelocityModel model, int tasks) implements Command {}

  private record Finish() implements Command {}

  /** One rank's tasks of a round, or their results. */
  private record Batch(List<?> items) implements Serializable {}

  private final Communicator ranks;
  private final TaskExecutor own = new TaskExecutor(null);
  private int atOnce = 1;

  private RankExecutor(Communicator ranks) {
    this.ranks = ranks;
  }

  /**
   * Does a job on rank 0 while the others run its shots, and gives its result to all. Collective.
   */
  public static <T extends Serializable> T lead(Communicator ranks, Function<ShotExecutor, T> job) {
    try (RankExecutor executor = new RankExecutor(ranks)) {
      List<T> result = new ArrayList<>();
      if (ranks.rank() == 0) {
        result.add(job.apply(executor));
        ranks.broadcastObject(new Finish(), 0);
      } else {
        executor.follow();
      }
      return ranks.broadcastObject(result, 0).getFirst();
    }
  }

  private void follow() {
    while (true) {
      switch (ranks.<Command>broadcastObject(new Finish(), 0)) {
        case Use use -> adopt(use);
        case Run(VelocityModel model, int tasks) -> {
          for (int first = 0; first < tasks; first += ranks.size() * atOnce) {
            ranks.sendObject(runBatch(model, ranks.receiveObject(Batch.class, 0, TAG)), 0, TAG);
          }
        }
        case Finish _ -> {
          return;
        }
      }
    }
  }

  @Override
  public void use(AdjointSetup setup, int atOnce) {
    var use = new Use(setup, atOnce);
    ranks.broadcastObject(use, 0);
    adopt(use);
  }

  private void adopt(Use use) {
    atOnce = use.atOnce;
    own.use(use.setup, atOnce);
  }

  @Override
  @SuppressWarnings("unchecked") // Each result is that of one of these tasks.
  public <R> void run(VelocityModel model, List<ShotTask<R>> tasks, ObjIntConsumer<R> results) {
    ranks.broadcastObject(new Run(model, tasks.size()), 0);
    for (int first = 0; first < tasks.size(); ) {
      List<Batch> batches = new ArrayList<>();
      for (int rank = 0; rank < ranks.size(); rank++) {
        int from = Math.min(tasks.size(), first + rank * atOnce);
        batches.add(
            new Batch(List.copyOf(tasks.subList(from, Math.min(tasks.size(), from + atOnce)))));
        if (rank > 0) {
          ranks.sendObject(batches.getLast(), rank, TAG);
        }
      }
      for (int rank = 0; rank < ranks.size(); rank++) {
        Batch done =
            rank == 0
                ? runBatch(model, batches.getFirst())
                : ranks.receiveObject(Batch.class, rank, TAG);
        for (Object result : done.items) {
          results.accept((R) result, first++);
        }
      }
    }
  }

  @SuppressWarnings("unchecked") // A batch that is sent out holds tasks.
  private Batch runBatch(VelocityModel model, Batch tasks) {
    List<Object> results = new ArrayList<>();
    own.run(model, (List<ShotTask<Object>>) tasks.items, (result, _) -> results.add(result));
    return new Batch(results);
  }

  @Override
  public void close() {
    own.close();
  }
}
