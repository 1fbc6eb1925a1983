package org.stoneley.compute.internal.cpu;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.stoneley.compute.internal.cpu.code.Vectors;
import org.stoneley.compute.internal.interpreter.Interpreter;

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
      check(100_000L * threads + n, new Tuning(threads, lanes, random.nextInt(4, 60), tile, false));
    }
  }

  @ParameterizedTest
  @MethodSource("widths")
  void optimisedCodeGivesTheInterpretersBits(int lanes) {
    for (int seed = 0; seed < PROGRAMS / 4; seed++) {
      check(seed + 1000L * lanes, new Tuning(2, lanes, Tuning.standard(2).loopSize(), null, true));
    }
  }

  private static void check(long seed, Tuning tuning) {
    List<float[]> expected = RandomProgram.results(seed, new Interpreter());
    List<float[]> actual = RandomProgram.results(seed, new CpuBackend(tuning));
    for (int i = 0; i < expected.size(); i++) {
      assertThat(Arrays.mismatch(actual.get(i), expected.get(i)))
          .as("first difference in result %d of seed %d with %s", i, seed, tuning)
          .isEqualTo(-1);
      assertThat(expected.get(i)).doesNotContain(Float.NaN);
    }
  }
}
