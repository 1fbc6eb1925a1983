package org.stoneley.pool.internal.host;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.compute.internal.backends.Backends;
import org.stoneley.pool.internal.Refusal;
import org.stoneley.pool.status.Machine;

/** Measures the processors, memory and speed of this machine, which a host reports to its pool. */
public final class Hardware {
  private static final int SIZE = 96;
  private static final int TRIALS = 1500;

  private Hardware() {}

  /**
   * Each argument may be null: then all processors, 3/4 of the memory among them, the system's
   * zone.
   */
  public static Machine describe(
      @Nullable Integer processors, @Nullable Long nodeMemory, @Nullable ZoneId zone) {
    int cores = Runtime.getRuntime().availableProcessors();
    int offered =
        Refusal.unlessBetween(
            "The number of processors",
            Objects.requireNonNullElse(processors, Math.min(cores, 900)),
            1,
            900);
    long memory =
        ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
    long each =
        Objects.requireNonNullElse(
            nodeMemory, Math.max(200_000_000, memory * 3 / 4 / Math.max(cores, offered)));
    if (each < 200_000_000 || each > memory) {
      throw new Refusal(
          "A node's memory must be from 200 MB to this machine's " + memory / 1_000_000 + " MB.");
    }
    return new Machine(
        offered,
        memory,
        each,
        speed(),
        Backends.cards(),
        Objects.requireNonNullElse(zone, ZoneId.systemDefault()).getId(),
        System.getProperty("os.name") + " " + System.getProperty("os.arch"));
  }

  /**
   * GFlop/s of one thread in a small matrix product. It is the best trial, so other work counts
   * little.
   */
  private static double speed() {
    double[][] a = new double[SIZE][SIZE];
    double[][] c = new double[SIZE][SIZE];
    Stream.of(a).forEach(row -> Arrays.fill(row, 0.5));
    long best = Long.MAX_VALUE;
    for (int trial = 0; trial < TRIALS; trial++) {
      long start = System.nanoTime();
      for (int i = 0; i < SIZE; i++) {
        for (int k = 0; k < SIZE; k++) {
          addScaled(c[i], a[i][k], a[k]);
        }
      }
      best = Math.min(best, System.nanoTime() - start);
    }
    return Math.max(
        0.1, Math.rint(10 * 2.0 * SIZE * SIZE * SIZE / (double) Math.max(best, 1)) / 10);
  }

  private static void addScaled(double[] sum, double factor, double[] row) {
    for (int j = 0; j < sum.length; j++) {
      sum[j] += factor * row[j];
    }
  }
}
