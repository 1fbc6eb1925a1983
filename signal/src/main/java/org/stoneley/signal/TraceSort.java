package org.stoneley.signal;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.stoneley.compute.internal.HostMemory;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.dataset.TraceSource;
import org.stoneley.parallel.Communicator;
import org.stoneley.parallel.Reduction;
import org.stoneley.parallel.internal.transport.Launcher;
import org.stoneley.signal.internal.sets.Key;
import org.stoneley.signal.internal.sets.Losses;
import org.stoneley.signal.internal.sets.Sorter;
import org.stoneley.signal.internal.sets.TraceSources;

/**
 * Sorts a data set's traces by their headers, over ranks, and on disk when they do not fit in
 * memory. Traces with equal keys keep their order, and the result does not depend on the ranks or
 * the memory. Each setting returns a changed copy.
 *
 * <pre>{@code
 * TraceSort sort = TraceSort.by(List.of("crossline", "inline")).memory(1L << 30);
 * Ranks.run(4, ranks -> sort.run(ranks, Path.of("f3.js"), Destination.of(out)));
 * }</pre>
 */
public final class TraceSort {
  private static final long LEAST_MEMORY = 1 << 10;
  private static final long USUAL_MEMORY = 2L << 30;

  private final List<String> keys;
  private final long memory;
  private final @Nullable Path scratch;

  private TraceSort(List<String> keys, long memory, @Nullable Path scratch) {
    this.keys = List.copyOf(keys);
    this.memory = memory;
    this.scratch = scratch;
  }

  /**
   * Takes up to 8 keys, the slowest first. Each is a header's label, {@code inline} or {@code
   * crossline}, a name from Seismic Unix, or a first byte in SEG-Y. A leading minus reverses it.
   */
  public static TraceSort by(List<String> keys) {
    return new TraceSort(keys, 0, null);
  }

  /**
   * The memory for traces on each rank. Default: its share of a third of what is free, to 2 GiB.
   */
  public TraceSort memory(long bytes) {
    if (bytes < LEAST_MEMORY) {
      throw new BadInputException(
          "A sort needs at least 1 KiB of memory, not " + bytes + " bytes.");
    }
    return new TraceSort(keys, bytes, scratch);
  }

  /**
   * A folder for what does not fit in memory, which ranks need not share. Default: the result's.
   */
  public TraceSort scratch(Path folder) {
    return new TraceSort(keys, memory, folder);
  }

  /**
   * Collective. A later key that is the same in all traces gets a warning.
   *
   * @throws BadInputException if the first key is the same in all of several traces
   */
  public void run(Communicator ranks, Path input, Destination to) {
    try (TraceSource source = TraceSources.open(input)) {
      List<Key> parsed = Key.parse(source, keys);
      to.target.check(source.paths());
      long free = HostMemory.availableBytes() / Launcher.sharingHost(ranks.size());
      // Ranks must agree, because they send in rounds whose size follows from this.
      long bytes =
          ranks.reduce(memory > 0 ? memory : Math.min(USUAL_MEMORY, free / 3), Reduction.MIN);
      Path folder =
          scratch != null ? scratch : to.target.path().toAbsolutePath().resolveSibling("");
      new Sorter(ranks, source, parsed).run(to.target, bytes, folder);
      Losses.report(ranks, source, to.target);
    }
  }
}
