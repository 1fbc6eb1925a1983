package org.stoneley.propagation.internal.dg.solve;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.Comparator;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Shape;
import org.stoneley.parallel.Communicator;
import org.stoneley.propagation.internal.method.Fields;

/**
 * One field of every block of every rank, in the mesh's order, so that a checkpoint suits any
 * number of ranks. x is the node, and y and z count the cells. Copies take whole planes, and are
 * collective.
 */
final class DgGlobalField implements Field {
  private static final int PLANE = 4096;

  private final String name;
  private final Shape shape;
  private final int[] cells;
  private final LocalElementLayout layout;
  private final IntFunction<Field> ofBlock;
  private final Communicator ranks;

  DgGlobalField(
      String name,
      int nodes,
      int[] cells,
      LocalElementLayout layout,
      IntFunction<Field> ofBlock,
      Communicator ranks) {
    this.name = name;
    this.cells = cells;
    this.layout = layout;
    this.ofBlock = ofBlock;
    this.ranks = ranks;
    int planes = Math.ceilDiv(cells.length, PLANE);
    shape = Shape.volume(Box.of(nodes, Math.ceilDiv(cells.length, planes), planes), 0);
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Shape shape() {
    return shape;
  }

  @Override
  public void read(Box part, float[] values) {
    Arrays.fill(values, 0, (int) part.points(), 0);
    copy(part, values, false);
    Fields.sum(values, (int) part.points(), ranks);
  }

  @Override
  public void write(Box part, float[] values) {
    ranks.broadcast(MemorySegment.ofArray(values), 0);
    copy(part, values, true);
  }

  /** By runs of rows, since each copy from a device is dear. */
  private void copy(Box part, float[] values, boolean writes) {
    Box whole = shape.box();
    if (!part.equals(whole.with(Axis.Z, part.z0(), part.z1()))) {
      throw new IllegalArgumentException(part + " is not whole planes of " + name);
    }
    int nodes = whole.x1();
    int first = part.z0() * whole.y1();
    int[] order =
        IntStream.range(first, Math.min(cells.length, part.z1() * whole.y1()))
            .filter(n -> layout.block(cells[n]) >= 0)
            .boxed()
            .sorted(Comparator.comparingLong(this::place))
            .mapToInt(n -> n)
            .toArray();
    for (int start = 0, end = 1; start < order.length; start = end++) {
      while (end < order.length && place(order[end]) == place(order[end - 1]) + 1) {
        end++;
      }
      Field field = ofBlock.apply(layout.block(cells[order[start]]));
      int row = layout.row(cells[order[start]]);
      Box rows = new Box(0, nodes, row, row + end - start, 0, 1);
      float[] run = new float[(int) rows.points()];
      if (writes) {
        for (int n = start; n < end; n++) {
          System.arraycopy(values, (order[n] - first) * nodes, run, (n - start) * nodes, nodes);
        }
        field.write(rows, run);
      } else {
        field.read(rows, run);
        for (int n = start; n < end; n++) {
          System.arraycopy(run, (n - start) * nodes, values, (order[n] - first) * nodes, nodes);
        }
      }
    }
  }

  private long place(int index) {
    return (long) layout.block(cells[index]) << 32 | layout.row(cells[index]);
  }
}
