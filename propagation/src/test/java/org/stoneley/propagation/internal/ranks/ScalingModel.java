package org.stoneley.propagation.internal.ranks;

import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.stoneley.propagation.internal.bench.Workload;
import org.stoneley.propagation.internal.fd.FdScheme;
import org.stoneley.propagation.internal.fd.FiniteDifferences;
import org.stoneley.propagation.internal.method.Accuracy;

/**
 * Predicts scaling from timings on one and two ranks. It counts the work of the real partitions and
 * halos, and assumes a network. benchmarks/ranks runs it.
 */
final class ScalingModel {
  private static final double LATENCY = 2e-6;
  private static final double BYTES_PER_SECOND = 1e9;
  private static final int[] RANKS = {2, 8, 24, 48, 96, 192};

  /** What the busiest rank does in a step. */
  private record Load(double points, double bytes, double messages) {}

  private ScalingModel() {}

  /** Takes the seconds of an acoustic step, then of a 256^3 FFT, each on one rank and on two. */
  public static void main(String[] args) {
    double[] times = Stream.of(args).mapToDouble(Double::parseDouble).toArray();
    FdScheme measured = scheme(256);
    Load two = load(measured, 2);
    double perPoint = times[0] / measured.points();
    double perByte = Math.max(0, times[1] - perPoint * two.points) / two.bytes;
    System.out.printf(
        Locale.ROOT,
        "fitted on %d points: %.2f ns a point, %.2f ns a byte of halo%n",
        measured.points(),
        1e9 * perPoint,
        1e9 * perByte);
    FdScheme large = scheme(1024);
    for (int ranks : RANKS) {
      System.out.printf(
          Locale.ROOT,
          "predicted efficiency on %d ranks: fd 256^3 %.0f%%, fd 1024^3 %.0f%%, FFT 256^3 %.0f%%%n",
          ranks,
          100 * efficiency(measured, ranks, perPoint, perByte),
          100 * efficiency(large, ranks, perPoint, perByte),
          100 * fourier(ranks, times[2], times[3]));
    }
  }

  /** Half of a rank's work is taken to be interior, which hides that much of the network's time. */
  private static double efficiency(FdScheme scheme, int ranks, double perPoint, double perByte) {
    Load load = load(scheme, ranks);
    double work = perPoint * load.points;
    double network = LATENCY * load.messages + load.bytes / BYTES_PER_SECOND;
    return perPoint
        * scheme.points()
        / ranks
        / (work + perByte * load.bytes + Math.max(0, network - work / 2));
  }

  /** Two transposes send nearly all of a rank's data, and nothing hides them. */
  private static double fourier(int ranks, double one, double two) {
    double sent = 8.0 * 256 * 256 * 256 / ranks * (ranks - 1) / ranks;
    double padding = Math.pow(Math.ceilDiv(256, ranks) * ranks / 256.0, 2);
    double local = padding * 2 * two / ranks;
    return one / ranks / (local + 2 * (padding * sent / BYTES_PER_SECOND + LATENCY * (ranks - 1)));
  }

  /** At 256, the grid of benchmarks/cube-acoustic.toml. */
  private static FdScheme scheme(int size) {
    return FiniteDifferences.plan(
        Workload.CONSTANT_DENSITY.problem(size),
        new Accuracy(
            0.03,
            OptionalDouble.of(10),
            OptionalInt.of(8),
            OptionalDouble.empty(),
            OptionalInt.of(8)));
  }

  private static Load load(FdScheme scheme, int ranks) {
    List<Integer> counts = scheme.region(0, ranks).partition().counts();
    int middle =
        counts.get(0) / 2
            + counts.get(0) * (counts.get(1) / 2 + counts.get(1) * (counts.get(2) / 2));
    RankRegion region = scheme.region(middle, ranks);
    double own = (double) scheme.points() / ranks;
    double halo = own * region.window().points() / region.own().points() - own;
    int stride = region.stride();
    // The halo shrinks evenly through a block. A block of several steps sends both time levels.
    double fields = 2 - 1.0 / stride;
    double neighbours =
        counts.stream().mapToInt(count -> Math.min(count, 3)).reduce(1, (a, b) -> a * b) - 1;
    return new Load(
        own + halo * (stride - 1) / (2 * stride),
        Float.BYTES * fields * halo / stride,
        neighbours / stride);
  }
}
