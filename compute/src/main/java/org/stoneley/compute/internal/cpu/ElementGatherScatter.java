package org.stoneley.compute.internal.cpu;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static org.stoneley.compute.internal.cpu.code.Vectors.MEMORY;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.stoneley.compute.internal.cpu.code.Vectors;
import org.stoneley.compute.internal.cpu.code.Warmup;
import org.stoneley.compute.internal.kernel.ElementKernel;
import org.stoneley.compute.internal.kernel.ElementKernel.Link;
import org.stoneley.compute.internal.kernel.GridKernel;
import org.stoneley.compute.internal.kernel.Numbering;

/**
 * Copies between the points of a mesh and the scratch of a batch of elements, for one link or for
 * three of one numbering. A batch that has no {@link Shuffles} is copied value by value, and the
 * three components of a vector then share each look-up of a point.
 */
final class ElementGatherScatter {
  private final int[] points;
  private final int nodes;
  private final int lanes;
  private final long[] fields;
  private final boolean gathers;
  private final Shuffles shuffles;

  /** For each worker, where each link's scratch starts. */
  private final long[][] scratch;

  private final MemorySegment[][] arrays;

  private ElementGatherScatter(
      List<Link> links, boolean gathers, Shuffles shuffles, ElementPhases phases, Tuning tuning) {
    this.gathers = gathers;
    this.shuffles = shuffles;
    points = links.getFirst().numbering().points();
    nodes = links.getFirst().numbering().nodes();
    lanes = tuning.lanes();
    fields =
        links.stream().mapToLong(link -> ((NativeField) link.field()).address(0, 0, 0)).toArray();
    scratch =
        IntStream.range(0, tuning.threads())
            .mapToObj(worker ->
                links.stream().mapToLong(link -> phases.address(link.scratch(), worker)).toArray())
            .toArray(long[][]::new);
    long bytes = (long) nodes * lanes * Float.BYTES;
    arrays =
        Stream.of(scratch)
            .map(starts ->
                LongStream.of(starts)
                    .mapToObj(at -> MEMORY.asSlice(at, bytes))
                    .toArray(MemorySegment[]::new))
            .toArray(MemorySegment[][]::new);
  }

  /** A kernel's gathers, or its scatters. */
  static ElementGatherScatter[] of(
      ElementKernel kernel, boolean gathers, ElementPhases phases, Tuning tuning, Pages pages) {
    List<Link> links = gathers ? kernel.gathers() : kernel.scatters();
    List<ElementGatherScatter> all = new ArrayList<>();
    for (int first = 0; first < links.size(); ) {
      List<Link> next = links.subList(first, Math.min(first + 3, links.size()));
      int count =
          next.size() == 3 && next.stream().map(Link::numbering).distinct().count() == 1 ? 3 : 1;
      var shuffles =
          new Shuffles(kernel, next.getFirst().numbering(), gathers, tuning.lanes(), pages);
      all.add(new ElementGatherScatter(next.subList(0, count), gathers, shuffles, phases, tuning));
      first += count;
    }
    return all.toArray(ElementGatherScatter[]::new);
  }

  void enlist(Warmup warmup) {
    shuffles.enlist(warmup);
  }

  void run(int batch, int worker) {
    if (shuffles.has(batch)) {
      for (int link = 0; link < fields.length; link++) {
        if (gathers && shuffles.hasGaps(batch)) {
          arrays[worker][link].fill((byte) 0);
        }
        shuffles.run(batch, fields[link], scratch[worker][link]);
      }
    } else {
      copy(batch, scratch[worker]);
    }
  }

  private void copy(int batch, long[] slots) {
    for (int lane = 0; lane < lanes; lane++) {
      int first = (batch * lanes + lane) * nodes;
      int end = first + nodes;
      long at = (long) Float.BYTES * lane;
      if (fields.length == 1 && gathers) {
        gather(first, end, fields[0], slots[0] + at);
      } else if (fields.length == 1) {
        scatter(first, end, fields[0], slots[0] + at);
      } else if (gathers) {
        gather(first, end, slots[0] + at, slots[1] + at, slots[2] + at);
      } else {
        scatter(first, end, slots[0] + at, slots[1] + at, slots[2] + at);
      }
    }
  }

  private void gather(int first, int end, long field, long slot) {
    int[] numbers = points;
    long stride = (long) Float.BYTES * lanes;
    for (int n = first; n < end; n++, slot += stride) {
      set(slot, numbers[n] == Numbering.NONE ? 0 : get(field + (long) Float.BYTES * numbers[n]));
    }
  }

  private void gather(int first, int end, long toX, long toY, long toZ) {
    int[] numbers = points;
    long stride = (long) Float.BYTES * lanes;
    long x = fields[0];
    long y = fields[1];
    long z = fields[2];
    long slot = 0;
    for (int n = first; n < end; n++, slot += stride) {
      long point = (long) Float.BYTES * numbers[n];
      if (point < 0) {
        set(toX + slot, 0);
        set(toY + slot, 0);
        set(toZ + slot, 0);
      } else {
        set(toX + slot, get(x + point));
        set(toY + slot, get(y + point));
        set(toZ + slot, get(z + point));
      }
    }
  }

  private void scatter(int first, int end, long field, long slot) {
    int[] numbers = points;
    long stride = (long) Float.BYTES * lanes;
    for (int n = first; n < end; n++, slot += stride) {
      if (numbers[n] != Numbering.NONE) {
        add(field + (long) Float.BYTES * numbers[n], slot);
      }
    }
  }

  private void scatter(int first, int end, long fromX, long fromY, long fromZ) {
    int[] numbers = points;
    long stride = (long) Float.BYTES * lanes;
    long x = fields[0];
    long y = fields[1];
    long z = fields[2];
    long slot = 0;
    for (int n = first; n < end; n++, slot += stride) {
      long point = (long) Float.BYTES * numbers[n];
      if (point >= 0) {
        add(x + point, fromX + slot);
        add(y + point, fromY + slot);
        add(z + point, fromZ + slot);
      }
    }
  }

  private static void add(long to, long from) {
    set(to, GridKernel.flush(get(to) + get(from)));
  }

  private static float get(long address) {
    return MEMORY.get(JAVA_FLOAT_UNALIGNED, address & Vectors.ADDRESS_BITS);
  }

  private static void set(long address, float value) {
    MEMORY.set(JAVA_FLOAT_UNALIGNED, address & Vectors.ADDRESS_BITS, value);
  }
}
