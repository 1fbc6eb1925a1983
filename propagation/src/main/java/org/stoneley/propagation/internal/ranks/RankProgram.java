package org.stoneley.propagation.internal.ranks;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.Program;
import org.stoneley.compute.internal.kernel.ActiveRegion;
import org.stoneley.compute.internal.kernel.Gather;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.parallel.Communicator;

/**
 * One rank's time steps, with communication hidden behind computation. It computes the edges of its
 * box, starts the halo exchange, computes the interior, and then finishes the exchange.
 */
final class RankProgram implements Program, AutoCloseable {
  private final int stride;
  private final Program edges;
  private final Program interior;

  /** What a block records once its halo has come. */
  private final Program closing;

  /** The exchange that follows each block. */
  private final List<HaloExchange> exchanges = new ArrayList<>();

  private final int[] channels;
  private final MpiProgressThread progressThread = new MpiProgressThread();
  private long waitedNanos;

  /** Collective. */
  RankProgram(
      Communicator ranks,
      RankRegion region,
      Backend backend,
      List<LocalField> state,
      List<List<Kernel>> phases,
      @Nullable ActiveRegion active) {
    stride = region.stride();
    Partition partition = region.partition();
    List<DependenceCone> cones = DependenceCone.of(phases, stride, partition, region.rank());
    List<List<Kernel>> outer = new ArrayList<>();
    List<List<Kernel>> inner = new ArrayList<>();
    List<List<Kernel>> last = new ArrayList<>();
    for (int block = 0; block < cones.size(); block++) {
      DependenceCone next = cones.get((block + 1) % cones.size());
      last.addAll(Collections.nCopies(stride, next.opening()));
      HaloExchange exchange = new HaloExchange(backend, ranks, partition, state, next.needs());
      exchanges.add(exchange);
      BoundaryInteriorSplit split =
          BoundaryInteriorSplit.of(
              cones.get(block).steps(), exchange.core(partition.realm(region.rank())));
      outer.addAll(split.edges());
      inner.addAll(split.interior());
    }
    edges = backend.compile(outer, stride, active);
    interior = backend.compile(inner, stride, active);
    closing = backend.compile(last);
    channels =
        Stream.of(outer, inner, last)
            .flatMap(List::stream)
            .flatMap(List::stream)
            .flatMap(kernel ->
                kernel instanceof Gather gather ? gather.patches().stream() : Stream.empty())
            .mapToInt(Gather.Patch::channel)
            .distinct()
            .toArray();
  }

  /** A run may stop and go on in the middle of a block, where the halo is still good. */
  @Override
  public void run(int firstStep, int steps) {
    for (int step = firstStep, end = firstStep + steps; step < end; ) {
      int first = step;
      int count = Math.min(end - first, stride - first % stride);
      step += count;
      edges.run(first, count);
      if (step % stride != 0) {
        interior.run(first, count);
        continue;
      }
      HaloExchange exchange = exchanges.get(first / stride % exchanges.size());
      waitFor(exchange::awaitSends);
      exchange.start();
      waitFor(() -> {
        long worked = progressThread.during(exchange::isDone, () -> interior.run(first, count));
        waitedNanos -= worked;
        exchange.awaitReceives();
      });
      exchange.fillHalo();
      closing.run(step - 1, 1);
    }
    waitFor(() -> exchanges.forEach(HaloExchange::awaitSends));
  }

  /** The channels of samples that this rank records. */
  int[] channels() {
    return channels;
  }

  /** The time spent on halos that had not come, or edges that had not gone. */
  double waitedSeconds() {
    return waitedNanos * 1e-9;
  }

  @Override
  public void close() {
    progressThread.close();
    exchanges.forEach(HaloExchange::close);
  }

  private void waitFor(Runnable event) {
    long start = System.nanoTime();
    event.run();
    waitedNanos += System.nanoTime() - start;
  }
}
