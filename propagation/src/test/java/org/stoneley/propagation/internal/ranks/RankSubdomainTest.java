package org.stoneley.propagation.internal.ranks;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.Program;
import org.stoneley.compute.internal.interpreter.Interpreter;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Expr;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Gather;
import org.stoneley.compute.internal.kernel.GridKernel;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.compute.internal.kernel.Scatter;
import org.stoneley.compute.internal.kernel.Shape;
import org.stoneley.parallel.Ranks;

/** Random stencil programs, cut up at random, against the same program on one interpreter. */
class RankSubdomainTest {
  private static final Box GRID = Box.of(14, 19, 17);
  private static final int STEPS = 9;
  private static final int CHANNELS = 6;
  private static final int HALO = 2;

  /** Its kernels read at lopsided offsets, and some of its fields cover just a corner. */
  private record Toy(List<Field> state, Field samples, List<List<Kernel>> phases) {
    static Toy of(long seed, Backend backend, BiFunction<String, Shape, Field> memory) {
      Random random = new Random(seed);
      Box corner = new Box(0, random.nextInt(1, 14), random.nextInt(18), 19, 0, 17);
      List<Field> fields =
          Stream.of("a", "b", "c")
              .map(name -> memory.apply(name, Shape.volume(GRID, HALO)))
              .toList();
      Field local = memory.apply("corner", Shape.volume(corner, HALO));
      Field signals = backend.allocate("signals", Shape.volume(Box.of(1, STEPS, 1), 0));
      signals.write(signals.shape().box(), new float[] {1, 2, 3, -1, 5, 0.5f, 7, 8, -9});
      Field samples = backend.allocate("samples", Shape.volume(Box.of(CHANNELS, STEPS, 1), 0));
      List<Gather.Patch> patches =
          IntStream.range(0, CHANNELS)
              .mapToObj(c -> new Gather.Patch(c, taps(random), taps(random), taps(random)))
              .toList();
      List<List<Kernel>> phases = new ArrayList<>();
      for (int phase = random.nextInt(2); phase < 2; phase++) {
        List<Kernel> kernels = new ArrayList<>();
        for (int k = 0; k < 3; k++) {
          int target = random.nextInt(3);
          kernels.add(
              update(
                  GRID,
                  fields.get(target),
                  fields.get((target + random.nextInt(1, 3)) % 3),
                  random));
        }
        kernels.add(random.nextInt(3), update(corner, local, fields.get(1), random));
        kernels.add(random.nextInt(4), update(corner, fields.get(0), local, random));
        List<Scatter.Term> terms =
            Stream.generate(() ->
                    new Scatter.Term(
                        random.nextInt(14),
                        random.nextInt(19),
                        random.nextInt(17),
                        0,
                        random.nextFloat()))
                .limit(200)
                .toList();
        fields.forEach(field -> kernels.add(random.nextInt(5), new Scatter(field, signals, terms)));
        kernels.add(
            random.nextBoolean() ? kernels.size() : random.nextInt(7),
            new Gather(fields.get(random.nextInt(3)), samples, patches));
        phases.add(kernels);
      }
      return new Toy(Stream.concat(fields.stream(), Stream.of(local)).toList(), samples, phases);
    }

    private static Kernel update(Box box, Field target, Field source, Random random) {
      Expr sum = target.times(0.5);
      for (Axis axis : Axis.values()) {
        sum =
            sum.plus(
                source
                    .shifted(axis, random.nextInt(-HALO, HALO + 1))
                    .times(random.nextDouble(-0.5, 0.5)));
      }
      return GridKernel.over("update", box).set(target, sum).build();
    }

    private static Gather.Taps taps(Random random) {
      return new Gather.Taps(
          random.nextInt(-1, 11), new float[] {0.3f, random.nextFloat(), 0.7f, -0.1f});
    }

    /** Stops at two steps, one of which is in the middle of any block. */
    List<float[]> run(Backend backend, Subdomain subdomain) {
      Program program = subdomain.compile(backend, phases, state, samples, null);
      program.run(0, 3);
      program.run(3, STEPS - 3);
      return Stream.concat(state.stream(), Stream.of(samples))
          .map(subdomain::whole)
          .map(Toy::values)
          .toList();
    }

    private static float[] values(Field field) {
      float[] values = new float[(int) field.shape().box().points()];
      field.read(field.shape().box(), values);
      return values;
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3, 4, 7, 8, 12})
  void givesTheBitsOfOneRank(int size) {
    for (int trial = 0; trial < Integer.getInteger("seeds", 4); trial++) {
      long seed = 100L * trial + size;
      int stride = 1 << (trial % 4);
      try (Backend whole = new Interpreter()) {
        Toy serial = Toy.of(seed, whole, whole::allocate);
        List<float[]> expected = serial.run(whole, new Subdomain.All(whole, GRID));
        assertThat(expected.getLast()).isNotEqualTo(new float[CHANNELS * STEPS]);
        Partition partition = Partition.of(GRID, size, serial.phases.getFirst());
        Ranks.run(
            size,
            ranks -> {
              RankRegion region =
                  RankRegion.of(GRID, partition, ranks.rank(), stride, serial.phases);
              try (Backend backend = new Interpreter();
                  RankSubdomain share = new RankSubdomain(ranks, region, backend)) {
                Toy toy = Toy.of(seed, backend, share::allocate);
                List<float[]> found = toy.run(backend, share);
                if (ranks.rank() == 0) {
                  assertThat(found).as("seed %s", seed).containsExactlyElementsOf(expected);
                }
              }
            });
      }
    }
  }
}
