package org.stoneley.compute.internal.gpu;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.stream.Stream;
import org.stoneley.compute.internal.analysis.Access;
import org.stoneley.compute.internal.gpu.source.KernelSource;
import org.stoneley.compute.internal.gpu.source.Strides;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.ElementKernel;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Gather;
import org.stoneley.compute.internal.kernel.Kernel;

/**
 * Bounds on what a GPU launch touches of one buffer, which tell whether two launches may run side
 * by side. That part lies both in a box, which is tight for a slab of a grid, and between two
 * offsets, which are tight for a run of a mesh's points.
 *
 * @param buffer a field or a workspace
 */
record MemoryUse(Object buffer, Kind kind, Box box, long first, long last) {
  enum Kind {
    READS,
    WRITES,
    /** It sets receivers' samples, and within a step no two launches set the same one. */
    RECORDS
  }

  private static final Box ANY = Box.of(1, 1, 1);

  /** What one of a kernel's launches touches, given all that the kernel does. */
  static List<MemoryUse> of(KernelSource launch, List<MemoryUse> kernel) {
    Stream<MemoryUse> workspaces =
        launch.arguments().stream()
            .filter(KernelSource.Workspace.class::isInstance)
            .map(workspace -> new MemoryUse(workspace, Kind.WRITES, ANY, 0, 0));
    return Stream.concat(
            workspaces, kernel.stream().filter(use -> launch.arguments().contains(use.buffer)))
        .toList();
  }

  static List<MemoryUse> of(Kernel kernel) {
    List<MemoryUse> uses = new ArrayList<>();
    for (Access access : Access.of(kernel)) {
      Box box = access.region();
      Strides strides = Strides.of(access.field().shape());
      long first = strides.offset(box.x0(), box.y0(), box.z0());
      long last = strides.offset(box.x1() - 1, box.y1() - 1, box.z1() - 1);
      if (kernel instanceof ElementKernel elements && !access.field().shape().perElement()) {
        IntSummaryStatistics points = linkedPoints(elements, access.field());
        first = strides.origin() + points.getMin();
        last = strides.origin() + points.getMax();
      }
      uses.add(
          new MemoryUse(
              access.field(), access.writes() ? Kind.WRITES : Kind.READS, box, first, last));
    }
    if (kernel instanceof Gather gather) {
      uses.add(new MemoryUse(gather.samples(), Kind.RECORDS, ANY, 0, 0));
    }
    return uses;
  }

  boolean conflictsWith(MemoryUse other, boolean sameStep) {
    if (!buffer.equals(other.buffer)
        || (kind == Kind.READS && other.kind == Kind.READS)
        || (kind == Kind.RECORDS && sameStep)) {
      return false;
    }
    for (Axis axis : Axis.values()) {
      if (box.high(axis) <= other.box.low(axis) || other.box.high(axis) <= box.low(axis)) {
        return false;
      }
    }
    return first <= other.last && other.first <= last;
  }

  private static IntSummaryStatistics linkedPoints(ElementKernel kernel, Field field) {
    return Stream.concat(kernel.gathers().stream(), kernel.scatters().stream())
        .filter(link -> link.field().equals(field))
        .map(ElementKernel.Link::numbering)
        .distinct()
        .flatMapToInt(numbering ->
            Arrays.stream(
                numbering.points(),
                kernel.colours().getFirst() * numbering.nodes(),
                kernel.colours().getLast() * numbering.nodes()))
        .filter(point -> point >= 0)
        .summaryStatistics();
  }
}
