package org.stoneley.compute.internal.cpu;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.stoneley.compute.internal.analysis.Access;
import org.stoneley.compute.internal.cpu.code.Warmup;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Gather;

/**
 * Runs a {@link Gather} kernel, which records receivers, on the CPU by copying each row of a patch
 * aside as the sweep passes it, and summing the copy. Reading a patch whole would hold the next
 * step back by the patch's width, all over the grid.
 */
final class StagedGather implements Launch {
  /** Copies may take a value for so many of the field's, or a few pages in any case. */
  private static final int POINTS_PER_TAP = 128;

  private static final int FREE_TAPS = 8192;

  /** A patch, and where its copy lies among those of a step. */
  private record Copy(PatchRun patch, Box box, long offset) {
    long rowBytes() {
      return (long) Math.ceilDiv(box.size(Axis.X), GatherLaunch.MAX_LANES)
          * GatherLaunch.MAX_LANES
          * Float.BYTES;
    }

    long planeBytes() {
      return rowBytes() * box.size(Axis.Y);
    }

    long end() {
      return offset + planeBytes() * box.size(Axis.Z);
    }
  }

  private record Row(Copy copy, int y, int z) {}

  private final GatherLaunch sums;
  private final NativeField source;
  private final RowIndex index;
  private final Row[] rows;
  private final long stepBytes;
  private final MemorySegment copies;

  private StagedGather(Gather gather, Box points, Tuning tuning, Pages pages) {
    sums = new GatherLaunch(gather, points, tuning);
    source = (NativeField) gather.source();
    List<Row> all = new ArrayList<>();
    long bytes = 0;
    for (Gather.Patch patch : gather.patches()) {
      Copy copy = new Copy(PatchRun.joined(List.of(patch)), patch.box(), bytes);
      for (int z = copy.box.z0(); z < copy.box.z1(); z++) {
        for (int y = copy.box.y0(); y < copy.box.y1(); y++) {
          all.add(new Row(copy, y, z));
        }
      }
      bytes = copy.end();
    }
    index = new RowIndex(points, all, Row::y, Row::z);
    rows = index.sorted(all, Row::y, Row::z).toArray(Row[]::new);
    stepBytes = bytes;
    copies = pages.allocate(Tile.MOST_STEPS * bytes);
  }

  /** Whether the field is large, and the patches few. */
  static boolean suits(Gather gather, Tuning tuning) {
    long points = gather.source().shape().box().points();
    long taps = gather.patches().stream().mapToLong(patch -> patch.box().points()).sum();
    return points >= tuning.fusedPoints() && taps <= Math.max(FREE_TAPS, points / POINTS_PER_TAP);
  }

  static Stage stage(Gather gather, Tuning tuning, Pages pages) {
    Box points = gather.patches().stream().map(Gather.Patch::box).reduce(Box::hull).orElseThrow();
    Access rows = new Access(gather.source(), false, points, Box.of(1, 1, 1));
    // This binds no step. It keeps the next sweep, which reuses the copies, a patch behind.
    Access width =
        new Access(gather.samples(), false, points, Access.of(gather).getFirst().offsets());
    return new Stage(new StagedGather(gather, points, tuning, pages), points, List.of(rows, width));
  }

  @Override
  public void run(int step, int y0, int y1, int z0, int z1, int worker) {
    for (int z = z0; z < z1; z++) {
      for (int i = index.start(y0, z), end = index.start(y1, z); i < end; i++) {
        Copy copy = rows[i].copy;
        Box box = copy.box;
        int y = rows[i].y;
        long first = step % Tile.MOST_STEPS * stepBytes + copy.offset;
        MemorySegment.copy(
            source.memory(),
            source.layout().offset(box.x0(), y, z),
            copies,
            first + (y - box.y0()) * copy.rowBytes() + (z - box.z0()) * copy.planeBytes(),
            (long) box.size(Axis.X) * Float.BYTES);
        if (y == box.y1() - 1 && z == box.z1() - 1) {
          sums.record(
              step,
              copy.patch,
              copies.address() + first,
              copy.rowBytes(),
              copy.planeBytes(),
              worker);
        }
      }
    }
  }

  @Override
  public double cost(int y) {
    return sums.cost(y);
  }

  @Override
  public void enlist(Warmup warmup) {
    sums.enlist(warmup);
  }
}
