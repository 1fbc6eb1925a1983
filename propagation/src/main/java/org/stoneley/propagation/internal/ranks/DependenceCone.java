package org.stoneley.propagation.internal.ranks;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.stoneley.compute.internal.analysis.Access;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Gather;
import org.stoneley.compute.internal.kernel.GridKernel;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.compute.internal.kernel.Scatter;

/**
 * What one rank must compute in a block of steps to end with its own box right. It is found
 * backwards: each kernel covers what later ones read, and so widens what is needed before it.
 *
 * @param steps the kernels of each step, cut down to this rank
 * @param opening the gathers that end the block before, which wait for the exchange to spare a
 *     wider halo
 * @param needs where each field must be right as the block begins
 */
record DependenceCone(List<Kernel> opening, List<List<Kernel>> steps, Map<Field, Box> needs) {
  /** The cones of the blocks after which both the phases and the exchanges repeat. */
  static List<DependenceCone> of(
      List<List<Kernel>> phases, int stride, Partition partition, int rank) {
    List<DependenceCone> cones = new ArrayList<>();
    for (int first = 0; first == 0 || first % phases.size() != 0; first += stride) {
      List<List<Kernel>> block =
          IntStream.range(first, first + stride)
              .mapToObj(step -> phases.get(step % phases.size()))
              .collect(Collectors.toCollection(ArrayList::new));
      List<Kernel> last = block.removeLast();
      block.add(last.subList(0, last.size() - closing(last).size()));
      block.addFirst(closing(phases.get(Math.floorMod(first - 1, phases.size()))));
      cones.add(of(block, partition, rank));
    }
    return cones;
  }

  private static List<Kernel> closing(List<Kernel> step) {
    return step.reversed().stream().takeWhile(Gather.class::isInstance).toList().reversed();
  }

  private static DependenceCone of(List<List<Kernel>> block, Partition partition, int rank) {
    Walk walk = new Walk(partition.box(rank), partition.realm(rank), new HashMap<>());
    List<List<Kernel>> steps = new ArrayList<>();
    for (List<Kernel> step : block.reversed()) {
      List<Kernel> own = new ArrayList<>();
      for (Kernel kernel : step.reversed()) {
        own.addFirst(walk.before(kernel));
      }
      own.removeIf(kernel -> Access.of(kernel).isEmpty());
      steps.addFirst(own);
    }
    return new DependenceCone(steps.getFirst(), steps.subList(1, steps.size()), walk.needs);
  }

  private record Walk(Box own, Box realm, Map<Field, Box> needs) {
    Box need(Field field) {
      return needs.getOrDefault(field, own);
    }

    Kernel before(Kernel kernel) {
      return switch (kernel) {
        case GridKernel grid -> before(grid);
        case Scatter(Field target, Field signals, List<Scatter.Term> terms) ->
            new Scatter(
                target,
                signals,
                terms.stream().filter(t -> Boxes.has(need(target), t.x(), t.y(), t.z())).toList());
        case Gather gather -> before(gather);
        default -> throw new IllegalArgumentException("Only a grid can be shared among ranks");
      };
    }

    private Kernel before(GridKernel kernel) {
      Box wanted =
          kernel.assignments().stream().map(set -> need(set.target())).reduce(own, Box::hull);
      GridKernel part =
          new GridKernel(kernel.name(), kernel.box().overlap(wanted), kernel.assignments());
      for (Access access : Access.of(part)) {
        require(access.field(), Boxes.reached(part.box(), access.offsets()));
      }
      return part;
    }

    /** A patch is summed whole by the rank that has its middle, in the one order. */
    private Kernel before(Gather gather) {
      List<Gather.Patch> patches = new ArrayList<>();
      for (Gather.Patch patch : gather.patches()) {
        Box box = patch.box();
        if (Boxes.has(
            realm,
            (box.x0() + box.x1()) / 2,
            (box.y0() + box.y1()) / 2,
            (box.z0() + box.z1()) / 2)) {
          patches.add(patch);
          require(gather.source(), box);
        }
      }
      return new Gather(gather.source(), gather.samples(), patches);
    }

    private void require(Field field, Box box) {
      needs.put(field, need(field).hull(box));
    }
  }
}
