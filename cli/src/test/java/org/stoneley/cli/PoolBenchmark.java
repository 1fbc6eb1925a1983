package org.stoneley.cli;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import org.stoneley.parallel.task.Task;
import org.stoneley.pool.Pool;

/** Times tasks on the pool that {@code pool submit} names. It takes the number of nodes. */
final class PoolBenchmark {
  private PoolBenchmark() {}

  /**
   * Uses so much of its thread's processor time, so that the pool's own work on that core counts as
   * loss.
   */
  private static Task<Long> burn(int millis) {
    return () -> {
      ThreadMXBean clock = ManagementFactory.getThreadMXBean();
      long rounds = 0;
      for (long end = clock.getCurrentThreadCpuTime() + millis * 1_000_000L;
          clock.getCurrentThreadCpuTime() < end; ) {
        rounds++;
      }
      return rounds;
    };
  }

  private static double seconds(Pool pool, int count, int millis) {
    long start = System.nanoTime();
    var _ = pool.tasks().<Long>map(count, _ -> burn(millis));
    return 1e-9 * (System.nanoTime() - start);
  }

  private static void report(Pool pool, int nodes, String which) {
    System.out.printf(
        "%s %d tasks of 100 ms on %d nodes: efficiency %.1f%%%n",
        which, 200 * nodes, nodes, 100 * 20 / seconds(pool, 200 * nodes, 100));
  }

  public static void main(String[] args) throws InterruptedException {
    int nodes = Integer.parseInt(args[0]);
    try (Pool pool = Pool.connect()) {
      pool.request(nodes);
      while (pool.nodes() < nodes) {
        Thread.sleep(100);
      }
      report(pool, nodes, "the first");
      report(pool, nodes, "the next");
      var _ = seconds(pool, 5000, 0);
      System.out.printf(
          "an empty task takes %.2f ms of a node%n", seconds(pool, 5000, 0) * nodes / 5);
      report(pool, nodes, "after 10,000 of those,");
    }
  }
}
