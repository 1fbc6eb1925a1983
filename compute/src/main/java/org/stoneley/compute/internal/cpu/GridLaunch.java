package org.stoneley.compute.internal.cpu;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.stoneley.compute.internal.cpu.LoopBuilder.Bound;
import org.stoneley.compute.internal.cpu.LoopBuilder.Operand;
import org.stoneley.compute.internal.cpu.code.Loop;
import org.stoneley.compute.internal.cpu.code.Warmup;
import org.stoneley.compute.internal.kernel.ActiveRegion;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Expr;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Shape;

/**
 * Runs grid kernels on the CPU, as a series of generated vector loops. Rows are widened to whole
 * vectors, and a mask then keeps the values outside the box. So there is no scalar tail to round
 * differently.
 */
final class GridLaunch implements Launch {
  /** Rows that one loop does before the next takes over, few enough to stay in the cache. */
  private static final int ROWS_PER_TURN = 8;

  private final Bound[] loops;

  /**
   * Several planes at once, where one loop can hold them. It fetches their shared neighbours once.
   */
  private final @Nullable Bound deep;

  private final double rowCost;

  /** The ends of the widened rows. */
  private final int x0;

  private final int x1;

  private final boolean scratch;

  /** In 2D a plane is one row, so a loop takes its rows along z, and one call does many. */
  private final boolean planar;

  /** Several programs may share a launch, and only the first need warm it. */
  private boolean enlisted;

  /** Only a large kernel repays compiling a second loop. */
  GridLaunch(Fusion rows, boolean large, Tuning tuning, Pages pages) {
    Box box = rows.box();
    int lanes = tuning.lanes();
    x0 = Math.floorDiv(box.x0(), lanes) * lanes;
    x1 = Math.ceilDiv(box.x1(), lanes) * lanes;
    scratch = rows.kernels().getFirst().makesScratch();
    planar =
        box.size(Axis.Y) == 1
            && rows.kernels().stream()
                .flatMap(kernel -> kernel.assignments().stream())
                .noneMatch(set -> set.target().shape().varies().contains(Axis.Y));
    Field mask = x0 == box.x0() && x1 == box.x1() ? null : mask(box, pages);
    Function<List<Dataflow.Node>, List<Bound>> lower =
        order ->
            LoopBuilder.loops(
                order,
                place -> locate((Expr.Neighbour) place, box.y0()),
                (long) (x1 - x0) * Float.BYTES,
                ROWS_PER_TURN,
                tuning,
                pages);
    loops = lower.apply(Dataflow.of(rows.kernels(), mask, 1)).toArray(Bound[]::new);
    List<Dataflow.Node> both =
        large && !planar && loops.length == 1 && box.size(Axis.Z) >= Tile.PLANES
            ? Dataflow.of(rows.kernels(), mask, Tile.PLANES)
            : List.of();
    deep =
        LoopFission.of(both, tuning.loopSize()).size() == 1 ? lower.apply(both).getFirst() : null;
    double instructions = Arrays.stream(loops).mapToInt(bound -> bound.loop().ops().size()).sum();
    rowCost = instructions * box.size(Axis.Z) * (x1 - x0) / lanes;
  }

  @Override
  public void run(int step, int y0, int y1, int z0, int z1, int worker) {
    run(0, 0, y0, y1, z0, z1, worker);
  }

  @Override
  public void runActive(long row, int step, int y0, int y1, int z0, int z1, int worker) {
    for (int top = z0, bottom; top < z1; top = bottom) {
      bottom = Math.min(z1, (top / ActiveRegion.PLANES + 1) * ActiveRegion.PLANES);
      long active = ActiveBounds.rectangle(row, top, scratch);
      int from = Math.max(x0, ActiveBounds.x0(active));
      int to = Math.min(x1, ActiveBounds.x1(active));
      int first = Math.max(y0, ActiveBounds.y0(active));
      int last = Math.min(y1, ActiveBounds.y1(active));
      if (from < to && first < last) {
        run((from - x0) * Float.BYTES, (x1 - to) * Float.BYTES, first, last, top, bottom, worker);
      }
    }
  }

  /** Leaves out some bytes at the start and at the end of each row. */
  private void run(int skip, int trim, int y0, int y1, int z0, int z1, int worker) {
    if (planar) {
      runRows(skip, trim, z0, z1, 0, worker);
      return;
    }
    int z = z0;
    for (; deep != null && z + Tile.PLANES <= z1; z += Tile.PLANES) {
      deep.code().run(deep.arguments(), y0, y1 - y0, z, worker, skip, trim);
    }
    for (; z < z1; z++) {
      runRows(skip, trim, y0, y1, z, worker);
    }
  }

  private void runRows(int skip, int trim, int first, int end, int z, int worker) {
    int turn = loops.length == 1 ? end - first : ROWS_PER_TURN;
    for (int row = first; row < end; row += turn) {
      for (Bound loop : loops) {
        loop.code().run(loop.arguments(), row, Math.min(turn, end - row), z, worker, skip, trim);
      }
    }
  }

  @Override
  public double cost(int y) {
    return rowCost;
  }

  @Override
  public void enlist(Warmup warmup) {
    if (enlisted) {
      return;
    }
    enlisted = true;
    for (Bound bound : loops) {
      warmup.add(bound.loop(), bound.code());
    }
    if (deep != null) {
      warmup.add(deep.loop(), deep.code());
    }
  }

  private static Field mask(Box box, Pages pages) {
    Field mask = NativeField.allocate("mask", Shape.profile(box, Axis.X), pages);
    float[] ones = new float[box.size(Axis.X)];
    Arrays.fill(ones, 1);
    mask.write(mask.shape().box(), ones);
    return mask;
  }

  private Operand locate(Expr.Neighbour place, int y0) {
    NativeField field = (NativeField) place.field();
    FieldLayout layout = field.layout();
    long rowStride = planar ? layout.zStride() : layout.yStride();
    Loop.Motion motion =
        layout.xStride() != 0
            ? Loop.Motion.POINT
            : rowStride != 0 ? Loop.Motion.ROW : Loop.Motion.PLANE;
    return new Operand(
        field,
        field.address(x0 + place.dx(), (planar ? y0 : 0) + place.dy(), place.dz()),
        new LoopBuilder.Walk(motion, rowStride, planar ? 0 : layout.zStride()));
  }
}
