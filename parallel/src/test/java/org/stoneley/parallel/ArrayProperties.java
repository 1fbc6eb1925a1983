package org.stoneley.parallel;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.ToLongBiFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Each operation is held to a formula for every element, which is its plain serial version. */
final class ArrayProperties {
  private static final List<Element> NUMBERS =
      List.of(Element.FLOAT, Element.COMPLEX, Element.DOUBLE, Element.INT.times(3), Element.LONG);
  private static final List<Element> OTHERS =
      List.of(
          Element.BYTE,
          Element.SHORT.times(2),
          Element.FLOAT.times(70),
          Element.OBJECT,
          Element.OBJECT.times(2));

  private ArrayProperties() {}

  static void transposes(Communicator ranks, Random random) {
    for (Transpose order : Transpose.values()) {
      int[] old = order.name().chars().skip(1).map(digit -> digit - '1').toArray();
      Element element = pick(random.nextBoolean() ? NUMBERS : OTHERS, random);
      try (DistributedArray array = filled(ranks, element, old.length, random)) {
        long[] lengths = array.lengths();
        List<String> names = array.names();
        // Small scratches take the paths of arrays that dwarf the real one.
        array.limitScratch(8L << random.nextInt(16));
        array.transpose(order);
        assertThat(array.lengths())
            .containsExactly(Arrays.stream(old).mapToLong(a -> lengths[a]).toArray());
        assertThat(array.names()).isEqualTo(Arrays.stream(old).mapToObj(names::get).toList());
        ToLongBiFunction<long[], Integer> expected =
            (index, value) -> {
              long[] before = new long[old.length];
              IntStream.range(0, old.length).forEach(axis -> before[old[axis]] = index[axis]);
              return code(before, value);
            };
        check(array, expected);
        try (MultiArray whole = array.gather()) {
          whole.forEach(index -> check(whole, index, index, expected));
        }
      }
    }
  }

  /** A running sum along each axis, weighted by the axis's number. */
  static void transformTranspose(Communicator ranks, Random random) {
    try (DistributedArray array = filled(ranks, Element.LONG, random.nextInt(2, 5), random);
        MultiArray serial = array.gather()) {
      Patterns.transformTranspose(
          array,
          (line, axis) -> {
            for (long i = 1; i < line.count(); i++) {
              line.setLong(line.getLong(i) + (axis + 2) * line.getLong(i - 1), i);
            }
          });
      for (int each = 0; each <= array.last(); each++) {
        int axis = each;
        serial.forEach(index -> {
          long[] previous = index.clone();
          if (previous[axis]-- > 0) {
            serial.setLong(serial.getLong(index) + (axis + 2) * serial.getLong(previous), index);
          }
        });
      }
      assertThat(array.names()).isEqualTo(serial.names());
      check(array, (index, _) -> serial.getLong(index));
    }
  }

  static void transposeReduce(Communicator ranks, Random random) {
    Reduction how = pick(List.of(Reduction.values()), random);
    try (DistributedArray array =
            filled(ranks, pick(NUMBERS, random), random.nextInt(2, 5), random);
        DistributedArray reduced = Patterns.transposeReduce(array, how)) {
      assertThat(reduced.lengths()).containsExactly(Arrays.copyOf(array.lengths(), array.last()));
      check(
          reduced,
          (index, value) -> {
            var all =
                LongStream.range(0, array.length(array.last()))
                    .map(k ->
                        code(
                            LongStream.concat(Arrays.stream(index), LongStream.of(k)).toArray(),
                            value))
                    .summaryStatistics();
            return how == Reduction.SUM
                ? all.getSum()
                : how == Reduction.MIN ? all.getMin() : all.getMax();
          });
    }
  }

  static void transposeOverlap(Communicator ranks, Random random) {
    int overlap = random.nextInt(6);
    Element element = pick(random.nextBoolean() ? NUMBERS : OTHERS, random);
    try (DistributedArray array = filled(ranks, element, random.nextInt(2, 5), random);
        MultiArray wide = Patterns.transposeOverlap(array, overlap)) {
      int last = array.last();
      long length = array.length(last - 1);
      Range own = Decomposition.BLOCK.range(length, ranks.rank(), ranks.size());
      assertThat(wide.length(last - 1)).isEqualTo(array.length(last));
      assertThat(wide.length(last)).isEqualTo(own.count() == 0 ? 0 : own.count() + 2L * overlap);
      wide.forEach(index -> {
        long[] before = index.clone();
        before[last] = index[last - 1];
        before[last - 1] = own.get(0) - overlap + index[last];
        boolean inside = before[last - 1] >= 0 && before[last - 1] < length;
        check(wide, before, index, (at, value) -> inside ? code(at, value) : 0);
      });
    }
  }

  private static DistributedArray filled(
      Communicator ranks, Element element, int axes, Random random) {
    int longest = element.values() > 3 ? 7 : new int[] {0, 0, 90, 24, 9}[axes];
    long[] lengths = random.longs(axes, 1, longest).toArray();
    // Often one axis is shorter than the ranks, and one long enough for tiles in registers.
    lengths[random.nextInt(axes)] = random.nextInt(1, 4) + 32L * random.nextInt(2);
    DistributedArray array =
        DistributedArray.of(ranks, element, pick(List.of(Decomposition.values()), random), lengths);
    for (int each = 0; each < element.values(); each++) {
      int value = each;
      MultiArray part = array.local().component(value);
      array.forEach((global, local) -> {
        if (part.element().equals(Element.OBJECT)) {
          part.setObject(code(global, value), local);
        } else {
          part.setLong(code(global, value), local);
        }
      });
    }
    return array;
  }

  private static void check(DistributedArray array, ToLongBiFunction<long[], Integer> expected) {
    MultiArray part = array.local();
    long[] seen = {0};
    array.forEach((global, local) -> {
      check(part, global, local, expected);
      seen[0]++;
    });
    assertThat(array.communicator().reduce(seen[0], Reduction.SUM))
        .isEqualTo(Arrays.stream(array.lengths()).reduce(1, Math::multiplyExact));
  }

  private static void check(
      MultiArray array, long[] global, long[] local, ToLongBiFunction<long[], Integer> expected) {
    for (int value = 0; value < array.element().values(); value++) {
      MultiArray part = array.component(value);
      long wanted = expected.applyAsLong(global, value);
      long found =
          !part.element().equals(Element.OBJECT)
              ? part.getLong(local)
              : part.getObject(local) instanceof Long number ? number : 0;
      if (found != (part.element().equals(Element.BYTE) ? (byte) wanted : wanted)) {
        throw new AssertionError(
            "%s has %s, not %s, at %s".formatted(array, found, wanted, Arrays.toString(global)));
      }
    }
  }

  /** A number that fits a short and changes with every part of its place. */
  private static long code(long[] index, int value) {
    return (short) (((Arrays.hashCode(index) * 131 + value) * 0x9E3779B9) >> 13);
  }

  private static <T> T pick(List<T> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }
}
