package org.stoneley.parallel;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.MemorySegment;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

final class RowProperties {
  private RowProperties() {}

  static void sort(Communicator ranks, Random random) {
    List<List<int[]>> all = rows(ranks, random);
    List<int[]> serial =
        all.stream().flatMap(List::stream).sorted(Comparator.comparingInt(row -> -row[0])).toList();
    Range block = Decomposition.BLOCK.range(serial.size(), ranks.rank(), ranks.size());
    try (RaggedArray own = ragged(all.get(ranks.rank()));
        RaggedArray sorted =
            ParallelSort.sort(ranks, own, row -> row.get(JAVA_INT, 0), Comparator.reverseOrder())) {
      assertThat(plain(sorted))
          .isDeepEqualTo(
              IntStream.range(0, (int) block.count())
                  .mapToObj(i -> serial.get((int) block.get(i)))
                  .toArray(int[][]::new));
    }
  }

  static void transpose(Communicator ranks, Random random) {
    List<List<int[]>> all = rows(ranks, random);
    try (RaggedArray own = ragged(all.get(ranks.rank()))) {
      own.add(MemorySegment.NULL);
      try (RaggedArray moved = own.transpose(ranks, row -> (int) own.length(row) % ranks.size())) {
        assertThat(plain(moved))
            .isDeepEqualTo(
                all.stream()
                    .flatMap(rows -> Stream.concat(rows.stream(), Stream.of(new int[0])))
                    .filter(row -> row.length % ranks.size() == ranks.rank())
                    .toArray(int[][]::new));
      }
    }
  }

  /** Each rank's rows. Some ranks have none, and keys may be all equal or all distinct. */
  private static List<List<int[]>> rows(Communicator ranks, Random random) {
    int keys = 1 << random.nextInt(12);
    return Stream.generate(() ->
            Stream.generate(() ->
                    IntStream.concat(
                            IntStream.of(random.nextInt(keys)), random.ints(random.nextInt(9)))
                        .toArray())
                .limit(random.nextInt(1 << random.nextInt(10)))
                .toList())
        .limit(ranks.size())
        .toList();
  }

  private static RaggedArray ragged(List<int[]> rows) {
    RaggedArray array = RaggedArray.of(Element.INT);
    rows.forEach(row -> array.add(MemorySegment.ofArray(row)));
    return array;
  }

  private static int[][] plain(RaggedArray array) {
    return IntStream.range(0, array.rows())
        .mapToObj(row -> array.row(row).toArray(JAVA_INT))
        .toArray(int[][]::new);
  }
}
