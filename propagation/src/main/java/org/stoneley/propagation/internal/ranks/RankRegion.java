package org.stoneley.propagation.internal.ranks;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.stoneley.compute.internal.analysis.Access;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Gather;
import org.stoneley.compute.internal.kernel.GridKernel;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.compute.internal.kernel.Shape;

/**
 * One rank's box of a partitioned grid, with its halo and how often that is exchanged. It is known
 * before any field is allocated.
 *
 * @param stride the steps between exchanges
 * @param window the indices that this rank's fields hold: its own box and its halo
 */
public record RankRegion(Partition partition, int rank, int stride, Box window) {
  /** A longer block saves less traffic than its halo adds work. */
  private static final int LONGEST = 4;

  /**
   * A block gains only while the planes of its steps stay in the cache: its steps times its fields.
   */
  private static final int FIELD_STEPS = 40;

  /** The most that a rank should compute beyond its own box, on average, as a fraction of it. */
  private static final double SPARE_WORK = 0.12;

  /** Takes a method's phases on fields that hold nothing. Sources may be left out. */
  public static RankRegion of(Box grid, int rank, int ranks, List<List<Kernel>> phases) {
    Partition partition = Partition.of(grid, ranks, phases.getFirst());
    int reach = reach(phases.getFirst());
    long fields =
        phases.getFirst().stream()
            .flatMap(kernel -> Access.of(kernel).stream())
            .map(Access::field)
            .filter(field -> field.shape().box().equals(grid))
            .distinct()
            .count();
    int stride = LONGEST;
    while (stride > 1
        && (stride * fields > FIELD_STEPS || partition.halo(reach * stride / 2) > SPARE_WORK)) {
      stride /= 2;
    }
    return of(grid, partition, rank, stride, phases);
  }

  static RankRegion of(
      Box grid, Partition partition, int rank, int stride, List<List<Kernel>> phases) {
    Box window = partition.box(rank);
    for (DependenceCone cone : DependenceCone.of(phases, stride, partition, rank)) {
      window = cone.needs().values().stream().reduce(window, Box::hull);
    }
    // One more, for the coefficients that a source reads beside its points.
    return new RankRegion(partition, rank, stride, window.grown(1).overlap(grid));
  }

  /** This region, with a window that also serves gathers of some reach from anywhere in its box. */
  public RankRegion forAnyReceiver(
      Box grid, List<List<Kernel>> phases, List<Field> fields, int reach) {
    Box own = own();
    IntFunction<Gather.Taps> around = at -> new Gather.Taps(at - reach, new float[2 * reach + 1]);
    List<Gather.Patch> corners =
        List.of(
            new Gather.Patch(
                0, around.apply(own.x0()), around.apply(own.y0()), around.apply(own.z0())),
            new Gather.Patch(
                0,
                around.apply(own.x1() - 1),
                around.apply(own.y1() - 1),
                around.apply(own.z1() - 1)));
    List<Gather> gathers = fields.stream().map(field -> new Gather(field, field, corners)).toList();
    return of(
        grid,
        partition,
        rank,
        stride,
        phases.stream()
            .map(step -> Stream.<Kernel>concat(step.stream(), gathers.stream()).toList())
            .toList());
  }

  /** The part of a field's shape that this rank holds. It holds one point of a field far away. */
  public Shape held(Shape whole) {
    Box box = whole.box();
    for (Axis axis : whole.varies()) {
      int low = Math.max(box.low(axis), window.low(axis));
      int high = Math.min(box.high(axis), window.high(axis));
      box =
          low < high ? box.with(axis, low, high) : box.with(axis, box.low(axis), box.low(axis) + 1);
    }
    return new Shape(box, whole.halo(), whole.varies());
  }

  Box own() {
    return partition.box(rank);
  }

  /**
   * How far along y, or in 2D along x, the grid kernels of one step carry a value, in the middle of
   * the grid.
   */
  private static int reach(List<Kernel> step) {
    List<Kernel> kernels = step.stream().filter(GridKernel.class::isInstance).toList();
    Box all =
        kernels.stream().map(kernel -> ((GridKernel) kernel).box()).reduce(Box::hull).orElseThrow();
    Axis along = all.size(Axis.Y) > 1 ? Axis.Y : Axis.X;
    Partition halves =
        new Partition(
            Stream.of(Axis.values())
                .map(axis ->
                    axis == along
                        ? List.of(
                            all.low(axis), (all.low(axis) + all.high(axis)) / 2, all.high(axis))
                        : List.of(all.low(axis), all.high(axis)))
                .toList());
    return DependenceCone.of(List.of(kernels), 1, halves, 0).getFirst().needs().values().stream()
            .mapToInt(needed -> needed.high(along))
            .max()
            .orElseThrow()
        - halves.box(0).high(along);
  }
}
