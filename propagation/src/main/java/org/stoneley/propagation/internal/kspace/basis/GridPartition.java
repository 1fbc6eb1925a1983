package org.stoneley.propagation.internal.kspace.basis;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.fft.Fft;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Shape;
import org.stoneley.compute.internal.kernel.Spectral;
import org.stoneley.formats.BadInputException;
import org.stoneley.parallel.Decomposition;
import org.stoneley.parallel.Range;

/**
 * How a periodic grid is cut among ranks, which are numbered with x fastest.
 *
 * @param counts the parts along x, y and z
 * @param overlap the points that a local basis takes from each neighbour, or 0 for global
 *     transforms
 */
public record GridPartition(Box grid, List<Integer> counts, int overlap) {
  public static final List<Axis> AXES = List.of(Axis.values());

  /** Slabs along z, whose transforms are global. */
  public static GridPartition global(Box grid, int ranks) {
    return new GridPartition(grid, List.of(1, 1, ranks), 0);
  }

  /** Local bases, cut as given or, if the list is empty, with the fewest points to transform. */
  public static GridPartition local(Box grid, int ranks, int overlap, List<Integer> counts) {
    if (!counts.isEmpty()
        && counts.stream().mapToLong(n -> n).reduce(1, (a, b) -> a * b) != ranks) {
      throw new BadInputException(
          "The subdomains %s do not make %s %s. Their product must be the number of ranks."
              .formatted(counts, ranks, ranks == 1 ? "rank" : "ranks"));
    }
    List<GridPartition> cuts = new ArrayList<>();
    for (int x = 1; x <= ranks; x++) {
      for (int y = 1; x * y <= ranks; y++) {
        if (ranks % (x * y) == 0) {
          cuts.add(new GridPartition(grid, List.of(x, y, ranks / (x * y)), overlap));
        }
      }
    }
    return cuts.stream()
        .filter(cut -> counts.isEmpty() || cut.counts.equals(counts))
        .filter(cut ->
            AXES.stream().allMatch(a -> grid.size(a) >= Math.max(cut.count(a), cut.overlap(a))))
        .min(Comparator.comparingLong(cut -> cut.frame(0).points()))
        .orElseThrow(() ->
            new BadInputException(
                "A grid of %s x %s x %s points is too small for %s subdomains that overlap by %s. Use fewer ranks, a smaller overlap or the global decomposition."
                    .formatted(
                        grid.x1(),
                        grid.y1(),
                        grid.z1(),
                        counts.isEmpty() ? ranks : counts,
                        overlap)));
  }

  /** The number of an axis, from 0. */
  public static int index(Axis axis) {
    return AXES.indexOf(axis);
  }

  public int ranks() {
    return counts.get(0) * counts.get(1) * counts.get(2);
  }

  public boolean isLocal() {
    return overlap > 0 && ranks() > 1;
  }

  int count(Axis axis) {
    return counts.get(index(axis));
  }

  int overlap(Axis axis) {
    return count(axis) > 1 ? overlap : 0;
  }

  private int stride(Axis axis) {
    return counts.subList(0, index(axis)).stream().reduce(1, Math::multiplyExact);
  }

  private int place(int rank, Axis axis) {
    return rank / stride(axis) % count(axis);
  }

  /** A rank's core and its overlaps, which may reach round the period. */
  Box extended(int rank) {
    Box box = core(rank);
    for (Axis axis : AXES) {
      box = box.with(axis, box.low(axis) - overlap(axis), box.high(axis) + overlap(axis));
    }
    return box;
  }

  /** The points that a rank updates. A slab may have none. */
  public Box core(int rank) {
    if (!isLocal()) {
      return block(grid, Axis.Z, 1, rank);
    }
    Box core = grid;
    for (Axis axis : AXES) {
      long size = grid.size(axis);
      int place = place(rank, axis);
      core =
          core.with(
              axis, (int) (size * place / count(axis)), (int) (size * (place + 1) / count(axis)));
    }
    return core;
  }

  /** The rows of the spectrum that a rank filters between the global transposes. */
  Box slabs(int rank) {
    return block(Spectral.spectrum(grid), Axis.Y, 2, rank);
  }

  private Box block(Box box, Axis axis, int unit, int rank) {
    Range range = Decomposition.BLOCK.range(box.size(axis) / unit, rank, ranks());
    int first = range.count() == 0 ? 0 : (int) range.get(0);
    return box.with(axis, unit * first, unit * (first + (int) range.count()));
  }

  /**
   * One period of a rank's transforms. Its fields count their indices from this box's low corner. A
   * local basis has the core, the overlaps, and zeros up to a length that transforms fast.
   */
  Box frame(int rank) {
    Box frame = grid;
    for (Axis axis : AXES) {
      if (overlap(axis) > 0) {
        int low = core(rank).low(axis) - overlap;
        int length = Fft.fastLength(Math.ceilDiv(grid.size(axis), count(axis)) + 2 * overlap);
        frame = frame.with(axis, low, low + length);
      }
    }
    return frame;
  }

  /** A box of the grid in the indices of a rank's fields. */
  Box toLocal(Box box, int rank) {
    Box frame = frame(rank);
    return moved(box, -frame.x0(), -frame.y0(), -frame.z0());
  }

  static Box moved(Box box, int x, int y, int z) {
    return new Box(
        box.x0() + x, box.x1() + x, box.y0() + y, box.y1() + y, box.z0() + z, box.z1() + z);
  }

  /** The real points that a rank transforms along y, in its own indices. */
  Box transformed(int rank) {
    return toLocal(isLocal() ? frame(rank) : core(rank), rank);
  }

  /** The memory of so many work fields on a rank, with all that the transforms need beside them. */
  public long bytes(Backend backend, int rank, int fields) {
    long work = backend.bytes(Shape.volume(Spectral.spectrum(transformed(rank)), 0));
    long messages = 2L * Float.BYTES * (extended(rank).points() - core(rank).points());
    return isLocal() || ranks() == 1 ? fields * (work + messages) : (2L * fields + 1) * work;
  }

  /** The bytes that all ranks send to others, to transform so many fields forward and back. */
  public long bytesSent(int forward, int back) {
    long floats = 0;
    for (int rank = 0; rank < ranks(); rank++) {
      if (isLocal()) {
        floats += forward * (extended(rank).points() - core(rank).points());
      } else {
        // The transposes trade equal tiles, padded where the ranks do not divide an axis.
        long tile = slabs(0).with(Axis.Z, 0, core(0).z1()).points();
        floats += (forward + back) * tile * (ranks() - 1);
      }
    }
    return floats * Float.BYTES;
  }
}
