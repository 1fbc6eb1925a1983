package org.stoneley.parallel;

import java.io.Serializable;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Sorts rows that are spread over ranks, in memory, by sampling: sorted samples choose a span of
 * keys for each rank, a transpose of variable length takes the rows there, and each sorts its own.
 *
 * <pre>{@code
 * RaggedArray sorted =
 *     ParallelSort.sort(ranks, rows, row -> row.get(JAVA_FLOAT, 0), Comparator.naturalOrder());
 * }</pre>
 */
public final class ParallelSort {
  private static final int SAMPLES = 64;

  /** A key, and the row's first place to part equal keys. */
  private record Mark<K>(K key, long place) implements Serializable {}

  private ParallelSort() {}

  /**
   * Sorts by a serializable key. Rows with equal keys keep their order. Collective.
   *
   * @return a new array of this rank's {@link Decomposition#BLOCK} of the sorted rows
   */
  public static <K> RaggedArray sort(
      Communicator ranks,
      RaggedArray rows,
      Function<MemorySegment, K> key,
      Comparator<? super K> order) {
    long first = before(ranks, rows.rows());
    long total = ranks.reduce(rows.rows(), Reduction.SUM);
    Comparator<Mark<K>> strict =
        Comparator.<Mark<K>, K>comparing(Mark::key, order).thenComparingLong(Mark::place);
    List<Mark<K>> marks = marks(rows, key, first);
    List<Mark<K>> splitters =
        splitters(ranks, marks.stream().sorted(strict).toList(), total, strict);
    try (RaggedArray mine = rows.transpose(ranks, row -> span(splitters, marks.get(row), strict));
        RaggedArray sorted = RaggedArray.of(rows.element())) {
      marks(mine, key, 0).stream().sorted(strict).forEach(m -> sorted.add(mine.row((int) m.place)));
      long start = before(ranks, sorted.rows());
      return sorted.transpose(
          ranks, row -> Decomposition.BLOCK.owner(start + row, total, ranks.size()));
    }
  }

  private static <K> List<Mark<K>> marks(
      RaggedArray rows, Function<MemorySegment, K> key, long first) {
    return IntStream.range(0, rows.rows())
        .mapToObj(row -> new Mark<>(key.apply(rows.row(row)), first + row))
        .toList();
  }

  private static <M> List<M> splitters(
      Communicator ranks, List<M> sorted, long total, Comparator<M> order) {
    long step = Math.max(1, total / ((long) SAMPLES * ranks.size()));
    List<M> own = new ArrayList<>();
    for (long i = step / 2; i < sorted.size(); i += step) {
      own.add(sorted.get((int) i));
    }
    List<M> all = ranks.gatherObjects(own).stream().flatMap(List::stream).sorted(order).toList();
    return IntStream.range(1, all.isEmpty() ? 0 : ranks.size())
        .mapToObj(rank -> all.get((int) ((long) rank * all.size() / ranks.size())))
        .toList();
  }

  private static <M> int span(List<M> splitters, M mark, Comparator<M> order) {
    int found = Collections.binarySearch(splitters, mark, order);
    return found < 0 ? -found - 1 : found;
  }

  private static long before(Communicator ranks, long count) {
    return ranks.gatherObjects(count).stream().limit(ranks.rank()).mapToLong(n -> n).sum();
  }
}
