package org.stoneley.propagation.internal.ranks;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.stoneley.compute.internal.analysis.Access;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Gather;
import org.stoneley.compute.internal.kernel.GridKernel;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.compute.internal.kernel.Scatter;

/**
 * A block of steps in two parts: the edges, which make all that other ranks wait for, and then the
 * interior. Running every step's edges before any interior reorders the kernels, so each interior
 * keeps clear of what later edges touch, and earlier edges are the wider.
 */
record BoundaryInteriorSplit(List<List<Kernel>> edges, List<List<Kernel>> interior) {
  /** The core is the part of the rank's realm of which nothing is sent. */
  static BoundaryInteriorSplit of(List<List<Kernel>> steps, Box core) {
    Walk walk = new Walk(core, new HashMap<>(), new HashMap<>());
    BoundaryInteriorSplit split = new BoundaryInteriorSplit(new ArrayList<>(), new ArrayList<>());
    for (List<Kernel> step : steps.reversed()) {
      List<Kernel> outer = new ArrayList<>();
      List<Kernel> inner = new ArrayList<>();
      for (Kernel kernel : step.reversed()) {
        Box clear = walk.clear(kernel);
        List<Kernel> edge = outside(kernel, clear);
        if (!edge.isEmpty()) {
          walk.passed(kernel, clear);
        }
        outer.addAll(0, edge);
        inner.addAll(0, inside(kernel, clear));
      }
      split.edges.addFirst(outer);
      split.interior.addFirst(inner);
    }
    return split;
  }

  /** For each field, a box that no later edge writes, and one that none reads or writes. */
  private record Walk(Box core, Map<Field, Box> unwritten, Map<Field, Box> untouched) {
    /** Where a kernel may wait until after all the edges. */
    Box clear(Kernel kernel) {
      Box clear = Boxes.EVERYWHERE;
      for (Access access : Access.of(kernel)) {
        clear =
            clear.overlap(
                access.writes()
                    ? untouched.getOrDefault(access.field(), core)
                    : Boxes.staying(
                        unwritten.getOrDefault(access.field(), Boxes.EVERYWHERE),
                        access.offsets()));
      }
      return clear;
    }

    void passed(Kernel kernel, Box clear) {
      for (Access access : Access.of(kernel)) {
        Field field = access.field();
        untouched.put(
            field,
            untouched.getOrDefault(field, core).overlap(Boxes.unreached(clear, access.offsets())));
        if (access.writes()) {
          unwritten.merge(field, clear, Box::overlap);
        }
      }
    }
  }

  private static List<Kernel> outside(Kernel kernel, Box clear) {
    if (kernel instanceof GridKernel grid) {
      return Boxes.without(grid.box(), clear).stream()
          .<Kernel>map(box -> new GridKernel(grid.name(), box, grid.assignments()))
          .toList();
    }
    return sparse(kernel, clear, false);
  }

  private static List<Kernel> inside(Kernel kernel, Box clear) {
    if (kernel instanceof GridKernel grid) {
      Box box = grid.box().overlap(clear);
      return Boxes.isEmpty(box)
          ? List.of()
          : List.of(new GridKernel(grid.name(), box, grid.assignments()));
    }
    return sparse(kernel, clear, true);
  }

  private static List<Kernel> sparse(Kernel kernel, Box box, boolean within) {
    Kernel part =
        switch (kernel) {
          case Scatter(Field target, Field signals, List<Scatter.Term> terms) ->
              new Scatter(
                  target,
                  signals,
                  terms.stream()
                      .filter(t -> Boxes.has(box, t.x(), t.y(), t.z()) == within)
                      .toList());
          case Gather(Field source, Field samples, List<Gather.Patch> patches) ->
              new Gather(
                  source,
                  samples,
                  patches.stream().filter(p -> box.contains(p.last()) == within).toList());
          default -> throw new IllegalArgumentException("Not a sparse kernel: " + kernel);
        };
    return Access.of(part).isEmpty() ? List.of() : List.of(part);
  }
}
