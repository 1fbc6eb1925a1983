package org.stoneley.compute.internal.cpu;

import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import org.stoneley.compute.internal.cpu.code.Warmup;
import org.stoneley.compute.internal.kernel.ElementKernel;

/**
 * Runs an element kernel on the CPU. Threads take batches of elements, one element in each SIMD
 * lane, and wait for each other only before they add to the mesh's points.
 */
final class ElementLaunch {
  private final ElementPhases phases;
  private final ElementGatherScatter[] gathers;
  private final ElementGatherScatter[] scatters;
  private final Workers workers;
  private final int threads;

  private final int firstBatch;
  private final BatchOrder batches;

  /** The number of the latest run in which each batch has added. */
  private final AtomicIntegerArray done;

  private final IntConsumer job = this::work;
  private int runs;

  /** Several programs may share a launch, and only the first need warm it. */
  private boolean enlisted;

  ElementLaunch(ElementKernel kernel, Tuning tuning, Pages pages, Workers workers) {
    this.workers = workers;
    phases = new ElementPhases(kernel, tuning, pages);
    gathers = ElementGatherScatter.of(kernel, true, phases, tuning, pages);
    scatters = ElementGatherScatter.of(kernel, false, phases, tuning, pages);
    int lanes = tuning.lanes();
    firstBatch = kernel.colours().getFirst() / lanes;

    threads = Math.clamp(kernel.elements() / ElementKernel.GROUP / 2, 1, tuning.threads());
    batches = new BatchOrder(kernel, lanes, threads);
    done = new AtomicIntegerArray(batches.awaited.length);
  }

  void enlist(Warmup warmup) {
    if (enlisted) {
      return;
    }
    enlisted = true;
    phases.enlist(warmup);
    Stream.of(gathers, scatters).flatMap(Stream::of).forEach(links -> links.enlist(warmup));
  }

  void run() {

    runs++;
    workers.run(job, threads);
  }

  private void work(int worker) {
    try {
      for (int batch : batches.orders[worker]) {
        for (ElementGatherScatter links : gathers) {
          links.run(firstBatch + batch, worker);
        }
        phases.run(firstBatch + batch, worker);
        for (int before : batches.awaited[batch]) {
          for (int tries = 0; done.get(before) != runs; tries++) {
            Workers.pause(tries);
          }
        }
        for (ElementGatherScatter links : scatters) {
          links.run(firstBatch + batch, worker);
        }
        done.set(batch, runs);
      }
    } finally {
      // After a failure, the others would wait forever.
      for (int batch : batches.orders[worker]) {
        done.set(batch, runs);
      }
    }
  }
}
