package org.stoneley.compute.internal.cpu;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.RandomElements;
import org.stoneley.compute.internal.RandomFilters;
import org.stoneley.compute.internal.RandomProgram;
import org.stoneley.compute.internal.StaggeredWaves;
import org.stoneley.compute.internal.cpu.code.Vectors;
import org.stoneley.compute.internal.interpreter.Interpreter;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Expr;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Gather;
import org.stoneley.compute.internal.kernel.GridKernel;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.compute.internal.kernel.Phase;
import org.stoneley.compute.internal.kernel.Shape;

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
      Tile tile =
          new Tile(
              random.nextInt(1, 7),
              random.nextInt(1, 12),
              random.nextInt(1, 8),
              random.nextInt(1, 8),
              2);
      int lanes = widths[n % widths.length];
      check(
          100_000L * threads + n,
          new Tuning(
              threads,
              lanes,
              n % 2 == 0 && Vectors.hasIntrinsics(),
              random.nextInt(4, 60),
              n % 3 == 2 ? Long.MAX_VALUE : 0,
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
          seed + 1000L * lanes,
          new Tuning(2, lanes, usual.direct(), usual.loopSize(), 0, null, true));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "32, 24, 20",
    "37, 23, 13",
    "1, 1, 1",
    "18, 2, 7",
    "70, 1, 9",
    "150, 250, 1",
    "49, 45, 16",
    "16, 22, 35"
  })
  void filtersOfAnyLengthsGiveTheInterpretersBits(int nx, int ny, int nz) {
    int[] widths = widths().toArray();
    int lanes = widths[nx % widths.length];
    for (Tuning tuning :
        List.of(Tuning.standard(2), new Tuning(1, lanes, false, 60, 0, null, false))) {
      try (Backend backend = new CpuBackend(tuning)) {
        new RandomFilters(nx, ny, nz).check(backend);
      }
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
          new CpuBackend(new Tuning(3, lanes, Vectors.hasIntrinsics(), lanes * 5, 0, null, true))) {
        RandomElements.check(backend, nodes, 211, 0);
        RandomElements.checkInterleaved(backend, nodes, 211);
      }
    }
  }

  /** The longer loops hold two planes. */
  @ParameterizedTest
  @ValueSource(ints = {24, 190})
  void fusedLayersGiveTheInterpretersBits(int loopSize) {
    Tuning usual = Tuning.standard(3);
    try (Backend fusing =
        new CpuBackend(new Tuning(3, usual.lanes(), usual.direct(), loopSize, 0, null, false))) {
      assertThat(layered(fusing)).isEqualTo(layered(new Interpreter()));
    }
  }

  @Test
  void sweepsThatFollowCloselyKeepTheirCopiesOfAPatchApart() {
    Tuning usual = Tuning.standard(4);
    Tile tile = new Tile(Tile.MOST_STEPS, 2, 1, 2, 2);
    try (Backend staging =
        new CpuBackend(new Tuning(4, usual.lanes(), usual.direct(), 60, 0, tile, false))) {
      assertThat(recorded(staging)).isEqualTo(recorded(new Interpreter()));
    }
  }

  /** A field that needs no skew, under a patch nearly as large as it is. */
  private static float[] recorded(Backend backend) {
    Box box = Box.of(16, 16, 24);
    Field field = backend.allocate("field", Shape.volume(box, 0));
    Field samples = backend.allocate("samples", Shape.volume(Box.of(1, 64, 1), 0));
    float[] ones = new float[15];
    Arrays.fill(ones, 1);
    Gather.Taps taps = new Gather.Taps(0, ones);
    Kernel count = GridKernel.over("count", box).add(field, new Expr.Constant(1)).build();
    Kernel gather = new Gather(field, samples, List.of(new Gather.Patch(0, taps, taps, taps)));
    backend.compile(List.of(List.of(count, gather))).run(0, 64);
    float[] values = new float[64];
    samples.read(samples.shape().box(), values);
    return values;
  }

  /** Layers that overlap, read each other's results and overwrite them, over several steps. */
  private static float[][] layered(Backend backend) {
    Box box = new Box(-3, 38, 0, 21, 0, 17);
    Random random = new Random(1);
    Field[] fields = new Field[3];
    for (int n = 0; n < fields.length; n++) {
      float[] values = new float[(int) box.points()];
      for (int i = 0; i < values.length; i++) {
        values[i] = random.nextFloat(-1, 1);
      }
      fields[n] = backend.allocate("field" + n, Shape.volume(box, 2));
      fields[n].write(box, values);
    }
    List<Kernel> kernels = new ArrayList<>();
    for (int n = 0; n < 2; n++) {
      Field to = fields[n];
      Field from = fields[1 - n];
      Field memory = fields[2];
      Expr slope = from.shifted(Axis.Y, 2).minus(from.shifted(Axis.Z, -1)).times(0.2);
      kernels.add(GridKernel.over("main", box).add(to, slope).build());
      for (Box layer :
          List.of(box.with(Axis.Z, 12, 17), box.with(Axis.Y, 0, 4), box.with(Axis.Y, 2, 9))) {
        kernels.add(
            GridKernel.over("layer", layer)
                .set(memory, memory.times(0.5).plus(slope))
                .add(to, memory.times(0.1))
                .build());
      }
      kernels.add(GridKernel.over("reset", box.with(Axis.Z, 14, 15)).set(memory, slope).build());
      kernels.add(GridKernel.over("side", box.with(Axis.X, 0, 5)).add(to, memory).build());
    }
    backend.compile(List.of(kernels)).run(0, 11);
    return Arrays.stream(fields).map(RandomProgram::contents).toArray(float[][]::new);
  }

  private static void check(long seed, Tuning tuning) {
    try (CpuBackend backend = new CpuBackend(tuning)) {
      RandomProgram.check(seed, 23, backend);
    }
  }
}
