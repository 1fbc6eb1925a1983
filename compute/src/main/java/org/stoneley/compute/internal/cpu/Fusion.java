package org.stoneley.compute.internal.cpu;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.stoneley.compute.internal.analysis.Access;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.GridKernel;

/**
 * Loop fusion on the CPU: a grid kernel, joined with those after it that add to whole rows of its
 * box, as absorbing layers do. Done together at each point, they share their loads and derivatives,
 * and give the same bits. Cutting the rows too would cost more than it saves, since it starves the
 * prefetcher.
 */
record Fusion(List<GridKernel> kernels) {
  /** Each set of kernels that meet needs its own code, so their number is limited. */
  private static final int MOST_KERNELS = 8;

  /** A kernel with as many of those that follow it as can join it. */
  static Fusion of(GridKernel first, List<GridKernel> following) {
    List<GridKernel> kernels = new ArrayList<>(List.of(first));
    for (GridKernel grid : following) {
      if (kernels.size() == MOST_KERNELS
          || grid.makesScratch() != first.makesScratch()
          || !first.box().contains(grid.box())
          || grid.box().size(Axis.X) < first.box().size(Axis.X)) {
        break;
      }
      kernels.add(grid);
      if (!hasIndependentPoints(kernels)) {
        kernels.removeLast();
        break;
      }
    }
    return new Fusion(kernels);
  }

  /** The first kernel's box, which holds the others'. */
  Box box() {
    return kernels.getFirst().box();
  }

  /** Cuts this along an axis wherever a kernel starts or ends. Each piece has only those in it. */
  List<Fusion> cut(Axis axis) {
    int[] cuts =
        kernels.stream()
            .flatMapToInt(kernel -> IntStream.of(kernel.box().low(axis), kernel.box().high(axis)))
            .distinct()
            .sorted()
            .toArray();
    return IntStream.range(1, cuts.length)
        .mapToObj(n -> piece(axis, cuts[n - 1], cuts[n]))
        .toList();
  }

  private Fusion piece(Axis axis, int low, int high) {
    return new Fusion(
        kernels.stream()
            .filter(kernel -> kernel.box().low(axis) <= low && high <= kernel.box().high(axis))
            .map(kernel ->
                new GridKernel(
                    kernel.name(), kernel.box().with(axis, low, high), kernel.assignments()))
            .toList());
  }

  private static boolean hasIndependentPoints(List<GridKernel> kernels) {
    List<Access> accesses = kernels.stream().flatMap(kernel -> Access.of(kernel).stream()).toList();
    Set<Field> written =
        accesses.stream().filter(Access::writes).map(Access::field).collect(Collectors.toSet());
    return accesses.stream()
        .filter(access -> written.contains(access.field()))
        .allMatch(access -> access.isPointwise() && access.field().shape().varies().size() == 3);
  }
}
