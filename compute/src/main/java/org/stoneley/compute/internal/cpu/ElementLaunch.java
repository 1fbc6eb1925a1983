package org.stoneley.compute.internal.cpu;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static org.stoneley.compute.internal.cpu.code.Vectors.MEMORY;

import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.IntConsumer;
import org.stoneley.compute.internal.cpu.code.Vectors;
import org.stoneley.compute.internal.cpu.code.Warmup;
import org.stoneley.compute.internal.kernel.ElementKernel;
import org.stoneley.compute.internal.kernel.ElementKernel.Link;
import org.stoneley.compute.internal.kernel.GridKernel;
import org.stoneley.compute.internal.kernel.Numbering;

/**
 * An element kernel. Threads take batches of elements, one in each lane, and wait only before they
 * add.
 */
final class ElementLaunch {
  private final ElementPhases phases;
  private final Link[] gathers;
  private final Link[] scatters;
  private final int lanes;
  private final Workers workers;
  private final int threads;

  private final int firstBatch;
  private final BatchOrder batches;

  /** The number of the latest run in which each batch has added. */
  private final AtomicIntegerArray done;

  private final IntConsumer job = this::work;
  private int runs;

  ElementLaunch(ElementKernel kernel, Tuning tuning, Pages pages, Workers workers) {
    this.workers = workers;
    phases = new ElementPhases(kernel, tuning, pages);
    gathers = kernel.gathers().toArray(Link[]::new);
    scatters = kernel.scatters().toArray(Link[]::new);
    lanes = tuning.lanes();
    firstBatch = kernel.colours().getFirst() / lanes;

    threads = Math.clamp(kernel.elements() / ElementKernel.GROUP / 2, 1, tuning.threads());
    batches = new BatchOrder(kernel, lanes, threads);
    done = new AtomicIntegerArray(batches.awaited.length);
  }

  void enlist(Warmup warmup) {
    phases.enlist(warmup);
  }

  void run() {

    runs++;
    workers.run(job, threads);
  }

  private void work(int worker) {
    try {
      for (int batch : batches.orders[worker]) {
        for (Link link : gathers) {
          gather(link, firstBatch + batch, worker);
        }
        phases.run(firstBatch + batch, worker);
        for (int before : batches.awaited[batch]) {
          for (int tries = 0; done.get(before) != runs; tries++) {
            Workers.pause(tries);
          }
        }
        for (Link link : scatters) {
          scatter(link, firstBatch + batch, worker);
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

  /** Lanes are the inner loop, so that many misses of the cache are under way at once. */
  private void gather(Link link, int batch, int worker) {
    long field = ((NativeField) link.field()).address(0, 0, 0);
    long slot = phases.address(link.scratch(), worker);
    int[] points = link.numbering().points();
    int nodes = link.numbering().nodes();
    int end = (batch + 1) * lanes * nodes;
    for (int node = 0; node < nodes; node++) {
      for (int n = batch * lanes * nodes + node; n < end; n += nodes, slot += Float.BYTES) {
        set(slot, points[n] == Numbering.NONE ? 0 : get(field + (long) Float.BYTES * points[n]));
      }
    }
  }

  private void scatter(Link link, int batch, int worker) {
    long field = ((NativeField) link.field()).address(0, 0, 0);
    long slot = phases.address(link.scratch(), worker);
    int[] points = link.numbering().points();
    int nodes = link.numbering().nodes();
    int end = (batch + 1) * lanes * nodes;
    for (int node = 0; node < nodes; node++) {
      for (int n = batch * lanes * nodes + node; n < end; n += nodes, slot += Float.BYTES) {
        if (points[n] != Numbering.NONE) {
          long address = field + (long) Float.BYTES * points[n];
          set(address, GridKernel.flush(get(address) + get(slot)));
        }
      }
    }
  }

  private static float get(long address) {
    return MEMORY.get(JAVA_FLOAT_UNALIGNED, address & Vectors.ADDRESS_BITS);
  }

  private static void set(long address, float value) {
    MEMORY.set(JAVA_FLOAT_UNALIGNED, address & Vectors.ADDRESS_BITS, value);
  }
}
