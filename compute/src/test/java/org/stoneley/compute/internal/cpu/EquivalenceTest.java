package org.stoneley.compute.internal.cpu;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.stoneley.compute.internal.RandomElements;
import org.stoneley.compute.internal.RandomProgram;
import org.stoneley.compute.internal.StaggeredWaves;
import org.stoneley.compute.internal.cpu.code.Vectors;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Phase;

class EquivalenceTest {
  private static final int PROGRAMS = Integer.getInteger("stoneley.programs", 12);

  static IntStream widths() {
    return IntStream.of(4, 8, 16).filter(lanes -> lanes <= Vectors.preferredLanes());
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 7})
  void anyTilesOnAnyThreadsGiveTheInterpretersBits(int threads) {
    Random random = new Random(threads);
    int[] widths = widths().toArray();
    for (int n = 0; n < PROGRAMS; n++) {
      Tile tile = new Tile(random.nextInt(1, 7), random.nextInt(1, 12), random.nextInt(1, 5));
      int lanes = widths[n % widths.length];
      check(
          100_000L * threads + n,
          new Tuning(
              threads,
              lanes,
              n % 2 == 0 && Vectors.hasIntrinsics(),
              random.nextInt(4, 60),
              tile,
              false));
    }
  }

  @ParameterizedTest
  @MethodSource("widths")
  void optimisedCodeGivesTheInterpretersBits(int lanes) {
    for (int seed = 0; seed < PROGRAMS / 4; seed++) {
      Tuning usual = Tuning.standard(2, seed > 0 && Vectors.hasIntrinsics());
      check(
          seed + 1000L * lanes, new Tuning(2, lanes, usual.direct(), usual.loopSize(), null, true));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {4, 16})
  void aStaggeredSolverGivesTheInterpretersBits(int order) {
    try (CpuBackend backend = new CpuBackend(3)) {
      StaggeredWaves.check(backend, new Box(0, 45, 0, 37, 0, 31), order, 6);
    }
  }

  @ParameterizedTest
  @MethodSource("widths")
  void elementKernelsGiveTheInterpretersBits(int lanes) {
    for (Phase nodes : List.of(Phase.over(3, 4, 2), Phase.over(20, 1, 1))) {
      try (CpuBackend backend =
          new CpuBackend(new Tuning(3, lanes, Vectors.hasIntrinsics(), lanes * 5, null, true))) {
        RandomElements.check(backend, nodes, 211, 0);
      }
    }
  }

  private static void check(long seed, Tuning tuning) {
    try (CpuBackend backend = new CpuBackend(tuning)) {
      RandomProgram.check(seed, 23, backend);
    }
  }
}
